"""The race's built-in bots. ``csrc/bots.c`` makes the same choices for `simulate`."""

from random import Random

from tortues.race import native
from tortues.race.game import RaceView
from tortues.race.odds import odds
from tortues.race.values.pieces import Move
from tortues.race.values.rules import as_rules
from tortues.rng import below, leftover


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


def expert(view: RaceView, rng: Random) -> Move:
    """A search in C over the deals that fit the view: see ``csrc/search.c``."""
    native.require("expert")
    boards = [view._opening.board, *(turn.board for turn in view.history)]
    card, turtle = native.expert_choice(
        rules=as_rules(view.rules),
        players=view.players,
        seat=view.seat,
        turtle=view.turtle,
        hand=view.hand,
        track=view.board.squares,
        discards=view.discards,
        seen=[
            (turn.seat, before.squares, turn.move.card, turn.turtle)
            for turn, before in zip(view.history, boards, strict=False)
            if turn.turtle
        ],
        word=rng.getrandbits(32),
    )
    return next(m for m in view.legal_moves() if m.card == card and m.chosen in (None, turtle))


BOTS = {"random": random, "greedy": greedy, "expert": expert}
