"""Draw at random what one seat cannot see: the other players' turtles and hands."""

import random
from collections import Counter
from collections.abc import Sequence
from typing import TypeVar

from tortues.common.errors import TortuesError
from tortues.common.messages import problems
from tortues.common.rng import Generator, below, splitmix
from tortues.race import messages
from tortues.race.card_guessing import guess_cards
from tortues.race.history import RaceTurn
from tortues.race.position import as_items
from tortues.race.reference.engine import Cards, State, in_order
from tortues.race.values.pieces import COLORS, Color, name_of
from tortues.race.values.rules import Rules, as_rules, deck_of
from tortues.race.view import BaseView

T = TypeVar("T")

KnownTurtles = Sequence[Color | None]
"""Each seat's turtle, or None where it is unknown."""

_SAMPLING_STREAM = 3  # as in tt_sample. It keeps these draws apart from those of the new game.


def known_turtles(view: BaseView, given: object = None) -> KnownTurtles:
    """The viewer's turtle, together with any that a user has `given` to `RaceView.sample`."""
    turtles = [None] * view.players if given is None else as_items(given)
    if len(turtles) != view.players:
        raise TortuesError(problems.COUNT_DIFFERS(found=len(turtles), wanted=view.players))
    known = [None if turtle is None else Color(turtle) for turtle in turtles]
    if known[view.seat] not in (None, view.turtle):
        raise TortuesError(
            messages.WRONG_TURTLE_FOR_SEAT(seat=view.seat, turtle=name_of(view.turtle))
        )
    known[view.seat] = view.turtle
    for turtle in known:
        if turtle is not None and known.count(turtle) > 1:
            raise TortuesError(messages.TURTLE_SHARED(turtle=name_of(turtle)))
    return known


def hands_are_uniform(view: BaseView) -> bool:
    """Whether every way to deal the unseen cards to the other players is equally likely.

    That is true until a card is discarded (B6) or the pile runs out (R7).
    """
    if view._drawing or any(move.discard for move in view._moves):
        return False
    return len(view.discards) == len(view._cards_played())


def sample_state(view: BaseView, seed: int, known: KnownTurtles) -> State:
    """A state that fits the view. If `hands_are_uniform`, ``tt_sample`` gives the same one."""
    rules = as_rules(view.rules)
    rng = Generator(splitmix(seed, _SAMPLING_STREAM))

    unowned = [turtle for turtle in COLORS if turtle not in known]
    turtles = tuple(turtle or _take(unowned, rng) for turtle in known)
    if hands_are_uniform(view):
        hands = _dealt_hands(view, rules, rng)
    else:
        hands = _guessed_hands(view, rules, random.Random(seed))

    current = view.current
    if view._drawing:  # the guessed hands include that draw, so the turn is over
        current = (current + 1) % view.players
    return State(view.board.squares, turtles, hands, view.discards, current)


def _take(items: list[T], rng: Generator) -> T:
    """Remove an item at random, and put the last item in its place, as ``tt_sample`` does."""
    place = below(rng.word(), len(items))
    items[place], items[-1] = items[-1], items[place]
    return items.pop()


def _dealt_hands(view: BaseView, rules: Rules, rng: Generator) -> tuple[Cards, ...]:
    """Deal the other players' hands from the unseen cards."""
    seen = Counter(view.hand + view.discards)
    unseen = list((Counter(deck_of(rules)) - seen).elements())
    hands = []
    for seat in range(view.players):
        if seat == view.seat:
            hands.append(view.hand)
        else:
            hands.append(in_order(_take(unseen, rng) for _ in range(rules.hand)))
    return tuple(hands)


def _guessed_hands(view: BaseView, rules: Rules, rng: random.Random) -> tuple[Cards, ...]:
    """Search for hands with which the moves so far could have been played."""
    discards, turns = _since_reshuffle(view, rules)
    guess = None
    while guess is None:
        guess = guess_cards(rng, rules, view.players, discards, turns, view.seat, hand=view.hand)
    return tuple(in_order(hand) for hand in guess.hands)


def _since_reshuffle(view: BaseView, rules: Rules) -> tuple[Cards, tuple[RaceTurn, ...]]:
    """The discards before the turn that last made a new pile, and the turns from then on."""
    history = view.history
    reshuffle = len(history) - len(view.discards) - 1
    if reshuffle < 0:  # the first pile is still in use
        return view._opening.discards, history
    played = view._cards_played()[: len(view._opening.discards) + reshuffle]
    not_in_hands = len(deck_of(rules)) - view.players * rules.hand
    return played[-not_in_hands:], history[reshuffle:]
