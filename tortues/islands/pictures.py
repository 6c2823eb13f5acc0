"""Draws the map of the islands: as text for a terminal, and as SVG for a notebook."""

import math
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from tortues.common.drawing import INK, Line, Span, document, element, label
from tortues.common.messages import narration, translate
from tortues.islands import messages, sea
from tortues.islands.pieces import Animal, Point, name_of, number_of

_WIDTH, _HEIGHT = sea.MAP.high


class Trip(NamedTuple):
    """Where the turtle left from, where it stopped, and the islands under its feet."""

    start: Point
    stop: Point
    touched: tuple[Animal, ...] = ()


# As text. Twelve lines leave room for a human's turn on a terminal of 24. The true circles would
# run together at that size, so each island is drawn near its place, with a shore of its own.

_COLUMNS, _ROWS = 75, 12
_ISLAND = (" .---------. ", "/           \\", "\\           /", " '---------' ")
_TOUCHED_ISLAND = (" ########### ", "#           #", "#           #", " ########### ")
_ISLAND_WIDTH = len(_ISLAND[0])
_TURTLE, _DISC = "<@>", "(O)"
_TURTLE_BEFORE_FIRST_ROLL = (4, 32)


class _Cell(NamedTuple):
    """The place of one character."""

    column: int
    row: int


_TOP_LEFT = {
    Animal.CRAB: _Cell(19, 0),
    Animal.MONKEY: _Cell(37, 0),
    Animal.TOUCAN: _Cell(55, 0),
    Animal.OTTER: _Cell(26, 4),
    Animal.PELICAN: _Cell(44, 4),
    Animal.PENGUIN: _Cell(62, 4),
    Animal.SEAL: _Cell(19, 8),
    Animal.LIZARD: _Cell(37, 8),
    Animal.OCTOPUS: _Cell(55, 8),
}


def map_lines(trip: Trip | None, disc: Animal | None, language: str) -> list[Line]:
    """The map in ASCII. The turtle is ``<@>``, the disc ``(O)``, and a touched shore is ``#``."""
    grid = [[_background(column, row) for column in range(_COLUMNS)] for row in range(_ROWS)]
    _write(grid, translate(narration.START, language).center(6), _Cell(0, 5), "label")
    touched = trip.touched if trip else ()
    for animal, (left, top) in _TOP_LEFT.items():
        land = "touched" if animal in touched else "label"
        for row, text in enumerate(_TOUCHED_ISLAND if animal in touched else _ISLAND, top):
            _write(grid, text, _Cell(left, row), "shore")
        name = f"{number_of(animal)} {translate(name_of(animal), language)}"
        _write(grid, name.center(_ISLAND_WIDTH - 2), _Cell(left + 1, top + 1), land)
        _write(grid, " " * (_ISLAND_WIDTH - 2), _Cell(left + 1, top + 2), land)
        if animal is disc:
            _write(grid, _DISC, _Cell(left + 8, top + 2), "disc")
    _write(grid, _TURTLE, _place_of_the_turtle(trip, grid), "turtle")
    return [_merged(row) for row in grid]


def _background(column: int, row: int) -> Span:
    """The character for the start zone or the sea."""
    point = (column + 0.5) / _COLUMNS * _WIDTH, (row + 0.5) / _ROWS * _HEIGHT
    if sea.START_ZONE.contains(point):
        return Span(":", "beach")
    has_wave = row % 2 == 1 and (column + 5 * row) % 14 == 0  # a sparse, staggered pattern
    return Span("~" if has_wave else " ", "sea")


def _place_of_the_turtle(trip: Trip | None, grid: list[Line]) -> _Cell:
    """On the nearest island that it touches, or else the nearest place in the water."""
    if trip and trip.touched:
        nearest = min(trip.touched, key=lambda each: math.dist(sea.ISLANDS[each].centre, trip.stop))
        left, top = _TOP_LEFT[nearest]
        return _Cell(left + 4, top + 2)
    x, y = sea.MAP.nearest(trip.stop if trip else _TURTLE_BEFORE_FIRST_ROLL)

    def distance(cell: _Cell) -> float:
        middle = (cell.column + 1.5) / _COLUMNS * _WIDTH, (cell.row + 0.5) / _ROWS * _HEIGHT
        return math.dist(middle, (x, y))

    def is_free(cell: _Cell) -> bool:
        spans = grid[cell.row][cell.column : cell.column + len(_TURTLE)]
        return all(span.style in ("sea", "beach") for span in spans)

    cells = (_Cell(column, row) for row in range(_ROWS) for column in range(_COLUMNS - 2))
    return next(filter(is_free, sorted(cells, key=distance)))


