"""Plays many games between built-in bots in one call to C, for `simulate`."""

from collections.abc import Mapping, Sequence
from typing import Any

from tortues.common.game_type import Totals
from tortues.race.native.binding import c_rules, ffi, lib
from tortues.race.native.engine import CEngine
from tortues.race.native.odds_table import solved
from tortues.race.values.rules import as_rules

# Both are in the order of their enums in csrc/bots/series.h.
BOTS = ("random", "greedy", "expert")
PATHS = ("one by one", "baseline", "AVX2", "AVX-512")
"""The code paths, from the slowest to the fastest. All give the same results."""

LANE_TURNS = 250
"""The vectorised code counts turns in one byte. A longer game is played again in plain C."""

Start = Sequence[CEngine] | Any
"""Where games start: positions, taken in turn; a `view_in_c`, sampled; or None, for new deals."""


def best_path() -> str:
    """The fastest of `PATHS` that this processor can run."""
    return PATHS[int(lib.tt_best_path())]


class GameSeries:
    """A series of games between built-in bots, as C describes it.

    :ivar pointer: the ``tt_series *``. It is valid only while this object lives, because this
        object keeps alive the memory that the struct points to.
    """

    def __init__(
        self,
        bots: Sequence[str],
        rules: str,
        *,
        max_turns: int,
        seed: int = 0,
        start: Start = None,
        path: str = PATHS[-1],
        lane_turns: int = LANE_TURNS,
    ) -> None:
        self._fields: dict[str, Any] = {
            "seed": seed,
            "rules": c_rules(rules)[0],
            "players": len(bots),
            "bot": [BOTS.index(name) for name in bots],
            "max_turns": max_turns,
            "path": PATHS.index(path),
            "lane_turns": lane_turns,
        }
        if set(bots) != {"random"}:
            self._fields["odds"] = solved(as_rules(rules)._text)
        if isinstance(start, Sequence):
            self._fields["positions"] = ffi.new("tt_game[]", [engine._game[0] for engine in start])
            self._fields["position_count"] = len(start)
        elif start is not None:
            self._fields["view"] = start
        self.pointer = ffi.new("tt_series *", self._fields)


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
    """Play the games with these numbers, without holding the GIL.

    :param table: arrays by column name. The rows of these games are filled in.
    :returns: each seat's wins in sixtieths, the number of unfinished games, and the number of
        games of each length.
    """
    columns = ffi.NULL if table is None else _columns_in_c(table, len(bots))
    # C's histogram has an entry for every length, and `max_turns` may be billions. So start with a
    # low limit, and raise it only if some game reaches it.
    limit = min(max_turns, 2 * lane_turns)
    while True:
        series = GameSeries(
            bots, rules, max_turns=limit, seed=seed, start=start, path=path, lane_turns=lane_turns
        )
        lengths = ffi.new("uint64_t[]", limit + 1)
        totals = ffi.new("tt_totals *", {"lengths": lengths, "columns": columns})
        lib.tt_simulate(series.pointer, games.start, len(games), totals)
        if totals.unfinished == 0 or limit == max_turns:
            break
        limit = min(max_turns, 16 * limit)

    counts = ffi.unpack(lengths, limit + 1)
    histogram = {length: count for length, count in enumerate(counts) if count > 0}
    return Totals(ffi.unpack(totals.wins, len(bots)), totals.unfinished, histogram)


def _columns_in_c(table: Mapping[str, Any], players: int) -> Any:
    """A ``tt_columns *`` that points into the table's arrays."""

    def for_each_seat(c_type: str, name: str) -> list[Any]:
        return [ffi.from_buffer(c_type, table[f"{name}_{seat}"]) for seat in range(players)]

    fields = {
        "seed": ffi.from_buffer("uint64_t[]", table["seed"]),
        "turns": ffi.from_buffer("uint32_t[]", table["turns"]),
        "finished": ffi.from_buffer("uint8_t[]", table["finished"]),
        "win": for_each_seat("float[]", "win"),
        "turtle": for_each_seat("uint8_t[]", "turtle"),
        "height": for_each_seat("uint8_t[]", "height"),
    }
    return ffi.new("tt_columns *", fields)
