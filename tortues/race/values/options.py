"""The options that make a rule set: their values, and their text."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from tortues.common.errors import TortuesError, one_of, whole_number, wrong_kind
from tortues.common.messages import alternatives, joined, normalized, quoted, race_errors
from tortues.race.values.pieces import CARDS, Card

Values = dict[str, Any]

MAX_DECK = 127
_COPIES = range(MAX_DECK + 1)

# Each option, what it may be, and its values under the course and the boxed rules.
_TABLE: dict[str, tuple[Sequence[Any], Any, Any]] = {
    "squares": (range(5, 16), 10, 10),  # R1
    "hand": (range(1, 9), 5, 5),  # R6
    "start": (("stack", "apart"), "stack", "apart"),  # R4, B2
    "back": (("nothing", "illegal"), "nothing", "illegal"),  # R12, B3
    "carry": (("both", "forward"), "both", "both"),  # R10, H1
    "last": (("top", "bottom", "choice"), "top", "choice"),  # R16, H2, B5
    "tie": (("bottom", "top"), "bottom", "bottom"),  # R15, H3
    "color+2": (_COPIES, 5, 1),  # R5, B1
    "color+1": (_COPIES, 5, 5),
    "color-1": (_COPIES, 2, 2),
    "last+2": (_COPIES, 5, 2),
    "last+1": (_COPIES, 5, 3),
    "last-1": (_COPIES, 2, 0),
    "any+1": (_COPIES, 0, 5),
    "any-1": (_COPIES, 0, 2),
}
ALLOWED = {name: row[0] for name, row in _TABLE.items()}
FIELDS, KINDS = tuple(_TABLE)[:7], tuple(_TABLE)[7:]
_BASES = {
    "course": {name: row[1] for name, row in _TABLE.items()},
    "boxed": {name: row[2] for name, row in _TABLE.items()},
}

kind_of = {card: f"{card.kind}{card.steps:+}" for card in CARDS}.__getitem__


def write(values: Values) -> str:
    """The base that leaves fewer options to state, and those options."""
    texts = [
        [name, *(f"{option}:{value}" for option, value in values.items() if value != base[option])]
        for name, base in _BASES.items()
    ]
    shortest = min(texts, key=len)
    return " ".join(shortest)


def read(text: str) -> Values:
    tidy = re.sub(r" ?[:=] ?", ":", re.sub(r" (?=[-+][12] ?[:=])", "", normalized(text)))
    words = tidy.replace(",", " ").split()
    if not words:
        raise wrong_kind(race_errors.A_RULE_SET, text)
    bases, pairs = [], []
    for word in words:
        name, colon, value = word.partition(":")
        if name in _TABLE and not value:
            example = f"{name}:{_BASES['course'][name]}"
            raise TortuesError(race_errors.OPTION_NEEDS_VALUE(option=name, example=example))
        if colon:
            pairs.append((name, int(value) if re.fullmatch(r"-?[0-9]{1,9}", value) else value))
        else:
            bases.append(one_of(word, race_errors.RULES, _BASES))
    if len(bases) > 1:
        raise TortuesError(race_errors.TWO_BASES(first=bases[0], second=bases[1]))
    return _BASES[bases[0] if bases else "course"] | checked(pairs, tuple(_TABLE))


def checked(pairs: Iterable[tuple[object, object]], known: Sequence[str]) -> Values:
    values: Values = {}
    for given, value in pairs:
        name = normalized(given).replace("colour", "color") if isinstance(given, str) else ""
        if name not in known:
            raise TortuesError(race_errors.NO_SUCH_OPTION(value=quoted(given), known=joined(known)))
        if name in values:
            raise TortuesError(race_errors.OPTION_TWICE(option=name))
        values[name] = _checked_value(name, value)
    return values


def _checked_value(name: str, value: object) -> int | str:
    allowed = ALLOWED[name]
    if isinstance(allowed, range):
        return whole_number(value, name, allowed[0], allowed[-1])
    if isinstance(value, str) and normalized(value) in allowed:
        return normalized(value)
    raise TortuesError(
        race_errors.MUST_BE(name=name, allowed=alternatives(allowed), value=quoted(value))
    )


def refuse_impossible(values: Values) -> None:
    if values["start"] == "apart" and values["last"] != "choice":
        raise TortuesError(race_errors.NO_TOP_ON_THE_START(last=values["last"]))
    copies: dict[Card, int] = {card: values[kind_of(card)] for card in CARDS}
    if (size := sum(copies.values())) > MAX_DECK:
        raise TortuesError(race_errors.DECK_TOO_LARGE(cards=size, limit=MAX_DECK))
    if (steps := sum(card.steps * count for card, count in copies.items())) <= 0:
        raise TortuesError(race_errors.DECK_GOES_NOWHERE(steps=steps))
