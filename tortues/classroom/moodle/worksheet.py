"""Moodle's grading worksheet: a CSV file with a row for each participant.

Its headings are in the teacher's language, so they are not read. The column of identifiers is known
by its cells, which are a word and a number: ``Participant 1234``, ``Teilnehmer/in1234``.
"""

import csv
import io
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from tortues.classroom.messages import uploads
from tortues.classroom.spreadsheets import cell_text, encode_rows
from tortues.common import files
from tortues.common.machine import MEGABYTE

_IDENTIFIER = re.compile(r"\s*(?P<word>[^\d,;\t]*[^\d\s,;.+-])\s*(?P<number>[0-9]{1,18})\s*")
_DELIMITERS = ",;\t"
_DELIMITER_LINE = re.compile(r'\A"?sep=."?\r?\n')  # a hint for Excel, and not a row
# Moodle would read these as an escaped quote, and reject the file. A space is put after them.
_BACKSLASH_BEFORE_A_QUOTE = re.compile(r'\\(?="|\Z)')
_WORKBOOK_OPENINGS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # .xlsx and .ods; .xls


class Participant(NamedTuple):
    row: int  # an index into `Worksheet.rows`
    word: str  # "Participant", in the worksheet's language
    number: int


class Worksheet(NamedTuple):
    path: Path
    delimiter: str
    rows: list[list[str]]  # all of one length, with the headings and any blank rows
    id_column: int
    participants: list[Participant]
    is_unicode: bool  # if not, it was read as Windows-1252, which may be wrong

    @property
    def heading_row(self) -> int | None:
        """The last row with text above the participants. A title may come before it."""
        above = range(self.participants[0].row)
        return max((row for row in above if "".join(self.rows[row]).strip()), default=None)

    def with_columns(
        self, headings: Sequence[object], cells: Mapping[int, Sequence[object]], language: str
    ) -> bytes:
        """The file with more columns. `cells` has the new cells of some rows, by their index."""
        heading_row = self.heading_row
        rows = []
        for index, row in enumerate(self.rows):
            added = headings if index == heading_row else cells.get(index, [""] * len(headings))
            texts = [*row, *(cell_text(value, language) for value in added)]
            rows.append([_BACKSLASH_BEFORE_A_QUOTE.sub(r"\\ ", text) for text in texts])
        return encode_rows(rows, self.delimiter)

    def opening(self, first_heading: object, language: str) -> bytes:
        """How the result of `with_columns` starts, so that an earlier one can be recognised."""
        assert self.heading_row is not None
        *title, headings = self.rows[: self.heading_row + 1]
        return encode_rows(
            [*title, [*headings, cell_text(first_heading, language)]], self.delimiter
        )


def read_worksheet(path: Path) -> Worksheet:
    data = files.read_bytes(path)
    if data.startswith(_WORKBOOK_OPENINGS):
        raise files.cannot_read(path, uploads.NOT_CSV)
    text = files.decoded(data)
    is_unicode = text == files.decoded(data, "ignore")
    text = _DELIMITER_LINE.sub("", text)
    csv.field_size_limit(files.MAX_READ_MEGABYTES * MEGABYTE)  # a cell may hold a whole program

    readings = []
    for delimiter in _DELIMITERS:
        rows = _split(text, delimiter)
        for column in range(len(rows[0]) if rows else 0):
            participants = _participants(rows, column)
            readings.append(Worksheet(path, delimiter, rows, column, participants, is_unicode))
    best = max(readings, key=_count_identifiers, default=None)
    if best is None or not best.participants or best.heading_row is None:
        raise files.cannot_read(path, uploads.NOT_A_WORKSHEET)
    return best


def _split(text: str, delimiter: str) -> list[list[str]]:
    """The rows, padded to one length. There are none if this is not the file's delimiter."""
    try:
        rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=True))
    except csv.Error:
        return []
    width = max(map(len, rows), default=0)
    if width < 2:
        return []
    return [row + [""] * (width - len(row)) for row in rows]


def _participants(rows: list[list[str]], column: int) -> list[Participant]:
    """The identifiers in a column: the cells with its most common word, unlike a title "TP 2"."""
    by_word: dict[str, list[Participant]] = {}
    for index, row in enumerate(rows):
        if match := _IDENTIFIER.fullmatch(row[column]):
            participant = Participant(index, match["word"], int(match["number"]))
            by_word.setdefault(participant.word.casefold(), []).append(participant)
    # In a tie the last word wins, since a title comes before the participants.
    return max(reversed(by_word.values()), key=len, default=[])


def _count_identifiers(reading: Worksheet) -> int:
    return len({participant.number for participant in reading.participants})
