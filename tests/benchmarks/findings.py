"""Does the first seat win more? Is the top of the start stack best? How hard is each island?

python tests/benchmarks/findings.py prints the figures and draws docs/pictures/findings.svg.
"""

import statistics
from collections import Counter
from typing import NamedTuple

import plots

from tortues import Animal, Islands, Race, play, simulate
from tortues.arena.results import interval
from tortues.islands import sea

PLAYERS = 4
GAMES_BY_SEAT = {"random": 10**8, "greedy": 10**7}
GAMES_BY_HEIGHT = 40_000
NEIGHBOURS = Animal.PELICAN, Animal.TOUCAN
ROLLS = 100_000


class Score(NamedTuple):
    wins: int
    games: int


def by_seat(name):
    result = simulate([name] * PLAYERS, games=GAMES_BY_SEAT[name], seed=1)
    return [Score(wins, result.games) for wins in result.wins]


def by_height(name):
    """For each height in the start stack, the score of the players whose turtle started there."""
    wins = Counter()
    owned = Counter()
    for seed in range(GAMES_BY_HEIGHT):
        game = Race(PLAYERS, seed)
        heights = [game.board.squares[0].index(turtle) for turtle in game.turtles]
        (winner,) = play(game, [name] * PLAYERS).winners
        wins[heights[winner]] += 1
        owned.update(heights)
    return [Score(wins[height], owned[height]) for height in range(5)]


def hit_rate(roll, animals):
    """How often a roll touches at least one of these islands."""
    hits = 0
    for seed in range(ROLLS):
        game = Islands(2, seed)
        game.play(roll)
        if any(animal in game.touched for animal in animals):
            hits += 1
    return hits / ROLLS


def print_islands_figures():
    for animal in Animal:
        print(animal, f"{hit_rate(sea.aim(animal), [animal]):.1%}")
    for roll in (sea.aim(*NEIGHBOURS), *map(sea.aim, NEIGHBOURS)):
        print("either of", *NEIGHBOURS, roll, f"{hit_rate(roll, NEIGHBOURS):.1%}")
    result = simulate(["greedy"] * 3, game="islands", games=20_000, seed=1)
    print("quartiles of length", statistics.quantiles(Counter(result.lengths).elements()))


def margin_of_error(score):
    """Half the width of the confidence interval, in percentage points."""
    low, high = interval(score.wins, score.games)
    return 100 * (high - low) / 2


def plot(axes, label, measure):
    for name, marker in (("random", "o"), ("greedy", "s")):
        scores = measure(name)
        rates = [100 * score.wins / score.games for score in scores]
        errors = [margin_of_error(score) for score in scores]
        print(label, name, *(f"{r:.2f} ±{e:.2f}" for r, e in zip(rates, errors, strict=True)))
        places = range(1, len(rates) + 1)
        axes.errorbar(places, rates, errors, marker=marker, capsize=3, label=f"four {name} bots")
    axes.axhline(100 / PLAYERS, color="grey", linestyle=":", zorder=0)
    axes.set(xlabel=label, xticks=places)


if __name__ == "__main__":
    figure, (left, right) = plots.new_figure(8, 3.2, columns=2)
    plot(left, "player (1 moves first)", by_seat)
    plot(right, "place in the start stack (5 is the top)", by_height)
    left.set(ylabel="wins (%)")
    left.legend(frameon=False)
    plots.save(figure, "findings.svg")
    print_islands_figures()