def _write(grid: list[Line], text: str, left: _Cell, style: str) -> None:
    grid[left.row][left.column : left.column + len(text)] = [Span(char, style) for char in text]


def _merged(row: Line) -> Line:
    """The same line, with neighbouring spans of one style joined."""
    runs = groupby(row, key=lambda span: span.style)
    return [Span("".join(span.text for span in run), style) for style, run in runs]


# As SVG

_TRIP_BEFORE_FIRST_ROLL = Trip(start=(0, 32), stop=(3.5, 32))


def picture(trip: Trip | None, disc: Animal | None, caption: Sequence[str], language: str) -> str:
    """The map in SVG, above the lines of a caption."""
    if trip is None:
        trip = _TRIP_BEFORE_FIRST_ROLL
    parts = [*_scenery(language), _track(trip), _turtle(trip)]
    for animal in sea.ISLANDS:
        parts += _name_and_disc(animal, disc, turtle=sea.MAP.nearest(trip.stop), language=language)
    for number, line in enumerate(caption):
        parts.append(label(line, _WIDTH / 2, _HEIGHT + 3.2 + 2.9 * number, size=2.1))
    return document(messages.ISLANDS, _WIDTH, _HEIGHT + 3.8 * len(caption), parts, zoom=6.6)


def _scenery(language: str) -> list[str]:
    """The sea, the start zone and the islands."""
    left, top = sea.START_ZONE.low
    right, bottom = sea.START_ZONE.high
    parts = [
        element("rect", width=_WIDTH, height=_HEIGHT, rx=1.2, fill="#a9d8ee"),
        element("rect", x=left, y=top, width=right - left, height=bottom - top, fill="#f4ecd2"),
        label(translate(narration.START, language), x=4, y=25.7, size=2),
    ]
    sand = {"fill": "#efdc9c", "stroke": "#b89b4a", "stroke_width": 0.3}
    for island in sea.ISLANDS.values():
        parts.append(element("circle", cx=island.x, cy=island.y, r=island.radius, **sand))
    return parts


def _track(trip: Trip) -> str:
    """A dashed line along the turtle's last roll."""
    x1, y1 = trip.start
    x2, y2 = sea.MAP.nearest(trip.stop)
    dashed = {"stroke": "white", "stroke_width": 0.35, "stroke_dasharray": "1 1"}
    return element("line", x1=x1, y1=y1, x2=x2, y2=y2, **dashed)


def _turtle(trip: Trip) -> str:
    """The turtle from above, with its feet where `sea.touched` puts them."""
    dx, dy = sea.heading(trip.start, trip.stop)
    x, y = sea.MAP.nearest(trip.stop)
    return element(
        "g",
        *(element("circle", cx=ahead, cy=side, r=0.7) for ahead, side in sea.FEET),
        element("circle", cx=3, cy=0, r=0.9),  # the head
        element("ellipse", rx=2.4, ry=1.8, fill="#2e8b3d"),  # the shell
        fill="#b7d98b",
        stroke=INK,
        stroke_width=0.15,
        transform=f"translate({x:g} {y:g}) rotate({math.degrees(math.atan2(dy, dx)):.1f})",
    )


def _name_and_disc(animal: Animal, disc: Animal | None, turtle: Point, language: str) -> list[str]:
    """An island's name, and the disc if it is there. Both move up or down to avoid the turtle."""
    x, y = sea.ISLANDS[animal].centre
    turtle_x, turtle_y = turtle
    away = -1 if turtle_y > y else 1
    if abs(turtle_x - x) < 8 and abs(turtle_y - y) < 3.5:
        y = turtle_y + 3.5 * away
    parts = [
        label(f"{number_of(animal)} {translate(name_of(animal), language)}", x, y + 0.7, size=2)
    ]
    if animal is disc:
        parts.append(element("circle", cx=x, cy=y + 2.7 * away, r=1.4, fill="#8a5426"))
    return parts
