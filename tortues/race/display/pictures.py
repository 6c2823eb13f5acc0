"""The track as text and as a picture."""

from collections.abc import Sequence

from tortues.common.drawing import INK, WIDTH, Line, Span, document, element, label
from tortues.common.messages import names, translate
from tortues.race.reference.moves import side_by_side
from tortues.race.values.notation import write_track
from tortues.race.values.pieces import COLORS, LETTERS, Color, Track, name_of
from tortues.race.values.rules import START, Rules

_CELL = 7  # columns: the longest name, and a gap
_SQUARE, _STOREY, _MARGIN, _LETTER = 64, 25, 10, 7  # pixels
_SHELLS = {
    Color.GREEN: ("#2e8b3d", "white"),
    Color.YELLOW: ("#f2c21b", INK),
    Color.BLUE: ("#2769c7", "white"),
    Color.RED: ("#d2382f", "white"),
    Color.PURPLE: ("#8746b5", "white"),
}


def track_lines(track: Track, rules: Rules, language: str) -> list[Line]:
    """The stacks upright over a ruler. Every turtle is named, so colour is never needed."""

    def name(turtle: Color) -> Span:
        return Span(
            translate(name_of(turtle).capitalized(), language).center(_CELL - 1), turtle.value
        )

    cells = [[[name(turtle)] for turtle in stack] for stack in track]
    abreast = track[0] if side_by_side(START, rules) and len(track[0]) > 1 else ()
    if abreast:
        initials = [Span(name(turtle).text.strip()[0], turtle.value) for turtle in abreast]
        cells[0] = [[*initials, Span(" " * (_CELL - 1 - len(initials)))]]

    # On a long track the empty squares shrink, to leave room for five with names on them.
    narrow = (WIDTH + 1 - len(COLORS) * _CELL) // max(1, len(track) - len(COLORS))
    widths = [(_CELL if stack else min(_CELL, narrow)) - 1 for stack in track]
    lines = []
    for height in reversed(range(max(map(len, cells)))):
        row = [
            stack[height] if height < len(stack) else [Span(" " * width)]
            for stack, width in zip(cells, widths, strict=True)
        ]
        lines.append([span for cell in row for span in (*cell, Span(" "))])
    ruler = " ".join(f"{square:─^{width}}" for square, width in enumerate(widths, START))
    start, finish = translate(names.START, language), translate(names.FINISH, language)
    lines += [[Span(ruler)], [Span(start + finish.rjust(len(ruler) - len(start)), "faint")]]
    if abreast:
        lines.append([Span(translate(names.SIDE_BY_SIDE, language), "faint")])
        lines[-1] += [span for turtle in abreast for span in (Span(" "), name(turtle))]
    return lines


def _turtle(turtle: Color, x: float, y: float, scale: float = 1) -> str:
    """A turtle from the side, with its feet at (x, y)."""
    shell, ink = _SHELLS[turtle]
    skin = {"fill": "#d9cf9f", "stroke": INK}
    return element(
        "g",
        element("rect", x=-15, y=-8, width=8, height=8, rx=3, **skin),
        element("rect", x=5, y=-8, width=8, height=8, rx=3, **skin),
        element("ellipse", cx=22, cy=-12, rx=7, ry=5, **skin),
        element("circle", cx=24, cy=-13, r=1, fill=INK),
        element("path", d="M-21 -6C-21 -32 19 -32 19 -6Z", fill=shell, stroke=INK),
        label(LETTERS[turtle], -1, -10, 13, ink),
        transform=f"translate({x:g} {y:g}) scale({scale:g})",
    )


def picture(track: Track, rules: Rules, caption: Sequence[str] = ()) -> str:
    """The track in SVG, over some lines of text."""
    track_width, ground = rules.squares * _SQUARE + 2 * _MARGIN, 5 * _STOREY + 15
    width = max([track_width, *(_LETTER * len(line) for line in caption)])
    parts = []
    for square, stack in enumerate(track, START):
        left = (width - track_width) // 2 + _MARGIN + (square - 1) * _SQUARE
        middle = left + _SQUARE // 2
        end = {START: names.START.en, rules.squares: names.FINISH.en}.get(square)
        stone = "#b9dba3" if end else "#e3dcc6"
        parts += [
            element("rect", x=left + 2, y=ground, width=_SQUARE - 4, height=22, rx=6, fill=stone),
            label(f"{square} {end}" if end else str(square), middle, ground + 15, 12),
        ]
        for height, turtle in enumerate(stack):
            if side_by_side(square, rules):  # scattered, with none on another's back
                x, y = middle - 16 + height % 2 * 29, ground - height * 17
                parts.append(_turtle(turtle, x, y, 0.6))
            else:
                parts.append(_turtle(turtle, middle - 3, ground - height * _STOREY))
    parts += [label(line, width / 2, ground + 44 + 19 * n, 14) for n, line in enumerate(caption)]
    return document(write_track(track), width, ground + 34 + 19 * len(caption), parts)
