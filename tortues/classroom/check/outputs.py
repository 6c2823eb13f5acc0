"""The files that a check writes: ``--junit``, ``--feedback``, and those of `ClassFiles`."""

from collections.abc import Sequence
from pathlib import Path

from tortues.classroom.check import marks
from tortues.classroom.check.feedback_folder import FeedbackFolder, page_text
from tortues.classroom.check.junit import JUnitFile, junit_xml
from tortues.classroom.moodle.class_files import ClassFiles, ClassResults
from tortues.classroom.report_files import Writer, is_same_file, require_distinct
from tortues.classroom.submissions.download_names import Author
from tortues.verify.report import Report


def scores(reports: Sequence[Report], authors: Sequence[Author]) -> dict[Author, float]:
    pairs = zip(authors, reports, strict=True)
    return {author: report.score for author, report in pairs if report.score is not None}


class OutputFiles:
    """Where the results go. A path that cannot be written is refused now, before the work."""

    def __init__(
        self,
        inputs: Sequence[Path],
        *,
        csv: str | None,
        junit: str | None,
        feedback: str | None,
        worksheet: str | None,
        feedback_zip: str | None,
        fill_grades: bool,
    ) -> None:
        self.class_files = ClassFiles(
            marks.FIRST_HEADINGS,
            csv=csv,
            worksheet=worksheet,
            feedback_zip=feedback_zip,
            fill_grades=fill_grades,
        )
        self._junit = None
        self._feedback_folder = None
        self.paths = list(self.class_files.paths)
        if junit is not None:
            self._junit = JUnitFile(junit)
            self.paths.append(self._junit.path)
        if feedback is not None:
            self._feedback_folder = FeedbackFolder(feedback, inputs)
            self.paths.append(self._feedback_folder.path)
        require_distinct(self.paths)

    def is_own_file(self, path: Path) -> bool:
        """On a second run, ``check rendus/* --csv rendus/marks.csv`` is given its own report."""
        if self._junit and self._junit.is_earlier_report(path):
            return True
        if self._feedback_folder and is_same_file(path, self._feedback_folder.path):
            return True
        return self.class_files.is_own_file(path)

    def writers(
        self,
        reports: Sequence[Report],
        authors: Sequence[Author],
        language: str,
        *,
        is_partial: bool,
    ) -> list[Writer]:
        """A function for each file, so that the caller can go on after one of them fails."""
        headings, *rows = marks.spreadsheet(reports)
        report_of = dict(zip(authors, reports, strict=True))
        results = ClassResults(
            headings,
            rows,
            row_of=dict(zip(authors, rows, strict=True)),
            page_of=lambda author: page_text(report_of[author], language),
            score_of=scores(reports, authors),
        )
        writers = self.class_files.writers(results, language, is_partial=is_partial)
        if junit := self._junit:
            writers.append(lambda: junit.write(junit_xml(reports, language), is_partial=is_partial))
        if self._feedback_folder:
            writers += self._feedback_folder.writers(reports, language)
        return writers
