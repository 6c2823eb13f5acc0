from functools import cache

from tortues import Color, Rules, odds


def choose(view, rng):
    """Play the move that gives my turtle the best probability of winning."""
    chances = {}
    for move in view.legal_moves():
        board = view.board.after(move)
        chances[move] = odds(board)[view.turtle]
    good_enough = max(chances.values()) - 1e-9  # ignore rounding errors
    best_moves = [move for move in chances if chances[move] >= good_enough]
    if len(best_moves) == 1:
        return best_moves[0]
    return break_tie(view, best_moves)


@cache  # reading the text of the rules takes longer than choosing a move
def start_is_apart(rules):
    return Rules(rules).start == "apart"


def break_tie(view, moves):
    """The turtle that ranks last, then the lowest value. Taking the first would favour green."""
    ranking = list(view.board.ranking)
    if start_is_apart(view.rules):
        # Turtles on the start tie, so count them round from mine.
        colors = list(Color)
        for turtle in colors[: colors.index(view.turtle)]:
            if view.board.square_of(turtle) == 1:
                ranking.remove(turtle)
                ranking.append(turtle)

    def preference(move):
        turtle = view.board.turtle_moved(move) or move.card.color  # a discard moves no turtle
        rank = ranking.index(turtle) if turtle else -1
        return rank, -move.card.steps

    return max(moves, key=preference)
