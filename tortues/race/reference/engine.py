"""The reference engine: the deal and a turn, on top of the moves in ``moves.py``."""

import copy
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from tortues.common.rng import Generator
from tortues.race.reference import legality
from tortues.race.reference import moves as reference
from tortues.race.values.notation import pack
from tortues.race.values.pieces import COLORS, Card, Color, Hand, Move, Moves, Track, card_order
from tortues.race.values.rules import START, Rules, deck_of

Cards = tuple[Card, ...]


class State(NamedTuple):
    """Where the turtles and the cards are. The cards not listed here make the pile."""

    track: Track
    turtles: tuple[Color, ...]  # each seat's
    hands: tuple[Cards, ...]
    discards: Cards
    current: int  # the seat to move


def in_order(cards: Iterable[Card]) -> Cards:
    return tuple(sorted(cards, key=card_order))


def without(cards: Cards, card: Card) -> Cards:
    """The same cards, less one copy of `card`."""
    place = cards.index(card)
    return cards[:place] + cards[place + 1 :]


def deal(rules: Rules, players: int, take: Callable[[list[Any]], Any]) -> State:
    """The start of a race. `take` draws one item out of a list."""
    stack = list(COLORS)
    if rules.start == "stack":  # B2: turtles that stand apart have no order to draw.
        unplaced = list(COLORS)
        stack = [take(unplaced) for _ in COLORS]  # R4

    unowned = list(COLORS)
    turtles = tuple(take(unowned) for _ in range(players))  # R3

    deck = list(deck_of(rules))
    hands = tuple(in_order(take(deck) for _ in range(rules.hand)) for _ in turtles)  # R6

    track = reference.track_of([START] * len(stack), stack, rules)
    return State(track, turtles, hands, discards=(), current=0)


class PythonEngine:
    """All that is on the table during a race. The pile and the hands are kept in card order."""

    name = "python"

    def __init__(self, rules: Rules, state: State, rng: Generator) -> None:
        self.rules = rules
        self.track = state.track
        self.turtles = state.turtles
        self.hands: tuple[Cards, ...] = tuple(map(Hand, state.hands))
        self.discards = state.discards
        self.current = state.current
        self.rng = rng
        pile = list(deck_of(rules))
        for card in sum(state.hands, state.discards):
            pile.remove(card)
        self.pile = tuple(pile)
        self._list_legal_moves()

    @staticmethod
    def deal(rules: Rules, players: int, seed: int) -> "PythonEngine":
        """Start a new race."""
        rng = Generator(seed)
        return PythonEngine(rules, deal(rules, players, rng.take), rng)

    @staticmethod
    def resume(rules: Rules, state: State, seed: int) -> "PythonEngine":
        """Continue a race from a given state."""
        return PythonEngine(rules, state, Generator(seed))

    def _list_legal_moves(self) -> None:
        hand = self.hands[self.current]
        self.legal_moves: tuple[Move, ...] = Moves(
            reference.legal_moves(self.track, hand, self.rules)
        )

    @property
    def packed_track(self) -> int:
        return pack(self.track, self.rules.start == "apart")

    @property
    def winners(self) -> tuple[int, ...]:
        return reference.winners(self.track, self.turtles, self.rules)

    def turtle_of(self, seat: int) -> Color:
        return self.turtles[seat]

    def hand_of(self, seat: int) -> Cards:
        return self.hands[seat]

    def play(self, move: Move) -> None:
        """R6: a turn is to play one card, then draw one."""
        self.play_card(move)
        self.take_card(self.rng.pick(self.pile))

    def play_card(self, move: Move) -> None:
        hand = self.hands[self.current]
        if move not in self.legal_moves:
            legality.turtle_moved(self.track, move, self.rules, hand)  # which says why
        if not move.discard:
            turtle = move.chosen or reference.turtles_named(self.track, move.card, self.rules)[0]
            self.track = reference.move_turtle(self.track, turtle, move.card.steps, self.rules)
        self._set_hand(without(hand, move.card))
        self.legal_moves = Moves()  # until the draw
        self.discards = in_order([*self.discards, move.card])
        if not self.pile:
            self.pile, self.discards = self.discards, ()  # R7

    def take_card(self, card: Card) -> None:
        self.pile = without(self.pile, card)
        self._set_hand(in_order([*self.hands[self.current], card]))
        self.current = (self.current + 1) % len(self.hands)
        self._list_legal_moves()

    def _set_hand(self, hand: Cards) -> None:
        """Replace the hand of the seat to move."""
        self.hands = (*self.hands[: self.current], Hand(hand), *self.hands[self.current + 1 :])

    def copy(self) -> "PythonEngine":
        engine = copy.copy(self)  # all but the generator is immutable
        engine.rng = copy.copy(self.rng)
        return engine

    def reseeded(self, seed: int) -> "PythonEngine":
        """A copy whose draws come from a new seed."""
        engine = copy.copy(self)
        engine.rng = Generator(seed)
        return engine
