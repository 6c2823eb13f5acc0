"""The reference engine: the deal and a turn, on top of the moves in ``moves.py``."""

import copy
from collections.abc import Callable, Iterable
from typing import Any

from tortues.common.rng import Generator
from tortues.race.reference import legality
from tortues.race.reference import moves as reference
from tortues.race.values.pieces import COLORS, Card, Color, Move, Track, card_counts, card_order
from tortues.race.values.rules import START, Rules, deck_of

Cards = tuple[Card, ...]
SeatState = tuple[int, int, Color, Cards, Track, bytes]
"""A seat, the seat to move, the first one's turtle and hand, the track and the discards' counts."""


def in_order(cards: Iterable[Card]) -> Cards:
    return tuple(sorted(cards, key=card_order))


def without(cards: Cards, card: Card) -> Cards:
    """The same cards, less one copy of `card`."""
    place = cards.index(card)
    return cards[:place] + cards[place + 1 :]


def deal(
    rules: Rules, players: int, take: Callable[[list[Any]], Any]
) -> tuple[Track, tuple[Color, ...], tuple[Cards, ...]]:
    """The track, the players' turtles and their hands. `take` draws one item out of a list."""
    stack = list(COLORS)
    if rules.start == "stack":  # B2: turtles that stand apart have no order to draw.
        unplaced = list(COLORS)
        stack = [take(unplaced) for _ in COLORS]  # R4

    unowned = list(COLORS)
    turtles = tuple(take(unowned) for _ in range(players))  # R3

    deck = list(deck_of(rules))
    hands = tuple(in_order(take(deck) for _ in range(rules.hand)) for _ in turtles)  # R6
    return reference.track_of([START] * len(stack), stack, rules), turtles, hands


class Engine:
    """All that is on the table during a race. The pile and the hands are kept in card order."""

    engine = "python"

    def __init__(
        self,
        rules: Rules,
        track: Track,
        turtles: tuple[Color, ...],
        hands: tuple[Cards, ...],
        discards: Cards,
        current: int,
        seed: int,
    ) -> None:
        self.rules = rules
        self.track = track
        self.turtles = turtles
        self.hands = hands
        self.discards = discards
        self.current = current
        self.rng = Generator(seed)
        pile = list(deck_of(rules))
        for card in sum(hands, discards):
            pile.remove(card)
        self.pile = tuple(pile)

    @classmethod
    def deal(cls, rules: Rules, players: int, seed: int) -> "Engine":
        rng = Generator(seed)
        track, turtles, hands = deal(rules, players, rng.take)
        table = cls(rules, track, turtles, hands, (), 0, seed)
        table.rng = rng  # the draws go on where the deal stopped
        return table

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        if reference.finished(self.track):
            return ()
        cards = in_order(set(self.hands[self.current]))
        moves = []
        for card in cards:
            moves += reference.moves_of_card(self.track, card, self.rules)
        if not moves:
            moves = [Move(card, discard=True) for card in cards]  # B6
        return tuple(moves)

    @property
    def winners(self) -> tuple[int, ...]:
        return reference.winners(self.track, self.turtles, self.rules)

    @property
    def discard_counts(self) -> bytes:
        return card_counts(self.discards)

    def seat_state(self, seat: int | None) -> SeatState:
        """By default that of the seat to move."""
        seat = self.current if seat is None else seat
        own = self.turtles[seat], self.hands[seat]
        return seat, self.current, *own, self.track, self.discard_counts

    def play(self, move: Move) -> None:
        """R6: a turn is to play one card, then draw one."""
        self.play_card(move)
        self.take_card(self.rng.pick(self.pile))

    def play_card(self, move: Move) -> None:
        hand = self.hands[self.current]
        turtle = legality.turtle_moved(self.track, move, self.rules, hand)
        if turtle is not None:
            self.track = reference.move_turtle(self.track, turtle, move.card.steps, self.rules)
        self._hold(without(hand, move.card))
        self.discards = in_order([*self.discards, move.card])
        if not self.pile:
            self.pile, self.discards = self.discards, ()  # R7

    def take_card(self, card: Card) -> None:
        self.pile = without(self.pile, card)
        self._hold(in_order([*self.hands[self.current], card]))
        self.current = (self.current + 1) % len(self.hands)

    def _hold(self, hand: Cards) -> None:
        self.hands = (*self.hands[: self.current], hand, *self.hands[self.current + 1 :])

    def copy(self) -> "Engine":
        twin = copy.copy(self)  # all but the generator is immutable
        twin.rng = copy.copy(self.rng)
        return twin

    def reseeded(self, seed: int) -> "Engine":
        """A copy that draws as a new game of this seed would."""
        twin = copy.copy(self)
        twin.rng = Generator(seed)
        return twin
