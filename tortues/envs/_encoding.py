"""Turns a view into an observation vector, and the winners into rewards.

The manual lists the fields of each vector. Trained models depend on them, so none may move.
"""

import math
from collections.abc import Mapping, Sequence

from tortues.islands.game import IslandsView
from tortues.islands.pieces import ANIMALS, Animal, Ask
from tortues.islands.view import places_of_cards
from tortues.race.board import Board
from tortues.race.game import RaceView
from tortues.race.values.pieces import CARDS, COLORS, STEPS, Color, card_counts
from tortues.race.values.rules import Rules, deck_of
from tortues.race.view import TURTLE_NUMBERS, PublicCounts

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
        self._counts = PublicCounts(limit=MAX_COUNT)
        self._turtle_rows = _one_hot_rows(_TURTLES)
        self._square_rows = _one_hot_rows(rules.squares)
        self._seat_rows = _one_hot_rows(players)

    def order(self, view: RaceView) -> Sequence[Color]:
        """The turtles in the order of their numbers. If relative: the observer's, then by rank."""
        if not self.relative:
            return COLORS
        others = [turtle for turtle in view.board.ranking if turtle is not view.turtle]
        return [view.turtle, *others]

    def __call__(self, view: RaceView) -> bytearray:
        seat = view.seat
        counts = self._counts
        counts.update(view)
        hand = card_counts(view.hand)
        discards: bytes | bytearray = counts.discards
        played: Sequence[bytes | bytearray] = counts.played[seat:] + counts.played[:seat]
        if self.relative:
            order = self.order(view)
            number_of = {turtle: number for number, turtle in enumerate(order)}
            squares_and_ranks = self._encode_board(view.board, number_of)
            hand = self._relative_cards(hand, order)
            discards = self._relative_cards(discards, order)
            played = [_reordered(of_seat, order) for of_seat in played]
        else:
            number_of = TURTLE_NUMBERS
            squares_and_ranks = self._encode_board(view.board, number_of)

        fields = [
            self._turtle_rows[number_of[view.turtle]],
            squares_and_ranks,
            hand,
            discards,
            self._seat_rows[seat],
            self._seat_rows[(view.current - seat) % view.players],
            *played,
        ]
        return bytearray().join(fields)

    def _encode_board(self, board: Board, number_of: Mapping[Color, int]) -> bytes:
        """The fields `squares` and `ranks`. Each has a one-hot row for each turtle."""
        squares = [b""] * _TURTLES
        for square, stack in enumerate(board.squares):
            for turtle in stack:
                squares[number_of[turtle]] = self._square_rows[square]
        ranks = [b""] * _TURTLES
        for rank, turtle in enumerate(board.ranking):
            ranks[number_of[turtle]] = self._turtle_rows[rank]
        return b"".join(squares + ranks)

    def _relative_cards(self, counts: bytes | bytearray, order: Sequence[Color]) -> bytes:
        """Take a count for each kind of card, and give the count for each relative slot."""
        coloured, colourless = counts[:_TURTLE_STEPS], counts[_TURTLE_STEPS:]
        reordered = _reordered(coloured, order) + colourless
        return bytes(reordered[index] for index in self._card_indexes)


def _one_hot_rows(size: int) -> list[bytes]:
    """For each index, `size` bytes that are 1 at that index and 0 elsewhere."""
    return [bytes(column == index for column in range(size)) for index in range(size)]


def _reordered(counts: bytes | bytearray, order: Sequence[Color]) -> bytes:
    """Take three counts for each turtle in colour order, and put the turtles in another order."""
    starts = [TURTLE_NUMBERS[turtle] * len(STEPS) for turtle in order]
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
