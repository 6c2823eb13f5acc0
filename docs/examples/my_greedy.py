from tortues import odds


def choose(view, rng):
    """The first move that gives my turtle the best odds."""
    chances = {move: odds(view.board.after(move))[view.turtle] for move in view.legal_moves()}
    best = max(chances.values())
    return next(move for move, chance in chances.items() if chance >= best - 1e-9)
