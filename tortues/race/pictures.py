"""Drawing the track: as lines of text for a terminal, and as SVG for a notebook."""

from collections.abc import Sequence
from typing import NamedTuple

from tortues.common.drawing import INK, WIDTH, Line, Span, document, element, label
from tortues.common.messages import narration, translate
from tortues.race import messages
from tortues.race.reference.moves import side_by_side
from tortues.race.values.notation import write_track
from tortues.race.values.pieces import COLORS, LETTERS, Color, Stack, Track, name_of
from tortues.race.values.rules import START, Rules

# In a terminal, in columns
_NAME_WIDTH = 6  # the longest name of a turtle
_GAP = 1  # between two squares

# In SVG, in pixels
_SQUARE_WIDTH = 64
_TURTLE_HEIGHT = 25
_MARGIN = 10
_LETTER_WIDTH = 7
_LINE_HEIGHT = 19
_GROUND = len(COLORS) * _TURTLE_HEIGHT + 15  # from the top of the picture


class _Paint(NamedTuple):
    shell: str
    letter: str


_PAINTS = {
    Color.GREEN: _Paint("#2e8b3d", "white"),
    Color.YELLOW: _Paint("#f2c21b", INK),
    Color.BLUE: _Paint("#2769c7", "white"),
    Color.RED: _Paint("#d2382f", "white"),
    Color.PURPLE: _Paint("#8746b5", "white"),
}


def track_lines(track: Track, rules: Rules, language: str) -> list[Line]:
    """The stacks upright over a ruler. Every turtle is named, so colour is never needed."""
    # For each square, what is drawn at each height.
    columns = [[[_name(turtle, language)] for turtle in stack] for stack in track]
    on_start = track[0]
    start_is_shared = side_by_side(START, rules) and len(on_start) > 1
    if start_is_shared:
        columns[0] = [_letters(on_start, language)]

    widths = _square_widths(track)
    lines = []
    for height in reversed(range(max(map(len, columns)))):
        line: list[Span] = []
        for column, width in zip(columns, widths, strict=True):
            if height < len(column):
                line += column[height]
            else:
                line.append(Span(" " * width))
            line.append(Span(" " * _GAP))
        lines.append(line)
    lines += _ruler(widths, language)

    if start_is_shared:
        lines.append(_legend(on_start, language))
    return lines


def _name(turtle: Color, language: str) -> Span:
    name = translate(name_of(turtle).capitalized(), language)
    return Span(name.center(_NAME_WIDTH), turtle.value)


def _letters(turtles: Stack, language: str) -> Line:
    """Several turtles in the width of one name.

    In French each is a dot, since "vert" and "violet" have the same initial.
    """
    letters = [Span(LETTERS[each] if language == "en" else "o", each.value) for each in turtles]
    return [*letters, Span(" " * (_NAME_WIDTH - len(letters)))]


def _legend(turtles: Stack, language: str) -> Line:
    """The names of the turtles on the start."""
    legend = [Span(translate(messages.SIDE_BY_SIDE, language), "faint")]
    for turtle in turtles:
        legend += [Span(" "), _name(turtle, language)]
    return legend


def _square_widths(track: Track) -> list[int]:
    """On a long track the empty squares shrink, to leave room for five with names on them."""
    spare_columns = WIDTH + _GAP - len(COLORS) * (_NAME_WIDTH + _GAP)
    other_squares = max(1, len(track) - len(COLORS))
    empty_width = min(_NAME_WIDTH, spare_columns // other_squares - _GAP)
    return [_NAME_WIDTH if stack else empty_width for stack in track]


def _ruler(widths: list[int], language: str) -> list[Line]:
    """The numbers of the squares, over the words "start" and "finish"."""
    numbers = " ".join(f"{square:─^{width}}" for square, width in enumerate(widths, START))
    start = translate(narration.START, language)
    finish = translate(messages.FINISH, language)
    ends = start + finish.rjust(len(numbers) - len(start))
    return [[Span(numbers)], [Span(ends, "faint")]]


def _turtle(turtle: Color, x: float, y: float, scale: float = 1) -> str:
    """A turtle from the side, with its feet at (x, y)."""
    paint = _PAINTS[turtle]
    skin = {"fill": "#d9cf9f", "stroke": INK}
    return element(
        "g",
        element("rect", x=-15, y=-8, width=8, height=8, rx=3, **skin),
        element("rect", x=5, y=-8, width=8, height=8, rx=3, **skin),
        element("ellipse", cx=22, cy=-12, rx=7, ry=5, **skin),
        element("circle", cx=24, cy=-13, r=1, fill=INK),
        element("path", d="M-21 -6C-21 -32 19 -32 19 -6Z", fill=paint.shell, stroke=INK),
        label(LETTERS[turtle], -1, -10, 13, paint.letter),
        transform=f"translate({x:g} {y:g}) scale({scale:g})",
    )


def _square(square: int, stack: Stack, left: int, rules: Rules, language: str) -> list[str]:
    """One square, its number and its turtles."""
    middle = left + _SQUARE_WIDTH // 2
    end_names = {START: narration.START, rules.squares: messages.FINISH}
    if square in end_names:
        title = f"{square} {translate(end_names[square], language)}"
        fill = "#b9dba3"
    else:
        title = str(square)
        fill = "#e3dcc6"
    parts = [
        element("rect", x=left + 2, y=_GROUND, width=_SQUARE_WIDTH - 4, height=22, rx=6, fill=fill),
        label(title, middle, _GROUND + 15, 12),
    ]
    for height, turtle in enumerate(stack):
        if side_by_side(square, rules):  # small and in a zigzag, with none on another's back
            x = middle - 16 if height % 2 == 0 else middle + 13
            parts.append(_turtle(turtle, x, _GROUND - height * 17, scale=0.6))
        else:
            parts.append(_turtle(turtle, middle - 3, _GROUND - height * _TURTLE_HEIGHT))
    return parts


def picture(track: Track, rules: Rules, caption: Sequence[str] = (), language: str = "en") -> str:
    """The track in SVG, over some lines of text."""
    track_width = rules.squares * _SQUARE_WIDTH + 2 * _MARGIN
    caption_width = _LETTER_WIDTH * max(map(len, caption), default=0)
    width = max(track_width, caption_width)
    height = _GROUND + 34 + _LINE_HEIGHT * len(caption)

    parts = []
    left = (width - track_width) // 2 + _MARGIN
    for square, stack in enumerate(track, START):
        parts += _square(square, stack, left, rules, language)
        left += _SQUARE_WIDTH
    for number, line in enumerate(caption):
        parts.append(label(line, width / 2, _GROUND + 44 + _LINE_HEIGHT * number, 14))
    return document(write_track(track), width, height, parts)
