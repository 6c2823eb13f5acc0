"""`Rules`, a whole rule set as one immutable value, and what follows from its deck."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from types import MappingProxyType
from typing import Any

from tortues.common.errors import TortuesError, as_text, wrong_kind
from tortues.race import messages
from tortues.race.values import options
from tortues.race.values.pieces import CARDS, Card

START = 1  # R1
MIN_PLAYERS = 2  # R3
MAX_PLAYERS = 5


@dataclass(frozen=True, init=False, repr=False, eq=False)
class Rules:
    """The rules of a race. It is immutable.

    Any function that takes a `Rules` also takes its text: ``Race(rules="course squares:12")``.

    :param base: the rules, or their text, that give whatever is left out.
    :param squares: the track's length, from 5 to 15.
    :param hand: the cards in a hand, from 1 to 8.
    :param start: ``"stack"``, or ``"apart"`` for turtles that stand side by side there.
    :param back: whether a move back from the start does ``"nothing"`` or is ``"illegal"``.
    :param carry: whether a turtle carries ``"both"`` ways or only ``"forward"``.
    :param last: a ``last`` card moves the rearmost stack's ``"top"`` turtle, its ``"bottom"`` one,
        or the player's ``"choice"``.
    :param tie: whether the ``"bottom"`` or the ``"top"`` of a stack ranks better.
    :param deck: copies of some kinds of card, such as ``{"color+2": 3}``; the rest stay the base's.
    :raises TortuesError: for a value out of range, or a set that cannot be played.

    >>> rules = Rules("course", squares=12, last="bottom", deck={"color+2": 3})
    >>> print(rules)
    course squares:12 last:bottom color+2:3
    >>> rules.hand, rules.deck["color+1"]
    (5, 5)
    """

    squares: int
    hand: int
    start: str
    back: str
    carry: str
    last: str
    tie: str
    deck: Mapping[str, int]

    def __init__(
        self,
        base: "Rules | str" = "course",
        *,
        squares: int | None = None,
        hand: int | None = None,
        start: str | None = None,
        back: str | None = None,
        carry: str | None = None,
        last: str | None = None,
        tie: str | None = None,
        deck: Mapping[str, int] | None = None,
    ) -> None:
        if not isinstance(deck, Mapping | None):
            raise wrong_kind(messages.A_DECK, deck)
        base_text = str(base) if isinstance(base, Rules) else as_text(base, messages.A_RULE_SET)
        arguments = {
            "squares": squares,
            "hand": hand,
            "start": start,
            "back": back,
            "carry": carry,
            "last": last,
            "tie": tie,
        }
        given = {name: value for name, value in arguments.items() if value is not None}
        values = options.read(base_text)
        values |= options.checked(given.items(), options.FIELDS)
        values |= options.checked((deck or {}).items(), options.KINDS)
        options.check_playable(values)

        # The class is frozen, so its attributes cannot be assigned in the usual way.
        self._text: str
        self._cards: tuple[Card, ...]
        vars(self).update(
            {name: values[name] for name in options.FIELDS},
            deck=MappingProxyType({kind: values[kind] for kind in options.KINDS}),
            _text=options.write(values),
            _cards=tuple(card for card in CARDS for _ in range(values[options.kind_of(card)])),
        )

    @classmethod
    def parse(cls, text: str) -> "Rules":
        """Read a text such as ``course squares:12 last:bottom``.

        Order and letter case do not matter, commas may separate, and ``=`` may stand for ``:``.

        :param text: a base, and the options that differ from it.
        :raises TortuesError: for an option that is unknown, out of range or given twice.
        """
        return cls(as_text(text, messages.A_RULE_SET))

    def __eq__(self, other: object) -> bool:
        return self._text == other._text if isinstance(other, Rules) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._text)

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"Rules.parse({self._text!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Rules, (self._text,)


COURSE = Rules("course")
BOXED = Rules("boxed")

_parsed = lru_cache(256)(Rules)


def as_rules(value: object) -> Rules:
    """The rules that a user gave, as an object or as its text."""
    if isinstance(value, str):
        return _parsed(value)
    if isinstance(value, Rules):
        return value
    raise wrong_kind(messages.A_RULE_SET, value)


def deck_of(rules: Rules) -> tuple[Card, ...]:
    """All the cards, in card order."""
    return rules._cards


def copies_of(card: Card, rules: Rules) -> int:
    return rules.deck[options.kind_of(card)]


def most_players(rules: Rules) -> int:
    """How many can be dealt a hand, with a card left for the pile. It may be fewer than two."""
    return min(MAX_PLAYERS, (len(rules._cards) - 1) // rules.hand)


def table_sizes(rules: Rules) -> range:
    """The numbers of players that can be dealt a hand. It is empty if the deck is too small."""
    return range(MIN_PLAYERS, most_players(rules) + 1)


def check_deal(rules: Rules, players: int) -> None:
    """Raise TortuesError unless the deal leaves at least one card in the pile."""
    if players * rules.hand >= len(rules._cards):
        raise TortuesError(
            messages.DECK_TOO_SMALL(
                players=players,
                hand=rules.hand,
                needed=players * rules.hand + 1,
                cards=len(rules._cards),
            )
        )
