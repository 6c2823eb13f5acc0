from tortues import odds


def choose(view, rng):
    """Play the first move that gives my turtle the best probability of winning."""
    chances = {}
    for move in view.legal_moves():
        board = view.board.after(move)
        chances[move] = odds(board)[view.turtle]
    good_enough = max(chances.values()) - 1e-9  # ignore rounding errors
    best_moves = [move for move in chances if chances[move] >= good_enough]
    return best_moves[0]
