"""Wins and their uncertainty."""

import math

WHOLE_WIN = 60
"""Wins are counted in sixtieths, so that two to five players share one exactly."""


def interval(wins: float, games: int) -> tuple[float, float]:
    """Wilson's 95% interval for a win rate."""
    z = 1.959964
    spread = z * math.sqrt(wins * (games - wins) / games + z * z / 4)
    low, high = ((wins + z * z / 2 + side * spread) / (games + z * z) for side in (-1, 1))
    rate = wins / games
    return max(0.0, min(low, rate)), min(1.0, max(high, rate))  # against rounding at 0 and 1
