"""`simulate`: many games between the same bots, in the same seats."""

import io
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TextIO

from tortues.arena import messages
from tortues.arena.bots import BotLike, BuiltInBot, ResolvedBot, can_run_in_worker, resolve_all
from tortues.arena.catalog import game_named, game_type_of
from tortues.arena.playing import MAX_TURNS, checked_max_turns, play_to_the_end
from tortues.arena.results import WHOLE_WIN, blank_table, interval
from tortues.common.errors import TortuesError, as_flag, as_list, error_context, whole_number
from tortues.common.game_type import Columns, GameSettings, Totals
from tortues.common.machine import Progress, checked_jobs
from tortues.common.messages import problems
from tortues.common.rng import checked_seed, seed_of
from tortues.common.workers import TaskQueue, WorkerPool
from tortues.race.game import Race, RaceView
from tortues.race.values.rules import Rules

# How the games of a simulation are played and counted.
#
# `play_in_c` uses threads, since the C core releases the GIL. `play_in_python` plays in this
# process, or in worker processes. Either way, game number *n* depends only on the seed and on *n*.


_BATCH_SECONDS = 0.02  # long enough to hide the cost of calling C, short enough for Ctrl-C
_SMALL_BATCH = 2**12  # games; near the end, batches shrink to this size
_SECONDS_BEFORE_THREADS = 0.002  # starting them takes a tenth of that
# Unless `jobs` is given, processes are started only for a simulation with so much left to do.
_SECONDS_WORTH_WORKERS = 0.5
_SECONDS_TO_ESTIMATE = 0.05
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
    jobs: int | None,
    show_progress: Callable[[], None],
) -> None:
    """Play all the games: in this process at first, then in workers if the bots allow it."""

    def play_next_here() -> None:
        tally.add_next(job.play(tally.done))
        show_progress()

    def is_worth_workers() -> bool:
        seconds = time.monotonic() - started
        seconds_left = seconds * len(tally.remaining) / max(tally.done, 1)
        return seconds > _SECONDS_TO_ESTIMATE and seconds_left > _SECONDS_WORTH_WORKERS

    if jobs != 1 and all(can_run_in_worker(bot) for bot in job.bots):
        started = time.monotonic()
        while jobs is None and tally.remaining and not is_worth_workers():
            play_next_here()
        if tally.remaining and (cores := checked_jobs(jobs)) > 1:
            _play_in_workers(job, tally, cores, show_progress)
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
    jobs: int | None,
    show_progress: Callable[[], None],
    *,
    has_expert: bool,
) -> None:
    """Play all the games in batches: in this thread at first, then on `jobs` threads."""
    deadline = time.perf_counter() + _SECONDS_BEFORE_THREADS
    while tally.remaining and not has_expert and time.perf_counter() < deadline:
        tally.add_claimed(play_batch(tally.claim(_SMALL_BATCH)))
    if not tally.remaining:
        return

    jobs = checked_jobs(jobs)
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


# `simulate`: many games between the same bots, in the same seats.


MAX_GAMES = 10**15


