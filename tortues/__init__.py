"""Two turtle board games: La Course des Tortues, and D'île en île."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

from tortues.errors import IllegalMove, TortuesError
from tortues.islands.game import Islands, IslandsView
from tortues.islands.moves import Animal, Ask, Landed, Roll
from tortues.islands.view import IslandsTurn
from tortues.race.board import Board
from tortues.race.game import Race, RaceView
from tortues.race.odds import odds
from tortues.race.values.pieces import Card, Color, Move
from tortues.race.values.rules import Rules
from tortues.race.view import RaceTurn

__version__ = "1.1.0"
__all__ = [
    "Analysis",
    "Animal",
    "Ask",
    "Board",
    "Card",
    "Color",
    "Failure",
    "IllegalMove",
    "Islands",
    "IslandsTurn",
    "IslandsView",
    "Landed",
    "Move",
    "Race",
    "RaceTurn",
    "RaceView",
    "Roll",
    "Rules",
    "Simulation",
    "Standing",
    "TortuesError",
    "Tournament",
    "analyse",
    "bot",
    "load",
    "odds",
    "play",
    "save",
    "simulate",
    "tournament",
]

if TYPE_CHECKING:
    from tortues.arena.bots import bot
    from tortues.arena.playing import play
    from tortues.arena.simulating import Simulation, simulate
    from tortues.arena.standings import Failure, Standing, Tournament
    from tortues.arena.tournaments import tournament
    from tortues.race.analysis import Analysis, analyse
    from tortues.records import load, save
else:
    # These bring in threads, processes, hashes and JSON, so they wait for their first use.
    _ON_DEMAND = {
        "bot": "arena.bots",
        "play": "arena.playing",
        **dict.fromkeys(("Simulation", "simulate"), "arena.simulating"),
        **dict.fromkeys(("Failure", "Standing", "Tournament"), "arena.standings"),
        "tournament": "arena.tournaments",
        **dict.fromkeys(("Analysis", "analyse"), "race.analysis"),
        **dict.fromkeys(("load", "save"), "records"),
    }

    def __getattr__(name: str) -> object:
        if name not in _ON_DEMAND:
            raise AttributeError(f"module 'tortues' has no attribute {name!r}")
        globals()[name] = getattr(_import_module(f"tortues.{_ON_DEMAND[name]}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
