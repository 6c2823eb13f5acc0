"""Checks a class: several paths, or a download from Moodle."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path

from tortues.classroom.check.runner import Submission, check_files, failed_report
from tortues.classroom.processes.scratch import scratch_folder
from tortues.classroom.processes.workers import SupervisedWorker
from tortues.classroom.submissions.classes import Student, class_in, student_of
from tortues.common import files
from tortues.common.machine import MachineFault, Progress
from tortues.common.messages import Text
from tortues.common.task_queue import Task, TaskQueue
from tortues.common.workers import WorkerPool
from tortues.verify.assignment import Assignment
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
    submissions: Sequence[Submission],
    assignment: Assignment,
    jobs: int,
    progress: Progress,
    finished: dict[int, Report],
) -> None:
    """Put each report in `finished` at its submission's index, where it outlasts an interrupt."""
    if len(submissions) == 1:  # this needs no worker process
        finished[0] = check_files(submissions[0], assignment, jobs, progress)
        return

    total = len(submissions)
    jobs_each = max(1, jobs // total)

    def start(index: int) -> Future[Report]:
        return workers.submit(check_files, submissions[index], assignment, jobs_each)

    def show_progress() -> None:
        progress(len(finished) + len(tasks.finished_early()), total)

    def record(task: Task[int, Report]) -> None:
        try:
            finished[task.item] = task.result()
        except MachineFault as error:
            finished[task.item] = failed_report(submissions[task.item], assignment, error)

    with (
        WorkerPool(jobs, SupervisedWorker) as workers,
        TaskQueue(range(total), start, ahead=total, on_wait=show_progress) as tasks,
    ):
        try:
            for task in tasks:
                record(task)
        finally:
            for task in tasks.finished_early():
                record(task)
