"""Reads the rolls and the landings that a human types at the prompt."""

import re

from tortues.common.errors import wrong_kind
from tortues.common.messages import normalized
from tortues.islands import messages, sea
from tortues.islands.moves import Animal, IslandsMove, Landed, Roll, as_move

_IGNORED_WORDS = ("and", "the", "et", "le", "la")


def typed_words(text: str) -> list[str]:
    """The words and numbers that were typed, without punctuation, articles or "and"."""
    words = re.findall(r"[^\s,;>()&]+", normalized(text))
    return [word for word in words if word not in _IGNORED_WORDS]


def read_landing(text: str) -> IslandsMove:
    return Landed(typed_words(text))


def read_roll(text: str) -> IslandsMove:
    """Read what a human typed to aim the turtle.

    "crab" or "1" aims at an island, and "crab seal" between two. "40,20" aims at a point, and
    "5,25 40,20" gives the start too. "1,2" means islands 1 and 2: nobody aims at that point.
    """
    if ":" in text:
        return as_move(text)
    words = typed_words(text)
    are_numbers = all(re.fullmatch(r"-?[0-9]+(\.[0-9]*)?", word) for word in words)
    are_island_numbers = all(re.fullmatch("[1-9]", word) for word in words)
    if len(words) == 4 and are_numbers:
        start_x, start_y, x, y = map(float, words)
        return Roll((start_x, start_y), (x, y))
    if len(words) == 2 and are_numbers and not are_island_numbers:
        x, y = map(float, words)
        return Roll(sea.START_ZONE.nearest((x, y)), (x, y))
    if len(words) in (1, 2):
        return sea.aim(*map(Animal.parse, words))
    raise wrong_kind(messages.AN_AIM, text)
