"""Colours, cards and moves, and their texts."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum
from functools import lru_cache, total_ordering
from typing import Any, Literal

from tortues.common.errors import TortuesError, as_flag, as_text, unknown_name, wrong_kind
from tortues.common.messages import Text, names, normalized, quoted, race_errors

Kind = Literal["color", "last", "any"]


@total_ordering
class Color(Enum):
    """One of the five turtles. They sort in this order."""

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
        word = normalized(as_text(text, race_errors.A_COLOR))
        if ENGLISH.get(word) not in names.COLORS:
            raise unknown_name(race_errors.COLOR, text, names.COLORS.values())
        return cls(ENGLISH[word])

    @classmethod
    def _missing_(cls, value: Any) -> "Color":
        return cls.parse(value)

    def __lt__(self, other: object) -> bool:
        return (
            COLORS.index(self) < COLORS.index(other) if isinstance(other, Color) else NotImplemented
        )

    def __str__(self) -> str:
        return self.value

    def __repr__(self) -> str:
        return f"Color.{self.name}"


Stack = tuple[Color, ...]
Track = tuple[Stack, ...]

COLORS = tuple(Color)
LETTERS = dict(zip(COLORS, "GYBRP", strict=True))
STEPS = (2, 1, -1)
FAMILIES = {**names.COLORS, "last": names.LAST, "any": names.ANY}

# Every word that may be typed, folded, and the English for it.
ENGLISH = names.OTHER_SPELLINGS | {
    normalized(spelling): both.en
    for both in [*FAMILIES.values(), names.DISCARD]
    for spelling in both
}

# How moves are numbered; csrc/tortues.h draws it.
FIRST_CHOICE, FIRST_DISCARD, NEVER_LEGAL = 18, 48, 63


@dataclass(frozen=True, slots=True, init=False, repr=False, eq=False)
class Card:
    """A card, such as ``red+2``, ``last-1`` or ``any+1``.

    :param kind: ``"color"``, ``"last"`` or ``"any"``.
    :param color: the turtle that a ``"color"`` card moves.
    :param steps: 2, 1 or -1.
    :raises TortuesError: for a card that no deck has.

    >>> Card("color", "red", 2) == Card.parse("rouge +2")
    True
    """

    kind: Kind
    color: Color | None
    steps: int
    _number: int = field(init=False)

    def __init__(self, kind: Kind, color: Color | str | None, steps: int) -> None:
        object.__setattr__(self, "kind", kind)
        object.__setattr__(self, "color", Color(color) if isinstance(color, str) else color)
        object.__setattr__(self, "steps", steps)
        coloured = self.kind == "color" and isinstance(self.color, Color)
        special = self.kind in ("last", "any") and self.color is None
        if not (coloured or special) or type(self.steps) is not int:
            raise wrong_kind(race_errors.A_CARD, (self.kind, self.color, self.steps))
        if self.steps not in STEPS or (self.kind, self.steps) == ("any", 2):
            raise TortuesError(race_errors.NO_SUCH_CARD(card=name_of(self)))
        family = list(FAMILIES).index(str(self.color or self.kind))
        object.__setattr__(self, "_number", len(STEPS) * family + STEPS.index(self.steps))

    @classmethod
    def parse(cls, text: str) -> "Card":
        """Read a card, in English or French.

        :param text: such as ``"red+2"``, in any letter case.
        :raises TortuesError: if it names none.
        """
        match = re.fullmatch(
            r"([a-z]+) ?([+-]?) ?([0-9]{1,6})", normalized(as_text(text, race_errors.A_CARD))
        )
        if not match:
            raise wrong_kind(race_errors.A_CARD, text)
        word, sign, digits = match.groups()
        family = ENGLISH.get(word)
        if family not in FAMILIES:
            raise unknown_name(race_errors.COLOR, word, FAMILIES.values())
        if not sign:
            raise TortuesError(race_errors.CARD_WITHOUT_SIGN(value=quoted(text)))
        if family in names.COLORS:
            return cls("color", Color(family), int(sign + digits))
        return cls("last" if family == "last" else "any", None, int(sign + digits))

    def __eq__(self, other: object) -> bool:
        return self._number == other._number if isinstance(other, Card) else NotImplemented

    def __hash__(self) -> int:
        return self._number

    def __str__(self) -> str:
        return f"{self.color or self.kind}{self.steps:+}"

    def __repr__(self) -> str:
        return f"Card.parse({str(self)!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return as_card, (str(self),)


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Move:
    """A card as it is played: ``red+2``, ``any-1:green`` or ``discard:red-1``.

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

    def __init__(
        self, card: Card | str, chosen: Color | str | None = None, discard: bool = False
    ) -> None:
        card = as_card(card)
        chosen = None if chosen is None else Color(chosen)
        discard = as_flag(discard)
        if chosen and (card.color or discard):
            raise TortuesError(race_errors.NOTHING_TO_CHOOSE(card=name_of(card)))
        if discard:
            number = FIRST_DISCARD + card._number // 3 if card.steps < 0 else NEVER_LEGAL
        elif chosen:
            number = FIRST_CHOICE + 5 * (card._number - 15) + COLORS.index(chosen)
        else:
            number = NEVER_LEGAL if card.kind == "any" else card._number
        object.__setattr__(self, "card", card)
        object.__setattr__(self, "chosen", chosen)
        object.__setattr__(self, "discard", discard)
        object.__setattr__(self, "_number", number)

    @classmethod
    def parse(cls, text: str) -> "Move":
        """Read a move, in English or French.

        :param text: such as ``"any-1:green"``, in any letter case.
        :raises TortuesError: if it names none.
        """
        first, colon, second = as_text(text, race_errors.A_MOVE).partition(":")
        if not colon:
            return cls(Card.parse(first))
        if ENGLISH.get(normalized(first)) == "discard":
            return cls(Card.parse(second), discard=True)
        return cls(Card.parse(first), Color.parse(second))

    def __hash__(self) -> int:
        return self._number

    def __str__(self) -> str:
        if self.discard:
            return f"discard:{self.card}"
        return f"{self.card}:{self.chosen}" if self.chosen else str(self.card)

    def __repr__(self) -> str:
        return f"Move.parse({str(self)!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return as_move, (str(self),)


_parse_card = lru_cache(256)(Card.parse)
_parse_move = lru_cache(256)(Move.parse)


def as_card(value: object) -> Card:
    return value if isinstance(value, Card) else _parse_card(as_text(value, race_errors.A_CARD))


def as_move(value: object) -> Move:
    if isinstance(value, Move):
        return value
    return _parse_move(
        str(value) if isinstance(value, Card) else as_text(value, race_errors.A_MOVE)
    )


def card_order(card: Card) -> int:
    """The sort key of hands and of the pile."""
    return card._number


def name_of(piece: Color | Card | Move) -> Text:
    """A piece's text in both languages."""
    if isinstance(piece, Color):
        return names.COLORS[piece.value]
    if isinstance(piece, Card):
        return Text(str(piece), f"{FAMILIES[str(piece.color or piece.kind)].fr}{piece.steps:+}")
    french = name_of(piece.card).fr
    if piece.discard:
        french = f"{names.DISCARD.fr}:{french}"
    return Text(str(piece), f"{french}:{name_of(piece.chosen).fr}" if piece.chosen else french)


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

_PLACES = {card._number: place for place, card in enumerate(CARDS)}


def card_counts(cards: Iterable[Card]) -> bytes:
    """How many there are of each of CARDS."""
    counts = bytearray(len(CARDS))
    for card in cards:
        counts[_PLACES[card._number]] += 1
    return bytes(counts)
