"""Many games with fixed seats."""

import threading
import time
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from typing import Any

from tortues.arena.bots import BotFile, BotLike, BuiltIn, resolve_all
from tortues.arena.playing import MAX_TURNS, checked_max_turns, play_on
from tortues.arena.rates import WHOLE_WIN
from tortues.catalog import game_named
from tortues.description import Bot, Setup
from tortues.errors import as_list, whole_number, within
from tortues.game import turns_played
from tortues.race.values.rules import Rules
from tortues.rng import checked_seed, seed_of
from tortues.supervisor.child import Progress, checked_jobs
from tortues.words import problems

MAX_GAMES = 10**15

_CHUNK_SECONDS = 0.02  # long enough to hide Python's cost, short enough for Ctrl-C
_SMALL_CHUNK = 2**12  # games


@dataclass(frozen=True, slots=True)
class Simulation:
    """What `simulate` found."""

    games: int
    """How many games were played."""
    turns: int
    """The sum of their lengths."""
    wins: tuple[float, ...]
    """Each seat's wins. A shared win is split."""
    unfinished: int
    """How many were stopped at ``max_turns``, with no winner."""
    lengths: dict[int, int] = field(repr=False, hash=False)
    """How many games lasted each number of turns, shortest first, the unfinished included."""
    seed: int
    """The seed that repeats the whole simulation."""

    def seed_of(self, i: int) -> int:
        """The seed of game number `i`, from 0."""
        return seed_of(self.seed, whole_number(i, "i", 0, self.games - 1))


class _Tally:
    """The games so far. Threads share it."""

    def __init__(self, players: int, games: int) -> None:
        self.wins = [0] * players
        self.unfinished = self.done = 0
        self.lengths: Counter[int] = Counter()
        self.to_play = range(games)
        self.lock = threading.Lock()

    def claim(self, count: int) -> range:
        with self.lock:
            claimed, self.to_play = self.to_play[:count], self.to_play[count:]
        return claimed

    def add(self, wins: Sequence[int], unfinished: int, lengths: dict[int, int]) -> None:
        with self.lock:
            self.wins = [old + new for old, new in zip(self.wins, wins, strict=True)]
            self.unfinished += unfinished
            self.lengths.update(lengths)
            self.done += sum(lengths.values())


def simulate(
    bots: Iterable[BotLike],
    *,
    games: int,
    seed: int | None = None,
    game: str = "race",
    rules: Rules | str | None = None,
    engine: str = "auto",
    jobs: int | None = None,
    max_turns: int = MAX_TURNS,
) -> Simulation:
    """Play many games, with one bot for each seat.

    The result is the same for any `engine` and `jobs`. Races between built-in bots run wholly in
    C, on `jobs` threads (by default one for each core). Other games are played one by one.
    """
    bots = as_list(bots)
    setup = game_named(game).checked(len(bots), rules, engine)
    resolved = resolve_all(bots, setup)
    return run_simulation(setup, resolved, games, seed, jobs, max_turns)


def run_simulation(
    setup: Setup[Any],
    bots: Sequence[Bot | BotFile],
    games: int,
    seed: int | None,
    jobs: int | None,
    max_turns: int,
    progress: Progress = lambda done, total: None,
) -> Simulation:
    games = whole_number(games, problems.GAMES, 1, MAX_GAMES)
    seed, jobs, max_turns = checked_seed(seed), checked_jobs(jobs), checked_max_turns(max_turns)
    tally = _Tally(len(bots), games)
    names = [bot.name for bot in bots if isinstance(bot, BuiltIn)]
    play_batch = len(names) == len(bots) and setup.batch_player(names, seed, max_turns)
    if play_batch:
        _in_threads(
            lambda chunk: tally.add(*play_batch(chunk)),
            tally,
            jobs,
            lambda: progress(tally.done, games),
        )
    else:
        for number in range(games):
            played = setup.new(seed_of(seed, number))
            with within(problems.IN_GAME(seed=played.seed)):
                play_on(played, bots, max_turns)
            winners = played.winners
            wins = [WHOLE_WIN // len(winners) if s in winners else 0 for s in range(len(bots))]
            tally.add(wins, not played.over, {turns_played(played): 1})
            progress(number + 1, games)
    return Simulation(
        games=games,
        turns=sum(length * count for length, count in tally.lengths.items()),
        wins=tuple(parts / WHOLE_WIN for parts in tally.wins),
        unfinished=tally.unfinished,
        lengths=dict(sorted(tally.lengths.items())),
        seed=seed,
    )


def _in_threads(
    play_chunk: Callable[[range], None], tally: _Tally, jobs: int, report: Callable[[], None]
) -> None:
    def work() -> None:
        size = 1
        # Chunks shrink towards the end, so that the threads finish together.
        while chunk := tally.claim(min(size, max(len(tally.to_play) // (2 * jobs), _SMALL_CHUNK))):
            started = time.perf_counter()
            play_chunk(chunk)
            if time.perf_counter() - started < _CHUNK_SECONDS:
                size = 2 * len(chunk)

    with ThreadPoolExecutor(jobs) as pool:
        try:
            workers = [pool.submit(work) for _ in range(jobs)]
            while wait(workers, timeout=0.1).not_done:
                report()
        finally:
            tally.claim(MAX_GAMES)  # after Ctrl-C, the workers find nothing left
    for worker in workers:
        worker.result()
