"""Writing a report to a file, without ever overwriting a student's or a teacher's work."""

import csv
import io
import os
import re
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations
from pathlib import Path

from tortues.classroom.messages import uploads
from tortues.classroom.submissions.submission_files import is_work
from tortues.common import files
from tortues.common.messages import LANGUAGES, Text, joined, printable, translate

Writer = Callable[[], Text | None]
"""Writes one file, and may return a note for the user."""


def is_same_file(path: files.PathLike, other: files.PathLike) -> bool:
    """Whether two paths lead to one place, where there may be no file yet."""
    if os.path.exists(path) and os.path.exists(other):
        return os.path.samefile(path, other)
    return os.path.realpath(path) == os.path.realpath(other)


def require_distinct(paths: Sequence[Path]) -> None:
    """Refuse a path that a later one names too, or needs as a folder."""
    for first, later in combinations(paths, 2):
        if any(is_same_file(first, path) for path in (later, *later.parents)):
            raise files.cannot_write(first, uploads.TWO_OUTPUTS)


def is_named_like_work(path: Path) -> bool:
    """Whether a file has the name of a program, a saved game or an archive."""
    return is_work(path.name) or path.suffix.lower() == ".json"


def _letters_of(start: bytes) -> str:
    """A spreadsheet that saves a file again changes its quotes, its separator and its encoding."""
    return re.sub(r"[^a-z]", "", files.decoded(start).lower())


class ReportFile:
    """The destination of a report. It may replace only an empty file or a report of the same kind.

    This guards against a forgotten file name: in ``--csv submissions/*``, the shell makes the first
    student's file the value of the option. A submission can have any name, so an earlier report is
    recognised by its first bytes.
    """

    def __init__(self, given: str, openings: Iterable[bytes]) -> None:
        """Check that the report can be written, so that the user knows before a long run.

        `given` is the path as typed. `openings` are the bytes that such a report can start with.
        """
        self.path = files.as_path(given)
        self._openings = tuple(map(_letters_of, openings))
        self._refuse_other_files()
        files.write_atomically(self.path, b"", dry_run=True)

    def _refuse_other_files(self) -> None:
        if not os.path.isfile(self.path):
            return
        start = files.first_bytes(self.path)
        is_placeholder = not start and not is_named_like_work(self.path)  # as made by mktemp
        if not (is_placeholder or self._is_a_report(self.path)):
            raise files.cannot_write(self.path, uploads.NOT_A_REPORT)

    def _is_a_report(self, path: Path) -> bool:
        """Whether an existing file is an earlier report of this kind."""
        return _letters_of(files.first_bytes(path)).startswith(self._openings)

    def is_at(self, path: files.PathLike) -> bool:
        """Whether a path leads to this report's file."""
        return is_same_file(path, self.path)

    def is_earlier_report(self, given: files.PathLike) -> bool:
        """Whether an input path is this report or a copy of it, and should be skipped.

        It is an error if the input is at the report's path but is not an earlier report.
        """
        if not self.is_at(given):
            return self._is_named_like_a_copy(Path(given)) and self._is_a_report(Path(given))
        if not (os.path.isfile(self.path) and files.first_bytes(self.path)):
            raise files.cannot_write(self.path, uploads.ALSO_AN_INPUT)
        return True

    def _is_named_like_a_copy(self, path: Path) -> bool:
        """Such as ``marks.1.csv`` or ``marks.partial.csv``, beside ``marks.csv``."""
        is_beside = is_same_file(path.parent, self.path.parent)
        return is_beside and path.name.startswith(f"{self.path.stem}.") and path.is_file()

    def write(self, data: bytes, *, is_partial: bool) -> Text | None:
        """An interrupted run's report never replaces another. Returns any note for the user."""
        self._refuse_other_files()
        if not (is_partial and os.path.isfile(self.path) and files.first_bytes(self.path)):
            return self._replace(data)
        beside = self.path.with_name(f"{self.path.stem}.partial{self.path.suffix}")
        note = uploads.PARTIAL_REPORT(path=printable(self.path), beside=printable(beside))
        kept = files.write_keeping_earlier(beside, data)
        return joined([note, kept], " ") if kept else note

    def _replace(self, data: bytes) -> Text | None:
        return files.write_keeping_earlier(self.path, data)


# Writing CSV files that an English or a French spreadsheet opens correctly.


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
