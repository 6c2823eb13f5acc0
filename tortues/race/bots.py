"""The race's built-in bots. ``csrc/bots.c`` makes the same choices for `simulate`."""

from collections.abc import Callable
from random import Random

from tortues.common.rng import below, leftover
from tortues.race import native
from tortues.race.analysis import analyse
from tortues.race.game import RaceView
from tortues.race.odds import odds
from tortues.race.values.pieces import Move


def random(view: RaceView, rng: Random) -> Move:
    """A playable card of the hand at random, then one of the turtles that it allows."""
    ways = [[move for move in view.legal_moves() if move.card == card] for card in view.hand]
    playable = [moves for moves in ways if moves]
    word = rng.getrandbits(32)
    moves = playable[below(word, len(playable))]
    return moves[below(leftover(word, len(playable)), len(moves))]


def greedy(view: RaceView, rng: Random) -> Move:
    """The first move that gives its turtle the best odds."""
    chances = {move: odds(view.board.after(move))[view.turtle] for move in view.legal_moves()}
    best = max(chances.values())
    return next(move for move, chance in chances.items() if chance >= best - 1e-9)


def expert(view: RaceView, rng: Random, playouts: int | None = None) -> Move:
    """The best move of an analysis with its own model."""
    native.require("expert")
    moves, seed = view.legal_moves(), rng.getrandbits(32)
    return analyse(view, playouts=playouts, seed=seed).best if moves[1:] else moves[0]


BOTS: dict[str, Callable[..., Move]] = {"random": random, "greedy": greedy, "expert": expert}
