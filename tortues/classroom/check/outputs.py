"""The files that a check writes: ``--csv``, ``--junit`` and ``--feedback``."""

from collections.abc import Callable, Sequence
from pathlib import Path

from tortues.classroom.check import marks
from tortues.classroom.check.junit import JUNIT_OPENING, junit_xml
from tortues.classroom.messages import marking
from tortues.classroom.report_files import ReportFile
from tortues.classroom.spreadsheets import csv_bytes
from tortues.common import files
from tortues.common.errors import TortuesError
from tortues.verify.report import Report


class OutputFiles:
    """Where the results go. A path that cannot be written is refused now, before the work."""

    def __init__(self, *, csv: str | None, junit: str | None, feedback: str | None) -> None:
        self._csv = None
        self._junit = None
        self._feedback_folder = None
        if csv is not None:
            self._csv = ReportFile(csv, marks.CSV_OPENINGS)
        if junit is not None:
            if self._csv and self._csv.is_at(files.as_path(junit)):
                raise TortuesError(marking.SAME_REPORT)
            self._junit = ReportFile(junit, [JUNIT_OPENING])
        if feedback is not None:
            self._feedback_folder = marks.prepare_feedback_folder(feedback)

    def without_earlier_reports(self, paths: Sequence[Path]) -> list[Path]:
        """On a second run, ``check rendus/* --csv rendus/marks.csv`` is given its own report."""
        outputs = [output for output in (self._csv, self._junit) if output]
        return [
            path for path in paths if not any(output.is_earlier_report(path) for output in outputs)
        ]

    def writers(self, reports: Sequence[Report], language: str) -> list[Callable[[], None]]:
        """A function for each file, so that the caller can go on after one of them fails."""
        writers: list[Callable[[], None]] = []
        if csv := self._csv:
            writers.append(lambda: csv.write(csv_bytes(marks.spreadsheet(reports), language)))
        if junit := self._junit:
            writers.append(lambda: junit.write(junit_xml(reports, language)))
        if self._feedback_folder:
            writers += marks.page_writers(self._feedback_folder, reports, language)
        return writers
