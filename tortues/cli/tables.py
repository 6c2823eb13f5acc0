"""Rows and columns, for a terminal and for a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from rich.cells import cell_len

from tortues.common.drawing import Line, Span
from tortues.common.messages import LANGUAGES, Text, percent, printable, results, translate

# What a spreadsheet would take for a formula, a number or a date.
_NOT_KEPT_AS_TEXT = re.compile(r"\s*[-=+@].*|[-+\d\s.,:/%eE]*\d[-+\d\s.,:/%eE]*")


def table(alignment: str, rows: Sequence[Sequence[object]], language: str) -> list[Line]:
    """Columns under a heading, each aligned by "<" or ">". A cell is a Span, or is said."""
    cells = [
        [cell if isinstance(cell, Span) else Span(translate(cell, language)) for cell in row]
        for row in rows
    ]
    cells[0] = [Span(cell.text, "strong") for cell in cells[0]]
    widths = [max(cell_len(cell.text) for cell in column) for column in zip(*cells, strict=True)]

    def padded(cell: Span, side: str, width: int) -> Line:
        room = Span(" " * (width - cell_len(cell.text)))
        return [cell, room] if side == "<" else [room, cell]

    gap = Span("  " if len(alignment) < 8 else " ")
    return [
        [
            span
            for place in zip(row, alignment, widths, strict=True)
            for span in (gap, *padded(*place))
        ][1:]
        for row in cells
    ]


def win_rate(wins: float, games: int, bounds: tuple[float, float]) -> tuple[Text, Text]:
    """The rate and its interval, with as many decimals as the games can tell."""
    decimals = max(1, len(str(games)) // 2 - 1)
    low, high = (percent(bound, decimals) for bound in bounds)
    return percent(wins / games, decimals), results.FROM_TO(low=low, high=high)


def csv_openings(first_headings: Sequence[Text]) -> list[bytes]:
    """How a CSV with these first columns starts, in each language."""
    return [csv_bytes([first_headings], language).rstrip() for language in LANGUAGES]


def csv_bytes(rows: Iterable[Sequence[object]], language: str) -> bytes:
    """As a spreadsheet in that language expects: in French, semicolons and decimal commas."""

    def cell(value: object) -> str:
        if isinstance(value, int):
            return str(value)
        if isinstance(value, float):
            digits = f"{value:.6f}".rstrip("0").rstrip(".")
            return digits.replace(".", ",") if language == "fr" else digits
        text = printable(translate(value, language))
        return f"'{text}" if _NOT_KEPT_AS_TEXT.fullmatch(text) else text

    text = io.StringIO()
    # Quoted throughout, so that a spreadsheet that splits on the other mark cuts no name.
    writer = csv.writer(text, delimiter=";" if language == "fr" else ",", quoting=csv.QUOTE_ALL)
    writer.writerows(map(cell, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")  # Excel needs the BOM
