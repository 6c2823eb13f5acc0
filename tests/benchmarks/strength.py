"""How often the expert wins, with seats rotated: python tests/benchmarks/strength.py [GAMES]

With the default 10,000 games a line, it takes about half an hour of one core.
"""

import sys
import time
from concurrent.futures import ProcessPoolExecutor

from tortues import Color, bot, odds, simulate
from tortues.arena.win_rates import interval


def bluffer(view, rng):
    """Greedy for a turtle that is not its own, until a turtle is past the middle of the track."""
    colors = list(Color)
    early = view.board.square_of(view.board.ranking[0]) <= 5
    turtle = colors[colors.index(view.turtle) - 1] if early else view.turtle
    return max(view.legal_moves(), key=lambda move: odds(view.board.after(move))[turtle])


# The game, its rules, the rivals, and how many times GAMES to play.
MATCHES = [
    ("race", "course", ["greedy"], 4),
    ("race", "course", ["greedy"] * 3, 1),
    ("race", "course", ["random"], 1),
    ("race", "course", ["random"] * 3, 1),
    ("race", "course", [bluffer], 1),
    ("race", "course", [bluffer] * 3, 1),
    ("race", "boxed", ["greedy"], 1),
    ("race", "boxed", ["greedy"] * 3, 1),
    ("islands", None, ["greedy"] * 2, 1),
]


def from_one_seat(game, rules, rivals, seat, games):
    """The expert's wins, and the time of each of its moves as a Python program would see it."""
    expert, seconds = bot("expert"), []

    def timed(view, rng):
        started = time.process_time()
        move = expert(view, rng)
        seconds.append(time.process_time() - started)
        return move

    bots = [*rivals[:seat], timed, *rivals[seat:]]
    return simulate(bots, games=games, seed=seat, game=game, rules=rules).wins[seat], seconds


def main(games=10_000):
    with ProcessPoolExecutor() as pool:
        for game, rules, rivals, times in MATCHES:
            seats = len(rivals) + 1
            each = -(-games * times // seats)
            work = [pool.submit(from_one_seat, game, rules, rivals, n, each) for n in range(seats)]
            wins = sum(part.result()[0] for part in work)
            seconds = [move for part in work for move in part.result()[1]]
            low, high = interval(wins, each * seats)
            rival = getattr(rivals[0], "__name__", rivals[0])
            print(
                f"{rules or game:<8}{len(rivals)} {rival:<8}{wins / (each * seats):>6.1%}"
                f" ({low:.1%} to {high:.1%}),"
                f" {1000 * sum(seconds) / len(seconds):.2f} ms a move",
                flush=True,
            )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
