"""The list of games, and how to find the `GameType` of a name, a game or a view."""

from collections.abc import Callable
from random import Random
from typing import Any

from tortues.arena import messages
from tortues.common.errors import TortuesError, one_of, wrong_kind
from tortues.common.game_type import GameSettings, GameType
from tortues.common.messages import quoted
from tortues.islands.game import IslandsView
from tortues.islands.game_type import ISLANDS
from tortues.islands.pieces import IslandsMove
from tortues.race.game import RaceView
from tortues.race.game_type import RACE
from tortues.race.values.pieces import Card, Move

RaceBot = Callable[[RaceView, Random], Move | Card | str]
IslandsBot = Callable[[IslandsView, Random], IslandsMove | str]

GAMES: dict[str, GameType[Any]] = {RACE.name: RACE, ISLANDS.name: ISLANDS}


def game_named(name: object) -> GameType[Any]:
    return GAMES[one_of(name, messages.GAME, GAMES)]


def game_type_of(game: object) -> GameType[Any]:
    for game_type in GAMES.values():
        if isinstance(game, game_type.game_class):
            return game_type
    raise wrong_kind(messages.A_GAME, game)


def settings_of(game: object) -> GameSettings[Any]:
    return game_type_of(game).settings_of(game)


def game_type_of_view(view: object) -> GameType[Any]:
    for game_type in GAMES.values():
        if isinstance(view, game_type.view_class):
            return game_type
    raise wrong_kind(messages.A_VIEW, view)


def move_text(move: object) -> str:
    """The text of what a bot returned. Raises TortuesError if it is not a move of any game."""
    if not isinstance(move, str):
        raise TortuesError(messages.NOT_A_MOVE(value=quoted(move)))
    return str(move)
