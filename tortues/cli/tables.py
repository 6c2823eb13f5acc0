"""Rows and columns, for a terminal."""

from collections.abc import Sequence

from rich.cells import cell_len

from tortues.common.drawing import Line, Span
from tortues.common.messages import Text, percent, results, translate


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
