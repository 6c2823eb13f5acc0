"""Does the first seat win more? Is the top of the start stack best? How hard is each island?

python tests/benchmarks/findings.py prints the figures and draws docs/pictures/findings.svg.
"""

import statistics
from collections import Counter
from pathlib import Path

import matplotlib.pyplot as plt

from tortues import Animal, Islands, Race, play, simulate
from tortues.arena.win_rates import interval
from tortues.islands import sea

PLAYERS = 4
GAMES_BY_SEAT = {"random": 10**8, "greedy": 10**7}
GAMES_BY_HEIGHT = 40_000
NEIGHBOURS = Animal.PELICAN, Animal.TOUCAN
PICTURE = Path(__file__).parents[2] / "docs" / "pictures" / "findings.svg"


def by_seat(name):
    result = simulate([name] * PLAYERS, games=GAMES_BY_SEAT[name], seed=1)
    return [(wins, result.games) for wins in result.wins]


def by_height(name):
    """For each place in the start stack: how often its turtle's owner won, and had it."""
    wins, owned = Counter(), Counter()
    for seed in range(GAMES_BY_HEIGHT):
        game = Race(PLAYERS, seed)
        heights = [game.board.squares[0].index(turtle) for turtle in game.turtles]
        (winner,) = play(game, [name] * PLAYERS).winners
        wins[heights[winner]] += 1
        owned.update(heights)
    return [(wins[height], owned[height]) for height in range(5)]


def islands():
    rolls = 100_000
    for animal, roll in zip(Animal, Islands().legal_moves(), strict=True):
        games = (Islands(2, seed) for seed in range(rolls))
        print(animal, f"{sum(animal in touched_by(game, roll) for game in games) / rolls:.1%}")
    for roll in (sea.aim(*NEIGHBOURS), *map(sea.aim, NEIGHBOURS)):
        games = (Islands(2, seed) for seed in range(rolls))
        hits = sum(bool(set(NEIGHBOURS) & set(touched_by(game, roll))) for game in games)
        print("either of", *NEIGHBOURS, roll, f"{hits / rolls:.1%}")
    result = simulate(["greedy"] * 3, game="islands", games=20_000, seed=1)
    print("quartiles of length", statistics.quantiles(Counter(result.lengths).elements()))


def touched_by(game, roll):
    game.play(roll)
    return game.touched


def plot(axes, label, measure):
    for name, marker in (("random", "o"), ("greedy", "s")):
        counts = measure(name)
        rates = [100 * wins / games for wins, games in counts]
        errors = [50 * (high - low) for low, high in (interval(*count) for count in counts)]
        print(label, name, *(f"{r:.2f} ±{e:.2f}" for r, e in zip(rates, errors, strict=True)))
        places = range(1, len(rates) + 1)
        axes.errorbar(places, rates, errors, marker=marker, capsize=3, label=f"four {name} bots")
    axes.axhline(100 / PLAYERS, color="grey", linestyle=":", zorder=0)
    axes.set(xlabel=label, xticks=places)
    axes.spines[["top", "right"]].set_visible(False)


if __name__ == "__main__":
    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "tortues"})
    figure, (left, right) = plt.subplots(1, 2, figsize=(8, 3.2), sharey=True, layout="constrained")
    plot(left, "player (1 moves first)", by_seat)
    plot(right, "place in the start stack (5 is the top)", by_height)
    left.set(ylabel="wins (%)")
    left.legend(frameon=False)
    figure.savefig(PICTURE, metadata={"Date": None, "Creator": None})
    islands()
