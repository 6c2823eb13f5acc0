"""Confidence intervals for win rates."""

import math
import statistics
from collections.abc import Sequence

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
