"""A Monte Carlo bot. It assumes that the next player probably owns a turtle that they helped."""

from tortues import Color, simulate

SAMPLES = 6  # for each turtle that the opponent may own
PLAYOUTS = 64  # for each sample and each move


def steps_given_by(seat, view):
    """How far this seat has moved each turtle."""
    steps = dict.fromkeys([*Color, None], 0)  # None is for a discard
    for turn in view.history:
        if turn.seat == seat:
            steps[turn.turtle] += turn.move.card.steps
    return steps


def wins_after(move, sample, view):
    """How many playouts I win after this move, if everybody then plays greedily."""
    game = sample.copy()
    game.play(move)
    bots = ["greedy"] * view.players
    result = simulate(bots, games=PLAYOUTS, start=game, seed=game.seed, jobs=1)
    return result.wins[view.seat]


def choose(view, rng):
    opponent = (view.seat + 1) % view.players
    steps = steps_given_by(opponent, view)
    scores = dict.fromkeys(view.legal_moves(), 0.0)
    for turtle in Color:
        if turtle is view.turtle:
            continue
        # Suppose that the opponent owns this turtle. None leaves a seat's turtle to the sampler.
        owned = [turtle if seat == opponent else None for seat in range(view.players)]
        weight = 1.5 ** steps[turtle]
        for _ in range(SAMPLES):
            sample = view.sample(rng, turtles=owned)
            for move in view.legal_moves():
                scores[move] += weight * wins_after(move, sample, view)
    return max(view.legal_moves(), key=lambda move: scores[move])
