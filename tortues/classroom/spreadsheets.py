"""CSV files, as a spreadsheet in English or in French opens them."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from tortues.common.messages import LANGUAGES, Text, printable, translate

# What a spreadsheet would take for a formula, a number or a date.
_NOT_KEPT_AS_TEXT = re.compile(r"\s*[-=+@].*|[-+\d\s.,:/%eE]*\d[-+\d\s.,:/%eE]*")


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
