def first_move_of(turtle, view):
    moves = [move for move in view.legal_moves() if view.board.turtle_moved(move) == turtle]
    return moves[0]  # the bug: the list may be empty


def choose(view, rng):
    return first_move_of(view.turtle, view)
