"""``--fill-grades``: the grades of a worksheet, and the rows that need the teacher.

The headings are in the teacher's language, but the order of the columns is fixed, by
``mod/assign/gradingtable.php``. Those in brackets depend on the assignment's settings:

    ..., grade, maximum grade or scale, [marking workflow state], grade can be changed,
    last modified (submission), [online text], last modified (grade), [feedback comments]

What comes before varies from site to site, so the columns are counted from the last two of dates.
"""

import re
from collections.abc import Iterator, Mapping
from decimal import ROUND_HALF_UP, Decimal

from tortues.classroom.messages import uploads
from tortues.classroom.moodle.worksheet import Worksheet
from tortues.common import files
from tortues.common.messages import Text, listed, printable, quoted

_NUMBER = re.compile(r"[0-9]{1,9}(?:(?P<point>[.,\u066b])(?P<decimals>[0-9]{1,5}))?")
_WORDS = re.compile(r"[^\d\n-][^\d\n]*")
_NO_DATE = "-"
_DATE = re.compile(r"(?=.*\d{4}).*\d[:.h]\d\d.*")  # a year and a time, in any language
_ENGLISH_DATE = re.compile(r"(Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day, .*")
_YES = {"yes", "oui", "ja", "sí", "sì", "sim", "tak", "ano"}
_NO = {"no", "non", "nein", "nee", "nej", "nei", "não", "nie", "ne"}
_LEAST_DECIMALS = 2  # a spreadsheet turns 5.00 into 5, and 4.55 must not become 5


class Grades:
    """Raises `TortuesError` if it cannot tell where this worksheet's grades go."""

    def __init__(self, sheet: Worksheet) -> None:
        self._sheet = sheet
        columns = range(sheet.id_column + 1, len(sheet.rows[0]))
        dates = [column for column in columns if self._holds_dates(column)]
        if len(dates) < 2 or not self._holds(_WORDS, dates[-2] - 1):
            raise files.cannot_read(sheet.path, uploads.COLUMNS_CHANGED)
        self._can_change_column = dates[-2] - 1
        self._modified_column = dates[-1]

        column = self._can_change_column - 1
        if self._holds(_WORDS, column):  # the marking workflow state
            column -= 1
        cell, *other_cells = self._cells(column)
        maximum = _NUMBER.fullmatch(cell)
        if maximum is None or other_cells or column <= sheet.id_column + 1:
            raise files.cannot_read(sheet.path, uploads.NOT_IN_POINTS)
        self._maximum = maximum
        self._grade_column = column - 1

    def _cell(self, row: int, column: int) -> str:
        return self._sheet.rows[row][column].strip()

    def _cells(self, column: int) -> set[str]:
        return {self._cell(participant.row, column) for participant in self._sheet.participants}

    def _holds(self, pattern: re.Pattern[str], column: int) -> bool:
        return all(map(pattern.fullmatch, self._cells(column)))

    def _holds_dates(self, column: int) -> bool:
        return all(map(_DATE.fullmatch, self._cells(column) - {_NO_DATE}))

    def _grade_for(self, score: float) -> str:
        if score == 1:
            return self._maximum[0]
        decimals = max(len(self._maximum["decimals"] or ""), _LEAST_DECIMALS)
        exact = round(_value(self._maximum) * Decimal(score), 9)  # without the float's error
        grade = exact.quantize(Decimal(10) ** -decimals, ROUND_HALF_UP)
        return str(grade).replace(".", self._maximum["point"] or ".")  # any Moodle reads a point

    def filled(self, scores: Mapping[int, float]) -> Worksheet:
        """The worksheet as Moodle imports it. `scores` are from 0 to 1, by the index of the row."""
        rows = [list(row) for row in self._sheet.rows]
        for row, score in scores.items():
            if not self._cell(row, self._grade_column):
                rows[row][self._grade_column] = self._grade_for(score)
        return self._sheet._replace(rows=rows, delimiter=",")

    def notes(self, scores: Mapping[int, float]) -> list[Text]:
        """One note for each reason why rows need the teacher, with those rows' names."""
        names: dict[Text, list[Text | str]] = {}
        for participant in self._sheet.participants:
            for note, name in self._notes_on(participant.row, scores.get(participant.row)):
                names.setdefault(note, []).append(name)
        return [note(names=listed(dict.fromkeys(rows))) for note, rows in names.items()]

    def _notes_on(self, row: int, score: float | None) -> Iterator[tuple[Text, Text | str]]:
        """What Moodle skips is from ``mod/assign/feedback/offline/locallib.php``."""
        first = self._sheet.id_column
        name = printable(" ".join(self._sheet.rows[row][first : first + 2]))
        earned = "" if score is None else self._grade_for(score)
        grade = self._cell(row, self._grade_column) or earned
        if not grade:
            yield uploads.LEFT_TO_GRADE, name
            return
        if earned and _number_in(grade) != _number_in(earned):
            change = uploads.GRADE_AND_COUNT(name=name, grade=quoted(grade), earned=earned)
            yield uploads.GRADE_DOES_NOT_FIT, change
        if _number_in(grade) == 0:
            yield uploads.ZERO_IS_SKIPPED, name

        can_change = self._cell(row, self._can_change_column).casefold()
        if can_change in _NO:
            yield uploads.LOCKED_IS_SKIPPED, name
        elif can_change not in _YES:
            yield uploads.MAY_BE_LOCKED, quoted(can_change)
        modified = self._cell(row, self._modified_column)
        if modified != _NO_DATE and not _ENGLISH_DATE.fullmatch(modified):
            yield uploads.DATE_IS_SKIPPED, name


def _value(number: re.Match[str]) -> Decimal:
    return Decimal(number[0].replace(number["point"] or ".", "."))


def _number_in(cell: str) -> Decimal | None:
    number = _NUMBER.fullmatch(cell)
    return _value(number) if number else None
