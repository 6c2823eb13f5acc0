"""Ranking many bots."""

import logging
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor, Future
from contextlib import closing
from functools import partial
from itertools import islice
from typing import Any

from tortues.arena.bot_random import random_module_unlocked
from tortues.arena.bots import NAMES, BotLike, BuiltInBot, resolve_all
from tortues.arena.catalog import game_named
from tortues.arena.playing import MAX_TURNS, checked_max_turns
from tortues.arena.simulation import MAX_GAMES
from tortues.classroom.messages import bot_files
from tortues.classroom.processes.workers import WorkerPool, wait_for
from tortues.classroom.submissions.archives import is_archive
from tortues.classroom.tournament.bot_source import BotFile
from tortues.classroom.tournament.finder import BotFinder
from tortues.classroom.tournament.matches import Outcome, Work, play_in_worker, play_work
from tortues.classroom.tournament.process_pool import ProcessPool
from tortues.classroom.tournament.schedule import Match, Schedule
from tortues.classroom.tournament.standings import Scoreboard, Tournament
from tortues.common import files
from tortues.common.errors import (
    TortuesError,
    as_list,
    as_text,
    checked_seconds,
    whole_number,
    wrong_kind,
)
from tortues.common.game_type import GameSettings
from tortues.common.machine import MachineFault, Progress, checked_jobs
from tortues.common.messages import Text, problems
from tortues.common.rng import checked_seed
from tortues.race.values.rules import Rules

_log = logging.getLogger("tortues")
_PIECES = 64  # a tournament is cut into at least this many pieces, if it has that many games
_MAX_PIECE = 200  # games

_Started = Future[list[Outcome]] | Callable[[], list[Outcome]]


class TournamentStopped(MachineFault):
    """A fault of the machine stopped a tournament. `result` counts the games that were finished."""

    def __init__(self, text: Text, result: Tournament) -> None:
        super().__init__(text)
        self.args, self.result = (text, result), result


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
) -> Tournament:
    """Rank bots, on the same deals and with seats rotated.

    :param bots: as for `play`, or a mapping of names to them. In a list, a folder or an archive
        stands for its bots. Each file runs in a process of its own.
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
    :raises TortuesError: for a wrong value or a fault of the machine. A bot's error is a forfeit.

    >>> tournament({"Ada": "greedy", "Bob": "random"}, games=50, seed=1, jobs=1).standings[0].name
    'Ada'
    """
    settings = game_named(game).settings(players, rules)
    return run_tournament(settings, bots, games, seed, timeout, max_turns, jobs, executor)


def run_tournament(
    settings: GameSettings[Any],
    bots: object,
    games: int,
    seed: int | None,
    timeout: float,
    max_turns: int,
    jobs: int | None,
    executor: Executor | None,
    progress: Progress = lambda done, total: None,
    tell: Callable[[Text], None] = lambda note: _log.warning("%s", note.en),
    if_stopped: Callable[[Tournament], None] = lambda so_far: None,
    language: str = "en",
) -> Tournament:
    """`if_stopped` gets the standings so far, before any error or interrupt is raised."""
    named = bots if isinstance(bots, Mapping) else {}
    entrants = resolve_all(
        named.values() if named else _with_folders_opened(as_list(bots), tell), settings
    )
    if len(entrants) < settings.players:
        raise TortuesError(
            bot_files.TOO_FEW_ENTRANTS(players=settings.players, entrants=len(entrants))
        )
    if executor is not None and not isinstance(executor, Executor):
        raise wrong_kind(bot_files.AN_EXECUTOR, executor)
    games, seed = whole_number(games, problems.GAMES, 1, MAX_GAMES), checked_seed(seed)
    timeout, max_turns = (
        checked_seconds(timeout, "timeout", 0.001, 86_400),
        checked_max_turns(max_turns),
    )
    jobs = _PIECES if executor and jobs is None else checked_jobs(jobs)

    schedule = Schedule(len(entrants), settings.players, games, seed)
    total, fixtures = schedule.games_each * len(entrants) // settings.players, iter(schedule)
    sheet = Scoreboard(entrants, schedule, list(map(as_text, named)))
    with random_module_unlocked(), closing(ProcessPool()) as pool, WorkerPool(jobs) as workers:

        def start(piece: Sequence[Match]) -> _Started:
            work = Work(settings, seed, timeout, max_turns, piece, sheet.bots_for(piece))
            if executor:
                return executor.submit(play_work, work)
            if all(isinstance(bot, BuiltInBot | BotFile | None) for bot in work.bots.values()):
                return workers.submit(play_in_worker, work)
            return partial(play_work, work, pool)  # a function stays in the caller's thread

        size = min(max(total // _PIECES, 1), _MAX_PIECE)
        pieces = iter(lambda: list(islice(fixtures, size)), [])
        try:
            _score_in_order(pieces, start, 2 * jobs, sheet, lambda: progress(sheet.done, total))
        except BaseException as error:
            so_far = sheet.result(language)
            if_stopped(so_far)
            if isinstance(error, MachineFault):
                raise TournamentStopped(error.text, so_far) from error
            raise
    return sheet.result(language)


def _with_folders_opened(bots: Iterable[object], tell: Callable[[Text], None]) -> Iterator[object]:
    for given in bots:
        is_path = (
            isinstance(given, str | os.PathLike) and given not in NAMES and not callable(given)
        )
        if (
            is_path
            and (os.path.isdir(path := files.as_path(given)) or is_archive(path.name))
            and path.exists()
        ):
            field = BotFinder(path)
            for note in field.notes:
                tell(note)
            if not field.bots:
                raise files.cannot_read(path, bot_files.NO_BOTS_IN_FOLDER)
            yield from field.bots
        else:
            yield given


def _score_in_order(
    pieces: Iterator[list[Match]],
    start: Callable[[Sequence[Match]], _Started],
    ahead: int,
    sheet: Scoreboard,
    tick: Callable[[], None],
) -> None:
    """Play ahead in parallel, but score in the schedule's order, so that workers never matter."""
    pending: deque[tuple[list[Match], _Started]] = deque()
    try:
        while True:
            pending.extend((p, start(p)) for p in islice(pieces, max(0, ahead - len(pending))))
            if not pending:
                return
            piece, started = pending.popleft()
            outcomes = wait_for(started, tick) if isinstance(started, Future) else started()
            dropped = sheet.dropped()
            for fixture, outcome in zip(piece, outcomes, strict=False):
                sheet.add(fixture, outcome)
            newly_dropped = sheet.dropped() - dropped
            for place, (later, stale) in enumerate(list(pending)):
                if any(newly_dropped.intersection(fixture.entrants) for fixture in later):
                    _cancel(stale)
                    pending[place] = later, start(later)
            if rest := piece[len(outcomes) :]:
                pending.appendleft((rest, start(rest)))
            tick()
    finally:
        for _, started in pending:
            _cancel(started)


def _cancel(started: _Started) -> None:
    if isinstance(started, Future):
        started.cancel()
