"""`Rules`, a whole rule set as one immutable value, and what follows from its deck."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, NamedTuple

from tortues.common.errors import TortuesError, as_text, one_of, whole_number, wrong_kind
from tortues.common.messages import alternatives, joined, normalized, quoted
from tortues.common.pieces import new_piece
from tortues.race import messages
from tortues.race.values.pieces import CARDS, Card

# The options that make a rule set: the values they may have, and how they are read and written.
#
# The text of a rule set is a base, then the options that differ from it: ``course squares:12``.


Values = dict[str, Any]
"""The value of each option, by its name."""

MAX_DECK = 127
_COPIES = range(MAX_DECK + 1)


class _Option(NamedTuple):
    allowed: Sequence[Any]
    course: int | str  # its value under the course rules
    boxed: int | str


_FIELD_OPTIONS = {
    "squares": _Option(range(5, 16), course=10, boxed=10),  # R1
    "hand": _Option(range(1, 9), course=5, boxed=5),  # R6
    "start": _Option(("stack", "apart"), course="stack", boxed="apart"),  # R4, B2
    "back": _Option(("nothing", "illegal"), course="nothing", boxed="illegal"),  # R12, B3
    "carry": _Option(("both", "forward"), course="both", boxed="both"),  # R10, H1
    "last": _Option(("top", "bottom", "choice"), course="top", boxed="choice"),  # R16, H2, B5
    "tie": _Option(("bottom", "top"), course="bottom", boxed="bottom"),  # R15, H3
}
_DECK_OPTIONS = {  # R5, B1
    "color+2": _Option(_COPIES, course=5, boxed=1),
    "color+1": _Option(_COPIES, course=5, boxed=5),
    "color-1": _Option(_COPIES, course=2, boxed=2),
    "last+2": _Option(_COPIES, course=5, boxed=2),
    "last+1": _Option(_COPIES, course=5, boxed=3),
    "last-1": _Option(_COPIES, course=2, boxed=0),
    "any+1": _Option(_COPIES, course=0, boxed=5),
    "any-1": _Option(_COPIES, course=0, boxed=2),
}
_OPTIONS = _FIELD_OPTIONS | _DECK_OPTIONS

FIELDS = tuple(_FIELD_OPTIONS)  # the options that are fields of Rules
KINDS = tuple(_DECK_OPTIONS)  # the options that are keys of Rules.deck
ALLOWED = {name: option.allowed for name, option in _OPTIONS.items()}

_BASES: dict[str, Values] = {
    "course": {name: option.course for name, option in _OPTIONS.items()},
    "boxed": {name: option.boxed for name, option in _OPTIONS.items()},
}
_KIND_OF_CARD = {card: f"{card.kind}{card.steps:+}" for card in CARDS}


def kind_of(card: Card) -> str:
    """The option that says how many copies of this card there are: ``color+2`` for ``red+2``."""
    return _KIND_OF_CARD[card]


def write(values: Values) -> str:
    """The text of a rule set. It starts from the base that leaves fewer options to state."""
    texts = []
    for name, base in _BASES.items():
        changes = [f"{option}:{value}" for option, value in values.items() if value != base[option]]
        texts.append([name, *changes])
    shortest = min(texts, key=len)
    return " ".join(shortest)


def read(text: str) -> Values:
    """The value of every option in the text of a rule set."""
    words = _split(text)
    if not words:
        raise wrong_kind(messages.A_RULE_SET, text)
    bases = []
    pairs: list[tuple[str, int | str]] = []
    for word in words:
        name, colon, value = word.partition(":")
        if name in _OPTIONS and not value:
            example = f"{name}:{_OPTIONS[name].course}"
            raise TortuesError(messages.OPTION_NEEDS_VALUE(option=name, example=example))
        if not colon:
            bases.append(one_of(word, messages.RULES, _BASES))
        elif re.fullmatch(r"-?[0-9]{1,9}", value):
            pairs.append((name, int(value)))
        else:
            pairs.append((name, value))
    if len(bases) > 1:
        raise TortuesError(messages.TWO_BASES(first=bases[0], second=bases[1]))
    base = bases[0] if bases else "course"
    return _BASES[base] | checked(pairs, tuple(_OPTIONS))


def _split(text: str) -> list[str]:
    """``"Boxed, color +2 = 3"`` gives ``["boxed", "color+2:3"]``."""
    text = normalized(text)
    text = re.sub(r" (?=[-+][12] ?[:=])", "", text)  # the space in "color +2"
    text = re.sub(r" ?[:=] ?", ":", text)
    return text.replace(",", " ").split()


def checked(pairs: Iterable[tuple[object, object]], known: Sequence[str]) -> Values:
    """Check a user's (name, value) pairs. Each name must be `known`, and be given only once."""
    values: Values = {}
    for given, value in pairs:
        name = normalized(given).replace("colour", "color") if isinstance(given, str) else ""
        if name not in known:
            raise TortuesError(messages.NO_SUCH_OPTION(value=quoted(given), known=joined(known)))
        if name in values:
            raise TortuesError(messages.OPTION_TWICE(option=name))
        values[name] = _checked_value(name, value)
    return values


