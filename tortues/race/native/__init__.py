"""The C core. Nothing else touches cffi, and whoever calls it has checked their values."""

from tortues.race.native.batch import PATHS, best_path, odds, play_batch
from tortues.race.native.binding import BUILT, require
from tortues.race.native.engine import CEngine, after
from tortues.race.native.search import search, view_in_c

__all__ = [
    "BUILT",
    "PATHS",
    "CEngine",
    "after",
    "best_path",
    "odds",
    "play_batch",
    "require",
    "search",
    "view_in_c",
]
