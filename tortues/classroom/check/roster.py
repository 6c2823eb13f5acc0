"""Checks a class: several paths, or a download from Moodle."""

from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, wait
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path

from tortues.classroom.check.runner import Submission, check_files, failed_report
from tortues.classroom.processes.scratch import scratch_folder
from tortues.classroom.processes.workers import WorkerPool
from tortues.classroom.submissions.classes import Student, class_in, student_of
from tortues.common import files
from tortues.common.machine import MachineFault, Progress
from tortues.common.messages import Text
from tortues.verify.functions.examination import Assignment
from tortues.verify.report import Report, StudentId


class Roster:
    """The submissions that some paths stand for: one for each path, or for each student in it."""

    def __init__(self, paths: Sequence[Path], scratch: Callable[[], Path]) -> None:
        """`scratch` returns a temporary folder, in which a class's archive is unpacked."""
        self.submissions: list[Submission] = []
        self.notes: list[Text] = []  # about entries that belong to no student
        self.is_a_class = len(paths) > 1
        self._by_student: dict[tuple[Path, int], Submission] = {}
        for path, name in zip(paths, files.short_names(paths), strict=True):
            if download := class_in(path, scratch):
                self.is_a_class = True
                self.notes += download.notes
                for student in download.students:
                    self._add_student(student, path)
            elif lone_student := student_of(path):
                self._add_student(lone_student, path.parent)
            else:
                self.submissions.append(Submission(name, [path]))

    def _add_student(self, student: Student, download: Path) -> None:
        """All of a student's entries in one download make one submission."""
        key = download, student.number
        if key not in self._by_student:
            name = f"{student.name} ({student.number})"
            self._by_student[key] = Submission(name, [], StudentId(student.name, student.number))
            self.submissions.append(self._by_student[key])
        self._by_student[key].paths.extend(student.paths)


@contextmanager
def open_roster(paths: Sequence[Path]) -> Iterator[Roster]:
    """A roster whose unpacked archives last until the end of the ``with`` block."""
    with ExitStack() as cleanup:

        @cache
        def scratch() -> Path:
            return cleanup.enter_context(scratch_folder())

        yield Roster(paths, scratch)


def check_submissions(
    submissions: Sequence[Submission], assignment: Assignment, jobs: int, progress: Progress
) -> Generator[tuple[int, Report], None, None]:
    """Yield each submission's index and report, as soon as it is finished."""
    if len(submissions) == 1:  # this needs no worker process
        yield 0, check_files(submissions[0], assignment, jobs, progress)
    else:
        yield from check_class(submissions, assignment, jobs, progress)


def check_class(
    submissions: Sequence[Submission], assignment: Assignment, jobs: int, progress: Progress
) -> Generator[tuple[int, Report], None, None]:
    """Like `check_submissions`, in `jobs` worker processes."""
    jobs_each = max(1, jobs // len(submissions))
    with WorkerPool(jobs) as workers:
        pending = {
            workers.submit(check_files, one, assignment, jobs_each): n
            for n, one in enumerate(submissions)
        }
        while pending:
            progress(len(submissions) - len(pending), len(submissions))
            for future in wait(pending, 0.1, FIRST_COMPLETED).done:
                place = pending.pop(future)
                try:
                    yield place, future.result()
                except MachineFault as error:
                    yield place, failed_report(submissions[place], assignment, error)
