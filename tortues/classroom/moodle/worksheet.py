"""Moodle's grading worksheet: a CSV file with a row for each participant.

Its headings are in the teacher's language, so they are not read. The column of identifiers is known
by its cells, which are a word and a number: ``Participant 1234``, ``Teilnehmer/in1234``.
"""

import csv
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path
from typing import NamedTuple

from tortues.classroom.messages import uploads
from tortues.classroom.report_files import cell_text, encode_rows
from tortues.classroom.submissions.file_names import composed
from tortues.classroom.submissions.submission import Author, unescaped
from tortues.common import files
from tortues.common.machine import MEGABYTE
from tortues.common.messages import Text, listed, printable, quoted, unaccented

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


# Finds the rows of a worksheet that each submission belongs to.
#
# The number in a download is a participant's, or a group's if students hand in by groups. Nothing
# in the download says which, and group 7 is not participant 7. So a number counts only if the name
# on its row agrees, and a group is found by its name, in the worksheet's column of groups.


_NOT_KEPT_IN_FILE_NAMES = re.compile(r"""[&<>"`|':\\/*?_\s]""")


class Matching(NamedTuple):
    rows: dict[Author, list[int]]  # a submission that has no row is absent
    is_by_groups: bool


def match_rows(sheet: Worksheet, authors: Sequence[Author]) -> Matching:
    """It raises `TortuesError` if a result could land on another student's row."""
    if not sheet.is_unicode and not _is_in_windows_1252(sheet, authors):
        raise files.cannot_read(sheet.path, uploads.SAVE_IN_UTF8)
    name_column = _name_column(sheet, authors)
    by_number: dict[Author, list[int]] = {}
    conflicts = []
    for author in authors:
        for participant in _with_number(sheet, author):
            if _has_name(sheet, participant, name_column, author.name):
                by_number.setdefault(author, []).append(participant.row)
            else:
                conflicts.append(author)

    if not by_number:
        group_column, by_group = _by_group_name(sheet, authors, name_column)
        if by_group and not _may_be_namesakes(sheet, by_group):
            _refuse_similar_groups(sheet, group_column, by_group)
            return Matching(by_group, is_by_groups=True)
    if conflicts:
        cause = uploads.OTHER_NAME(number=conflicts[0].number, name=printable(conflicts[0].name))
        raise files.cannot_read(sheet.path, cause)
    if not by_number:
        raise files.cannot_read(sheet.path, uploads.NO_ROW_MATCHES)
    return Matching(by_number, is_by_groups=False)


def _is_in_windows_1252(sheet: Worksheet, authors: Sequence[Author]) -> bool:
    """Any bytes can be read as Windows-1252, so the download's accented letters must confirm it."""
    letters = {letter for author in authors for letter in author.name if not letter.isascii()}
    if not letters:  # it is the encoding of English and of French, whose word this is
        return sheet.participants[0].word.casefold() == "participant"
    return letters <= set("".join(cell for row in sheet.rows for cell in row))


def _with_number(sheet: Worksheet, author: Author) -> list[Participant]:
    return [person for person in sheet.participants if person.number == author.number]


def _name_column(sheet: Worksheet, authors: Sequence[Author]) -> int:
    """The column of full names. Moodle puts it after the identifiers, but it may have been moved.

    In this column, most of the authors' names are on the row of their number and on no other row.
    That is not so in the column of groups, where a name is on the row of each member.
    """
    own_rows = {
        author: [person.row for person in _with_number(sheet, author)] for author in authors
    }
    for column in range(len(sheet.rows[0])):
        named = _rows_by_name(sheet, column, authors)
        on_own_row = [author for author, rows in named.items() if rows == own_rows[author]]
        if len(on_own_row) > len(named) / 2:
            return column
    return min(sheet.id_column + 1, len(sheet.rows[0]) - 1)


def _has_name(sheet: Worksheet, participant: Participant, column: int, name: str) -> bool:
    """Whether a row has the name, in a column or, when marking is anonymous, in its identifier."""
    for cell in (sheet.rows[participant.row][column], participant.word):
        for simplify in (unaccented, _ascii_only):
            words = _words(simplify(cell))
            # In the download, a site may put a user name or a group's name before the full name.
            if words and words <= _words(simplify(name)):
                return True
    return False


def _ascii_only(text: str) -> str:
    """What is left of a name after a spreadsheet has read it in the wrong encoding."""
    return composed(text).encode("ascii", "ignore").decode()


def _words(name: str) -> set[str]:
    letters = re.sub(r"[^\w\s-]", "", name.casefold())
    return set(re.findall(r"[^\W_]+", letters))


def _by_group_name(
    sheet: Worksheet, authors: Sequence[Author], name_column: int
) -> tuple[int, dict[Author, list[int]]]:
    """The column, other than that of full names, that names most submissions; and their rows."""
    columns = [column for column in range(len(sheet.rows[0])) if column != name_column]
    best = max(columns, key=lambda column: len(_rows_by_name(sheet, column, authors)))
    return best, _rows_by_name(sheet, best, authors)


def _may_be_namesakes(sheet: Worksheet, by_group: dict[Author, list[int]]) -> bool:
    """Whether the "groups" may be people who share a name: each has a row with its own number."""
    for author, rows in by_group.items():
        if not any(person.row in rows for person in _with_number(sheet, author)):
            return False
    return True


def _rows_by_name(
    sheet: Worksheet, column: int, authors: Sequence[Author]
) -> dict[Author, list[int]]:
    """For each author whose name is in a column, the rows that have it."""
    rows: dict[str, list[int]] = {}
    for participant in sheet.participants:
        if name := _as_in_a_file_name(sheet.rows[participant.row][column]):
            rows.setdefault(name, []).append(participant.row)
    names = {author: _as_in_a_file_name(author.name) for author in authors}
    return {author: rows[name] for author, name in names.items() if name in rows}


def _as_in_a_file_name(name: str) -> str:
    return _NOT_KEPT_IN_FILE_NAMES.sub("", unescaped(composed(name)))


def _refuse_similar_groups(sheet: Worksheet, column: int, rows: dict[Author, list[int]]) -> None:
    taken: set[int] = set()
    for author, own_rows in rows.items():
        spellings = {sheet.rows[row][column].strip() for row in own_rows}
        if len(spellings) > 1 or taken.intersection(own_rows):
            raise files.cannot_read(sheet.path, uploads.SIMILAR_GROUPS(name=printable(author.name)))
        taken.update(own_rows)


# ``--fill-grades``: the grades of a worksheet, and the rows that need the teacher.
#
# The headings are in the teacher's language, but the order of the columns is fixed, by
# ``mod/assign/gradingtable.php``. Those in brackets depend on the assignment's settings:
#
#     ..., grade, maximum grade or scale, [marking workflow state], grade can be changed,
#     last modified (submission), [online text], last modified (grade), [feedback comments]
#
# What comes before varies from site to site, so the columns are counted from the last two of dates.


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
