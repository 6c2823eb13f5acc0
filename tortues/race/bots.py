"""The race's built-in bots. The bots in ``csrc/bots/`` make the same choices for `simulate`."""

from collections.abc import Callable
from random import Random

from tortues.common.rng import below, leftover
from tortues.race import native
from tortues.race.analysis import analyse
from tortues.race.game import RaceView
from tortues.race.odds import odds
from tortues.race.values.pieces import Move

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
    """The first move that gives its turtle the best odds."""
    moves = view.legal_moves()
    chances = [odds(view.board.after(move))[view.turtle] for move in moves]
    good_enough = max(chances) - _TIE_TOLERANCE
    return moves[[chance >= good_enough for chance in chances].index(True)]


def expert(view: RaceView, rng: Random, playouts: int | None = None) -> Move:
    """The move that `analyse` finds best."""
    native.require("expert")
    seed = rng.getrandbits(32)
    moves = view.legal_moves()
    if len(moves) > 1:
        return analyse(view, playouts=playouts, seed=seed).best
    return moves[0]


BOTS: dict[str, Callable[..., Move]] = {"random": random, "greedy": greedy, "expert": expert}
