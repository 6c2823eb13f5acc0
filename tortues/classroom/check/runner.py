"""Checks one submission, one command or a whole class, and returns the reports."""

import threading
import time
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from tortues.classroom.check.command import Command, explaining_failure_to_start
from tortues.classroom.check.loading import (
    advice_to_play,
    load_functions,
    remark_on_sources,
    remark_on_the_header,
    rest_of_the_project,
)
from tortues.classroom.check.whole_programs import CommandLauncher, find_launcher, play_games
from tortues.classroom.compiling.build import BeyondTortues
from tortues.classroom.messages import marking, submitted
from tortues.classroom.processes.confinement import Confinement
from tortues.classroom.processes.scratch import scratch_folder
from tortues.classroom.submissions.archives import NotOpened
from tortues.classroom.submissions.submission import (
    Author,
    NothingToCheck,
    Submission,
    UntouchedStarter,
)
from tortues.classroom.submissions.submission_files import SubmissionFiles
from tortues.classroom.submissions.versions import TwoVersions
from tortues.common.errors import TortuesError
from tortues.common.machine import MachineFault, Progress, machine_faults
from tortues.common.messages import Text, joined
from tortues.common.remark import Remark
from tortues.common.workers import Task, TaskQueue, WorkerPool, wait_for
from tortues.race.reference.legality import rules_in_force
from tortues.verify import messages as verify_messages
from tortues.verify.assignment import Assignment
from tortues.verify.functions.examination import Examination
from tortues.verify.functions.questions import Program
from tortues.verify.referee import findings
from tortues.verify.report import Report, StudentId

# Checks one submission, or one command, and returns its report.


# The result in a class's table, for each kind of error. For any other, it is "not built".
_RESULT_OF_ERROR = {
    MachineFault: verify_messages.NOT_FINISHED,
    BeyondTortues: verify_messages.NOT_FINISHED,
    NotOpened: marking.NOT_OPENED,
    NothingToCheck: marking.NOTHING,
    TwoVersions: marking.NO_VERDICT,
}


def check_submission(
    submission: Submission,
    assignment: Assignment,
    confinement: Confinement,
    jobs: int = 1,
    progress: Progress = lambda done, total: None,
) -> Report:
    """An error, such as a file that does not compile, is put in the report and not raised."""
    started = time.monotonic()
    copied = None
    try:
        with machine_faults(), scratch_folder() as scratch:
            copied = submission.copy(scratch / "files")
            report = _check(copied, assignment, confinement, jobs, progress)
            remark_on_sources(copied, report.files)
            remark_on_the_header(copied, report.files, assignment.rules)
            if not assignment.play and not report.verdicts:
                report.obstacle = advice_to_play(copied) or report.obstacle
    except UntouchedStarter as starter:
        report = _report_on_starter(starter.args, assignment)
    except TortuesError as error:
        if copied and isinstance(error, TwoVersions):
            copied.remarks.clear()  # they tell of a choice that was not made
        if copied and copied.unopened and isinstance(error, NothingToCheck):
            error = NotOpened(copied.unopened.pop(0))  # the program is probably in that archive
        report = failed_report(submission.author, assignment, error)
    _sign(report, submission.author)
    if submission.main and not submission.is_in_a_class and (report.error or report.missing):
        _point_to_the_folder(report, submission.path, assignment)
    if copied:
        remarks = [*report.remarks, *map(Remark, copied.unopened), *copied.remarks]
        report.remarks = list(dict.fromkeys(remarks))  # without duplicates
    report.seconds = time.monotonic() - started
    return report


def _sign(report: Report, author: Author) -> None:
    report.name = author.title
    report.student = None if author.number is None else StudentId(author.name, author.number)


