"""Laying out tables of results for a terminal."""

from collections.abc import Sequence

from rich.cells import cell_len

from tortues.arena import messages as arena_messages
from tortues.common.drawing import Line, Span
from tortues.common.messages import Text, percent, translate

_MANY_COLUMNS = 8  # from this number on, the gaps are narrower, so that the table fits


def table(alignment: str, rows: Sequence[Sequence[object]], language: str) -> list[Line]:
    """Lay out rows in columns. The first row holds the headings.

    `alignment` has one character for each column: "<" for left, or ">" for right. A cell is a
    `Span`, a `Text` or any other value.
    """
    headings, *body = [[_as_span(cell, language) for cell in row] for row in rows]
    cells = [[Span(heading.text, "strong") for heading in headings], *body]
    widths = [max(cell_len(cell.text) for cell in column) for column in zip(*cells, strict=True)]
    gap = Span(" " if len(alignment) >= _MANY_COLUMNS else "  ")

    lines = []
    for row in cells:
        line: Line = []
        for cell, side, width in zip(row, alignment, widths, strict=True):
            if line:
                line.append(gap)
            line += _padded(cell, side, width)
        lines.append(line)
    return lines


def _as_span(cell: object, language: str) -> Span:
    return cell if isinstance(cell, Span) else Span(translate(cell, language))


def _padded(cell: Span, side: str, width: int) -> Line:
    padding = Span(" " * (width - cell_len(cell.text)))
    return [cell, padding] if side == "<" else [padding, cell]


def win_rate(wins: float, games: int, bounds: tuple[float, float]) -> tuple[Text, Text]:
    """Format a win rate and its confidence interval, as in "52.0%" and "48.9% to 55.1%"."""
    # A hundred times as many games make the rate precise to one more decimal.
    decimals = max(1, len(str(games)) // 2 - 1)
    low, high = (percent(bound, decimals) for bound in bounds)
    return percent(wins / games, decimals), arena_messages.FROM_TO(low=low, high=high)
