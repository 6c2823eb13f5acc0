"""A simulation's table: a compact array for each column."""

import ctypes
import mmap
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any

from tortues.common.errors import TortuesError
from tortues.common.game_type import GameSettings
from tortues.common.machine import MEGABYTE, free_bytes
from tortues.common.messages import arena_errors, number

_SHARED = {"seed": ctypes.c_uint64, "turns": ctypes.c_uint32, "finished": ctypes.c_bool}


@lru_cache(32)
def _column_class(kind: Any, games: int) -> Any:
    class Column(kind * games):  # type: ignore[misc]
        itemsize = ctypes.sizeof(kind)

        def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
            """pandas takes it whole, where it would otherwise read item by item."""
            import numpy as np  # only NumPy calls this

            return np.frombuffer(self, kind).astype(dtype or kind, copy=bool(copy))

        def __iter__(self) -> Iterator[Any]:
            return (self[game] for game in range(games))

        def __eq__(self, other: Any) -> bool:
            return isinstance(other, ctypes.Array) and bytes(self) == bytes(other)

        def __reduce__(self) -> tuple[Callable[..., Any], tuple[Any, ...]]:
            return _column, (kind, games, bytes(self))

    return Column


def _column(kind: Any, games: int, data: bytes = b"") -> Any:
    """Mapped memory is only paid for as it is filled, and in large pages if the system allows."""
    memory = mmap.mmap(-1, games * ctypes.sizeof(kind), access=mmap.ACCESS_COPY)
    if sys.platform == "linux":
        with suppress(OSError):
            memory.madvise(mmap.MADV_HUGEPAGE)
    memory.write(data)
    return _column_class(kind, games).from_buffer(memory)


def blank_table(settings: GameSettings[Any], games: int) -> dict[str, Any]:
    kinds: dict[str, Any] = dict(_SHARED)
    for name in ("win", *settings.start_columns):
        kind = ctypes.c_float if name == "win" else ctypes.c_int8
        kinds |= {f"{name}_{seat}": kind for seat in range(settings.players)}
    needed, free = games * sum(map(ctypes.sizeof, kinds.values())), free_bytes()
    if needed > free:
        sizes = {"needed": number(needed // MEGABYTE), "free": number(free // MEGABYTE)}
        raise TortuesError(arena_errors.TABLE_TOO_LARGE(games=number(games), **sizes))
    return {name: _column(kind, games) for name, kind in kinds.items()}
