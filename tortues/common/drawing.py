"""Drawing tools for both games: styled text for a terminal, and SVG pictures."""

import math
from collections.abc import Iterable
from typing import NamedTuple

WIDTH = 79  # of a line of text, in columns
INK = "#2b2b2b"  # the colour of text and outlines in a picture
_BACKGROUND = "#fbf8ef"


class Span(NamedTuple):
    """A piece of text with one style, such as "red" or "strong". See ``cli/screen.py``."""

    text: str
    style: str = ""


Line = list[Span]


def wrapped(text: str, style: str = "") -> list[Line]:
    """Break a paragraph into lines of at most `WIDTH` columns."""
    import textwrap  # not needed until something is printed

    return [[Span(line, style)] for line in textwrap.wrap(text, WIDTH, break_on_hyphens=False)]


def flowed(title: str, items: Iterable[Line]) -> list[Line]:
    """Put items side by side after a title. Start a new line when the next item does not fit."""
    lines = [[Span(title)]]
    for item in items:
        if _length(lines[-1]) + _length(item) > WIDTH:
            lines.append([Span(" " * len(title))])
        lines[-1] += [*item, Span("  ")]
    return [line[:-1] for line in lines]  # without the gap after the last item


def _length(line: Line) -> int:
    return sum(len(span.text) for span in line)


def plain_text(lines: Iterable[Line]) -> str:
    """Join the lines into one string, without their styles."""
    texts = ["".join(span.text for span in line) for line in lines]
    return "\n".join(text.rstrip() for text in texts)


def element(tag: str, *children: str, **attributes: object) -> str:
    """Write an SVG element. An underscore in an attribute's name stands for a hyphen.

    >>> element("circle", r=1.234, stroke_width=2)
    '<circle r="1.23" stroke-width="2"/>'
    """
    opening = tag
    for name, value in attributes.items():
        if isinstance(value, float):
            value = round(value, 2)
        opening += f' {name.replace("_", "-")}="{value}"'
    if not children:
        return f"<{opening}/>"
    return f"<{opening}>{''.join(children)}</{tag}>"


def _escaped(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def label(text: str, x: float, y: float, size: float, fill: str = INK) -> str:
    """Write an SVG element that shows a text."""
    return element("text", _escaped(text), x=x, y=y, font_size=size, fill=fill)


def document(title: str, width: float, height: float, parts: Iterable[str], zoom: float = 1) -> str:
    """Write a whole SVG picture. Its light background keeps it readable on a dark page."""
    return element(
        "svg",
        element("title", _escaped(title)),
        element("rect", width=width, height=height, rx=8 / zoom, fill=_BACKGROUND),
        *parts,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width} {height}",
        width=math.ceil(width * zoom),
        height=math.ceil(height * zoom),
        role="img",
        font_family="sans-serif",
        text_anchor="middle",
    )
