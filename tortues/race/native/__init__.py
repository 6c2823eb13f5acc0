"""The C core. Nothing else touches cffi, and whoever calls it has checked their values."""

from tortues.race.native.batch import PATHS, best_path, play_batch
from tortues.race.native.binding import BUILT, require
from tortues.race.native.search import expert_choice, odds
from tortues.race.native.table import Table, after

__all__ = [
    "BUILT",
    "PATHS",
    "Table",
    "after",
    "best_path",
    "expert_choice",
    "odds",
    "play_batch",
    "require",
]
