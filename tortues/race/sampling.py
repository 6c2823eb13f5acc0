"""Positions that agree with what one seat knows."""

import random

from tortues.race.card_guessing import guess_cards
from tortues.race.position import Position
from tortues.race.reference.table import Cards, in_order
from tortues.race.values.pieces import COLORS
from tortues.race.values.rules import Rules, as_rules, deck_of
from tortues.race.view import Knowledge, RaceTurn


def sample_position(view: Knowledge, rng: random.Random) -> Position:
    rules = as_rules(view.rules)
    others = [turtle for turtle in COLORS if turtle is not view.turtle]
    turtles = rng.sample(others, view.players - 1)
    turtles.insert(view.seat, view.turtle)
    discards, turns = _since_reshuffle(view, rules)
    plays = [(turn.seat, turn.move, turn.board.squares) for turn in turns]
    guess = None
    while guess is None:
        guess = guess_cards(rng, rules, view.players, discards, plays, view.seat, hand=view.hand)
    hands = tuple(map(in_order, guess.hands))
    return Position(view.board, tuple(turtles), hands, view.discards, view.current)


def _since_reshuffle(view: Knowledge, rules: Rules) -> tuple[Cards, tuple[RaceTurn, ...]]:
    """The discards before the turn that last made a new pile, and the turns from then on."""
    first = len(view.history) - sum(view._discard_counts) - 1
    if first < 0:
        return view._opening.discards, view.history
    played = (*view._opening.discards, *(turn.move.card for turn in view.history[:first]))
    not_in_hands = len(deck_of(rules)) - view.players * rules.hand
    return played[-not_in_hands:], view.history[first:]
