"""How the games of a simulation are played and counted.

`play_in_c` uses threads, since the C core releases the GIL. `play_in_python` plays in this process,
or in worker processes. Either way, game number *n* depends only on the seed and on *n*.
"""

import io
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import redirect_stderr, redirect_stdout
from typing import Any, NamedTuple, TextIO

from tortues.arena import messages
from tortues.arena.bots import ResolvedBot, can_run_in_worker
from tortues.arena.catalog import game_type_of
from tortues.arena.playing import play_to_the_end
from tortues.arena.win_rates import WHOLE_WIN
from tortues.common.errors import TortuesError, error_context
from tortues.common.game_type import Columns, GameSettings, Totals
from tortues.common.rng import seed_of
from tortues.common.task_queue import TaskQueue
from tortues.common.workers import WorkerPool

_BATCH_SECONDS = 0.02  # long enough to hide the cost of calling C, short enough for Ctrl-C
_SMALL_BATCH = 2**12  # games; near the end, batches shrink to this size
_FEW_GAMES = 64  # not worth a thread, and soon over even between experts
_MAX_WORKER_BATCH = 200  # games sent to a process at once


class GameResult(NamedTuple):
    seed: int
    turns: int
    winners: tuple[int, ...]  # empty if the game was stopped
    start_row: Sequence[int]  # empty unless there is a table


class WorkerResult(NamedTuple):
    """The games that a worker finished, and what their bots printed."""

    games: list[GameResult]
    stdout: str
    stderr: str


class SimulationTally:
    """The totals so far, and the numbers of the games that remain to be played."""

    def __init__(self, players: int, games: int, table: Columns | None) -> None:
        self.wins = [0] * players  # in sixtieths
        self.unfinished = 0
        self.lengths: Counter[int] = Counter()
        self.done = 0
        self.remaining = range(games)
        self._table = table
        self._lock = threading.Lock()

    def claim(self, count: int) -> range:
        """Take up to `count` of the remaining games, for one thread to play."""
        with self._lock:
            claimed = self.remaining[:count]
            self.remaining = self.remaining[count:]
        return claimed

    def add_claimed(self, totals: Totals) -> None:
        """Count games that a thread has claimed and played."""
        with self._lock:
            for seat, wins in enumerate(totals.wins):
                self.wins[seat] += wins
            self.unfinished += totals.unfinished
            self.lengths.update(totals.lengths)
            self.done += sum(totals.lengths.values())

    def add_next(self, game: GameResult) -> None:
        """Count the first of the remaining games. This is for a single thread."""
        for seat in game.winners:
            self.wins[seat] += WHOLE_WIN // len(game.winners)
        if not game.winners:
            self.unfinished += 1
        self.lengths[game.turns] += 1
        if self._table is not None:
            for column, value in zip(self._table.values(), self._row(game), strict=True):
                column[self.done] = value
        self.done += 1
        self.remaining = self.remaining[1:]

    def _row(self, game: GameResult) -> list[float]:
        shares = [0.0] * len(self.wins)
        for seat in game.winners:
            shares[seat] = 1 / len(game.winners)
        finished = bool(game.winners)
        return [game.seed, game.turns, finished, *shares, *game.start_row]


class SimulationJob(NamedTuple):
    """All that is needed to play any one game of a simulation in Python."""

    settings: GameSettings[Any]
    bots: Sequence[ResolvedBot]
    seed: int
    max_turns: int
    with_table: bool

    def play(self, number: int) -> GameResult:
        seed = seed_of(self.seed, number)
        game = self.settings.new_game(seed)
        start_row = self.settings.start_row(game) if self.with_table else ()
        try:
            play_to_the_end(game, self.bots, self.max_turns)
        except TortuesError:
            with error_context(messages.IN_GAME(seed=seed)):
                raise
        return GameResult(seed, game_type_of(game).turn_count(game), game.winners, start_row)

    def play_in_worker(self, numbers: range, import_path: list[str]) -> WorkerResult:
        """Play these games, but stop at one that fails, and leave out what that one printed."""
        sys.path[:] = import_path  # so that a bot can import here what it can in the parent
        games = []
        with redirect_stdout(io.StringIO()) as stdout, redirect_stderr(io.StringIO()) as stderr:
            stdout_end = 0
            stderr_end = 0
            for number in numbers:
                try:
                    games.append(self.play(number))
                except (Exception, SystemExit):
                    break
                stdout_end = stdout.tell()
                stderr_end = stderr.tell()
        return WorkerResult(games, stdout.getvalue()[:stdout_end], stderr.getvalue()[:stderr_end])


