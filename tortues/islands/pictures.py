"""The map as text and as a picture."""

import math
from collections.abc import Sequence
from functools import cache
from itertools import groupby

from tortues.common.drawing import INK, Line, Span, document, element, label
from tortues.common.messages import names, translate
from tortues.islands import sea
from tortues.islands.moves import Animal, Point, name_of, number_of

_COLUMNS, _ROWS = 75, 17
_WIDTH, _HEIGHT = sea.MAP.high
Trip = tuple[Point, Point]  # where the turtle left from, and where it stopped


def _cell(point: Point) -> tuple[int, int]:
    x, y = sea.MAP.nearest(point)
    return min(int(x / _WIDTH * _COLUMNS), _COLUMNS - 1), min(int(y / _HEIGHT * _ROWS), _ROWS - 1)


@cache
def _ground(column: int, row: int) -> Span:
    point = (column + 0.5) / _COLUMNS * _WIDTH, (row + 0.5) / _ROWS * _HEIGHT
    if sea.START_ZONE.holds(point):
        return Span("=", "beach")
    if any(island.holds(point) for island in sea.ISLANDS.values()):
        return Span(":", "island")
    return Span("~" if (column + 5 * row) % 14 == 0 and row % 2 else " ", "sea")


def map_lines(trip: Trip | None, disc: Animal | None, language: str) -> list[Line]:
    """The map in ASCII, with the turtle as ``<@>`` and the disc as ``(O)``."""
    grid = [[_ground(column, row) for column in range(_COLUMNS)] for row in range(_ROWS)]

    def write(text: str, column: int, row: int, style: str) -> None:
        left = min(max(column - len(text) // 2, 0), _COLUMNS - len(text))
        grid[row][left : left + len(text)] = [Span(char, style) for char in text]

    turtle = _cell(trip[1]) if trip else _cell((4, 32))
    write(translate(names.START, language), *_cell((4, 25)), "label")
    for animal, island in sea.ISLANDS.items():
        column, row = _cell((island.x, island.y))
        rows = [row, row + 1, row - 1]
        # The name and the disc make way for the turtle.
        name_row, disc_row, *_ = [r for r in rows if r != turtle[1] or abs(column - turtle[0]) > 6]
        write(
            f"{number_of(animal)} {translate(name_of(animal), language)}", column, name_row, "label"
        )
        if animal is disc:
            write("(O)", column, disc_row, "disc")
    write("<@>", *turtle, "turtle")

    edge = [Span("+" + "-" * _COLUMNS + "+", "faint")]
    return [edge, *([Span("|", "faint"), *_merged(row), Span("|", "faint")] for row in grid), edge]


def _merged(row: Line) -> Line:
    runs = groupby(row, key=lambda span: span.style)
    return [Span("".join(span.text for span in run), style) for style, run in runs]


def _turtle(start: Point, stop: Point) -> str:
    """The turtle from above, with its feet where the model has them."""
    dx, dy = sea.heading(start, stop)
    x, y = sea.MAP.nearest(stop)
    return element(
        "g",
        *(element("circle", cx=ahead, cy=side, r=0.7) for ahead, side in sea.FEET),
        element("circle", cx=3, cy=0, r=0.9),
        element("ellipse", rx=2.4, ry=1.8, fill="#2e8b3d"),
        fill="#b7d98b",
        stroke=INK,
        stroke_width=0.15,
        transform=f"translate({x:g} {y:g}) rotate({math.degrees(math.atan2(dy, dx)):.1f})",
    )


def picture(trip: Trip | None, disc: Animal | None, caption: Sequence[str] = ()) -> str:
    """The map in SVG, over some lines of text."""
    (left, top), (right, bottom) = sea.START_ZONE
    parts = [
        element("rect", width=_WIDTH, height=_HEIGHT, rx=1.2, fill="#a9d8ee"),
        element("rect", x=left, y=top, width=right - left, height=bottom - top, fill="#f4ecd2"),
        label(names.START.en, 4, 25.7, 2),
    ]
    shore = {"fill": "#efdc9c", "stroke": "#b89b4a", "stroke_width": 0.3}
    parts += [element("circle", cx=x, cy=y, r=r, **shore) for x, y, r in sea.ISLANDS.values()]
    start, stop = trip or ((0, 32), (3.5, 32))
    (x1, y1), (x2, y2) = start, sea.MAP.nearest(stop)
    wake = {"stroke": "white", "stroke_width": 0.35, "stroke_dasharray": "1 1"}
    parts += [element("line", x1=x1, y1=y1, x2=x2, y2=y2, **wake), _turtle(start, stop)]
    for animal, (x, y, _) in sea.ISLANDS.items():
        away = -1 if y2 > y else 1  # the name and the disc make way for the turtle
        if abs(x2 - x) < 8 and abs(y2 - y) < 3.5:
            y = y2 + 3.5 * away
        parts.append(label(f"{number_of(animal)} {animal}", x, y + 0.7, 2))
        if animal is disc:
            parts.append(element("circle", cx=x, cy=y + 2.7 * away, r=1.4, fill="#8a5426"))
    parts += [
        label(line, _WIDTH / 2, _HEIGHT + 3.2 + 2.9 * n, 2.1) for n, line in enumerate(caption)
    ]
    return document(names.ISLANDS, _WIDTH, _HEIGHT + 3.8 * len(caption), parts, zoom=6.6)
