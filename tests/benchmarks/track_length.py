"""What does the length of the track do to the first seat's edge?

python tests/benchmarks/track_length.py prints the figures and draws docs/pictures/track-length.svg.
"""

import plots

from tortues import Rules, simulate

GAMES = 1_000_000
SQUARES = range(5, 16)


def edge(players, squares):
    """How far the first seat's win rate is above an even share, in points."""
    result = simulate(["greedy"] * players, games=GAMES, rules=Rules(squares=squares), seed=1)
    return 100 * (result.wins[0] / result.games - 1 / players)


if __name__ == "__main__":
    figure, axes = plots.new_figure(6, 3.2)
    for players, marker in ((2, "o"), (4, "s")):
        edges = [edge(players, squares) for squares in SQUARES]
        print(players, *(f"{n}: {points:.2f}" for n, points in zip(SQUARES, edges, strict=True)))
        axes.plot(SQUARES, edges, marker=marker, label=f"{players} greedy")
    axes.set(xlabel="squares", ylabel="points", xticks=SQUARES)
    axes.axhline(0, color="grey", linestyle=":", zorder=0)
    axes.legend(frameon=False)
    plots.save(figure, "track-length.svg")
