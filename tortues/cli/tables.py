"""Rows and columns, for a terminal and for a spreadsheet."""

import csv
import io
import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from rich.cells import cell_len

from tortues import files
from tortues.canvas import Line, Span
from tortues.words import Text, percent, printable, results, said, usage

_SOMEBODYS_WORK = (".c", ".h", ".py", ".json")
# What a spreadsheet would take for a formula, a number or a date.
_NOT_KEPT_AS_TEXT = re.compile(r"\s*[-=+@].*|[-+\d\s.,:/%eE]*\d[-+\d\s.,:/%eE]*")


def table(alignment: str, rows: Sequence[Sequence[object]], language: str) -> list[Line]:
    """Columns under a heading, each aligned by "<" or ">". A cell is a Span, or is said."""
    cells = [
        [cell if isinstance(cell, Span) else Span(said(cell, language)) for cell in row]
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


def report_path(given: str | None) -> Path | None:
    """Where a report will go. Whatever would stop it is found before the work, not after."""
    if given is None:
        return None
    path = files.as_path(given)
    # In "--csv rendus/*", the first student's file would be taken for the report.
    if path.suffix.lower() in _SOMEBODYS_WORK and os.path.exists(path):
        raise files.cannot_write(path, usage.NOT_A_REPORT)
    files.write_atomically(path, b"", rehearse=True)
    return path


def write_csv(path: Path, rows: Iterable[Sequence[object]], language: str) -> None:
    """As a spreadsheet in that language expects: in French, semicolons and decimal commas."""

    def cell(value: object) -> str:
        if isinstance(value, int):
            return str(value)
        if isinstance(value, float):
            digits = f"{value:.6f}".rstrip("0").rstrip(".")
            return digits.replace(".", ",") if language == "fr" else digits
        text = printable(said(value, language))
        return f"'{text}" if _NOT_KEPT_AS_TEXT.fullmatch(text) else text

    text = io.StringIO()
    # Quoted throughout, so that a spreadsheet that splits on the other mark cuts no name.
    writer = csv.writer(text, delimiter=";" if language == "fr" else ",", quoting=csv.QUOTE_ALL)
    writer.writerows(map(cell, row) for row in rows)
    files.write_atomically(path, text.getvalue().encode("utf-8-sig"))  # Excel needs the BOM
