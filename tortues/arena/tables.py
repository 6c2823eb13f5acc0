"""A simulation's table: a compact array for each column."""

from array import array
from typing import Any

from tortues.description import Setup
from tortues.errors import TortuesError
from tortues.supervisor.machine import MEGABYTE, free_bytes
from tortues.words import number, problems


class Column(array):  # type: ignore[type-arg]
    """An array that pandas takes whole, where it would otherwise read item by item."""

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        import numpy as np  # only NumPy calls this

        values = np.frombuffer(self, self.typecode)
        return values.astype(dtype or values.dtype, copy=bool(copy))


def blank_table(setup: Setup[Any], games: int) -> dict[str, "array[Any]"]:
    kinds = {"seed": "Q", "turns": "I", "finished": "B"}
    for name in ("win", *setup.start_columns):
        kinds |= {f"{name}_{seat}": "f" if name == "win" else "b" for seat in range(setup.players)}
    needed, free = games * sum(array(kind).itemsize for kind in kinds.values()), free_bytes()
    if needed > free:
        sizes = {"needed": number(needed // MEGABYTE), "free": number(free // MEGABYTE)}
        raise TortuesError(problems.TABLE_TOO_LARGE(games=number(games), **sizes))
    table = {name: Column(kind, [0]) for name, kind in kinds.items()}
    for column in table.values():
        column *= games
    return {**table}
