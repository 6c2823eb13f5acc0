"""One game between bots."""

import math
import weakref
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, overload

from tortues.arena.bot_random import (
    GameRandom,
    MoveRandom,
    hashed_seed,
    move_text,
    random_module_seeded,
)
from tortues.arena.bots import BotLike, Named, resolve_all
from tortues.arena.catalog import IslandsBot, RaceBot, game_type_of, settings_of
from tortues.classroom.tournament.bot_process import BotError, start_bot
from tortues.classroom.tournament.bot_source import BotFile
from tortues.classroom.tournament.unpacking import unpacked
from tortues.common.errors import TortuesError, error_context, whole_number
from tortues.common.game import Game, GameT
from tortues.common.game_type import Bot
from tortues.common.machine import machine_faults
from tortues.common.messages import arena_errors, printable, problems, quoted
from tortues.common.tracebacks import describe_exception
from tortues.islands.game import Islands
from tortues.race.game import Race

MAX_TURNS = 2000


def checked_max_turns(max_turns: object) -> int:
    return whole_number(max_turns, "max_turns", 0, 2**63)


def with_hashed_seeds(bot: Bot) -> Bot:
    """The same bot, with the chance that it has in a tournament.

    Both its `rng` and the `random` module are seeded one way, so it never sees the move's word.
    """

    def choose(view: Any, rng: Any) -> Any:
        with random_module_seeded(secret := rng.secret):
            return bot(view, MoveRandom(secret))

    return choose


def seated(bot: Bot | BotFile, seed: int, seat: int) -> Bot:
    """A bot ready for one game. A file starts afresh."""
    if not isinstance(bot, BotFile):
        return bot
    secret = loading_secret(seed, seat)
    if bot.in_c:
        return _in_c(bot, secret)
    copy = bot.project and str(unpacked(bot.project).folder)
    with error_context(printable(bot.path)), random_module_seeded(secret), _reported(bot, copy):
        choose = bot.load(copy)
    if not bot.reporting:
        return with_hashed_seeds(choose)

    def reporting(view: Any, rng: Any) -> Any:
        with error_context(printable(bot.path)), _reported(bot, copy):
            return choose(view, rng)

    return with_hashed_seeds(reporting)


@contextmanager
def _reported(bot: BotFile, copy: str | None) -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as error:
        if not bot.reporting:
            raise
        raise TortuesError(describe_exception(error, bot.place_in(copy))) from None


def _in_c(bot: BotFile, secret: int) -> Bot:
    """Its process lasts as long as the function that is returned."""

    @contextmanager
    def errors() -> Iterator[None]:
        with error_context(printable(bot.path)), machine_faults():
            try:
                yield
            except BotError as forfeit:
                raise TortuesError(forfeit.cause) from None

    def choose(view: Any, rng: Any) -> Any:
        with errors():
            return process.move(0, view, math.inf)

    with errors():
        process = start_bot(bot)
        weakref.finalize(choose, process.close)
        process.load(secret, math.inf)
    return choose


def loading_secret(seed: int, seat: int) -> int:
    return hashed_seed(seed, f"seat {seat}")


def move_secret(game: Game[Any]) -> int:
    return hashed_seed(game.seed, game_type_of(game).move_count(game))


def choice_of(bot: Bot, game: Game[Any]) -> Any:
    """What a bot plays now. Its chance depends only on the seed and the move's number."""
    return bot(game.view(), GameRandom(game.seed, move=game_type_of(game).move_count(game)))


def play_choice(game: Game[Any], move: Any) -> None:
    """Make the move that a bot returned, or say what is wrong with it."""
    try:
        game.play(move)
    except TortuesError as error:
        error.text = arena_errors.ILLEGAL_CHOICE(move=quoted(move_text(move)), cause=error.text)
        raise


def make_move(bot: Bot, game: Game[Any]) -> None:
    _play_or_blame(game, choice_of(bot, game))


def _play_or_blame(game: Game[Any], move: Any) -> None:
    try:
        play_choice(game, move)
    except TortuesError:
        with error_context(arena_errors.BOT_OF(player=game.current + 1)):
            raise


def is_running(game: Game[Any], max_turns: int) -> bool:
    return not game.over and game_type_of(game).turn_count(game) < max_turns


def play_on(game: GameT, bots: Sequence[Bot | BotFile], max_turns: int) -> GameT:
    players = [seated(bot, game.seed, seat) for seat, bot in enumerate(bots)]
    seed, number, view_of, play = (
        game.seed,
        game_type_of(game).move_count(game),
        game.view,
        game.play,
    )
    # This is make_move, unrolled. A turn has at least one move, so most need no count of turns.
    while not game.over and (number < max_turns or game_type_of(game).turn_count(game) < max_turns):
        view = view_of()
        move = players[view.seat](view, GameRandom(seed, move=number))
        try:
            play(move)
        except TortuesError:
            _play_or_blame(game, move)
        number += 1
    return game


@overload
def play(game: Race, bots: Iterable[RaceBot | Named], *, max_turns: int = ...) -> Race: ...
@overload
def play(game: Islands, bots: Iterable[IslandsBot | Named], *, max_turns: int = ...) -> Islands: ...
def play(game: Game[Any], bots: Iterable[BotLike], *, max_turns: int = MAX_TURNS) -> Game[Any]:
    """Play a game on, with one bot for each seat, and return it.

    :param game: a race or a game of islands, which is changed.
    :param bots: functions ``(view, rng) -> move``, built-in names, or paths of Python or C files.
    :param max_turns: stop once the game has this many turns. It is then not over.
    :raises IllegalMove: if a bot returns one. A bot's own error is raised as it is.
    :raises TortuesError: for a bot that cannot be found or built.

    >>> play(Race(2, seed=7), ["greedy", "random"]).over
    True
    """
    resolved = resolve_all(bots, settings_of(game))
    if len(resolved) != game.players:
        raise TortuesError(problems.BOT_COUNT(players=game.players, bots=len(resolved)))
    return play_on(game, resolved, checked_max_turns(max_turns))
