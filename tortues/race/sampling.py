"""Positions that agree with what one seat knows."""

import random
from collections import Counter
from collections.abc import Sequence
from typing import TypeVar

from tortues.common.errors import TortuesError
from tortues.common.messages import race_errors, storage
from tortues.common.rng import Generator, below, splitmix
from tortues.race.card_guessing import guess_cards
from tortues.race.position import Position, as_items
from tortues.race.reference.engine import Cards, in_order
from tortues.race.values.pieces import COLORS, Card, Color, name_of
from tortues.race.values.rules import Rules, as_rules, deck_of
from tortues.race.view import Knowledge, RaceTurn

T = TypeVar("T")
Turtles = Sequence[Color | None]  # each seat's, where it is known


def known_turtles(view: Knowledge, given: object = None) -> Turtles:
    turtles = [None] * view.players if given is None else as_items(given)
    if len(turtles) != view.players:
        raise TortuesError(storage.COUNT_DIFFERS(found=len(turtles), wanted=view.players))
    known = [None if turtle is None else Color(turtle) for turtle in turtles]
    if known[view.seat] not in (None, view.turtle):
        raise TortuesError(race_errors.NOT_ITS_TURTLE(seat=view.seat, turtle=name_of(view.turtle)))
    known[view.seat] = view.turtle
    for turtle in filter(None, known):
        if known.count(turtle) > 1:
            raise TortuesError(race_errors.TURTLE_SHARED(turtle=name_of(turtle)))
    return known


def tells_nothing_of_hands(view: Knowledge) -> bool:
    """So it is until a card is discarded (B6) or the pile runs out (R7)."""
    moves = view._moves
    reshuffled = sum(view._discard_counts) != len(view._opening.discards) + len(moves)
    return not (reshuffled or view._drawing or any(move.discard for move in moves))


def sample_position(view: Knowledge, seed: int, known: Turtles) -> Position:
    """Where the view tells nothing of the hands, ``tt_sample`` makes the very same draws."""
    rules, rng = as_rules(view.rules), Generator(splitmix(seed, 3))

    def take(items: list[T]) -> T:
        place = below(rng.word(), len(items))
        items[place], items[-1] = items[-1], items[place]
        return items.pop()

    unowned = [turtle for turtle in COLORS if turtle not in known]
    turtles = tuple(turtle or take(unowned) for turtle in known)
    hands: list[Sequence[Card]]
    if tells_nothing_of_hands(view):
        unseen = list((Counter(deck_of(rules)) - Counter(view.hand + view.discards)).elements())
        hands = [
            view.hand if seat == view.seat else [take(unseen) for _ in range(rules.hand)]
            for seat in range(view.players)
        ]
    else:
        hands = [*_guessed_hands(view, rules, random.Random(seed))]
    current = (view.current + view._drawing) % view.players
    return Position(view.board, turtles, tuple(map(in_order, hands)), view.discards, current)


def _guessed_hands(view: Knowledge, rules: Rules, rng: random.Random) -> list[list[Card]]:
    discards, turns = _since_reshuffle(view, rules)
    plays = [(turn.seat, turn.move, turn.board.squares) for turn in turns]
    guess = None
    while guess is None:
        guess = guess_cards(rng, rules, view.players, discards, plays, view.seat, hand=view.hand)
    return guess.hands


def _since_reshuffle(view: Knowledge, rules: Rules) -> tuple[Cards, tuple[RaceTurn, ...]]:
    """The discards before the turn that last made a new pile, and the turns from then on."""
    first = len(view.history) - sum(view._discard_counts) - 1
    if first < 0:
        return view._opening.discards, view.history
    played = (*view._opening.discards, *(turn.move.card for turn in view.history[:first]))
    not_in_hands = len(deck_of(rules)) - view.players * rules.hand
    return played[-not_in_hands:], view.history[first:]
