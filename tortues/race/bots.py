"""The race's built-in bots. The bots in ``csrc/bots/`` make the same choices for `simulate`."""

from collections.abc import Callable
from random import Random

from tortues.common.rng import below, leftover
from tortues.race import native
from tortues.race.analysis import analyse
from tortues.race.board import Board
from tortues.race.game import RaceView
from tortues.race.odds import odds
from tortues.race.values.pieces import COLORS, Color, Move
from tortues.race.values.rules import as_rules

_TIE_TOLERANCE = 1e-9  # odds that are closer than this count as equal


def random(view: RaceView, rng: Random) -> Move:
    """A playable card of the hand at random, then one of the turtles that it allows."""
    playable = []  # the moves of each playable card
    for card in view.hand:
        moves = [move for move in view.legal_moves() if move.card == card]
        if moves:
            playable.append(moves)
    word = rng.getrandbits(32)  # one random word makes both choices, as in C
    moves = playable[below(word, len(playable))]
    return moves[below(leftover(word, len(playable)), len(moves))]


def greedy(view: RaceView, rng: Random) -> Move:
    """The move that gives its turtle the best odds. `_preference` breaks a tie."""
    moves = view.legal_moves()
    chances = [odds(view.board.after(move))[view.turtle] for move in moves]
    good_enough = max(chances) - _TIE_TOLERANCE
    best = [move for move, chance in zip(moves, chances, strict=True) if chance >= good_enough]
    if len(best) == 1:
        return best[0]
    ranking = _ranking_from_own_turtle(view)
    return max(best, key=lambda move: _preference(move, view.board, ranking))


def _preference(move: Move, board: Board, ranking: list[Color]) -> tuple[int, int]:
    """Highest for the move whose turtle ranks last, and then for the lowest value."""
    turtle = board.turtle_moved(move) or move.card.color  # a discard counts for its colour
    if turtle is None:
        return -1, 0
    return ranking.index(turtle), -move.card.steps


def _ranking_from_own_turtle(view: RaceView) -> list[Color]:
    """Turtles that tie (B7) are counted round from one's own, so that no colour is always last."""
    ranking = view.board.ranking
    if as_rules(view.board.rules).start != "apart":
        return list(ranking)
    tied = view.board.squares[0]
    own = COLORS.index(view.turtle)
    ahead = [turtle for turtle in ranking if turtle not in tied]
    return ahead + [turtle for turtle in COLORS[own:] + COLORS[:own] if turtle in tied]


def expert(view: RaceView, rng: Random, playouts: int | None = None) -> Move:
    """The move that `analyse` finds best."""
    native.require("expert")
    seed = rng.getrandbits(32)
    moves = view.legal_moves()
    if len(moves) > 1:
        return analyse(view, playouts=playouts, seed=seed).best
    return moves[0]


BOTS: dict[str, Callable[..., Move]] = {"random": random, "greedy": greedy, "expert": expert}
