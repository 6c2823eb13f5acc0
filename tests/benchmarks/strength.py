"""How often the expert wins, with seats rotated: python tests/benchmarks/strength.py [GAMES]

With the default 10,000 games a line, it takes about half an hour of one core.
"""

import math
import statistics
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from typing import NamedTuple

from tortues import Color, bot, odds, simulate
from tortues.arena.results import interval


def bluffer(view, rng):
    """Plays greedily for another turtle than its secret one, until a turtle is past the middle."""
    colors = list(Color)
    early = view.board.square_of(view.board.ranking[0]) <= 5
    turtle = colors[colors.index(view.turtle) - 1] if early else view.turtle
    return max(view.legal_moves(), key=lambda move: odds(view.board.after(move))[turtle])


class Match(NamedTuple):
    game: str
    rules: str | None
    rivals: list
    multiplier: int = 1  # it plays this many times GAMES


MATCHES = [
    Match("race", "course", ["greedy"], multiplier=4),
    Match("race", "course", ["greedy"] * 3),
    Match("race", "course", ["random"]),
    Match("race", "course", ["random"] * 3),
    Match("race", "course", [bluffer]),
    Match("race", "course", [bluffer] * 3),
    Match("race", "boxed", ["greedy"]),
    Match("race", "boxed", ["greedy"] * 3),
    Match("islands", None, ["greedy"] * 2),
]


def from_one_seat(match, seat, games):
    """The expert's wins, and the time of each of its moves as a Python program would see it."""
    expert = bot("expert")
    seconds = []

    def timed(view, rng):
        started = time.process_time()
        move = expert(view, rng)
        seconds.append(time.process_time() - started)
        return move

    bots = list(match.rivals)
    bots.insert(seat, timed)
    result = simulate(bots, games=games, seed=seat, game=match.game, rules=match.rules)
    return result.wins[seat], seconds


def play_match(match, games, pool):
    """Play an equal share of the games from each seat, and print one line."""
    seats = len(match.rivals) + 1
    games_per_seat = math.ceil(games * match.multiplier / seats)
    futures = [pool.submit(from_one_seat, match, seat, games_per_seat) for seat in range(seats)]
    wins = 0
    seconds = []
    for future in futures:
        seat_wins, seat_seconds = future.result()
        wins += seat_wins
        seconds += seat_seconds

    played = games_per_seat * seats
    low, high = interval(wins, played)
    rival = match.rivals[0]
    rival_name = rival if isinstance(rival, str) else rival.__name__
    print(
        f"{match.rules or match.game:<8}{len(match.rivals)} {rival_name:<8}{wins / played:>6.1%}"
        f" ({low:.1%} to {high:.1%}), {1000 * statistics.fmean(seconds):.2f} ms a move",
        flush=True,
    )


def main(games=10_000):
    with ProcessPoolExecutor() as pool:
        for match in MATCHES:
            play_match(match, games, pool)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
