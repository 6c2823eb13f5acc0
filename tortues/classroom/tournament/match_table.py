"""The table of ``tournament(..., table=True)``, which has a row for each game."""

import ctypes
from collections.abc import Sequence
from typing import Any

from tortues.arena.results import WHOLE_WIN, blank_columns
from tortues.classroom.tournament.matches import MatchResult
from tortues.classroom.tournament.schedule import Match, Schedule, deal_seed

_SEAT_COLUMNS = {"bot": str, "win": ctypes.c_float, "forfeit": ctypes.c_bool}


class MatchTable:
    """The games so far. Raises TortuesError if the whole schedule would not fit in memory."""

    def __init__(self, names: Sequence[str], schedule: Schedule) -> None:
        self._names = names
        self._schedule = schedule
        self._rows = 0
        item_types: dict[str, Any] = {"seed": ctypes.c_uint64}
        for name, item_type in _SEAT_COLUMNS.items():
            for seat in range(schedule.players):
                item_types[f"{name}_{seat}"] = item_type
        self._columns = blank_columns(item_types, schedule.total_games)

    def add(self, match: Match, outcome: MatchResult) -> None:
        row = self._rows
        self._columns["seed"][row] = deal_seed(self._schedule.seed, match.deal)
        for seat, entrant in enumerate(match.entrants):
            self._columns[f"bot_{seat}"][row] = self._names[entrant]
            self._columns[f"win_{seat}"][row] = outcome.score(seat) / WHOLE_WIN
            self._columns[f"forfeit_{seat}"][row] = seat in outcome.forfeits
        self._rows += 1

    def columns(self) -> dict[str, Sequence[Any]]:
        if self._rows < self._schedule.total_games:  # the tournament was stopped early
            return {name: column[: self._rows] for name, column in self._columns.items()}
        return self._columns
