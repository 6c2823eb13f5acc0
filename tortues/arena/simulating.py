"""Many games with fixed seats."""

import io
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import redirect_stderr, redirect_stdout, suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from tortues.arena.bot_files import BotFile
from tortues.arena.bots import BotLike, BuiltIn, resolve_all
from tortues.arena.playing import MAX_TURNS, checked_max_turns, play_on
from tortues.arena.rates import WHOLE_WIN
from tortues.catalog import game_named
from tortues.description import Bot, Setup, Totals
from tortues.errors import as_list, whole_number, within
from tortues.game import turns_played
from tortues.race.values.rules import Rules
from tortues.rng import checked_seed, seed_of
from tortues.supervisor.machine import Progress, checked_jobs
from tortues.supervisor.workers import Workers
from tortues.words import problems

MAX_GAMES = 10**15

_CHUNK_SECONDS = 0.02  # long enough to hide Python's cost, short enough for Ctrl-C
_SMALL_CHUNK = 2**12  # games
_WORTH_PROCESSES_SECONDS = 0.05
_MAX_PIECE = 200  # games sent to a process at once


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


class _Series(NamedTuple):
    """All that it takes to play any one of a simulation's games in Python."""

    setup: Setup[Any]
    bots: Sequence[Bot | BotFile]
    seed: int
    max_turns: int

    def play(self, number: int) -> Totals:
        game = self.setup.new(seed_of(self.seed, number))
        with within(problems.IN_GAME(seed=game.seed)):
            play_on(game, self.bots, self.max_turns)
        winners = game.winners
        wins = [WHOLE_WIN // len(winners) if s in winners else 0 for s in range(game.players)]
        return wins, not game.over, {turns_played(game): 1}

    def play_in_worker(self, path: list[str], piece: range) -> tuple[list[Totals], str, str]:
        """The games up to the first that fails, and what their bots printed."""
        sys.path[:], played = path, []
        with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
            printed = 0, 0
            with suppress(Exception, SystemExit):
                for number in piece:
                    played.append(self.play(number))
                    printed = out.tell(), err.tell()
        return played, out.getvalue()[: printed[0]], err.getvalue()[: printed[1]]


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
    C, on `jobs` threads (by default one for each core). Bots from files and the islands use `jobs`
    processes. Functions stay in the calling one.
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
    given_jobs, jobs = jobs, checked_jobs(jobs)
    seed, max_turns = checked_seed(seed), checked_max_turns(max_turns)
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
        series = _Series(setup, bots, seed, max_turns)
        # With no `jobs` given, a short simulation is not worth starting processes for.
        until = time.monotonic() + (_WORTH_PROCESSES_SECONDS if given_jobs is None else 0)
        shared = jobs > 1 and all(isinstance(bot, BuiltIn | BotFile) for bot in bots)
        while tally.to_play:
            if shared and time.monotonic() >= until:
                _in_processes(series, tally, jobs, lambda: progress(tally.done, games))
                shared = False
            else:
                tally.add(*series.play(tally.claim(1)[0]))
                progress(tally.done, games)
    return Simulation(
        games=games,
        turns=sum(length * count for length, count in tally.lengths.items()),
        wins=tuple(parts / WHOLE_WIN for parts in tally.wins),
        unfinished=tally.unfinished,
        lengths=dict(sorted(tally.lengths.items())),
        seed=seed,
    )


def _in_processes(series: _Series, tally: _Tally, jobs: int, report: Callable[[], None]) -> None:
    """Stop at a game that fails. Played again by the caller, it raises the bot's own error."""

    def pieces(left: range) -> Iterator[range]:
        while left:
            size = min(max(len(left) // (4 * jobs), 1), _MAX_PIECE)
            yield left[:size]
            left = left[size:]

    play = partial(series.play_in_worker, sys.path.copy())
    with Workers(jobs) as workers:
        results = workers.in_order(play, pieces(tally.to_play), report)
        for piece, (played, out, err) in zip(pieces(tally.to_play), results, strict=True):
            for stream, text in (sys.stdout, out), (sys.stderr, err):
                if text and stream:
                    stream.write(text)
            tally.claim(len(played))
            for totals in played:
                tally.add(*totals)
            report()
            if len(played) < len(piece):
                return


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
