"""Each turtle's exact probability of ranking first in random play, computed by the C core."""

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
    """The odds of every board under these rules, as a ``tt_odds *``.

    The table is shared by all bots, so solving it does not count against one bot's time limit.
    """
    check_races_end(rules)
    table = ffi.new("tt_odds *")
    if not lib.tt_solve_odds(table, c_rules(rules._text), MAX_SWEEPS):
        raise endless(rules)
    return table


def odds(track: Track, rules: Rules) -> list[float]:
    """Each turtle's probability of ranking first, in colour order."""
    table = solved(rules)
    board = ffi.new("tt_board *", c_board(track, rules._text))
    ranks = ffi.new("uint8_t[]", len(COLORS))
    shape = lib.tt_shape(c_rules(rules._text), board, ranks)
    odds_by_rank = table.first[shape]
    return [odds_by_rank[rank] for rank in ranks]
