"""Draws the map of the islands: as text for a terminal, and as SVG for a notebook."""

import math
from collections.abc import Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple

from tortues.common.drawing import INK, Line, Span, document, element, label
from tortues.common.messages import narration, translate
from tortues.islands import messages, sea
from tortues.islands.pieces import Animal, Point, name_of, number_of

_WIDTH, _HEIGHT = sea.MAP.high


class Trip(NamedTuple):
    """Where the turtle left from, and where it stopped."""

    start: Point
    stop: Point


# As text

_COLUMNS = 75
FULL_ROWS = 17
COMPACT_ROWS = 12  # leaves room for a human's turn on a terminal of 24 lines
_START_LABEL = (4, 25)
_TURTLE_BEFORE_FIRST_ROLL = (4, 32)
_LABEL_CLEARANCE = 6  # a turtle within this many columns of a label's middle could cover it


class _Cell(NamedTuple):
    """The place of one character."""

    column: int
    row: int


def map_lines(
    trip: Trip | None, disc: Animal | None, language: str, rows: int = FULL_ROWS
) -> list[Line]:
    """The map in ASCII, with the turtle as ``<@>`` and the disc as ``(O)``."""
    grid = [[_background(column, row, rows) for column in range(_COLUMNS)] for row in range(rows)]
    turtle = _cell_of(trip.stop if trip else _TURTLE_BEFORE_FIRST_ROLL, rows)

    _write(grid, translate(narration.START, language), _cell_of(_START_LABEL, rows), "label")
    for animal, island in sea.ISLANDS.items():
        name_cell, disc_cell, *_ = _free_cells(_cell_of(island.centre, rows), turtle)
        name = translate(name_of(animal), language)
        _write(grid, f"{number_of(animal)} {name}", name_cell, "label")
        if animal is disc:
            _write(grid, "(O)", disc_cell, "disc")
    _write(grid, "<@>", turtle, "turtle")

    edge = [Span("+" + "-" * _COLUMNS + "+", "faint")]
    side = Span("|", "faint")
    lines = [[side, *_merged(row), side] for row in grid]
    return [edge, *lines, edge]


def _cell_of(point: Point, rows: int) -> _Cell:
    x, y = sea.MAP.nearest(point)
    column = min(int(x / _WIDTH * _COLUMNS), _COLUMNS - 1)
    row = min(int(y / _HEIGHT * rows), rows - 1)
    return _Cell(column, row)


@cache
def _background(column: int, row: int, rows: int) -> Span:
    """The character for the start zone, an island or the sea."""
    point = (column + 0.5) / _COLUMNS * _WIDTH, (row + 0.5) / rows * _HEIGHT
    if sea.START_ZONE.contains(point):
        return Span("=", "beach")
    if any(island.contains(point) for island in sea.ISLANDS.values()):
        return Span(":", "island")
    has_wave = row % 2 == 1 and (column + 5 * row) % 14 == 0  # a sparse, staggered pattern
    return Span("~" if has_wave else " ", "sea")


def _free_cells(centre: _Cell, turtle: _Cell) -> list[_Cell]:
    """Where an island's name and disc can be written without the turtle over them, best first."""
    rows = [centre.row, centre.row + 1, centre.row - 1]
    if turtle.row in rows and abs(centre.column - turtle.column) <= _LABEL_CLEARANCE:
        rows.remove(turtle.row)
    return [_Cell(centre.column, row) for row in rows]


def _write(grid: list[Line], text: str, middle: _Cell, style: str) -> None:
    """Centre a text on a cell, or as near to it as the edges allow."""
    left = min(max(middle.column - len(text) // 2, 0), _COLUMNS - len(text))
    grid[middle.row][left : left + len(text)] = [Span(char, style) for char in text]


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