def _check(
    copied: SubmissionFiles,
    assignment: Assignment,
    confinement: Confinement,
    jobs: int,
    progress: Progress,
) -> Report:
    if assignment.play:
        return play_games(find_launcher(copied, confinement), assignment, jobs, progress)
    stop = threading.Event()
    program = load_functions(copied, assignment, confinement, stop)
    if copied.unopened and not program.functions:
        raise NothingToCheck(copied.unopened[0])
    report = _examine(Examination(assignment), program, stop, jobs, progress)
    report.files = program.source_names
    report.program = program.game
    report.is_memory_checked = program.is_memory_checked and bool(report.verdicts)
    for function, cause in program.wrong_signatures.items():
        _report_wrong_signature(report, function, cause)
    return report


def check_command(command: str, assignment: Assignment, jobs: int, progress: Progress) -> Report:
    started = time.monotonic()
    try:
        with machine_faults():
            if assignment.play:
                with explaining_failure_to_start(command):
                    report = play_games(CommandLauncher(command), assignment, jobs, progress)
            else:
                stop = threading.Event()
                program = Command(command, stop)
                report = _examine(Examination(assignment), program, stop, jobs, progress)
    except TortuesError as error:
        return failed_report(Author(command), assignment, error)
    report.name = command
    report.seconds = time.monotonic() - started
    return report


def require_possible(assignment: Assignment) -> None:
    """Raise `TortuesError` if the assignment is impossible."""
    # Any other is possible, and a blank report takes half a second to list every case.
    if assignment.play or assignment.whole or assignment.skipped:
        blank_report(assignment)


def blank_report(assignment: Assignment) -> Report:
    """One with no name and no verdicts. Raises `TortuesError` if the assignment is impossible."""
    if not assignment.play:
        return Examination(assignment).blank_report()
    if assignment.whole:
        raise TortuesError(marking.WHOLE_AND_PLAY)
    return findings.blank_report(assignment.rules, assignment.skipped)


def failed_report(author: Author, assignment: Assignment, error: TortuesError) -> Report:
    """The report on a submission that could not be checked at all."""
    report = blank_report(assignment)
    _sign(report, author)
    report.error = error.text
    report.error_result = _RESULT_OF_ERROR.get(type(error), verify_messages.NOT_BUILT)
    return report


def _report_on_starter(names: Sequence[str], assignment: Assignment) -> Report:
    report = blank_report(assignment)
    report.files = list(names)
    report.is_untouched_starter = True
    report.obstacle = submitted.UNTOUCHED_STARTER(names=names[0])
    report.unchecked = dict.fromkeys(rules_in_force(assignment.rules), verify_messages.STARTER)
    return report


def _point_to_the_folder(report: Report, file: Path, assignment: Assignment) -> None:
    hint = rest_of_the_project(file, ["main"] if assignment.play else assignment.functions)
    if hint and report.error:  # a lone error is printed without the remarks
        report.error = joined([report.error, hint], "\n")
    elif hint:
        report.remarks.append(Remark(hint))


def _report_wrong_signature(report: Report, function: str, cause: Text) -> None:
    """The check took this function for missing. Say instead why it could not be called."""
    for rule, lacking in report.lacking.items():
        if lacking == function:
            report.unchecked[rule] = cause
    if function in report.missing:
        report.missing.remove(function)
    report.obstacle = cause
    report.remarks.append(Remark(cause))


def _examine(
    examination: Examination, program: Program, stop: threading.Event, jobs: int, progress: Progress
) -> Report:
    """Run the parts in threads. After an error or Ctrl-C, `stop` ends their child processes."""
    parts = examination.parts

    def report_progress() -> None:
        progress(sum(part.done for part in parts), sum(part.total for part in parts))

    with ThreadPoolExecutor(jobs) as pool:
        try:
            wait_for(pool.submit(examination.begin, program), report_progress)
            futures = [pool.submit(part.run, program) for part in parts]
            for future in futures:
                wait_for(future, report_progress)
        finally:
            stop.set()
            pool.shutdown(cancel_futures=True)
    return examination.report()


# Checks the submissions of a class, several at once.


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
