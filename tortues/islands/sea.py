"""The map and the roll, both this project's own.

x runs to the right and y downwards. Only +, -, *, / and square roots are used, which IEEE 754
rounds the same everywhere, so a seed gives the same rolls on every platform.
"""

import math
from collections import Counter
from functools import cache, lru_cache
from itertools import combinations
from typing import NamedTuple

from tortues.common.rng import Generator
from tortues.islands.moves import ANIMALS, Animal, Point, Roll


class Area(NamedTuple):
    low: Point
    high: Point

    def holds(self, point: Point) -> bool:
        (x, y), (left, top), (right, bottom) = point, self.low, self.high
        return left <= x <= right and top <= y <= bottom  # false for NaN

    def nearest(self, point: Point) -> Point:
        (x, y), (left, top), (right, bottom) = point, self.low, self.high
        return min(max(x, left), right), min(max(y, top), bottom)


class Island(NamedTuple):
    x: float
    y: float
    radius: float

    def holds(self, point: Point) -> bool:
        dx, dy = point[0] - self.x, point[1] - self.y
        return dx * dx + dy * dy <= self.radius * self.radius


MAP = Area((0, 0), (100, 50))
START_ZONE = Area((0, 10), (8, 40))
ISLANDS = {
    Animal.CRAB: Island(36, 12, 4.5),
    Animal.SEAL: Island(38, 37, 5),
    Animal.OTTER: Island(47, 25, 6.5),
    Animal.MONKEY: Island(55, 9, 7),
    Animal.LIZARD: Island(58, 41, 7),
    Animal.PELICAN: Island(65, 22, 7),
    Animal.OCTOPUS: Island(75, 40, 8),
    Animal.TOUCAN: Island(80, 11, 8.5),
    Animal.PENGUIN: Island(88, 29, 7.5),
}
NEIGHBOURS = 20  # islands whose centres are nearer than this are worth aiming between

# The worst errors, along the roll and across it, as shares of the distance aimed.
DISTANCE_ERROR, DIRECTION_ERROR = 0.34, 0.28
# Each foot's place: ahead of the turtle's centre, and to its side.
FEET = ((2, 1.5), (2, -1.5), (-2, 1.5), (-2, -1.5))
_REACH = 3  # no foot is so far from the centre


@lru_cache(64)
def aim(*animals: Animal) -> Roll:
    """The shortest roll at an island, or at the middle of several."""
    x = sum(ISLANDS[animal].x for animal in animals) / len(animals)
    y = sum(ISLANDS[animal].y for animal in animals) / len(animals)
    return Roll(START_ZONE.nearest((x, y)), (x, y))


@cache
def useful_rolls() -> tuple[Roll, ...]:
    """One roll at each island, then one between each two neighbours."""
    pairs = [
        pair
        for pair in combinations(ANIMALS, 2)
        if math.dist(*(aim(animal).target for animal in pair)) < NEIGHBOURS
    ]
    return (*map(aim, ANIMALS), *(aim(*pair) for pair in pairs))


def error(rng: Generator) -> float:
    """From -1 to 1, and more often near 0: a triangular distribution."""
    return (rng.word() - rng.word()) / 2**32


def landing(roll: Roll, along: float, across: float) -> Point:
    """Where the turtle's centre stops, to a tenth, for errors from -1 to 1."""
    (x, y), (dx, dy) = roll.target, _from_to(roll.start, roll.target)
    along, across = along * DISTANCE_ERROR, across * DIRECTION_ERROR
    x, y = x + along * dx - across * dy, y + along * dy + across * dx
    return round(x * 10) / 10, round(y * 10) / 10


def could_land(roll: Roll, stop: Point) -> bool:
    """Whether some errors would make this roll stop there, given that a stop is rounded."""
    (x, y), (dx, dy) = _from_to(roll.target, stop), heading(roll.start, roll.target)
    distance, rounding = math.dist(roll.start, roll.target), 0.1
    return (
        abs(x * dx + y * dy) <= DISTANCE_ERROR * distance + rounding
        and abs(y * dx - x * dy) <= DIRECTION_ERROR * distance + rounding
    )


def heading(start: Point, stop: Point) -> Point:
    """The way the turtle faces, as a unit vector."""
    dx, dy = _from_to(start, stop)
    length = math.sqrt(dx * dx + dy * dy)
    return (dx / length, dy / length) if length else (1, 0)


def touched(start: Point, stop: Point) -> tuple[Animal, ...]:
    """I4: the islands under the four feet."""
    if not MAP.holds(stop):
        return ()  # I5
    (x, y), (dx, dy) = stop, heading(start, stop)
    feet = [(x + ahead * dx - side * dy, y + ahead * dy + side * dx) for ahead, side in FEET]
    return tuple(
        animal
        for animal, island in ISLANDS.items()
        if abs(island.x - x) < island.radius + _REACH and any(map(island.holds, feet))
    )


def _from_to(start: Point, stop: Point) -> Point:
    return stop[0] - start[0], stop[1] - start[1]


@lru_cache(64)
def outcomes(roll: Roll) -> dict[tuple[Animal, ...], float]:
    """The chance of each set of islands, to about 0.01, from a grid over the two errors."""
    half = 16
    errors = [(step + 0.5) / half for step in range(-half, half)]
    chances: Counter[tuple[Animal, ...]] = Counter()
    for along in errors:
        for across in errors:
            weight = round((1 - abs(along)) * (1 - abs(across)) * 4 * half**2)
            chances[touched(roll.start, landing(roll, along, across))] += weight
    return {animals: weight / chances.total() for animals, weight in chances.items()}


@cache
def chance_to_hit(animal: Animal) -> float:
    """How often a roll aimed at an island touches it."""
    return sum(chance for animals, chance in outcomes(aim(animal)).items() if animal in animals)
