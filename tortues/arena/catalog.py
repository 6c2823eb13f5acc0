"""The games that there are."""

from collections.abc import Callable
from random import Random
from typing import Any

from tortues.common.errors import one_of, wrong_kind
from tortues.common.game_type import GameSettings, GameType
from tortues.common.messages import arena_errors
from tortues.islands.game import IslandsView
from tortues.islands.game_type import ISLANDS
from tortues.islands.moves import IslandsMove
from tortues.race.game import RaceView
from tortues.race.game_type import RACE
from tortues.race.values.pieces import Card, Move

RaceBot = Callable[[RaceView, Random], Move | Card | str]
IslandsBot = Callable[[IslandsView, Random], IslandsMove | str]

GAMES: dict[str, GameType[Any]] = {RACE.name: RACE, ISLANDS.name: ISLANDS}
MOVE_CLASSES = (str, *(kind for game in GAMES.values() for kind in game.move_classes))


def game_named(name: object) -> GameType[Any]:
    return GAMES[one_of(name, arena_errors.GAME, GAMES)]


def game_type_of(game: object) -> GameType[Any]:
    for game_type in GAMES.values():
        if isinstance(game, game_type.game_class):
            return game_type
    raise wrong_kind(arena_errors.A_GAME, game)


def settings_of(game: object) -> GameSettings[Any]:
    return game_type_of(game).settings_of(game)


def game_seen_in(view: object) -> GameType[Any]:
    for game_type in GAMES.values():
        if isinstance(view, game_type.view_class):
            return game_type
    raise wrong_kind(arena_errors.A_VIEW, view)
