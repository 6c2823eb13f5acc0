"""The odds, in C."""

from functools import lru_cache
from typing import Any

from tortues.common.bot_clock import bot_clock_paused
from tortues.race.native.binding import c_board, c_rules, ffi, lib
from tortues.race.reference.odds import MAX_SWEEPS, TABLES_KEPT, check_races_end, endless
from tortues.race.values.pieces import COLORS, Track
from tortues.race.values.rules import Rules


@lru_cache(TABLES_KEPT)
@bot_clock_paused()
def solved(rules: Rules) -> Any:
    """A ``tt_odds *``."""
    check_races_end(rules)
    table = ffi.new("tt_odds *")
    if not lib.tt_solve_odds(table, c_rules(rules._text), MAX_SWEEPS):
        raise endless(rules)
    return table


def odds(track: Track, rules: Rules) -> list[float]:
    """Each turtle's chance, in colour order."""
    table, rank = solved(rules), ffi.new("uint8_t[]", len(COLORS))
    board = ffi.new("tt_board *", c_board(track, rules._text))
    first = table.first[lib.tt_shape(c_rules(rules._text), board, rank)]
    return [first[place] for place in rank]
