"""Many games between built-in bots, wholly in C."""

from collections.abc import Mapping, Sequence
from typing import Any

from tortues.common.game_type import Totals
from tortues.race.native.binding import c_rules, ffi, lib
from tortues.race.native.engine import Engine
from tortues.race.native.odds_table import solved
from tortues.race.values.rules import as_rules

BOTS = ("random", "greedy", "expert")
PATHS = ("one by one", "baseline", "AVX2", "AVX-512")
LANE_TURNS = 250

Start = Sequence[Engine] | Any
"""Positions, to be taken in turn; or a ``tt_view *`` to sample; or None for deals."""


def best_path() -> str:
    return PATHS[int(lib.tt_best_path())]


class Plan:
    """A ``tt_plan``, and all that it points to."""

    def __init__(
        self, bots: Sequence[str], rules: str, seed: int, start: Start = None, path: str = PATHS[-1]
    ) -> None:
        self.in_c = plan = ffi.new("tt_plan *", {"bot": [BOTS.index(name) for name in bots]})
        plan.seed, plan.rules, plan.players = seed, c_rules(rules)[0], len(bots)
        plan.path, plan.lane_turns = PATHS.index(path), LANE_TURNS
        if set(bots) != {"random"}:
            plan.odds = self.odds = solved(as_rules(rules))
        if isinstance(start, Sequence):
            plan.positions = self._start = ffi.new("tt_game[]", [one._game[0] for one in start])
            plan.position_count = len(start)
        elif start is not None:
            plan.view = self._start = start


def play_batch(
    bots: Sequence[str],
    rules: str,
    seed: int,
    games: range,
    max_turns: int,
    path: str = PATHS[-1],
    lane_turns: int = LANE_TURNS,
    *,
    start: Start = None,
    table: Mapping[str, Any] | None = None,
) -> Totals:
    """Play without the GIL. Returns wins in sixtieths, unfinished games and games by length."""
    plan = Plan(bots, rules, seed, start, path)
    columns = ffi.NULL if table is None else _columns(table, len(bots))
    # The histogram has an entry for every length, so a far limit is approached in stages.
    plan.in_c.lane_turns, limit = lane_turns, min(max_turns, 2 * lane_turns)
    while True:
        plan.in_c.max_turns = limit
        lengths = ffi.new("uint64_t[]", limit + 1)
        tally = ffi.new("tt_tally *", {"lengths": lengths, "table": columns})
        lib.tt_play_batch(plan.in_c, games.start, len(games), tally)
        if not tally.unfinished or limit == max_turns:
            counts = enumerate(ffi.unpack(lengths, limit + 1))
            histogram = {length: count for length, count in counts if count}
            return Totals(list(tally.wins[0 : len(bots)]), tally.unfinished, histogram)
        limit = min(max_turns, 16 * limit)


def _columns(table: Mapping[str, Any], players: int) -> Any:
    def column(name: str, kind: str) -> Any:
        return ffi.from_buffer(f"{kind}[]", table[name])

    kinds = {"seed": "uint64_t", "turns": "uint32_t", "finished": "uint8_t"}
    fields = {name: column(name, kind) for name, kind in kinds.items()}
    for name, kind in ("win", "float"), ("turtle", "uint8_t"), ("height", "uint8_t"):
        fields[name] = [column(f"{name}_{seat}", kind) for seat in range(players)]
    return ffi.new("tt_table *", fields)
