"""Turns a view into an observation vector, and the winners into rewards.

The manual lists the fields of each vector. Trained models depend on them, so none may move.
"""

import math
from collections.abc import Sequence

from tortues.islands.game import IslandsView
from tortues.islands.moves import ANIMALS, Animal, Ask
from tortues.islands.view import places_of_cards
from tortues.race.game import RaceView
from tortues.race.history import RaceTurn
from tortues.race.values.pieces import CARDS, COLORS, STEPS, Card, Color, card_counts
from tortues.race.values.rules import Rules, deck_of

MAX_COUNT = 127  # observations are int8
_TURTLES = len(COLORS)
_TURTLE_STEPS = _TURTLES * len(STEPS)  # one count for each turtle and each of +2, +1 and -1


class Encoder:
    """The layout of a vector of bytes: named fields, flattened and placed end to end.

    Seats are counted from the observer's, so that one policy can play at any seat.

    :ivar shapes: each field's shape.
    :ivar starts: each field's first index in the vector.
    :ivar slices: each field's slice of the vector.
    :ivar size: the length of the vector.
    """

    def __init__(self, **shapes: tuple[int, ...]) -> None:
        self.shapes = shapes
        self.starts: dict[str, int] = {}
        self.slices: dict[str, slice] = {}
        self.size = 0
        for name, shape in shapes.items():
            self.starts[name] = self.size
            self.size += math.prod(shape)
            self.slices[name] = slice(self.starts[name], self.size)


class RaceEncoder(Encoder):
    """Call it with a `RaceView` to get the observation.

    If `relative`, the turtles are numbered as `order` says, and only the cards that the deck has
    get a slot. Otherwise the turtles are in colour order, and every kind of card has a slot.
    """

    def __init__(self, players: int, rules: Rules, *, relative: bool = False) -> None:
        self.relative = relative
        self.cards = tuple(dict.fromkeys(deck_of(rules))) if relative else CARDS
        self._card_indexes = sorted(CARDS.index(card) for card in self.cards)
        super().__init__(
            turtle=(_TURTLES,),
            squares=(_TURTLES, rules.squares),
            ranks=(_TURTLES, _TURTLES),
            hand=(len(self.cards),),
            discards=(len(self.cards),),
            seat=(players,),
            current=(players,),
            played=(players, _TURTLES, len(STEPS)),
        )
        self._move_counter = _MoveCounter(players)

    def order(self, view: RaceView) -> Sequence[Color]:
        """The turtles in the order of their numbers. If relative: the observer's, then by rank."""
        if not self.relative:
            return COLORS
        others = [turtle for turtle in view.board.ranking if turtle is not view.turtle]
        return [view.turtle, *others]

    def __call__(self, view: RaceView) -> bytearray:
        vector = bytearray(self.size)
        starts = self.starts
        slices = self.slices
        order = self.order(view)
        board = view.board
        track_length = len(board.squares)
        squares_start = starts["squares"]
        ranks_start = starts["ranks"]

        vector[starts["turtle"] + order.index(view.turtle)] = 1
        for square, stack in enumerate(board.squares):
            for turtle in stack:
                vector[squares_start + order.index(turtle) * track_length + square] = 1
        for rank, turtle in enumerate(board.ranking):
            vector[ranks_start + order.index(turtle) * _TURTLES + rank] = 1
        vector[slices["hand"]] = self._count_cards(view.hand, order)
        vector[slices["discards"]] = self._count_cards(view.discards, order)
        vector[starts["seat"] + view.seat] = 1
        vector[starts["current"] + (view.current - view.seat) % view.players] = 1
        vector[slices["played"]] = self._count_moves(view, order)
        return vector

    def _count_cards(self, cards: Sequence[Card], order: Sequence[Color]) -> bytes:
        """How many of the cards there are in each slot."""
        counts = card_counts(cards)
        if not self.relative:
            return counts
        coloured, colourless = counts[:_TURTLE_STEPS], counts[_TURTLE_STEPS:]
        counts = _reordered(coloured, order) + colourless
        return bytes(counts[index] for index in self._card_indexes)

    def _count_moves(self, view: RaceView, order: Sequence[Color]) -> bytes:
        """How often each seat, from the observer's on, has moved each turtle by each step."""
        by_seat = self._move_counter.counts(view.history)
        from_observer = by_seat[view.seat :] + by_seat[: view.seat]
        if self.relative:
            return b"".join(_reordered(counts, order) for counts in from_observer)
        return b"".join(from_observer)


