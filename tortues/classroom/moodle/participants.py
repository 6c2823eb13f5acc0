"""Finds the rows of a worksheet that each hand-in belongs to.

The number in a download is a participant's, or a group's if students hand in by groups. Nothing in
the download says which, and group 7 is not participant 7. So a number counts only if the name on
its row agrees, and a group is found by its name, in the worksheet's column of groups.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from tortues.classroom.messages import uploads
from tortues.classroom.moodle.worksheet import Participant, Worksheet
from tortues.classroom.submissions.archive_members import composed
from tortues.classroom.submissions.download_names import Author
from tortues.common import files
from tortues.common.messages import printable, unaccented

_NOT_KEPT_IN_FILE_NAMES = re.compile(r"""[&<>"`|':\\/*?_\s]""")


class Matching(NamedTuple):
    rows: dict[Author, list[int]]  # a hand-in that has no row is absent
    is_by_groups: bool


def match_rows(sheet: Worksheet, authors: Sequence[Author]) -> Matching:
    """It raises `TortuesError` if a result could land on another student's row."""
    by_number: dict[Author, list[int]] = {}
    conflicts = []
    for author in authors:
        for participant in sheet.participants:
            if participant.number != author.number:
                continue
            if _has_name(sheet, participant, author.name):
                by_number.setdefault(author, []).append(participant.row)
            else:
                conflicts.append(author)

    group_column, by_group = _by_group_name(sheet, authors)
    if by_group and not by_number:
        _refuse_similar_groups(sheet, group_column, by_group)
        return Matching(by_group, is_by_groups=True)
    if conflicts:
        cause = uploads.OTHER_NAME(number=conflicts[0].number, name=printable(conflicts[0].name))
        raise files.cannot_read(sheet.path, cause)
    if not by_number:
        raise files.cannot_read(sheet.path, uploads.NO_ROW_MATCHES)
    return Matching(by_number, is_by_groups=False)


def _has_name(sheet: Worksheet, participant: Participant, name: str) -> bool:
    """Whether a row has the name, as the full name or, when marking is anonymous, as the word."""
    full_name = sheet.rows[participant.row][sheet.id_column + 1 :][:1]
    for cell in [*full_name, participant.word]:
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
    sheet: Worksheet, authors: Sequence[Author]
) -> tuple[int, dict[Author, list[int]]]:
    """The column, other than that of full names, that names most hand-ins; and their rows."""
    best_column = 0
    best: dict[Author, list[int]] = {}
    for column in range(sheet.id_column + 2, len(sheet.rows[0])):
        rows_by_name: dict[str, list[int]] = {}
        for participant in sheet.participants:
            name = _as_in_a_file_name(sheet.rows[participant.row][column])
            if name:
                rows_by_name.setdefault(name, []).append(participant.row)
        found = {}
        for author in authors:
            if rows := rows_by_name.get(_as_in_a_file_name(author.name)):
                found[author] = rows
        if len(found) > len(best):
            best_column, best = column, found
    return best_column, best


def _as_in_a_file_name(name: str) -> str:
    return _NOT_KEPT_IN_FILE_NAMES.sub("", composed(name))


def _refuse_similar_groups(sheet: Worksheet, column: int, rows: dict[Author, list[int]]) -> None:
    taken: set[int] = set()
    for author, own_rows in rows.items():
        spellings = {sheet.rows[row][column].strip() for row in own_rows}
        if len(spellings) > 1 or taken.intersection(own_rows):
            raise files.cannot_read(sheet.path, uploads.SIMILAR_GROUPS(name=printable(author.name)))
        taken.update(own_rows)
