"""Wins and their uncertainty."""

import math
import statistics
from collections.abc import Sequence

WHOLE_WIN = 60
"""Wins are counted in sixtieths, so that two to five players share one exactly."""


def interval(wins: float, games: float) -> tuple[float, float]:
    """Wilson's 95% interval for a win rate."""
    z = 1.959964
    spread = z * math.sqrt(wins * (games - wins) / games + z * z / 4)
    low, high = ((wins + z * z / 2 + side * spread) / (games + z * z) for side in (-1, 1))
    rate = wins / games
    return max(0.0, min(low, rate)), min(1.0, max(high, rate))  # against rounding at 0 and 1


def interval_over_deals(rates: Sequence[float], games: int, tables: int) -> tuple[float, float]:
    """The same from the win rate on each deal, when each was played at several tables.

    Games on one deal are alike, so they count for fewer: Kish's design effect, which is 1 at best
    and `tables` at worst. With few deals to estimate it from, it leans to the worst.
    """
    rate, effect = statistics.fmean(rates), float(tables)
    if len(rates) > 1 and 0 < rate < 1:
        seen = statistics.variance(rates) / len(rates) / (rate * (1 - rate) / games)
        effect = min(max(1, ((len(rates) - 1) * seen + 2 * tables) / (len(rates) + 1)), tables)
    return interval(rate * games / effect, games / effect)
