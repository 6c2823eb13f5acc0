"""Writing CSV files that an English or a French spreadsheet opens correctly."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from tortues.common.messages import LANGUAGES, Text, printable, translate

# Texts that a spreadsheet would convert, unless they start with an apostrophe.
_FORMULA = re.compile(r"\s*[-=+@].*")
_NUMBER_OR_DATE = re.compile(r"[-+\d\s.,:/%eE]*\d[-+\d\s.,:/%eE]*")


def csv_openings(first_headings: Sequence[Text]) -> list[bytes]:
    """The first bytes of a CSV file that starts with these columns, in each language."""
    return [csv_bytes([first_headings], language).rstrip() for language in LANGUAGES]


def csv_bytes(rows: Iterable[Sequence[object]], language: str) -> bytes:
    """The contents of a CSV file. In French, it has semicolons and decimal commas."""
    texts = [[cell_text(value, language) for value in row] for row in rows]
    return encode_rows(texts, delimiter=";" if language == "fr" else ",")


def encode_rows(rows: Iterable[Sequence[str]], delimiter: str) -> bytes:
    text = io.StringIO()
    # Every cell is quoted, so that a spreadsheet that expects the other delimiter splits no name.
    csv.writer(text, delimiter=delimiter, quoting=csv.QUOTE_ALL).writerows(rows)
    return text.getvalue().encode("utf-8-sig")  # Excel needs the byte order mark


def cell_text(value: object, language: str) -> str:
    if isinstance(value, int):
        return str(value)
    if isinstance(value, float):
        digits = f"{value:.6f}".rstrip("0").rstrip(".")
        return digits.replace(".", ",") if language == "fr" else digits
    text = printable(translate(value, language))
    if _FORMULA.fullmatch(text) or _NUMBER_OR_DATE.fullmatch(text):
        return f"'{text}"
    return text
