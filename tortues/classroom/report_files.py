"""Writing a report to a file, without ever overwriting a student's or a teacher's work."""

import os
from collections.abc import Iterable
from pathlib import Path

from tortues.classroom.submissions.archives import is_archive
from tortues.common import files
from tortues.common.messages import usage

_WORK_SUFFIXES = (".c", ".h", ".py", ".json")


def is_same_file(path: files.PathLike, other: files.PathLike) -> bool:
    """Whether two paths lead to one place, where there may be no file yet."""
    if os.path.exists(path) and os.path.exists(other):
        return os.path.samefile(path, other)
    return os.path.realpath(path) == os.path.realpath(other)


def is_named_like_work(path: Path) -> bool:
    """Whether a file has the name of a program, a saved game or an archive."""
    return path.suffix.lower() in _WORK_SUFFIXES or is_archive(path.name)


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
        self._openings = tuple(openings)
        self._refuse_other_files()
        files.write_atomically(self.path, b"", dry_run=True)

    def _refuse_other_files(self) -> None:
        if not os.path.isfile(self.path):
            return
        start = files.first_bytes(self.path)
        is_placeholder = not start and not is_named_like_work(self.path)  # as made by mktemp
        if not (is_placeholder or self._is_a_report(start)):
            raise files.cannot_write(self.path, usage.NOT_A_REPORT)

    def _is_a_report(self, start: bytes) -> bool:
        """Whether the existing file, which starts with these bytes, is an earlier report."""
        return start.startswith(self._openings)

    def is_at(self, path: files.PathLike) -> bool:
        """Whether a path leads to this report's file."""
        return is_same_file(path, self.path)

    def is_earlier_report(self, given: files.PathLike) -> bool:
        """Whether an input path is this report, left by an earlier run, and should be skipped.

        It is an error if the input is at the report's path but is not an earlier report.
        """
        if not self.is_at(given):
            return False
        if not (os.path.isfile(self.path) and files.first_bytes(self.path)):
            raise files.cannot_write(self.path, usage.ALSO_AN_INPUT)
        return True

    def write(self, data: bytes) -> None:
        self._refuse_other_files()
        files.write_atomically(self.path, data)
