"""Is a new bot better than the old one? Run: python compare.py old.py new.py"""

import secrets
import statistics
import sys
from collections import defaultdict

from tortues import tournament


def rates_by_deal(bot, rival, games, seed):
    """The bot's win rate on each deal, which it plays once from each seat."""
    result = tournament({"mine": bot, "rival": rival}, games=games, seed=seed, table=True)
    for failure in result.failures:
        print(f"{bot} against {rival}: {failure.name} forfeited: {failure.message}")
    table = result.table
    assert table is not None  # for type checkers: it is None without table=True
    rates: dict[object, float] = defaultdict(float)
    for row, deal in enumerate(table["seed"]):
        seat = 0 if table["bot_0"][row] == "mine" else 1
        rates[deal] += table[f"win_{seat}"][row] / 2
    return rates


def compare(old, new, rival="greedy", games=2000, seed=None):
    """Print the gain in win rate from `old` to `new`, with its 95% interval."""
    if seed is None:
        seed = secrets.randbits(64)
    before = rates_by_deal(old, rival, games, seed)
    after = rates_by_deal(new, rival, games, seed)  # the same seed gives the same deals
    gains = [100 * (after[deal] - before[deal]) for deal in before]
    different = sum(gain != 0 for gain in gains)
    print(
        f"Old: {statistics.mean(before.values()):.1%}. New: {statistics.mean(after.values()):.1%}."
    )
    print(f"The results differ on {different} of {len(gains)} deals.")
    if different < 30:
        print("That is too few for an interval. Play more games.")
        return
    gain = statistics.mean(gains)
    margin = 1.96 * statistics.stdev(gains) / len(gains) ** 0.5
    print(f"Gain: {gain:+.1f} points (95% interval: {gain - margin:+.1f} to {gain + margin:+.1f}).")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    compare(sys.argv[1], sys.argv[2])