class _MoveCounter:
    """Counts the moves in a history. If it extends the last one seen, only new turns are read."""

    def __init__(self, players: int) -> None:
        self._players = players
        self._clear()

    def _clear(self) -> None:
        self._history: tuple[RaceTurn, ...] = ()
        self._counts = [bytearray(_TURTLE_STEPS) for _ in range(self._players)]

    def counts(self, history: tuple[RaceTurn, ...]) -> list[bytearray]:
        """For each seat, how often it has moved each turtle by each step, up to MAX_COUNT."""
        if history[: len(self._history)] != self._history:
            self._clear()
        for turn in history[len(self._history) :]:
            if turn.turtle is None:  # no turtle moved
                continue
            counts = self._counts[turn.seat]
            index = COLORS.index(turn.turtle) * len(STEPS) + STEPS.index(turn.move.card.steps)
            if counts[index] < MAX_COUNT:
                counts[index] += 1
        self._history = history
        return self._counts


def _reordered(counts: bytes | bytearray, order: Sequence[Color]) -> bytes:
    """Take three counts for each turtle in colour order, and put the turtles in another order."""
    starts = [COLORS.index(turtle) * len(STEPS) for turtle in order]
    return b"".join(counts[start : start + len(STEPS)] for start in starts)


class IslandsEncoder(Encoder):
    """Call it with an `IslandsView` to get the observation."""

    def __init__(self, players: int) -> None:
        animals = len(ANIMALS)
        super().__init__(
            hand=(animals,),
            disc=(animals,),
            touched=(animals,),
            hand_sizes=(players,),
            seat=(players,),
            current=(players,),
            may_hold=(players + 1, animals),
            asked=(players, animals),
        )

    def __call__(self, view: IslandsView) -> bytearray:
        vector = bytearray(self.size)
        starts = self.starts
        row_of = [(seat - view.seat) % view.players for seat in range(view.players)]
        row_of.append(view.players)  # the box keeps the last row

        def mark(field: str, animal: Animal, row: int = 0) -> None:
            vector[starts[field] + row * len(ANIMALS) + ANIMALS.index(animal)] = 1

        for animal in view.hand:
            mark("hand", animal)
        if view.disc is not None:
            mark("disc", view.disc)
        for animal in view.touched:
            mark("touched", animal)
        for seat, size in enumerate(view.hand_sizes):
            vector[starts["hand_sizes"] + row_of[seat]] = size
        vector[starts["seat"] + view.seat] = 1
        vector[starts["current"] + row_of[view.current]] = 1
        for animal, holders in places_of_cards(view).items():
            for holder in holders:
                mark("may_hold", animal, row_of[holder])
        for turn in view.history:
            if isinstance(turn.move, Ask):
                mark("asked", turn.move.animal, row_of[turn.seat])
        return vector


def payoffs(winners: Sequence[int], players: int) -> list[float]:
    """Each seat's reward. The rewards add up to zero, and with no winner they are all zero.

    A lone winner gets 1, which the others pay in equal parts:

    >>> payoffs([0], players=3)
    [1.0, -0.5, -0.5]
    """
    if not winners:
        return [0.0] * players
    shares = [1 / len(winners) if seat in winners else 0 for seat in range(players)]
    return [(players * share - 1) / (players - 1) for share in shares]
