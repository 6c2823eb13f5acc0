"""`tournament`: check the arguments, hand out the games in batches, and collect the scores."""

import logging
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor, Future
from contextlib import closing, contextmanager
from functools import partial
from itertools import islice
from typing import Any

from tortues.arena.bot_random import random_module_unlocked
from tortues.arena.bots import BotLike, can_run_in_worker
from tortues.arena.catalog import game_named
from tortues.arena.playing import MAX_TURNS, checked_max_turns
from tortues.arena.simulation import MAX_GAMES
from tortues.classroom.messages import bot_files
from tortues.classroom.tournament.entrants import Entrants
from tortues.classroom.tournament.matches import (
    BotProcessPool,
    MatchBatch,
    MatchOptions,
    MatchResult,
    play_batch,
    play_batch_in_executor,
    play_batch_in_worker,
)
from tortues.classroom.tournament.schedule import Match, Schedule
from tortues.classroom.tournament.scoreboard import Scoreboard
from tortues.classroom.tournament.standings import Tournament
from tortues.common.errors import TortuesError, as_flag, checked_seconds, whole_number, wrong_kind
from tortues.common.game_type import GameSettings
from tortues.common.machine import MachineFault, Progress, checked_jobs, machine_fault
from tortues.common.messages import Text, printable, problems
from tortues.common.rng import checked_seed
from tortues.common.workers import TaskQueue, WorkerPool
from tortues.race.values.rules import Rules

_log = logging.getLogger("tortues")

_MIN_BATCHES = 64  # if there are that many games
_MAX_BATCH_SIZE = 200  # games
_BATCH_SECONDS = 0.25  # about as much of each worker's time is lost at Ctrl-C
_DEFAULT_EXECUTOR_JOBS = 64
_MIN_TIMEOUT = 0.001
_MAX_TIMEOUT = 86_400


class TournamentStopped(MachineFault):
    """A fault of the machine stopped a tournament. `result` counts the games that were finished."""

    def __init__(self, text: Text, result: Tournament) -> None:
        super().__init__(text)
        self.args = (text, result)  # for pickle
        self.result = result


def tournament(
    bots: Iterable[BotLike] | Mapping[str, BotLike],
    *,
    games: int,
    players: int = 2,
    seed: int | None = None,
    game: str = "race",
    rules: Rules | str | None = None,
    timeout: float = 1.0,
    jobs: int | None = None,
    executor: Executor | None = None,
    max_turns: int = MAX_TURNS,
    table: bool = False,
    unconfined: bool = False,
) -> Tournament:
    """Rank bots, on the same deals and with seats rotated.

    :param bots: as for `play`, or a mapping of names to them. In a list, a folder or an archive
        stands for its bots. Each file runs in a confined process, in a copy of its own files.
    :param games: for each entrant, rounded up to keep the schedule balanced.
    :param players: at each table.
    :param seed: repeats the tournament; by default one from the system.
    :param game: ``"race"`` or ``"islands"``.
    :param rules: the race's; by default ``"course"``.
    :param timeout: seconds for one move.
    :param jobs: games to play at once, by default one for each core. With an `executor`, how many
        workers to keep busy, by default up to 64.
    :param executor: where to play, such as a Dask client's ``get_executor()``.
    :param max_turns: a game is stopped there, with no winner.
    :param table: whether to keep a row for each game, as ``pandas.DataFrame(result.table)`` takes.
    :param unconfined: whether to let the bots reach your files. A system that cannot confine them
        refuses a folder or an archive without this.
    :raises TortuesError: for a wrong value, a table too large for memory, or a fault of the
        machine. A bot's error is a forfeit.

    >>> tournament({"Ada": "greedy", "Bob": "random"}, games=50, seed=1, jobs=1).standings[0].name
    'Ada'
    """
    settings = game_named(game).settings(players, rules)
    entrants = Entrants(
        bots,
        settings,
        on_note=lambda note: _log.warning("%s", note.en),
        unconfined=as_flag(unconfined),
    )
    entrants.require_private()
    scoreboard = run_tournament(
        settings,
        entrants,
        games=games,
        seed=seed,
        timeout=timeout,
        max_turns=max_turns,
        jobs=jobs,
        executor=executor,
        with_table=as_flag(table),
    )
    return scoreboard.result("en")


