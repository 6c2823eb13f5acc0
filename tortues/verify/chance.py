"""Whether all that may happen across fresh games does happen.

An outcome that never comes is a fault only if, with a tenth of its fair share, it would have come
`_SURE` times on average. The chance that it then never does is e**-21, and under a thousand
outcomes are judged: less than one in a million in all.
"""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import permutations
from typing import NamedTuple

from tortues.common.messages import Text, joined, number
from tortues.race.values.pieces import CARDS, COLORS, card_order, name_of
from tortues.race.values.rules import Rules, deck_of
from tortues.verify.messages import dealing
from tortues.verify.questions import HANDS, OWNED, STATE_SIZE

_SURE, _SHARE = 21, 0.1
_BIAS_DEVIATIONS, _BIAS_SHARE = 6, 0.15
CARD_NAMES = {card_order(card): name_of(card) for card in CARDS}


class Outcome(NamedTuple):
    what: Text
    seen: int
    trials: int
    fair: float  # its chance in one trial

    @property
    def never_comes(self) -> bool:
        return not self.seen and self.trials >= trials_for(self.fair)

    @property
    def bias(self) -> float:
        """How far it is from its share, or 0 if luck or a trifle would explain that."""
        expected = self.trials * self.fair
        gap = abs(self.seen - expected)
        far = expected >= 30 and gap > max(_BIAS_DEVIATIONS * expected**0.5, _BIAS_SHARE * expected)
        return gap / expected if far else 0

    def remark(self) -> Text:
        expected = number(self.trials * self.fair)
        return dealing.BIASED(what=self.what, seen=number(self.seen), expected=expected)


def trials_for(fair: float) -> int:
    return math.ceil(_SURE / (_SHARE * fair))


def _columns(deals: bytes, first: int, count: int) -> Iterator[tuple[int, ...]]:
    return zip(*(deals[first + n :: STATE_SIZE] for n in range(count)), strict=True)


def start_orders(deals: Mapping[int, bytes]) -> Iterator[Outcome]:
    """`deals` has the states dealt for each number of players."""
    seen = Counter(_columns(b"".join(deals.values()), len(COLORS), len(COLORS)))
    for heights in permutations(range(len(COLORS))):
        stack = joined(name_of(COLORS[heights.index(level)]) for level in range(len(COLORS)))
        yield Outcome(dealing.START_ORDER(stack=stack), seen[heights], seen.total(), 1 / 120)


def turtles_given(deals: Mapping[int, bytes]) -> Iterator[Outcome]:
    for players, states in deals.items():
        for seat in range(players):
            owned = states[OWNED + seat :: STATE_SIZE]
            for turtle, color in enumerate(COLORS):
                what = dealing.TURTLE_GIVEN(seat=seat, players=players, name=name_of(color))
                yield Outcome(what, owned.count(turtle), len(owned), 1 / len(COLORS))


def cards_dealt(deals: Mapping[int, bytes], rules: Rules) -> Iterator[Outcome]:
    deck = Counter(map(card_order, deck_of(rules)))
    for seat in range(max(deals)):
        states = b"".join(states for players, states in deals.items() if players > seat)
        places = [states[HANDS + seat * rules.hand + n :: STATE_SIZE] for n in range(rules.hand)]
        for card, copies in deck.items():
            # Each place is turned into a row of bits, to count the hands that have the card at all.
            marks, hands = bytes(value == card for value in range(256)), 0
            for place in places:
                hands |= int.from_bytes(place.translate(marks), "little")
            lacking = math.comb(deck.total() - copies, rules.hand) / math.comb(
                deck.total(), rules.hand
            )
            what = dealing.CARD_DEALT(seat=seat, card=CARD_NAMES[card])
            yield Outcome(what, hands.bit_count(), len(places[0]), 1 - lacking)


def cards_drawn(first_draws: Sequence[int], rules: Rules) -> Iterator[Outcome]:
    deck, seen = Counter(map(card_order, deck_of(rules))), Counter(first_draws)
    for card, copies in deck.items():
        what = dealing.CARD_DRAWN(card=CARD_NAMES[card])
        yield Outcome(what, seen[card], len(first_draws), copies / deck.total())


def reshuffles(seen: Sequence[tuple[int, bytes]]) -> Iterator[Outcome]:
    """Each has the card drawn, and the cards played since the deal, in order."""
    for place, what in (0, dealing.NOT_THE_FIRST_PLAYED), (-1, dealing.NOT_THE_LAST_PLAYED):
        fair = sum(1 - played.count(played[place]) / len(played) for _, played in seen)
        if fair:
            others = sum(drawn != played[place] for drawn, played in seen)
            yield Outcome(what, others, len(seen), fair / len(seen))
