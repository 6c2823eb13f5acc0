"""``--csv``, ``--worksheet`` and ``--feedback-zip``, which a check and a tournament share."""

import io
import re
import zipfile
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

from tortues.classroom.messages import uploads
from tortues.classroom.moodle.worksheet import Grades, Matching, match_rows, read_worksheet
from tortues.classroom.report_files import (
    ReportFile,
    Writer,
    csv_bytes,
    csv_openings,
    is_same_file,
    require_distinct,
)
from tortues.classroom.submissions.submission import Author, Site
from tortues.common import files
from tortues.common.errors import TortuesError
from tortues.common.messages import LANGUAGES, Text, printable

Row = Sequence[object]
T = TypeVar("T")


class ClassResults(NamedTuple):
    """What a check or a tournament has to write."""

    headings: Row
    rows: Sequence[Row]  # of the CSV file, if there is no worksheet
    row_of: Mapping[Author, Row]  # the cells to add to a worksheet
    page_of: Callable[[Author], str]  # for the feedback zip
    score_of: Mapping[Author, float] = {}  # from 0 to 1, for those who have one


class ClassFiles:
    """Where a class's results go. What cannot be done is refused before the long work."""

    def __init__(
        self,
        first_headings: Sequence[Text],
        *,
        csv: str | None,
        worksheet: str | None,
        feedback_zip: str | None,
        fill_grades: bool = False,
    ) -> None:
        """An earlier CSV file is recognised by its `first_headings`."""
        self._worksheet = None
        self._grades = None
        self._csv = None
        self._zip = None
        self._matching = Matching({}, is_by_groups=False)
        openings = csv_openings(first_headings)
        if fill_grades and worksheet is None:
            raise TortuesError(uploads.GRADES_NEED_WORKSHEET)
        if worksheet is not None:
            if csv is None:
                raise TortuesError(uploads.WORKSHEET_NEEDS_CSV)
            sheet = read_worksheet(files.as_path(worksheet))
            if is_same_file(sheet.path, files.as_path(csv)):
                raise files.cannot_write(csv, uploads.ALSO_AN_INPUT)
            self._grades = Grades(sheet) if fill_grades else None
            for form in (sheet, sheet._replace(delimiter=",")):
                openings += [form.opening(first_headings[0], language) for language in LANGUAGES]
            self._worksheet = sheet
        if csv is not None:
            self._csv = ReportFile(csv, openings)
        if feedback_zip is not None:
            if worksheet is None:
                raise TortuesError(uploads.ZIP_NEEDS_WORKSHEET)
            self._zip = FeedbackZip(feedback_zip)
        self.reports: list[ReportFile] = [file for file in (self._csv, self._zip) if file]
        self.paths = [report.path for report in self.reports]  # all the teacher's files
        require_distinct(self.paths)
        if self._worksheet:
            self.paths.append(self._worksheet.path)

    def is_own_file(self, given: files.PathLike) -> bool:
        """Whether an input is the worksheet or an earlier report, which ``*`` may have matched."""
        if self._worksheet and is_same_file(given, self._worksheet.path):
            return True
        return any(report.is_earlier_report(given) for report in self.reports)

    def match(self, authors: Sequence[Author]) -> list[Text]:
        """Make sure that each result will reach its own student. Returns notes for the teacher."""
        if not self._worksheet:
            return []
        from_moodle = [author for author in authors if author.site is Site.MOODLE]
        if not from_moodle:
            raise TortuesError(uploads.NOT_FROM_MOODLE)
        count_by_number = Counter(author.number for author in from_moodle)
        for author in from_moodle:
            if count_by_number[author.number] > 1:
                raise TortuesError(uploads.TWO_SUBMISSIONS(name=printable(author.title)))

        self._matching = match_rows(self._worksheet, from_moodle)
        has_default_group = any(author.number is None for author in from_moodle)
        if self._zip and (has_default_group or self._matching.is_by_groups):
            raise TortuesError(uploads.NO_ZIP_FOR_GROUPS)
        without_row = [author for author in authors if author not in self._matching.rows]
        return [uploads.NO_ROW(name=printable(author.title)) for author in without_row]

    def writers(self, results: ClassResults, language: str, *, is_partial: bool) -> list[Writer]:
        """A function for each file, so that the caller can go on after one of them fails."""
        writers: list[Writer] = []
        if csv := self._csv:
            writers.append(
                lambda: csv.write(self._csv_bytes(results, language), is_partial=is_partial)
            )
        if archive := self._zip:
            authors = [author for author in results.row_of if author in self._matching.rows]
            pages = {author: results.page_of(author) for author in authors}
            writers.append(lambda: archive.write(archive.packed(pages), is_partial=is_partial))
        return writers

    def _csv_bytes(self, results: ClassResults, language: str) -> bytes:
        if not self._worksheet:
            return csv_bytes([results.headings, *results.rows], language)
        sheet = self._worksheet
        if self._grades:
            sheet = self._grades.filled(self._by_row(results.score_of))
        return sheet.with_columns(results.headings, self._by_row(results.row_of), language)

    def notes_on_grades(self, score_of: Mapping[Author, float]) -> list[Text]:
        return self._grades.notes(self._by_row(score_of)) if self._grades else []

    def _by_row(self, values: Mapping[Author, T]) -> dict[int, T]:
        rows = self._matching.rows
        return {index: value for author, value in values.items() for index in rows.get(author, [])}


# The archive for Moodle's "Upload multiple feedback files in a zip".
#
# Moodle cuts a folder's name at its underscores, and takes the second piece for the participant's
# number (``mod/assign/feedback/file/importziplib.php``). It ignores the name in the first piece.


_COMMENT = b"Feedback written by tortues"
_PAGE_NAME = "tortues.txt"
_NOT_IN_A_NAME = re.compile(r'[_\0-\x1f<>:"/\\|?*]')


class FeedbackZip(ReportFile):
    def __init__(self, given: str) -> None:
        super().__init__(given, openings=[])

    def _is_a_report(self, path: Path) -> bool:
        """All zips start alike, so an earlier feedback zip is recognised by its comment."""
        try:
            with zipfile.ZipFile(path) as archive:
                has_only_pages = all(name.endswith(_PAGE_NAME) for name in archive.namelist())
                return archive.comment == _COMMENT and has_only_pages
        except (OSError, ValueError, NotImplementedError, zipfile.BadZipFile):
            return False

    def packed(self, pages: Mapping[Author, str]) -> bytes:
        data = io.BytesIO()
        with zipfile.ZipFile(data, "w") as archive:
            archive.comment = _COMMENT
            for author, page in pages.items():
                member = zipfile.ZipInfo(_page_path(author))  # undated: same pages, same bytes
                # Without a byte order mark, a browser may guess the wrong encoding.
                archive.writestr(member, page.encode("utf-8-sig"), zipfile.ZIP_DEFLATED)
        return data.getvalue()


def _page_path(author: Author) -> str:
    # An underscore in the name would make Moodle read another number. Versions before 4.1 need the
    # final underscore, and later ones accept it.
    name = _NOT_IN_A_NAME.sub(" ", author.name)
    return f"{name}_{author.number}_assignsubmission_file_/{_PAGE_NAME}"