@dataclass(frozen=True, slots=True)
class Simulation:
    """What `simulate` found.

    :ivar games: how many were played.
    :ivar turns: the sum of their lengths.
    :ivar wins: each seat's wins. A shared win is split.
    :ivar unfinished: how many were stopped at ``max_turns``, with no winner.
    :ivar lengths: how many lasted each number of turns, shortest first, the unfinished included.
    :ivar seed: the seed that repeats the whole simulation.
    :ivar table: None, unless it was asked for. It maps each column to an array with an entry for
        each game: ``seed``, ``turns``, ``finished``, and for each seat *n* ``win_n``, its
        share. A race also has ``turtle_n``, from 0 to 4, and that turtle's first ``height_n``.
    """

    games: int
    turns: int
    wins: tuple[float, ...]
    unfinished: int
    lengths: dict[int, int] = field(repr=False, hash=False)
    seed: int
    table: Mapping[str, Sequence[Any]] | None = field(default=None, repr=False, hash=False)

    @property
    def rates(self) -> tuple[float, ...]:
        """Each seat's wins divided by `games`. Their sum is below 1 if some are unfinished."""
        return tuple(wins / self.games for wins in self.wins)

    @property
    def intervals(self) -> tuple[tuple[float, float], ...]:
        """The 95% confidence interval of each seat's rate, as ``(low, high)``, by Wilson's method.

        >>> result = simulate(["greedy", "random"], games=100, seed=1)
        >>> low, high = result.intervals[0]
        >>> 0.5 < low < result.rates[0] < high
        True
        """
        return tuple(interval(wins, self.games) for wins in self.wins)

    def seed_of(self, i: int) -> int:
        """The seed of one of the games.

        :param i: its number, from 0.
        :raises TortuesError: if there was no such game.
        """
        return seed_of(self.seed, whole_number(i, "i", 0, self.games - 1))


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
    start: Race | RaceView | None = None,
    table: bool = False,
) -> Simulation:
    """Play many games with fixed seats. The result is the same for any `engine` and `jobs`.

    :param bots: one for each seat, as for `play`.
    :param games: how many to play.
    :param seed: repeats them all; by default one from the system.
    :param game: ``"race"`` or ``"islands"``.
    :param rules: the race's; by default ``"course"``, or those of `start`.
    :param engine: as for `Race`.
    :param jobs: the cores to use, by default all. Races between built-in bots run in C, on threads,
        unless the engine is ``"python"`` or a bot has its own number of playouts. Other games use
        processes, except that a bot that is a function stays in the calling process.
    :param max_turns: a game is stopped there, with no winner.
    :param start: a race that goes on with new draws in each game, or a view, whose hidden cards
        and turtles are also dealt again. Turns are counted from there.
    :param table: whether to keep a row for each game, as ``pandas.DataFrame(result.table)`` takes.
    :raises TortuesError: for a wrong value, an illegal move, or a table too large for memory.

    >>> simulate(["greedy", "random"], games=10, seed=1, table=True).table["finished"][0]
    True
    """
    bots = as_list(bots)
    settings = game_named(game).settings(len(bots), rules, engine)
    if start is not None:
        settings = settings.starting_from(start, rules)
    resolved = resolve_all(bots, settings)
    return run_simulation(
        settings, resolved, games, seed, jobs, max_turns, with_table=as_flag(table)
    )


def run_simulation(
    settings: GameSettings[Any],
    bots: Sequence[ResolvedBot],
    games: int,
    seed: int | None,
    jobs: int | None,
    max_turns: int,
    progress: Progress = lambda done, total: None,
    with_table: bool = False,
) -> Simulation:
    """`simulate`, once the settings and the bots are known. The command line calls this."""
    games = whole_number(games, problems.GAMES, 1, MAX_GAMES)
    jobs = None if jobs is None else checked_jobs(jobs)  # to count the cores is slow
    job = SimulationJob(
        settings, bots, checked_seed(seed), checked_max_turns(max_turns), with_table
    )
    table = blank_table(settings, games) if with_table else None
    tally = SimulationTally(len(bots), games, table)

    def show_progress() -> None:
        progress(tally.done, games)

    play_batch = _c_batch_function(job, table)
    if play_batch is not None:
        play_in_c(play_batch, tally, jobs, show_progress, has_expert=BuiltInBot("expert") in bots)
    else:
        play_in_python(job, tally, jobs, show_progress)

    return Simulation(
        games=games,
        turns=sum(length * count for length, count in tally.lengths.items()),
        wins=tuple(sixtieths / WHOLE_WIN for sixtieths in tally.wins),
        unfinished=tally.unfinished,
        lengths=dict(sorted(tally.lengths.items())),
        seed=job.seed,
        table=table,
    )


def _c_batch_function(
    job: SimulationJob, table: Columns | None
) -> Callable[[range], Totals] | None:
    """The function that plays these games in C, if the C core has this game and all the bots."""
    names = []
    for bot in job.bots:
        if not isinstance(bot, BuiltInBot) or bot.playouts is not None:
            return None
        names.append(bot.name)
    return job.settings.batch_player(names, job.seed, job.max_turns, table)
