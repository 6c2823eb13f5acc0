"""The games that there are."""

from collections.abc import Callable
from random import Random
from typing import Any

from tortues.description import Setup
from tortues.errors import expected, one_of
from tortues.islands.description import IslandsSetup
from tortues.islands.game import IslandsView
from tortues.islands.moves import IslandsMove
from tortues.race.description import RaceSetup
from tortues.race.game import RaceView
from tortues.race.values.pieces import Card, Move
from tortues.words import problems

RaceBot = Callable[[RaceView, Random], Move | Card | str]
IslandsBot = Callable[[IslandsView, Random], IslandsMove | str]

GAMES: dict[str, type[Setup[Any]]] = {RaceSetup.name: RaceSetup, IslandsSetup.name: IslandsSetup}
MOVE_CLASSES = (str, *(kind for game in GAMES.values() for kind in game.move_classes))


def game_named(name: object) -> type[Setup[Any]]:
    return GAMES[one_of(name, problems.GAME, GAMES)]


def setup_of(game: Any) -> Setup[Any]:
    for description in GAMES.values():
        if isinstance(game, description.game_class):
            return description.of(game)
    raise expected(problems.A_GAME, game)


def game_seen_in(view: object) -> type[Setup[Any]]:
    for description in GAMES.values():
        if isinstance(view, description.view_class):
            return description
    raise expected(problems.A_VIEW, view)
