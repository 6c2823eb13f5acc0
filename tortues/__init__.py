"""Two turtle board games: La Course des Tortues, and D'île en île."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING as _TYPE_CHECKING

from tortues.errors import IllegalMove, TortuesError
from tortues.islands.game import Islands
from tortues.islands.moves import Animal, Ask, Landed, Roll
from tortues.race.board import Board
from tortues.race.game import Race
from tortues.race.odds import odds
from tortues.race.values.pieces import Card, Color, Move
from tortues.race.values.rules import Rules

__version__ = "1.0.0"
__all__ = [
    "Animal",
    "Ask",
    "Board",
    "Card",
    "Color",
    "IllegalMove",
    "Islands",
    "Landed",
    "Move",
    "Race",
    "Roll",
    "Rules",
    "TortuesError",
    "bot",
    "load",
    "odds",
    "play",
    "save",
    "simulate",
    "tournament",
]

if _TYPE_CHECKING:
    from tortues.arena.bots import bot
    from tortues.arena.playing import play
    from tortues.arena.simulating import simulate
    from tortues.arena.tournaments import tournament
    from tortues.records import load, save
else:
    # These bring in threads, processes, hashes and JSON, so they wait for their first use.
    _ON_DEMAND = {
        "bot": "arena.bots",
        "play": "arena.playing",
        "simulate": "arena.simulating",
        "tournament": "arena.tournaments",
        "load": "records",
        "save": "records",
    }

    def __getattr__(name: str) -> object:
        if name not in _ON_DEMAND:
            raise AttributeError(f"module 'tortues' has no attribute {name!r}")
        globals()[name] = getattr(_import_module(f"tortues.{_ON_DEMAND[name]}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
