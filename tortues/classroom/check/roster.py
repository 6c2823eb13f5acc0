"""Checks the submissions of a class, several at once."""

from collections.abc import Sequence
from concurrent.futures import Future

from tortues.classroom.check.runner import check_submission, failed_report
from tortues.classroom.processes.confinement import Confinement
from tortues.classroom.submissions.submission import Submission
from tortues.common.machine import MachineFault, Progress
from tortues.common.workers import Task, TaskQueue, WorkerPool
from tortues.verify.assignment import Assignment
from tortues.verify.report import Report


def check_submissions(
    submissions: Sequence[Submission],
    assignment: Assignment,
    confinement: Confinement,
    jobs: int,
    progress: Progress,
    finished: dict[int, Report],
) -> None:
    """Put each report in `finished` at its submission's index, where it outlasts an interrupt."""
    total = len(submissions)
    if total == 1:  # this needs no worker process
        finished[0] = check_submission(submissions[0], assignment, confinement, jobs, progress)
        return

    jobs_each = max(1, jobs // total)

    def start(index: int) -> Future[Report]:
        return workers.submit(
            check_submission, submissions[index], assignment, confinement, jobs_each
        )

    def show_progress() -> None:
        progress(len(finished) + len(tasks.finished_early()), total)

    def record(task: Task[int, Report]) -> None:
        try:
            finished[task.item] = task.result()
        except MachineFault as error:
            finished[task.item] = failed_report(submissions[task.item].author, assignment, error)

    with (
        WorkerPool(jobs) as workers,
        TaskQueue(range(total), start, ahead=total, on_wait=show_progress) as tasks,
    ):
        try:
            for task in tasks:
                record(task)
        finally:
            for task in tasks.finished_early():
                record(task)
