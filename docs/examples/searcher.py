"""A searching bot. It suspects the next player of owning the turtles that they have helped."""

from collections import Counter

from tortues import Color, simulate


def choose(view, rng):
    rival, helped, wins = (view.seat + 1) % view.players, Counter(), Counter()
    for turn in view.history:
        helped[turn.turtle] += turn.move.card.steps * (turn.seat == rival)
    for suspect in (turtle for turtle in Color if turtle is not view.turtle):
        turtles = [suspect if seat == rival else None for seat in range(view.players)]
        for sample in [view.sample(rng, turtles=turtles) for _ in range(6)]:
            for move in view.legal_moves():
                game = sample.copy()
                game.play(move)
                bots = ["greedy"] * view.players
                rest = simulate(bots, games=64, start=game, seed=game.seed, jobs=1)
                wins[move] += rest.wins[view.seat] * 1.5 ** helped[suspect]
    return max(view.legal_moves(), key=lambda move: wins[move])
