"""``--fill-grades``: the grades of a worksheet.

Its headings are in the teacher's language. So the column of the maximum is known by its cells,
which are all the same number, and Moodle puts the grade just before it.
"""

import re
from collections.abc import Mapping
from decimal import ROUND_HALF_UP, Decimal

from tortues.classroom.messages import uploads
from tortues.classroom.moodle.worksheet import Worksheet
from tortues.common import files
from tortues.common.messages import Text, listed, printable

_NUMBER = re.compile(r"[0-9]{1,9}(?:(?P<point>[.,\u066b])[0-9]{1,5})?")


class Grades:
    """Raises `TortuesError` if it cannot tell where this worksheet's grades go."""

    def __init__(self, sheet: Worksheet) -> None:
        self._sheet = sheet
        rows = [sheet.rows[participant.row] for participant in sheet.participants]
        found = []
        for column in range(len(rows[0]) - 1):
            maximum, *others = {row[column + 1].strip() for row in rows}
            grades = filter(None, (row[column].strip() for row in rows))
            if (
                (match := _NUMBER.fullmatch(maximum))
                and not others
                and all(map(_NUMBER.fullmatch, grades))
            ):
                found.append((column, match))
        if len(found) != 1:
            raise files.cannot_read(sheet.path, uploads.NO_GRADE_COLUMN)
        [(self._column, match)] = found
        self._point = match["point"] or "."
        self._maximum = Decimal(match[0].replace(self._point, "."))

    def filled(self, scores: Mapping[int, float]) -> Worksheet:
        """The worksheet as Moodle imports it. `scores` are from 0 to 1, by the index of the row."""
        rows = [list(row) for row in self._sheet.rows]
        for index, score in scores.items():
            if not rows[index][self._column].strip():
                exact = round(self._maximum * Decimal(score), 9)  # without the float's error
                grade = exact.quantize(self._maximum, ROUND_HALF_UP)  # with as many decimals
                rows[index][self._column] = str(grade).replace(".", self._point)
        return self._sheet._replace(rows=rows, delimiter=",")

    def left_to_the_teacher(self, scores: Mapping[int, float]) -> Text | None:
        sheet = self._sheet
        names = [
            printable(" ".join(sheet.rows[each.row][sheet.id_column : sheet.id_column + 2]))
            for each in sheet.participants
            if each.row not in scores and not sheet.rows[each.row][self._column].strip()
        ]
        return uploads.LEFT_TO_GRADE(names=listed(names)) if names else None
