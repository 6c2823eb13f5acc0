"""Colours, cards and moves, and their texts."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from operator import attrgetter
from typing import Any, Literal

from tortues.common.errors import TortuesError, as_flag, as_text, unknown_name, wrong_kind
from tortues.common.messages import Text, normalized, quoted
from tortues.common.pieces import NamedPiece, Pieces, new_piece
from tortues.race import messages

Kind = Literal["color", "last", "any"]


class Color(NamedPiece):
    """One of the five turtles. They sort in this order, and each equals its own text."""

    GREEN = "green"
    YELLOW = "yellow"
    BLUE = "blue"
    RED = "red"
    PURPLE = "purple"

    @classmethod
    def parse(cls, text: str) -> "Color":
        """Read a colour's name, in English or French.

        :param text: such as ``"rouge"``, in any letter case.
        :raises TortuesError: if it names none.
        """
        word = normalized(as_text(text, messages.A_COLOR))
        if ENGLISH.get(word) not in messages.COLORS:
            raise unknown_name(messages.COLOR, text, messages.COLORS.values())
        return cls(ENGLISH[word])

    @classmethod
    def _missing_(cls, value: Any) -> "Color":
        return cls.parse(value)


Stack = tuple[Color, ...]  # the turtles on one square, from the bottom
Track = tuple[Stack, ...]  # a stack for each square, from the start

COLORS = tuple(Color)
LETTERS = dict(zip(COLORS, "GYBRP", strict=True))
STEPS = (2, 1, -1)
# A card's family is what it moves: the turtle of one colour, the last turtle, or any turtle.
FAMILIES = {**messages.COLORS, "last": messages.LAST, "any": messages.ANY}

# Every word that may be typed, in lower case and without accents, and the English for it.
ENGLISH = messages.OTHER_SPELLINGS | {
    normalized(spelling): word.en
    for word in [*FAMILIES.values(), messages.DISCARD]
    for spelling in (word.en, word.fr)
}

# Cards and moves have the same numbers as in C. See csrc/tortues.h and csrc/binding/binding.h.
_FIRST_COLORLESS_CARD = 15
_FIRST_CHOICE = 18
_FIRST_DISCARD = 48
_NEVER_LEGAL = 63

# There is one object for each card and each move.
_cards: dict[tuple[str, Color | None, int], "Card"] = {}
_moves: dict[tuple[int, Color | None, bool], "Move"] = {}


@dataclass(frozen=True, slots=True, init=False, repr=False, eq=False)
class Card(str):
    """A card, such as ``red+2``, ``last-1`` or ``any+1``. It equals its own text.

    :param kind: ``"color"``, ``"last"`` or ``"any"``.
    :param color: the turtle that a ``"color"`` card moves.
    :param steps: 2, 1 or -1.
    :raises TortuesError: for a card that no deck has.

    >>> Card("color", "red", 2) == Card.parse("rouge +2") == "red+2"
    True
    """

    kind: Kind
    color: Color | None
    steps: int
    _number: int = field(init=False)

    def __new__(cls, kind: Kind, color: Color | str | None, steps: int) -> "Card":
        color = Color(color) if isinstance(color, str) else color
        coloured = kind == "color" and isinstance(color, Color)
        colourless = kind in ("last", "any") and color is None
        if not (coloured or colourless) or type(steps) is not int:
            raise wrong_kind(messages.A_CARD, (kind, color, steps))
        card = new_piece(cls, f"{color or kind}{steps:+}", kind=kind, color=color, steps=steps)
        if steps not in STEPS or (kind, steps) == ("any", 2):
            raise TortuesError(messages.NO_SUCH_CARD(card=name_of(card)))
        family = list(FAMILIES).index(color or kind)
        object.__setattr__(card, "_number", len(STEPS) * family + STEPS.index(steps))
        return _cards.setdefault((kind, color, steps), card)

    @classmethod
    def parse(cls, text: str) -> "Card":
        """Read a card, in English or French.

        :param text: such as ``"red+2"``, in any letter case.
        :raises TortuesError: if it names none.
        """
        tidy = normalized(as_text(text, messages.A_CARD))
        match = re.fullmatch(r"([a-z]+) ?([+-]?) ?([0-9]{1,6})", tidy)
        if not match:
            raise wrong_kind(messages.A_CARD, text)
        word, sign, digits = match.groups()
        family = ENGLISH.get(word)
        if family not in FAMILIES:
            raise unknown_name(messages.COLOR, word, FAMILIES.values())
        if not sign:
            raise TortuesError(messages.CARD_WITHOUT_SIGN(value=quoted(text)))
        if family in messages.COLORS:
            return cls("color", Color(family), int(sign + digits))
        return cls("last" if family == "last" else "any", None, int(sign + digits))

    def __repr__(self) -> str:
        return f"Card.parse({str(self)!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return as_card, (str(self),)


@dataclass(frozen=True, slots=True, init=False, repr=False, eq=False)
class Move(str):
    """A card as it is played: ``red+2``, ``any-1:green`` or ``discard:red-1``.

    It equals its own text, and so a move with no chosen turtle equals its card.

    :param card: the card that leaves the hand.
    :param chosen: the turtle chosen for an ``any`` card, or for a ``last`` card that leaves the
        choice.
    :param discard: whether the card is thrown away, by a player with no other move (B6).
    :raises TortuesError: if a turtle is chosen for a colour card or a discard.
    """

    card: Card
    chosen: Color | None = None
    discard: bool = False
    _number: int = field(init=False, compare=False)

    def __new__(
        cls, card: Card | str, chosen: Color | str | None = None, discard: bool = False
    ) -> "Move":
        if type(card) is not Card or type(discard) is not bool:
            card, discard = as_card(card), as_flag(discard)
        if chosen is not None and type(chosen) is not Color:
            chosen = Color(chosen)
        key = card._number, chosen, discard
        if key in _moves:
            return _moves[key]
        if chosen and (card.color or discard):
            raise TortuesError(messages.NOTHING_TO_CHOOSE(card=name_of(card)))
        number = _move_number(card, chosen, discard)
        text = f"discard:{card}" if discard else str(card)
        if chosen:
            text += f":{chosen}"
        move = new_piece(cls, text, card=card, chosen=chosen, discard=discard, _number=number)
        return _moves.setdefault(key, move)

    @classmethod
    def parse(cls, text: str) -> "Move":
        """Read a move, in English or French.

        :param text: such as ``"any-1:green"``, in any letter case.
        :raises TortuesError: if it names none.
        """
        first, colon, second = as_text(text, messages.A_MOVE).partition(":")
        if not colon:
            return cls(Card.parse(first))
        if ENGLISH.get(normalized(first)) == "discard":
            return cls(Card.parse(second), discard=True)
        return cls(Card.parse(first), Color.parse(second))

    def __repr__(self) -> str:
        return f"Move.parse({str(self)!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return as_move, (str(self),)


def _move_number(card: Card, chosen: Color | None, discard: bool) -> int:
    if discard:
        if card.steps > 0:  # B6: such a card can always be played
            return _NEVER_LEGAL
        family = card._number // len(STEPS)
        return _FIRST_DISCARD + family
    if chosen is not None:
        colourless_card = card._number - _FIRST_COLORLESS_CARD
        return _FIRST_CHOICE + len(COLORS) * colourless_card + COLORS.index(chosen)
    if card.kind == "any":  # B4: it needs a chosen turtle
        return _NEVER_LEGAL
    return card._number


_parse_card = lru_cache(256)(Card.parse)
_parse_move = lru_cache(256)(Move.parse)


def as_card(value: object) -> Card:
    """The card that a user gave, as an object or as its text."""
    if isinstance(value, Card):
        return value
    return _parse_card(as_text(value, messages.A_CARD))


def as_move(value: object) -> Move:
    """The move that a user gave, as a move, a card or a text."""
    if isinstance(value, Move):
        return value
    if isinstance(value, Card):
        return Move(value)
    return _parse_move(as_text(value, messages.A_MOVE))


class Moves(Pieces[Move]):
    __slots__ = ()

    def _as_piece(self, item: object) -> Move:
        return as_move(item)


class Hand(Pieces[Card]):
    __slots__ = ()

    def _as_piece(self, item: object) -> Card:
        return as_move(item).card


card_order: Callable[[Card], int] = attrgetter("_number")
"""The sort key of hands and of the pile."""


def name_of(piece: Color | Card | Move) -> Text:
    """A piece's text in both languages."""
    if isinstance(piece, Color):
        return messages.COLORS[piece.value]
    if isinstance(piece, Card):
        family = FAMILIES[str(piece.color or piece.kind)]
        return Text(str(piece), f"{family.fr}{piece.steps:+}")
    french = name_of(piece.card).fr
    if piece.discard:
        french = f"{messages.DISCARD.fr}:{french}"
    elif piece.chosen:
        french = f"{french}:{name_of(piece.chosen).fr}"
    return Text(str(piece), french)


CARDS = tuple(
    Card.parse(f"{family}{steps:+}")
    for family in FAMILIES
    for steps in STEPS
    if (family, steps) != ("any", 2)
)
"""Every kind of card, in card order."""

MOVES = (
    *(Move(card) for card in CARDS if card.kind != "any"),
    *(Move(card, turtle) for card in CARDS if card.color is None for turtle in COLORS),
    *(Move(card, discard=True) for card in CARDS if card.steps < 0),
)
"""Every move that might be legal, in the order of ``legal_moves()``."""

_INDEX_IN_CARDS = {card._number: place for place, card in enumerate(CARDS)}


def card_counts(cards: Iterable[Card]) -> bytes:
    """How many there are of each of CARDS."""
    counts = bytearray(len(CARDS))
    for card in cards:
        counts[_INDEX_IN_CARDS[card._number]] += 1
    return bytes(counts)
