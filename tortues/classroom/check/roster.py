"""Checks a class: several paths, or a download from Moodle or Canvas."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tortues.classroom.check.runner import Submission, check_files, failed_report
from tortues.classroom.messages import submitted
from tortues.classroom.processes.confinement import Confinement
from tortues.classroom.processes.scratch import scratch_folder
from tortues.classroom.processes.workers import SupervisedWorker
from tortues.classroom.submissions.archives import NotOpened
from tortues.classroom.submissions.classes import (
    Class,
    Scratch,
    Student,
    class_in,
    students_among,
    the_one_class,
)
from tortues.classroom.submissions.download_names import Author
from tortues.common import files
from tortues.common.errors import TortuesError
from tortues.common.machine import MachineFault, Progress, machine_faults
from tortues.common.messages import Text
from tortues.common.task_queue import Task, TaskQueue
from tortues.common.workers import WorkerPool
from tortues.verify.assignment import Assignment
from tortues.verify.report import Report, StudentId


class RosterEntry(NamedTuple):
    submission: Submission
    author: Author
    problem: Text | None = None  # why its files could not be taken from the download


class Roster:
    """The submissions that some paths stand for: one for each path, or for each student in it."""

    def __init__(self, paths: Sequence[Path], scratch: Scratch, *, each_entry: bool) -> None:
        """With `each_entry`, there is one path, and each entry in it is a student's."""
        self.entries: list[RosterEntry] = []
        self.notes: list[Text] = []  # about files that are left out
        self.is_a_class = len(paths) > 1
        if each_entry:
            self._add_class(the_one_class(paths, scratch))
            return

        students = students_among(paths, scratch, {})  # as in "check download/*"
        by_first_entry = {student.entries[0]: student for student in students}
        owned = {entry for student in students for entry in student.entries}
        for path, name in zip(paths, files.short_names(paths), strict=True):
            if path in by_first_entry:
                self._add_student(by_first_entry.pop(path))
            elif path not in owned:
                self._add_path(Submission(name, [path]), scratch)

    def leave_out(self, is_ignored: Callable[[Path], bool]) -> None:
        """Remove the entries of a class's folder that are nobody's work, such as a report."""
        self.entries = [
            entry for entry in self.entries if not any(map(is_ignored, entry.submission.paths))
        ]
        if not self.entries:
            raise TortuesError(submitted.ONE_CLASS)

    def keep_apart(self, reports: Iterable[Path]) -> None:
        """A lone file is copied with those that it names, but never with a report or a rival's."""
        rivals = [path for entry in self.entries for path in entry.submission.paths]
        foreign = frozenset(path.resolve() for path in [*rivals, *reports])
        self.entries = [
            entry._replace(submission=entry.submission._replace(foreign=foreign))
            for entry in self.entries
        ]

    def _add_path(self, submission: Submission, scratch: Scratch) -> None:
        [path] = submission.paths
        try:
            download = class_in(path, scratch)
        except NotOpened as error:
            self.entries.append(RosterEntry(submission, Author(submission.name), error.text))
            return
        if download:
            self._add_class(download)
        else:
            self.entries.append(RosterEntry(submission, Author(submission.name)))

    def _add_class(self, download: Class) -> None:
        self.is_a_class = True
        self.notes += download.notes
        for student in download.students:
            self._add_student(student)

    def _add_student(self, student: Student) -> None:
        author = student.author
        student_id = None if author.number is None else StudentId(author.name, author.number)
        submission = Submission(author.title, [student.path], student_id)
        self.entries.append(RosterEntry(submission, author, student.problem))


@contextmanager
def open_roster(paths: Sequence[Path], *, each_entry: bool = False) -> Iterator[Roster]:
    """A roster whose unpacked archives last until the end of the ``with`` block."""
    with ExitStack() as cleanup:

        @cache
        def scratch() -> Path:
            return cleanup.enter_context(scratch_folder())

        with machine_faults():
            roster = Roster(paths, scratch, each_entry=each_entry)
        yield roster


def check_submissions(
    entries: Sequence[RosterEntry],
    assignment: Assignment,
    confinement: Confinement,
    jobs: int,
    progress: Progress,
    finished: dict[int, Report],
) -> None:
    """Put each report in `finished` at its submission's index, where it outlasts an interrupt."""
    total = len(entries)
    submissions = [entry.submission for entry in entries]
    readable = []
    for index, entry in enumerate(entries):
        if entry.problem:
            finished[index] = failed_report(entry.submission, assignment, NotOpened(entry.problem))
        else:
            readable.append(index)
    if len(readable) <= 1:  # this needs no worker process
        for index in readable:
            finished[index] = check_files(
                submissions[index], assignment, confinement, jobs, progress
            )
        return

    jobs_each = max(1, jobs // len(readable))

    def start(index: int) -> Future[Report]:
        return workers.submit(check_files, submissions[index], assignment, confinement, jobs_each)

    def show_progress() -> None:
        progress(len(finished) + len(tasks.finished_early()), total)

    def record(task: Task[int, Report]) -> None:
        try:
            finished[task.item] = task.result()
        except MachineFault as error:
            finished[task.item] = failed_report(submissions[task.item], assignment, error)

    with (
        WorkerPool(jobs, SupervisedWorker) as workers,
        TaskQueue(readable, start, ahead=total, on_wait=show_progress) as tasks,
    ):
        try:
            for task in tasks:
                record(task)
        finally:
            for task in tasks.finished_early():
                record(task)
