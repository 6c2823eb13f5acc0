"""Counts what a program dealt and drew in many games, as the outcomes that `chance` judges.

A turtle here is its index in `COLORS`, and a card is its `card_order`.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, permutations
from typing import NamedTuple, TypeVar

from tortues.common.messages import Text, joined, number
from tortues.race.values.pieces import CARDS, COLORS, card_order, name_of
from tortues.race.values.rules import Rules, deck_of
from tortues.verify.chance import DEALS_NEEDED, SMALLEST_SHARE_OF_A_RESHUFFLE, Outcome
from tortues.verify.messages import dealing

T = TypeVar("T")

CARD_NAMES = {card_order(card): name_of(card) for card in CARDS}
START_STACK_PROBABILITY = 1 / math.factorial(len(COLORS))


class Deal(NamedTuple):
    """What seat 0 sees at the start of a game."""

    hand: tuple[int, ...]  # sorted
    turtle: int
    start_stack: tuple[int, ...]


class _Reshuffle(NamedTuple):
    drawn: int
    discards: Sequence[int]


class Observations:
    """What was dealt and drawn in many games. Record only the seats that are known.

    The ``add_`` methods record, and the ``_outcomes`` methods give what `judge_outcomes` takes.
    """

    def __init__(self, rules: Rules, seeding_advice: Text = dealing.SEED_A_PROGRAM) -> None:
        self._seeding_advice = seeding_advice
        self._hand_size = rules.hand
        self._deck = Counter(map(card_order, deck_of(rules)))
        self._start_stacks: Counter[tuple[int, ...]] = Counter()
        # For each number of players and seat, how often it got each turtle.
        self._turtles: dict[tuple[int, int], Counter[int]] = defaultdict(Counter)
        # For each seat, how many hands were seen, and how many of them held each card.
        self._hands_seen: Counter[int] = Counter()
        self._hands_holding: dict[int, Counter[int]] = defaultdict(Counter)
        self._deals: dict[int, list[Deal]] = defaultdict(list)  # by the number of players
        self._cards_seen: Counter[int] = Counter()
        self._first_draws: Counter[int] = Counter()
        self._reshuffles: list[_Reshuffle] = []

    def add_start_stack(self, bottom_up: Sequence[int], times: int = 1) -> None:
        self._start_stacks[tuple(bottom_up)] += times

    def add_turtle(self, players: int, seat: int, turtle: int, times: int = 1) -> None:
        self._turtles[players, seat][turtle] += times

    def add_hands(self, seat: int, hands: Sequence[Sequence[int]]) -> None:
        """Record the hands that one seat was dealt, one for each game."""
        self._hands_seen[seat] += len(hands)
        self._hands_holding[seat].update(chain.from_iterable(map(set, hands)))

    def add_deal(self, players: int, deal: Deal) -> None:
        self._deals[players].append(deal)

    def add_cards_seen(self, cards: Iterable[int]) -> None:
        """Record cards that were dealt or drawn before any reshuffle."""
        self._cards_seen.update(cards)

    def add_first_draw(self, card: int) -> None:
        self._first_draws[card] += 1

    def add_reshuffle(self, drawn: int, discards: Sequence[int]) -> None:
        """Record a card drawn from a pile made of `discards`, which are in the order of play."""
        self._reshuffles.append(_Reshuffle(drawn, discards))

    def has_enough_deals(self) -> bool:
        return sum(map(len, self._deals.values())) >= DEALS_NEEDED

    def other_first_hand_outcomes(self) -> Iterator[Outcome]:
        """Seat 0 is dealt another hand than in the first game."""

        def probability(hand: tuple[int, ...]) -> float:
            copies = Counter(hand).items()
            ways = math.prod(math.comb(self._deck[card], held) for card, held in copies)
            return ways / math.comb(self._deck.total(), max(len(hand), 1))

        return self._unlike_the_first(lambda deal: deal.hand, probability, dealing.FIRST_HAND)

    def other_first_turtle_outcomes(self) -> Iterator[Outcome]:
        """Seat 0 gets another turtle than in the first game."""
        return self._unlike_the_first(
            lambda deal: deal.turtle, lambda _: 1 / len(COLORS), dealing.FIRST_TURTLE
        )

    def other_start_stack_outcomes(self) -> Iterator[Outcome]:
        """The stack on the start has another order than in the first game."""
        return self._unlike_the_first(
            lambda deal: deal.start_stack,
            lambda _: START_STACK_PROBABILITY,
            dealing.START_STACK,
        )

    def _unlike_the_first(
        self, part_of: Callable[[Deal], T], probability_of: Callable[[T], float], part: Text
    ) -> Iterator[Outcome]:
        """The outcome that a part of a deal differs from that of the first game, if it can.

        A generator with a fixed seed gives one deal for each number of players, so only games with
        the same number are compared.
        """
        seen = 0
        trials = 0
        expected = 0.0
        for deals in self._deals.values():
            first, *others = map(part_of, deals)
            seen += len(others) - others.count(first)
            trials += len(others)
            expected += len(others) * (1 - probability_of(first))
        if expected > 0:
            yield Outcome(
                dealing.CHANGES(what=part),
                seen,
                trials,
                probability=expected / trials,
                if_it_never_occurs=dealing.NEVER_CHANGES(
                    part=part, trials=number(trials), advice=self._seeding_advice
                ),
            )

    def start_height_outcomes(self) -> Iterator[Outcome]:
        """Each turtle, at each height of the stack on the start."""
        trials = self._start_stacks.total()
        for height in range(len(COLORS)):
            turtles = Counter(stack[height] for stack in self._start_stacks.elements())
            for turtle, color in enumerate(COLORS):
                description = dealing.START_HEIGHT(name=name_of(color), place=height + 1)
                yield Outcome(description, turtles[turtle], trials, 1 / len(COLORS))

    def card_outcomes(self) -> Iterator[Outcome]:
        """Each card, anywhere in a hand."""
        trials = self._cards_seen.total()
        for card, copies in self._deck.items():
            description = dealing.CARD_SEEN(card=CARD_NAMES[card])
            probability = copies / self._deck.total()
            yield Outcome(description, self._cards_seen[card], trials, probability)

    def start_stack_outcomes(self) -> Iterator[Outcome]:
        """Each order of the stack on the start."""
        turtles = range(len(COLORS))
        trials = self._start_stacks.total()
        for heights in permutations(turtles):
            stack = tuple(sorted(turtles, key=heights.__getitem__))
            names = joined(name_of(COLORS[turtle]) for turtle in stack)
            description = dealing.START_ORDER(stack=names)
            yield Outcome(description, self._start_stacks[stack], trials, START_STACK_PROBABILITY)

    def turtle_outcomes(self) -> Iterator[Outcome]:
        """Each turtle, for each seat at each size of table."""
        for (players, seat), seen in sorted(self._turtles.items()):
            for turtle, color in enumerate(COLORS):
                description = dealing.TURTLE_GIVEN(
                    player=dealing.PLAYERS[seat], players=players, name=name_of(color)
                )
                yield Outcome(description, seen[turtle], seen.total(), 1 / len(COLORS))

    def hand_outcomes(self) -> Iterator[Outcome]:
        """Each card, in the hand that each seat is dealt."""
        possible_hands = math.comb(self._deck.total(), self._hand_size)
        for seat, trials in sorted(self._hands_seen.items()):
            for card, copies in self._deck.items():
                hands_without_it = math.comb(self._deck.total() - copies, self._hand_size)
                probability = 1 - hands_without_it / possible_hands
                description = dealing.CARD_DEALT(
                    player=dealing.PLAYERS[seat], card=CARD_NAMES[card]
                )
                yield Outcome(description, self._hands_holding[seat][card], trials, probability)

    def first_draw_outcomes(self) -> Iterator[Outcome]:
        """Each card, as the first one drawn in a game."""
        trials = self._first_draws.total()
        for card, copies in self._deck.items():
            description = dealing.CARD_DRAWN(card=CARD_NAMES[card])
            yield Outcome(description, self._first_draws[card], trials, copies / self._deck.total())

    def reshuffle_outcomes(self) -> Iterator[Outcome]:
        """A pile that was not shuffled always starts with the first discard, or with the last."""
        firsts = [reshuffle.discards[0] for reshuffle in self._reshuffles]
        lasts = [reshuffle.discards[-1] for reshuffle in self._reshuffles]
        yield from self._drawing_another_card(firsts, dealing.NOT_THE_FIRST_PLAYED)
        yield from self._drawing_another_card(lasts, dealing.NOT_THE_LAST_PLAYED)

    def _drawing_another_card(self, cards: Sequence[int], description: Text) -> Iterator[Outcome]:
        """The outcome that reshuffle n does not give ``cards[n]``, if that is possible at all."""
        seen = 0
        expected = 0.0
        for reshuffle, card in zip(self._reshuffles, cards, strict=True):
            expected += 1 - reshuffle.discards.count(card) / len(reshuffle.discards)
            if reshuffle.drawn != card:
                seen += 1
        if expected > 0:
            probability = expected / len(cards)
            share = SMALLEST_SHARE_OF_A_RESHUFFLE
            yield Outcome(description, seen, len(cards), probability, share, dealing.NOT_SHUFFLED)
