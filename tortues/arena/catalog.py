"""The games that there are."""

from collections.abc import Callable
from random import Random
from typing import Any

from tortues.common.errors import one_of, wrong_kind
from tortues.common.game_type import Setup
from tortues.common.messages import arena_errors
from tortues.islands.game import IslandsView
from tortues.islands.game_type import IslandsSetup
from tortues.islands.moves import IslandsMove
from tortues.race.game import RaceView
from tortues.race.game_type import RaceSetup
from tortues.race.values.pieces import Card, Move

RaceBot = Callable[[RaceView, Random], Move | Card | str]
IslandsBot = Callable[[IslandsView, Random], IslandsMove | str]

GAMES: dict[str, type[Setup[Any]]] = {RaceSetup.name: RaceSetup, IslandsSetup.name: IslandsSetup}
MOVE_CLASSES = (str, *(kind for game in GAMES.values() for kind in game.move_classes))


def game_named(name: object) -> type[Setup[Any]]:
    return GAMES[one_of(name, arena_errors.GAME, GAMES)]


def setup_of(game: Any) -> Setup[Any]:
    for description in GAMES.values():
        if isinstance(game, description.game_class):
            return description.of(game)
    raise wrong_kind(arena_errors.A_GAME, game)


def game_seen_in(view: object) -> type[Setup[Any]]:
    for description in GAMES.values():
        if isinstance(view, description.view_class):
            return description
    raise wrong_kind(arena_errors.A_VIEW, view)
