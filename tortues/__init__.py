"""Two turtle board games: La Course des Tortues, and D'île en île."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

__version__ = "3.0.0"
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
    "TortuesWarning",
    "Tournament",
    "analyse",
    "bot",
    "describe",
    "dumps",
    "load",
    "loads",
    "odds",
    "play",
    "save",
    "simulate",
    "svg",
    "tournament",
]

if TYPE_CHECKING:
    from tortues.arena.bots import bot
    from tortues.arena.describing import describe, svg
    from tortues.arena.playing import play
    from tortues.arena.records import dumps, load, loads, save
    from tortues.arena.simulation import Simulation, simulate
    from tortues.classroom.tournament.standings import Failure, Standing, Tournament
    from tortues.classroom.tournament.tournaments import tournament
    from tortues.common.errors import IllegalMove, TortuesError, TortuesWarning
    from tortues.islands.game import Islands, IslandsView
    from tortues.islands.pieces import Animal, Ask, Landed, Roll
    from tortues.islands.view import IslandsTurn
    from tortues.race.analysis import Analysis, analyse
    from tortues.race.board import Board
    from tortues.race.game import Race, RaceView
    from tortues.race.odds import odds
    from tortues.race.values.pieces import Card, Color, Move
    from tortues.race.values.rules import Rules
    from tortues.race.view import RaceTurn
else:
    # Each name is imported on first use. So the classroom is loaded only by those who use it, and
    # the processes that run students' code start faster.
    _NAMES_BY_MODULE = {
        "arena.bots": ["bot"],
        "arena.playing": ["play"],
        "arena.records": ["dumps", "load", "loads", "save"],
        "arena.describing": ["describe", "svg"],
        "arena.simulation": ["Simulation", "simulate"],
        "classroom.tournament.standings": ["Failure", "Standing", "Tournament"],
        "classroom.tournament.tournaments": ["tournament"],
        "common.errors": ["IllegalMove", "TortuesError", "TortuesWarning"],
        "islands.game": ["Islands", "IslandsView"],
        "islands.pieces": ["Animal", "Ask", "Landed", "Roll"],
        "islands.view": ["IslandsTurn"],
        "race.analysis": ["Analysis", "analyse"],
        "race.board": ["Board"],
        "race.game": ["Race", "RaceView"],
        "race.odds": ["odds"],
        "race.values.pieces": ["Card", "Color", "Move"],
        "race.values.rules": ["Rules"],
        "race.view": ["RaceTurn"],
    }

    def __getattr__(name: str) -> object:
        if name in ("testing", "envs"):
            return _import_module(f"tortues.{name}")
        for module, names in _NAMES_BY_MODULE.items():
            if name in names:
                value = getattr(_import_module(f"tortues.{module}"), name)
                globals()[name] = value  # the next use will not call this function
                return value
        raise AttributeError(f"module 'tortues' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
