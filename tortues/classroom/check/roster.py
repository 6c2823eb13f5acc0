"""Check a class: several paths, or Moodle's download."""

from collections.abc import Callable, Generator, Sequence
from concurrent.futures import FIRST_COMPLETED, wait
from pathlib import Path

from tortues.classroom.check.runner import Submission, check_files, failed_report
from tortues.classroom.processes.workers import WorkerPool
from tortues.classroom.submissions.classes import Student, class_in, student_of
from tortues.common import files
from tortues.common.machine import MachineFault, Progress
from tortues.common.messages import Text
from tortues.verify.examination import Assignment
from tortues.verify.report import Report


class Roster:
    """The submissions that some paths stand for."""

    def __init__(self, paths: Sequence[Path], scratch: Callable[[], Path]) -> None:
        self.submissions: list[Submission] = []
        self.notes: list[Text] = []
        self.is_a_class = len(paths) > 1
        self._places: dict[object, int] = {}
        for path, name in zip(paths, files.short_names(paths), strict=True):
            if found := class_in(path, scratch):
                self.is_a_class = True
                self.notes += found.notes
                for student in found.students:
                    self._enrol(student, path)
            elif student_alone := student_of(path):
                self._enrol(student_alone, path.parent)
            else:
                self.submissions.append(Submission(name, [path]))

    def _enrol(self, student: Student, download: Path) -> None:
        """A student has one row in each download, however many entries."""
        place = self._places.setdefault((download, student.number), len(self.submissions))
        if place == len(self.submissions):
            name = f"{student.name} ({student.number})"
            self.submissions.append(Submission(name, [], (student.name, student.number)))
        self.submissions[place].paths.extend(student.paths)


def check_class(
    submissions: Sequence[Submission], assignment: Assignment, jobs: int, progress: Progress
) -> Generator[tuple[int, Report], None, None]:
    """Each one's place and report, as soon as it is finished."""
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