def play_in_python(
    job: SimulationJob,
    tally: SimulationTally,
    jobs: int,
    show_progress: Callable[[], None],
    *,
    seconds_before_workers: float,
) -> None:
    """Play all the games: in this process at first, then in workers if the bots allow it."""

    def play_next_here() -> None:
        tally.add_next(job.play(tally.done))
        show_progress()

    if jobs > 1 and all(can_run_in_worker(bot) for bot in job.bots):
        deadline = time.monotonic() + seconds_before_workers
        while tally.remaining and time.monotonic() < deadline:
            play_next_here()
        _play_in_workers(job, tally, jobs, show_progress)
    # If a game failed in a worker, it is played again here, so the user gets the bot's traceback.
    while tally.remaining:
        play_next_here()


def _play_in_workers(
    job: SimulationJob, tally: SimulationTally, jobs: int, show_progress: Callable[[], None]
) -> None:
    """Play the remaining games, up to the first one that fails."""
    import_path = sys.path.copy()
    with WorkerPool(jobs) as pool:

        def start(numbers: range) -> Future[WorkerResult]:
            return pool.submit(job.play_in_worker, numbers, import_path)

        batches = _shrinking_batches(tally.remaining, jobs)
        with TaskQueue(batches, start, ahead=4 * jobs, on_wait=show_progress) as tasks:
            for task in tasks:
                result = task.result()
                _pass_on(result.stdout, sys.stdout)
                _pass_on(result.stderr, sys.stderr)
                for game in result.games:
                    tally.add_next(game)
                show_progress()
                if len(result.games) < len(task.item):
                    return


def _shrinking_batches(numbers: range, jobs: int) -> Iterator[range]:
    """Batches get smaller towards the end, so that the workers finish together."""
    while numbers:
        size = min(max(len(numbers) // (4 * jobs), 1), _MAX_WORKER_BATCH)
        yield numbers[:size]
        numbers = numbers[size:]


def _pass_on(printed: str, stream: TextIO | None) -> None:
    if printed and stream is not None:  # pythonw has no standard streams
        stream.write(printed)


def play_in_c(
    play_batch: Callable[[range], Totals],
    tally: SimulationTally,
    jobs: int,
    show_progress: Callable[[], None],
) -> None:
    """Play all the games in batches, on `jobs` threads."""
    if jobs == 1 and len(tally.remaining) <= _FEW_GAMES:  # as when a bot simulates to choose a move
        tally.add_claimed(play_batch(tally.claim(_FEW_GAMES)))
        return

    with ThreadPoolExecutor(jobs) as pool:
        try:
            threads = [pool.submit(_play_batches, play_batch, tally, jobs) for _ in range(jobs)]
            while wait(threads, timeout=0.1).not_done:
                show_progress()
        finally:
            tally.claim(len(tally.remaining))  # after Ctrl-C, the threads find nothing left to play
    for thread in threads:
        thread.result()  # raises the thread's error, if it had one


def _play_batches(play_batch: Callable[[range], Totals], tally: SimulationTally, jobs: int) -> None:
    """One thread's work. The batch size doubles until a batch takes `_BATCH_SECONDS`."""
    size = 1
    while True:
        # Batches get smaller towards the end, so that the threads finish together.
        largest = max(len(tally.remaining) // (2 * jobs), _SMALL_BATCH)
        numbers = tally.claim(min(size, largest))
        if not numbers:
            return
        started = time.perf_counter()
        tally.add_claimed(play_batch(numbers))
        if time.perf_counter() - started < _BATCH_SECONDS:
            size = 2 * len(numbers)
