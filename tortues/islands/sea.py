"""The geometry of the islands: the map, where a roll stops, and which islands it touches.

The map and the model of a roll were designed for tortues. They are not the publisher's board.

x runs to the right and y downwards. Only +, -, *, / and square roots are used, which IEEE 754
rounds the same everywhere, so a seed gives the same rolls on every platform.
"""

import math
from collections import Counter
from functools import cache, lru_cache
from itertools import combinations
from typing import NamedTuple

from tortues.common.rng import Generator
from tortues.islands.pieces import ANIMALS, Animal, Point, Roll


class Area(NamedTuple):
    """A rectangle, edges included."""

    low: Point  # the top left corner
    high: Point  # the bottom right corner

    def contains(self, point: Point) -> bool:
        x, y = point
        left, top = self.low
        right, bottom = self.high
        return left <= x <= right and top <= y <= bottom  # false for NaN

    def nearest(self, point: Point) -> Point:
        """The point of this area that is nearest to the given one."""
        x, y = point
        left, top = self.low
        right, bottom = self.high
        return min(max(x, left), right), min(max(y, top), bottom)


class Island(NamedTuple):
    """A circle on the map."""

    x: float
    y: float
    radius: float

    @property
    def centre(self) -> Point:
        return self.x, self.y

    def contains(self, point: Point) -> bool:
        x, y = point
        dx, dy = x - self.x, y - self.y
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
_NEIGHBOUR_DISTANCE = 20  # islands whose centres are nearer than this are worth aiming between

# The worst errors, along the roll and across it, as shares of the distance aimed.
DISTANCE_ERROR = 0.34
DIRECTION_ERROR = 0.28

# Each foot's place: ahead of the turtle's centre, and to its side.
FEET = ((2, 1.5), (2, -1.5), (-2, 1.5), (-2, -1.5))
_REACH = 2.6  # no foot is so far from the centre
_CELL = 2  # the side of a square of the map

_GRID_STEPS = 16  # `outcomes` tries this many values of an error on each side of zero


@lru_cache(64)
def aim(*animals: Animal) -> Roll:
    """The shortest roll at an island, or at the middle of several."""
    x = sum(ISLANDS[animal].x for animal in animals) / len(animals)
    y = sum(ISLANDS[animal].y for animal in animals) / len(animals)
    return Roll(START_ZONE.nearest((x, y)), (x, y))


@cache
def useful_rolls() -> tuple[Roll, ...]:
    """One roll at each island, then one between each two neighbours."""
    rolls = [aim(animal) for animal in ANIMALS]
    for one, other in combinations(ANIMALS, 2):
        if math.dist(ISLANDS[one].centre, ISLANDS[other].centre) < _NEIGHBOUR_DISTANCE:
            rolls.append(aim(one, other))
    return tuple(rolls)


WORDS_PER_ROLL = 4  # for its two errors


def random_error(rng: Generator) -> float:
    """From -1 to 1, and more often near 0: a triangular distribution."""
    return (rng.word() - rng.word()) / 2**32


def landing(roll: Roll, along: float, across: float) -> Point:
    """Where the turtle's centre stops, to a tenth, for errors from -1 to 1."""
    target_x, target_y = roll.target
    start_x, start_y = roll.start
    dx, dy = target_x - start_x, target_y - start_y
    forward = along * DISTANCE_ERROR
    sideways = across * DIRECTION_ERROR
    x = target_x + forward * dx - sideways * dy
    y = target_y + forward * dy + sideways * dx
    return round(x * 10) / 10, round(y * 10) / 10


def could_land(roll: Roll, stop: Point) -> bool:
    """Whether some errors would make this roll stop there, given that a stop is rounded."""
    miss_x, miss_y = _vector(roll.target, stop)
    dx, dy, distance = _course(roll)
    miss_along = abs(miss_x * dx + miss_y * dy)
    miss_across = abs(miss_y * dx - miss_x * dy)
    rounding = 0.1
    return (
        miss_along <= DISTANCE_ERROR * distance + rounding
        and miss_across <= DIRECTION_ERROR * distance + rounding
    )


@lru_cache(64)
def _course(roll: Roll) -> tuple[float, float, float]:
    return *heading(roll.start, roll.target), math.dist(roll.start, roll.target)


def heading(start: Point, stop: Point) -> Point:
    """The way the turtle faces, as a unit vector."""
    dx, dy = _vector(start, stop)
    length = math.sqrt(dx * dx + dy * dy)
    if length == 0:
        return 1, 0
    return dx / length, dy / length


def touched(start: Point, stop: Point) -> tuple[Animal, ...]:
    """I4: the islands under the four feet."""
    x, y = stop
    near = _islands_near(x // _CELL, y // _CELL)
    if not near or not MAP.contains(stop):
        return ()  # I5
    dx, dy = heading(start, stop)
    animals = []
    for animal, island in near:
        for ahead, side in FEET:
            if island.contains((x + ahead * dx - side * dy, y + ahead * dy + side * dx)):
                animals.append(animal)
                break
    return tuple(animals)


@cache
def _islands_near(column: float, row: float) -> list[tuple[Animal, Island]]:
    """Those that a foot may touch, from some point of this cell of the map."""
    cell = Area((column * _CELL, row * _CELL), ((column + 1) * _CELL, (row + 1) * _CELL))
    return [
        (animal, island)
        for animal, island in ISLANDS.items()
        if math.dist(cell.nearest(island.centre), island.centre) < island.radius + _REACH
    ]


def _vector(start: Point, stop: Point) -> Point:
    start_x, start_y = start
    stop_x, stop_y = stop
    return stop_x - start_x, stop_y - start_y


@lru_cache(64)
def outcomes(roll: Roll) -> dict[tuple[Animal, ...], float]:
    """The probability that a roll touches each set of islands, to about 0.01.

    It is summed over a grid of values of the two errors.
    """
    errors = [(step + 0.5) / _GRID_STEPS for step in range(-_GRID_STEPS, _GRID_STEPS)]
    weights: Counter[tuple[Animal, ...]] = Counter()
    for along in errors:
        for across in errors:
            density = (1 - abs(along)) * (1 - abs(across))
            animals = touched(roll.start, landing(roll, along, across))
            weights[animals] += round(density * (2 * _GRID_STEPS) ** 2)  # exactly a whole number
    return {animals: weight / weights.total() for animals, weight in weights.items()}


@cache
def chance_to_hit(animal: Animal) -> float:
    """How often a roll aimed at an island touches it."""
    return sum(chance for animals, chance in outcomes(aim(animal)).items() if animal in animals)