def _checked_value(name: str, value: object) -> int | str:
    allowed = ALLOWED[name]
    if isinstance(allowed, range):
        return whole_number(value, name, allowed[0], allowed[-1])
    if isinstance(value, str) and normalized(value) in allowed:
        return normalized(value)
    raise TortuesError(
        messages.MUST_BE(name=name, allowed=alternatives(allowed), value=quoted(value))
    )


def check_playable(values: Values) -> None:
    """Raise TortuesError for values that are allowed one by one, but not together."""
    if values["start"] == "apart" and values["last"] != "choice":
        raise TortuesError(messages.NO_TOP_ON_THE_START(last=values["last"]))
    size = sum(values[kind_of(card)] for card in CARDS)
    if size > MAX_DECK:
        raise TortuesError(messages.DECK_TOO_LARGE(cards=size, limit=MAX_DECK))
    steps = sum(card.steps * values[kind_of(card)] for card in CARDS)
    if steps <= 0:
        raise TortuesError(messages.DECK_GOES_NOWHERE(steps=steps))


# `Rules`, a whole rule set as one immutable value, and what follows from its deck.


START = 1  # R1
MIN_PLAYERS = 2  # R3
MAX_PLAYERS = 5


@dataclass(frozen=True, init=False, repr=False, eq=False)
class Rules(str):
    """The rules of a race. It is immutable, and equals its own text.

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
    if TYPE_CHECKING:  # they are not fields
        _text: str
        _cards: tuple[Card, ...]

    def __new__(
        cls,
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
    ) -> "Rules":
        if not isinstance(deck, Mapping | None):
            raise wrong_kind(messages.A_DECK, deck)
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
        values = read(as_text(base, messages.A_RULE_SET))
        values |= checked(given.items(), FIELDS)
        values |= checked((deck or {}).items(), KINDS)
        check_playable(values)
        return new_piece(
            cls,
            write(values),
            **{name: values[name] for name in FIELDS},
            deck=MappingProxyType({kind: values[kind] for kind in KINDS}),
            _text=write(values),
            _cards=tuple(card for card in CARDS for _ in range(values[kind_of(card)])),
        )

    @classmethod
    def parse(cls, text: str) -> "Rules":
        """Read a text such as ``course squares:12 last:bottom``.

        Order and letter case do not matter, commas may separate, and ``=`` may stand for ``:``.

        :param text: a base, and the options that differ from it.
        :raises TortuesError: for an option that is unknown, out of range or given twice.
        """
        return cls(as_text(text, messages.A_RULE_SET))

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
    raise wrong_kind(messages.A_RULE_SET, value)


def deck_of(rules: Rules) -> tuple[Card, ...]:
    """All the cards, in card order."""
    return rules._cards


def copies_of(card: Card, rules: Rules) -> int:
    return rules.deck[kind_of(card)]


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