def run_tournament(
    settings: GameSettings[Any],
    entrants: Entrants,
    *,
    games: int,
    seed: int | None,
    timeout: float,
    max_turns: int,
    jobs: int | None,
    executor: Executor | None,
    with_table: bool = False,
    progress: Progress = lambda done, total: None,
    on_stop: Callable[[Scoreboard], None] = lambda so_far: None,
) -> Scoreboard:
    """`tournament`, with the extra parameters that the command line needs.

    :param on_stop: is given the scores so far, before an error or Ctrl-C is raised.
    """
    if executor is not None and not isinstance(executor, Executor):
        raise wrong_kind(bot_files.AN_EXECUTOR, executor)
    games = whole_number(games, problems.GAMES, 1, MAX_GAMES)
    options = MatchOptions(
        settings,
        checked_seed(seed),
        checked_seconds(timeout, "timeout", _MIN_TIMEOUT, _MAX_TIMEOUT),
        checked_max_turns(max_turns),
    )
    if executor is not None and jobs is None:
        jobs = _DEFAULT_EXECUTOR_JOBS
    jobs = checked_jobs(jobs)
    if executor is None:  # otherwise it is each worker's machine that counts
        entrants.confinement.require()

    schedule = Schedule(len(entrants.bots), settings.players, games, options.seed)
    scoreboard = Scoreboard(entrants.bots, entrants.names, schedule, with_table=with_table)

    with (
        random_module_unlocked(),
        closing(BotProcessPool()) as local_pool,
        WorkerPool(jobs) as workers,
    ):

        def start(
            matches: Sequence[Match],
        ) -> Future[list[MatchResult]] | Callable[[], list[MatchResult]]:
            batch = MatchBatch(options, matches, scoreboard.bots_for(matches))
            if executor is not None:
                return executor.submit(play_batch_in_executor, batch)
            if all(bot is None or can_run_in_worker(bot) for bot in batch.bots.values()):
                return workers.submit(play_batch_in_worker, batch)
            return partial(play_batch, batch, local_pool)  # a function stays in the caller's thread

        def show_progress() -> None:
            progress(scoreboard.games_done, schedule.total_games)

        def batch_size() -> int:
            if executor is not None:  # there each batch starts its bots' processes again
                return _MAX_BATCH_SIZE
            games_a_second = scoreboard.games_done / max(time.monotonic() - started, _BATCH_SECONDS)
            return round(games_a_second * _BATCH_SECONDS / jobs)

        started = time.monotonic()
        tasks = TaskQueue(
            _batches(schedule, batch_size), start, ahead=2 * jobs, on_wait=show_progress
        )
        try:
            with tasks, _faults_of(executor):
                _score(tasks, scoreboard, show_progress)
        except BaseException as error:
            on_stop(scoreboard)
            if isinstance(error, MachineFault):
                raise TournamentStopped(error.text, scoreboard.result("en")) from error
            raise
    return scoreboard


@contextmanager
def _faults_of(executor: Executor | None) -> Iterator[None]:
    """A bot's error is a forfeit, so any other error means that the user's executor has failed."""
    try:
        yield
    except Exception as error:
        if executor is None or isinstance(error, TortuesError):
            raise
        cause = printable(f"{type(error).__name__}: {error}".removesuffix(": "))
        raise machine_fault(bot_files.EXECUTOR_FAILED(cause=cause)) from error


def _batches(schedule: Schedule, wanted_size: Callable[[], int]) -> Iterator[Sequence[Match]]:
    largest = min(schedule.total_games // _MIN_BATCHES, _MAX_BATCH_SIZE)
    matches = iter(schedule)
    while batch := list(islice(matches, max(1, min(wanted_size(), largest)))):
        yield batch


def _score(
    tasks: TaskQueue[Sequence[Match], list[MatchResult]],
    scoreboard: Scoreboard,
    show_progress: Callable[[], None],
) -> None:
    """Score the games in the schedule's order, so that the number of workers changes nothing."""
    for task in tasks:
        matches = task.item
        outcomes = task.result()
        dropped_before = scoreboard.dropped()
        for match, outcome in zip(matches, outcomes, strict=False):
            scoreboard.add(match, outcome)

        # Later batches were started with these entrants still playing, so they must be redone.
        newly_dropped = scoreboard.dropped() - dropped_before
        if newly_dropped:
            tasks.restart(partial(_involves, newly_dropped))

        unplayed = matches[len(outcomes) :]  # a batch stops early when a bot gets a strike
        if unplayed:
            tasks.put_first(unplayed)
        show_progress()


def _involves(entrants: set[int], matches: Sequence[Match]) -> bool:
    return any(entrants.intersection(match.entrants) for match in matches)
