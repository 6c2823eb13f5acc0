"""Finds the rows of a worksheet that each submission belongs to.

The number in a download is a participant's, or a group's if students hand in by groups. Nothing in
the download says which, and group 7 is not participant 7. So a number counts only if the name on
its row agrees, and a group is found by its name, in the worksheet's column of groups.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from tortues.classroom.messages import uploads
from tortues.classroom.moodle.worksheet import Participant, Worksheet
from tortues.classroom.submissions.download_names import Author, unescaped
from tortues.classroom.submissions.file_names import composed
from tortues.common import files
from tortues.common.messages import printable, unaccented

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
