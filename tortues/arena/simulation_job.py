"""The games of a simulation: playing them in threads, in processes or here, and their tally."""

import io
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import redirect_stderr, redirect_stdout, suppress
from functools import partial
from typing import Any, NamedTuple

from tortues.arena.catalog import game_type_of
from tortues.arena.playing import play_on
from tortues.arena.win_rates import WHOLE_WIN
from tortues.classroom.processes.workers import WorkerPool
from tortues.classroom.tournament.bot_source import BotFile
from tortues.common.errors import TortuesError, error_context
from tortues.common.game_type import Bot, Columns, GameSettings
from tortues.common.messages import arena_errors
from tortues.common.rng import seed_of

_CHUNK_SECONDS = 0.02  # long enough to hide Python's cost, short enough for Ctrl-C
_SMALL_CHUNK = 2**12  # games
_FEW_GAMES = 64  # not worth a thread, and soon over even between experts
_MAX_PIECE = 200  # games sent to a process at once


class Played(NamedTuple):
    seed: int
    turns: int
    winners: tuple[int, ...]
    start: Sequence[int]  # for a table


class Tally:
    """The games so far. Threads share it."""

    def __init__(self, players: int, games: int, table: Columns | None) -> None:
        self.wins, self.table = [0] * players, table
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

    def add_next(self, game: Played) -> None:
        """For games that are played in order, with no other thread."""
        for seat in game.winners:
            self.wins[seat] += WHOLE_WIN // len(game.winners)
        self.unfinished += not game.winners
        self.lengths[game.turns] += 1
        if self.table:
            shares = [(s in game.winners) and 1 / len(game.winners) for s in range(len(self.wins))]
            row = game.seed, game.turns, bool(game.winners), *shares, *game.start
            for column, value in zip(self.table.values(), row, strict=True):
                column[self.done] = value
        self.done += 1
        self.to_play = self.to_play[1:]


class SimulationJob(NamedTuple):
    """All that it takes to play any one of a simulation's games in Python."""

    settings: GameSettings[Any]
    bots: Sequence[Bot | BotFile]
    seed: int
    max_turns: int
    for_a_table: bool

    def play(self, number: int) -> Played:
        game = self.settings.new_game(seed := seed_of(self.seed, number))
        start = self.settings.start_row(game) if self.for_a_table else ()
        try:
            play_on(game, self.bots, self.max_turns)
        except TortuesError:
            with error_context(arena_errors.IN_GAME(seed=seed)):
                raise
        return Played(seed, game_type_of(game).turn_count(game), game.winners, start)

    def play_in_worker(self, path: list[str], piece: range) -> tuple[list[Played], str, str]:
        """The games up to the first that fails, and what their bots printed."""
        sys.path[:], played = path, []
        with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
            printed = 0, 0
            with suppress(Exception, SystemExit):
                for number in piece:
                    played.append(self.play(number))
                    printed = out.tell(), err.tell()
        return played, out.getvalue()[: printed[0]], err.getvalue()[: printed[1]]


def in_processes(
    series: SimulationJob, tally: Tally, jobs: int, report: Callable[[], None]
) -> None:
    """Stop at a game that fails. Played again by the caller, it raises the bot's own error."""

    def pieces(left: range) -> Iterator[range]:
        while left:
            size = min(max(len(left) // (4 * jobs), 1), _MAX_PIECE)
            yield left[:size]
            left = left[size:]

    play = partial(series.play_in_worker, sys.path.copy())
    with WorkerPool(jobs) as workers:
        results = workers.in_order(play, pieces(tally.to_play), report)
        for piece, (played, out, err) in zip(pieces(tally.to_play), results, strict=True):
            for stream, text in (sys.stdout, out), (sys.stderr, err):
                if text and stream:
                    stream.write(text)
            for game in played:
                tally.add_next(game)
            report()
            if len(played) < len(piece):
                return


def in_threads(
    play_chunk: Callable[[range], None], tally: Tally, jobs: int, report: Callable[[], None]
) -> None:
    if len(tally.to_play) <= _FEW_GAMES and jobs == 1:  # as when a bot searches
        play_chunk(tally.claim(_FEW_GAMES))
        return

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
            tally.claim(len(tally.to_play))  # after Ctrl-C, the workers find nothing left
    for worker in workers:
        worker.result()
