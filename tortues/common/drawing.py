"""What both games draw with: coloured text for a terminal, and SVG."""

import math
from collections.abc import Iterable
from typing import NamedTuple

WIDTH = 79
INK = "#2b2b2b"


class Span(NamedTuple):
    """A piece of a line, and the name of the colour to paint it in."""

    text: str
    style: str = ""


Line = list[Span]


def wrapped(text: str, style: str = "") -> list[Line]:
    import textwrap  # not needed until something is printed

    return [[Span(line, style)] for line in textwrap.wrap(text, WIDTH, break_on_hyphens=False)]


def flowed(title: str, items: Iterable[Line]) -> list[Line]:
    """Items side by side after a title, on as many lines as they need."""
    lines = [[Span(title)]]
    for item in items:
        if sum(len(span.text) for span in (*lines[-1], *item)) > WIDTH:
            lines.append([Span(" " * len(title))])
        lines[-1] += [*item, Span("  ")]
    return [line[:-1] for line in lines]


def plain_text(lines: Iterable[Line]) -> str:
    return "\n".join("".join(span.text for span in line).rstrip() for line in lines)


def element(tag: str, *children: str, **attributes: object) -> str:
    """An SVG element. An underscore in an attribute's name stands for a hyphen."""
    written = "".join(
        f' {name.replace("_", "-")}="{round(value, 2) if isinstance(value, float) else value}"'
        for name, value in attributes.items()
    )
    return f"<{tag}{written}>{''.join(children)}</{tag}>" if children else f"<{tag}{written}/>"


def _escaped(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def label(text: str, x: float, y: float, size: float, fill: str = INK) -> str:
    return element("text", _escaped(text), x=x, y=y, font_size=size, fill=fill)


def document(title: str, width: float, height: float, parts: Iterable[str], zoom: float = 1) -> str:
    """A whole picture, on its own paper so that it can be read on a dark page too."""
    return element(
        "svg",
        element("title", _escaped(title)),
        element("rect", width=width, height=height, rx=8 / zoom, fill="#fbf8ef"),
        *parts,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width} {height}",
        width=math.ceil(width * zoom),
        height=math.ceil(height * zoom),
        role="img",
        font_family="sans-serif",
        text_anchor="middle",
    )
