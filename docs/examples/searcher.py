"""A searching bot. It guesses each rival's turtle from its moves, and plays that guess out."""

from collections import Counter

from tortues import Color, simulate


def choose(view, rng):
    helped, wins = Counter(), Counter()
    for turn in view.history:
        helped[turn.seat, turn.turtle] += turn.move.card.steps
    turtles = [view.turtle if seat == view.seat else None for seat in range(view.players)]
    for seat in {turn.seat for turn in view.history} - {view.seat}:
        free = [turtle for turtle in Color if turtle not in turtles]
        turtles[seat] = max(free, key=lambda turtle: helped[seat, turtle])

    for sample in [view.sample(rng, turtles=turtles) for _ in range(8)]:
        for move in view.legal_moves():
            game = sample.copy()
            game.play(move)
            rest = simulate(["greedy"] * view.players, games=64, start=game, seed=game.seed, jobs=1)
            wins[move] += rest.wins[view.seat]
    return max(view.legal_moves(), key=lambda move: wins[move])
