"""The games of a tournament, and what happens when a bot misbehaves."""

import atexit
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from functools import cache
from random import Random
from typing import Any, NamedTuple

from tortues.arena.bot_random import move_text
from tortues.arena.bots import BuiltInBot
from tortues.arena.playing import (
    choice_of,
    is_running,
    loading_secret,
    move_secret,
    play_choice,
    with_hashed_seeds,
)
from tortues.classroom.messages import bot_files
from tortues.classroom.processes.clocks import Stopwatch
from tortues.classroom.tournament.bot_process import BotError
from tortues.classroom.tournament.bot_source import BotFile
from tortues.classroom.tournament.process_pool import ProcessPool
from tortues.classroom.tournament.schedule import Match, deal_seed
from tortues.common.bot_clock import pause_clock
from tortues.common.errors import TortuesError
from tortues.common.game import Game
from tortues.common.game_type import Bot, GameSettings
from tortues.common.machine import MachineFault, machine_faults
from tortues.common.messages import Text, short_number
from tortues.common.tracebacks import describe_exception, file_of


class Forfeit(NamedTuple):
    cause: Text
    strikes: int
    had_played: bool  # if not, the game is the one that `random` would have had in that seat
    doubtful: bool


class Outcome(NamedTuple):
    winners: tuple[int, ...]
    forfeits: dict[int, Forfeit]  # by seat


class Work(NamedTuple):
    """Some games in a row, and all that it takes to play them on any machine."""

    settings: GameSettings[Any]
    seed: int
    timeout: float
    max_turns: int
    fixtures: Sequence[Match]
    bots: dict[int, Bot | BotFile | None]  # None for an entrant that was dropped


def play_work(work: Work, pool: ProcessPool | None = None) -> list[Outcome]:
    """Play the games, but stop after one in which a bot hangs: it may have to be dropped."""
    if pool is None:
        with closing(ProcessPool()) as own:
            return play_work(work, own)
    outcomes = []
    for fixture in work.fixtures:
        for _ in range(2):  # a bot's process may have been killed through no fault of its own
            with machine_faults(), ExitStack() as borrowed:
                outcome = _play_fixture(work, fixture, pool, borrowed)
            if not any(lapse.doubtful for lapse in outcome.forfeits.values()):
                break
        outcomes.append(outcome)
        if any(lapse.strikes for lapse in outcome.forfeits.values()):
            break
    return outcomes


def play_in_worker(work: Work) -> list[Outcome]:
    return play_work(work, _workers_pool())


@cache
def _workers_pool() -> ProcessPool:
    pool = ProcessPool()
    atexit.register(pool.close)
    return pool


Player = Callable[[Game[Any]], Any]


def _play_fixture(work: Work, fixture: Match, pool: ProcessPool, borrowed: ExitStack) -> Outcome:
    game = work.settings.new_game(deal_seed(work.seed, fixture.deal))
    players: dict[int, Player] = {}
    forfeits: dict[int, Forfeit] = {}

    def seat_bot(seat: int, bot: Bot | BotFile | None) -> Player:
        if bot is None:
            raise BotError(bot_files.DROPPED)
        if isinstance(bot, BuiltInBot):
            return lambda game: choice_of(bot, game)
        if not isinstance(bot, BotFile):
            return _in_process(bot, work.timeout)
        process = borrowed.enter_context(pool.borrow(bot))
        process.load(loading_secret(game.seed, seat), work.timeout)
        return lambda game: process.move(move_secret(game), game.view(), work.timeout)

    def give_up(seat: int, forfeit: BotError) -> None:
        had_played = any(turn.seat == seat for turn in game.history)
        forfeits[seat] = Forfeit(forfeit.cause, forfeit.strikes, had_played, forfeit.doubtful)
        players[seat] = seat_bot(seat, BuiltInBot("random"))

    for seat, entrant in enumerate(fixture.entrants):
        try:
            players[seat] = seat_bot(seat, work.bots[entrant])
        except BotError as forfeit:
            give_up(seat, forfeit)
    while is_running(game, work.max_turns):
        try:
            play_choice(game, players[game.current](game))
        except MachineFault:
            raise
        except TortuesError as error:
            give_up(game.current, BotError(error.text))
        except BotError as forfeit:
            give_up(game.current, forfeit)
    return Outcome(game.winners, forfeits)


def _in_process(bot: Bot, timeout: float) -> Player:
    """A function cannot be interrupted, so it is timed once it has returned."""

    def timed(view: Any, rng: Random) -> str:
        stopwatch = Stopwatch()
        timing = pause_clock.set(stopwatch.paused)
        try:
            move = move_text(bot(view, rng))
        except (Exception, SystemExit) as error:
            raise BotError(describe_exception(error, file_of(bot))) from None
        finally:
            pause_clock.reset(timing)
        if stopwatch.over(timeout):
            raise BotError(bot_files.TOO_SLOW(seconds=short_number(timeout)), strikes=1)
        return move

    return lambda game: choice_of(with_hashed_seeds(timed), game)
