"""Playing the games of a tournament.

A bot that fails forfeits the game. The built-in `random` takes its seat, so the others can finish.
"""

import atexit
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import cache
from random import Random
from typing import Any, NamedTuple

from tortues.arena.bot_random import with_hashed_seeds
from tortues.arena.bots import BuiltInBot, ResolvedBot
from tortues.arena.catalog import move_text
from tortues.arena.playing import ask_for_move, is_running, play_bots_move
from tortues.arena.results import WHOLE_WIN
from tortues.classroom.bots.bot_process import BotError, BotProcess, start_process
from tortues.classroom.bots.file_bot import FileBot
from tortues.classroom.messages import bot_files
from tortues.classroom.processes.clocks import Stopwatch
from tortues.classroom.tournament.schedule import Match, deal_seed
from tortues.common import machine
from tortues.common.bot_clock import pause_clock
from tortues.common.errors import TortuesError
from tortues.common.game_type import Bot, GameSettings
from tortues.common.machine import MachineFault, machine_faults
from tortues.common.messages import Text, short_number
from tortues.common.tracebacks import describe_exception, file_of

# Keeping bots' processes from one game to the next, because starting one is slow.


class BotProcessPool:
    """Idle processes of bots. Some are closed when the machine runs short of resources."""

    def __init__(self) -> None:
        self._idle: list[BotProcess] = []

    @contextmanager
    def borrow(self, bot: FileBot, timeout: float) -> Iterator[BotProcess]:
        """A process for this bot, for one game."""
        process = self._take_idle(bot, timeout) or self._start(bot, timeout)
        try:
            yield process
        except BaseException:
            process.close()
            raise
        if process.is_reusable():
            self._idle.append(process)
        else:
            process.close()

    def _take_idle(self, bot: FileBot, timeout: float) -> BotProcess | None:
        for process in self._idle:
            if process.source == bot.source and process.timeout == timeout:
                self._idle.remove(process)
                return process
        return None

    def _start(self, bot: FileBot, timeout: float) -> BotProcess:
        while True:
            try:
                with machine.machine_faults():
                    if self._idle and machine.short_of_memory():
                        self._idle.pop().close()
                    return start_process(bot.source, bot.confinement, timeout)
            except machine.MachineFault:
                if not self._idle:
                    raise
            # The system may have run out of descriptors or processes. Free some, and try again.
            self.close(keep=len(self._idle) * 3 // 4)

    def close(self, keep: int = 0) -> None:
        while len(self._idle) > keep:
            self._idle.pop().close()


# Playing the games of a tournament.


SUBSTITUTE = BuiltInBot("random")


class Forfeit(NamedTuple):
    """The record of a BotError in one game."""

    cause: Text
    strikes: int
    was_killed: bool
    had_moved: bool  # if not, the game is the same as with the substitute in that seat


class Repeat(NamedTuple):
    """A game that shows a seat's forfeit again, although `play` stops at the first failure."""

    substituted: frozenset[int]  # the seats that the substitute takes from the start
    cause: Text


class MatchResult(NamedTuple):
    winners: tuple[int, ...]  # seats
    forfeits: dict[int, Forfeit]  # by seat, in the order in which they happened
    repeats: Mapping[int, Repeat] = {}  # by seat, for the forfeits that can be repeated

    def score(self, seat: int) -> int:
        """A seat's share of the win, in sixtieths. After a forfeit it is 0, whoever won."""
        if seat in self.forfeits or seat not in self.winners:
            return 0
        return WHOLE_WIN // len(self.winners)


class MatchOptions(NamedTuple):
    """What is the same for all the games of a tournament."""

    settings: GameSettings[Any]
    seed: int
    timeout: float
    max_turns: int


class MatchBatch(NamedTuple):
    """Consecutive games of the schedule, with all that is needed to play them on any machine."""

    options: MatchOptions
    matches: Sequence[Match]
    bots: dict[int, ResolvedBot | None]  # by entrant; None for one that has been dropped


def play_batch(batch: MatchBatch, pool: BotProcessPool) -> list[MatchResult]:
    """Play the games, but stop after one in which a bot gets a strike: it may now be dropped."""
    outcomes = []
    for match in batch.matches:
        outcome = _play_match(batch, match, pool)
        if any(forfeit.was_killed for forfeit in outcome.forfeits.values()):
            outcome = _play_match(batch, match, pool)  # blame the bot only if it happens twice
        if outcome.forfeits:
            outcome = outcome._replace(repeats=_find_repeats(batch, match, pool, outcome))
        outcomes.append(outcome)
        if any(forfeit.strikes for forfeit in outcome.forfeits.values()):
            break
    return outcomes


def _find_repeats(
    batch: MatchBatch, match: Match, pool: BotProcessPool, outcome: MatchResult
) -> dict[int, Repeat]:
    """A rival that moved and then failed hides every later forfeit of that game.

    The deal is then played again with the substitute in that rival's seat, and is not scored.
    """
    repeats: dict[int, Repeat] = {}
    substituted: frozenset[int] = frozenset()
    forfeits = outcome.forfeits
    while forfeits:
        substituted |= {seat for seat, forfeit in forfeits.items() if not forfeit.had_moved}
        for seat, forfeit in forfeits.items():
            repeats[seat] = Repeat(substituted - {seat}, forfeit.cause)
            if forfeit.had_moved:
                break
        if repeats.keys() >= outcome.forfeits.keys():
            break
        substituted = frozenset(repeats)
        forfeits = _play_match(batch, match, pool, substituted).forfeits
    return repeats


def play_batch_in_executor(batch: MatchBatch) -> list[MatchResult]:
    """For a user's executor, whose workers must be left with no process of ours."""
    with closing(BotProcessPool()) as pool:
        return play_batch(batch, pool)


def play_batch_in_worker(batch: MatchBatch) -> list[MatchResult]:
    """For one of tortues' workers, which keeps the bots' processes from one batch to the next."""
    return play_batch(batch, _pool_of_this_worker())


@cache
def _pool_of_this_worker() -> BotProcessPool:
    pool = BotProcessPool()
    atexit.register(pool.close)
    return pool


def _play_match(
    batch: MatchBatch, match: Match, pool: BotProcessPool, substituted: Collection[int] = ()
) -> MatchResult:
    with machine_faults(), ExitStack() as borrowed:
        table = _Table(batch.options, match.deal, pool, borrowed)
        for seat, entrant in enumerate(match.entrants):
            table.seat_bot(seat, SUBSTITUTE if seat in substituted else batch.bots[entrant])
        return table.play()


class _Table:
    """One game and its bots. Their processes go back to the pool when `borrowed` is closed."""

    def __init__(
        self, options: MatchOptions, deal: int, pool: BotProcessPool, borrowed: ExitStack
    ) -> None:
        self._options = options
        self._pool = pool
        self._borrowed = borrowed
        self._game = options.settings.new_game(deal_seed(options.seed, deal))
        self._players: dict[int, Bot] = {}
        self._forfeits: dict[int, Forfeit] = {}

    def seat_bot(self, seat: int, bot: ResolvedBot | None) -> None:
        try:
            self._players[seat] = self._start_bot(seat, bot)
        except BotError as error:
            self._forfeit(seat, error)

    def _start_bot(self, seat: int, bot: ResolvedBot | None) -> Bot:
        timeout = self._options.timeout
        if bot is None:
            raise BotError(bot_files.DROPPED)
        if isinstance(bot, BuiltInBot):
            return bot
        if callable(bot):
            return with_hashed_seeds(_timed(bot, timeout))
        assert isinstance(bot, FileBot)
        process = self._borrowed.enter_context(self._pool.borrow(bot, timeout))
        return process.start_game(self._game.seed, seat)

    def play(self) -> MatchResult:
        game = self._game
        while is_running(game, self._options.max_turns):
            seat = game.current
            try:
                play_bots_move(game, ask_for_move(self._players[seat], game))
            except MachineFault:
                raise
            except TortuesError as illegal_move:
                self._forfeit(seat, BotError(illegal_move.text))
            except BotError as error:
                self._forfeit(seat, error)
        return MatchResult(game.winners, self._forfeits)

    def _forfeit(self, seat: int, error: BotError) -> None:
        had_moved = any(turn.seat == seat for turn in self._game.history)
        self._forfeits[seat] = Forfeit(error.cause, error.strikes, error.was_killed, had_moved)
        self._players[seat] = SUBSTITUTE


def _timed(function: Bot, timeout: float) -> Bot:
    """The same function, which raises BotError if it fails or is too slow.

    A function cannot be interrupted, so its time is checked once it has returned.
    """

    def choose(view: Any, rng: Random) -> str:
        stopwatch = Stopwatch()
        token = pause_clock.set(stopwatch.paused)
        try:
            move = move_text(function(view, rng))
        except (Exception, SystemExit) as error:
            raise BotError(describe_exception(error, file_of(function))) from None
        finally:
            pause_clock.reset(token)
        if stopwatch.exceeded(timeout):
            raise BotError(bot_files.TOO_SLOW(seconds=short_number(timeout)), strikes=1)
        return move

    return choose
