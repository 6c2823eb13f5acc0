"""Each turtle's exact probability of ranking first in random play, computed by the C core."""

from functools import lru_cache
from typing import Any

from tortues.common.bot_clock import bot_clock_paused
from tortues.race.native.binding import c_rules, ffi, lib
from tortues.race.reference.odds import MAX_SWEEPS, TABLES_KEPT, check_races_end, endless
from tortues.race.values.pieces import COLORS, Color
from tortues.race.values.rules import as_rules

_GREEN, _YELLOW, _BLUE, _RED, _PURPLE = COLORS


@lru_cache(TABLES_KEPT)
@bot_clock_paused()
def solved(text: str) -> Any:
    """The odds of every board under the rules with this text, as a ``tt_odds *``.

    The table is shared by all bots, so solving it does not count against one bot's time limit.
    """
    rules = as_rules(text)
    check_races_end(rules)
    table = ffi.new("tt_odds *")
    if not lib.tt_solve_odds(table, c_rules(rules._text), MAX_SWEEPS):
        raise endless(rules)
    return table


def odds(packed: int, rules: str) -> dict[Color, float]:
    """Each turtle's probability of ranking first, on a packed track."""
    c = lib.tt_chances_of(solved(rules), packed)
    return {_GREEN: c.green, _YELLOW: c.yellow, _BLUE: c.blue, _RED: c.red, _PURPLE: c.purple}
