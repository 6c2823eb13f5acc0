"""What `simulate` and `tournament` both report: win rates, and a table of games."""

import ctypes
import math
import mmap
import statistics
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

from tortues.arena import messages
from tortues.common.errors import TortuesError
from tortues.common.game_type import GameSettings
from tortues.common.machine import MEGABYTE, free_bytes
from tortues.common.messages import number

# Confidence intervals for win rates.


WHOLE_WIN = 60
"""Wins are counted in sixtieths, so that two to five players share one exactly."""

_Z = 1.959964  # 95% of a normal distribution is within this many standard deviations
_PRIOR_DEALS = 2  # how many deals' worth of weight the worst case gets in `_design_effect`


def interval(wins: float, games: float) -> tuple[float, float]:
    """Wilson's 95% interval for a win rate."""
    centre = wins + _Z * _Z / 2
    spread = _Z * math.sqrt(wins * (games - wins) / games + _Z * _Z / 4)
    low = (centre - spread) / (games + _Z * _Z)
    high = (centre + spread) / (games + _Z * _Z)
    # Near 0 and 1, rounding errors could put an end outside [0, 1], or beyond the rate itself.
    rate = wins / games
    return max(0.0, min(low, rate)), min(1.0, max(high, rate))


def interval_over_deals(rates: Sequence[float], games: int, tables: int) -> tuple[float, float]:
    """The 95% interval for a win rate, when each deal was played at several `tables`.

    `rates` has the win rate on each deal. Games on the same deal are correlated, so they are worth
    fewer independent games, and the interval is wider.
    """
    rate = statistics.fmean(rates)
    effect = _design_effect(rates, games, tables)
    return interval(rate * games / effect, games / effect)


def _design_effect(rates: Sequence[float], games: int, tables: int) -> float:
    """Kish's design effect: how many of these games are worth one independent game.

    It is 1 at best and `tables` at worst. With few deals, the estimate leans towards the worst.
    """
    deals = len(rates)
    rate = statistics.fmean(rates)
    if deals == 1 or not 0 < rate < 1:
        return float(tables)
    observed_variance = statistics.variance(rates) / deals
    variance_if_independent = rate * (1 - rate) / games
    observed = observed_variance / variance_if_independent
    weighted = ((deals - 1) * observed + _PRIOR_DEALS * tables) / (deals - 1 + _PRIOR_DEALS)
    return min(max(1, weighted), tables)


# The tables of `simulate` and `tournament`: a row for each game, and an array for each column.
#
# The columns of numbers are ctypes arrays. The C core writes straight into them, NumPy reads them
# without a copy, and they work where NumPy is not installed.


def blank_table(settings: GameSettings[Any], games: int) -> dict[str, Any]:
    """The table of a simulation, full of zeros."""
    return blank_columns(_item_types(settings), games)


def blank_columns(item_types: Mapping[str, Any], games: int) -> dict[str, Any]:
    """A column for each name: an array of a C type, or for the type `str` a list.

    Raises TortuesError if they would not fit in memory.
    """
    row_bytes = 0
    for item_type in item_types.values():
        row_bytes += ctypes.sizeof(ctypes.py_object if item_type is str else item_type)
    needed = games * row_bytes
    free = free_bytes()
    if needed > free:
        message = messages.TABLE_TOO_LARGE(
            games=number(games), needed=number(needed // MEGABYTE), free=number(free // MEGABYTE)
        )
        raise TortuesError(message)
    return {
        name: [""] * games if item_type is str else _column(item_type, games)
        for name, item_type in item_types.items()
    }


def _item_types(settings: GameSettings[Any]) -> dict[str, Any]:
    """Each column's name and C type, in the table's order."""
    types: dict[str, Any] = {
        "seed": ctypes.c_uint64,
        "turns": ctypes.c_uint32,
        "finished": ctypes.c_bool,
    }
    for seat in range(settings.players):
        types[f"win_{seat}"] = ctypes.c_float
    for name in settings.start_columns:
        for seat in range(settings.players):
            types[f"{name}_{seat}"] = ctypes.c_int8
    return types


@lru_cache(32)
def _column_class(item_type: Any, games: int) -> Any:
    """A ctypes array class that can also be iterated, compared, pickled and given to NumPy."""

    class Column(item_type * games):  # type: ignore[misc]
        itemsize = ctypes.sizeof(item_type)

        def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
            """Without this, pandas would read the column one item at a time."""
            import numpy as np  # only NumPy calls this

            return np.frombuffer(self, item_type).astype(dtype or item_type, copy=bool(copy))

        def __iter__(self) -> Iterator[Any]:
            return (self[game] for game in range(games))

        def __eq__(self, other: Any) -> bool:
            return isinstance(other, ctypes.Array) and bytes(self) == bytes(other)

        def __reduce__(self) -> tuple[Callable[..., Any], tuple[Any, ...]]:
            return _column, (item_type, games, bytes(self))

    return Column


def _column(item_type: Any, games: int, data: bytes = b"") -> Any:
    """A new column, in mapped memory: the system allocates pages only as they are written."""
    memory = mmap.mmap(-1, games * ctypes.sizeof(item_type), access=mmap.ACCESS_COPY)
    if sys.platform == "linux":
        with suppress(OSError):
            memory.madvise(mmap.MADV_HUGEPAGE)  # fewer page faults
    memory.write(data)
    return _column_class(item_type, games).from_buffer(memory)
