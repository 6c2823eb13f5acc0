"""The animals and the three kinds of move, and how to read and write them as text."""

import math
import numbers
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from tortues.common.errors import as_list, as_text, unknown_name, whole_number, wrong_kind
from tortues.common.messages import Text, normalized, problems
from tortues.common.pieces import NamedPiece, Pieces, new_piece
from tortues.islands import messages

Point = tuple[float, float]  # x and y on the map

# Each animal's name in either language, normalized, and its English name.
_ENGLISH = {
    normalized(spelling): name.en for name in messages.ANIMALS.values() for spelling in name
}


class Animal(NamedPiece):
    """One of the nine animals. Each has an island and a card, and equals its own text."""

    CRAB = "crab"
    SEAL = "seal"
    OTTER = "otter"
    MONKEY = "monkey"
    LIZARD = "lizard"
    PELICAN = "pelican"
    OCTOPUS = "octopus"
    TOUCAN = "toucan"
    PENGUIN = "penguin"

    @classmethod
    def parse(cls, text: str) -> "Animal":
        """Read an animal's name in English or French, or its number on the map.

        :param text: such as ``"crabe"``, in any letter case.
        :raises TortuesError: if it names none.
        """
        word = normalized(as_text(text, messages.AN_ANIMAL))
        if re.fullmatch("[1-9]", word):
            return ANIMALS[int(word) - 1]
        if word not in _ENGLISH:
            raise unknown_name(messages.ANIMAL, text, messages.ANIMALS.values())
        return cls(_ENGLISH[word])

    @classmethod
    def _missing_(cls, value: Any) -> "Animal":
        return cls.parse(value)


ANIMALS = tuple(Animal)


class Animals(Pieces[Animal]):
    __slots__ = ()

    def _as_piece(self, item: object) -> Animal:
        return item if type(item) is Animal else Animal(item)


def name_of(animal: Animal) -> Text:
    return messages.ANIMALS[animal.value]


def number_of(animal: Animal) -> int:
    """The number of the animal's island on the map, from 1."""
    return ANIMALS.index(animal) + 1


def as_animals(value: object) -> list[Animal]:
    """The animals of a list, or of one text that lists several, such as ``"crab, seal"``."""
    if isinstance(value, str):
        value = value.replace(",", " ").split()
    return [Animal(animal) for animal in as_list(value)]


def in_order(animals: Iterable[Animal | str]) -> tuple[Animal, ...]:
    """The animals, given as objects or names, sorted and without duplicates."""
    return _in_order(
        *[each if isinstance(each, str) else Animal(each) for each in as_list(animals)]
    )


@lru_cache(1024)
def _in_order(*names: str) -> tuple[Animal, ...]:
    present = set(map(Animal, names))
    return Animals(animal for animal in ANIMALS if animal in present)


def as_point(value: object) -> Point:
    """Any two numbers. Whether they are on the map is for the rules to say."""
    match value:
        case [float(x), float(y)]:  # the usual case, which must be fast
            return float(x) + 0.0, float(y) + 0.0
    pair = as_list(value) if isinstance(value, Iterable) else []
    if len(pair) != 2 or not all(map(_is_number, pair)):
        raise wrong_kind(messages.A_POINT, value)
    x, y = pair
    return _as_float(x), _as_float(y)


def _is_number(value: object) -> bool:
    return isinstance(value, numbers.Real) and not isinstance(value, bool)


def _as_float(number: float) -> float:
    try:
        return float(number) + 0.0  # turns -0.0 into 0.0, so equal moves have the same text
    except OverflowError:
        return math.inf


def read_point(text: str) -> Point:
    """Read a point such as ``"8,25.5"``."""
    try:
        x, y = text.split(",")
        return float(x), float(y)
    except ValueError:
        raise wrong_kind(messages.A_POINT, text) from None


def write_point(point: Point) -> str:
    """The text that `read_point` reads, with no loss of precision."""
    return ",".join(repr(float(number)).removesuffix(".0") for number in point)


@dataclass(frozen=True, slots=True, init=False, eq=False)
class Roll(str):
    """Put the turtle on a point of the start zone and aim it: ``roll:8,25>46,25``.

    :param start: where it leaves from.
    :param target: where it should stop.
    :raises TortuesError: unless each is two numbers.
    """

    start: Point
    target: Point

    def __new__(cls, start: Point, target: Point) -> "Roll":
        start, target = as_point(start), as_point(target)
        text = f"roll:{write_point(start)}>{write_point(target)}"
        return new_piece(cls, text, start=start, target=target)

    def __reduce__(self) -> tuple[Any, ...]:
        return Roll, (self.start, self.target)


@dataclass(frozen=True, slots=True, init=False, eq=False)
class Landed(str):
    """Say what the turtle touched, in a game with manual rolls: ``landed:crab,seal``.

    :param animals: the animals of the islands touched, sorted.
    :raises TortuesError: for an unknown animal.
    """

    animals: tuple[Animal, ...]

    def __new__(cls, animals: Iterable[Animal | str] = ()) -> "Landed":
        touched = in_order(animals)
        return new_piece(cls, "landed:" + ",".join(touched), animals=touched)

    def __reduce__(self) -> tuple[Any, ...]:
        return Landed, (tuple(self.animals),)


@dataclass(frozen=True, slots=True, init=False, eq=False)
class Ask(str):
    """Ask another player for a card: ``ask:crab@0``.

    :param animal: the card asked for.
    :param seat: who is asked, from 0.
    :raises TortuesError: for an unknown animal, or a seat that is no whole number.
    """

    animal: Animal
    seat: int

    def __new__(cls, animal: Animal | str, seat: int) -> "Ask":
        animal, seat = Animal(animal), whole_number(seat, problems.SEAT, -999, 999)
        return new_piece(cls, f"ask:{animal}@{seat}", animal=animal, seat=seat)

    def __reduce__(self) -> tuple[Any, ...]:
        return Ask, (self.animal, self.seat)


IslandsMove = Roll | Landed | Ask


@lru_cache(64)
def question(animal: Animal, seat: int) -> Ask:
    return Ask(animal, seat)


def as_move(value: object) -> IslandsMove:
    """A move, from a move or its text. Raises TortuesError for anything else."""
    if isinstance(value, (Roll, Ask, Landed)):
        return value
    return _parsed(as_text(value, messages.AN_ISLANDS_MOVE))


@lru_cache(256)
def _parsed(value: str) -> IslandsMove:
    text = normalized(value)
    if match := re.fullmatch(r"roll ?:(?P<start>[^>]*)>(?P<target>[^>]*)", text):
        return Roll(read_point(match["start"]), read_point(match["target"]))
    if match := re.fullmatch(r"landed ?:(?P<animals>.*)", text):
        return Landed(as_animals(match["animals"]))
    if match := re.fullmatch(r"ask ?:(?P<animal>[^@]*)@ ?(?P<seat>-?[0-9]{1,3})", text):
        return Ask(Animal.parse(match["animal"]), int(match["seat"]))
    raise wrong_kind(messages.AN_ISLANDS_MOVE, value)
