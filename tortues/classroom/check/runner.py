"""Check one submission: some files, a command, or functions in this process."""

import os
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stdout
from pathlib import Path
from typing import NamedTuple

from tortues.classroom.check import python_harness
from tortues.classroom.check.line_protocol import Command
from tortues.classroom.check.programs import HandedIn, NothingToCheck
from tortues.classroom.messages import marking
from tortues.classroom.processes.scratch import scratch_folder
from tortues.classroom.processes.workers import wait_for
from tortues.classroom.submissions.archives import NotOpened, is_archive
from tortues.classroom.submissions.submission_files import SubmissionFiles, named_beside
from tortues.classroom.submissions.versions import TwoVersions
from tortues.common import files
from tortues.common.errors import TortuesError
from tortues.common.machine import MachineFault, Progress, machine_faults
from tortues.common.tracebacks import describe_exception, file_of
from tortues.verify import case_buffer
from tortues.verify.examination import Assignment, Examination
from tortues.verify.messages import checking
from tortues.verify.questions import ANSWER_SIZE, Accident, Answers, Missing, Program, Questions
from tortues.verify.report import Report

_KINDS_OF_ERROR = {
    MachineFault: checking.NOT_FINISHED,
    NotOpened: marking.NOT_OPENED,
    NothingToCheck: marking.NOTHING,
    TwoVersions: marking.NO_VERDICT,
}


class Submission(NamedTuple):
    name: str
    paths: list[Path]
    student: tuple[str, int] | None = None


def failed_report(submission: Submission, assignment: Assignment, error: TortuesError) -> Report:
    report = Examination(assignment).blank_report()
    report.name, report.student, report.error = submission.name, submission.student, error.text
    report.kind_of_error = _KINDS_OF_ERROR.get(type(error), checking.NOT_BUILT)
    return report


def check_files(
    submission: Submission,
    assignment: Assignment,
    jobs: int = 1,
    progress: Progress = lambda done, total: None,
) -> Report:
    exam, stop, own = Examination(assignment), threading.Event(), None
    try:
        with machine_faults(), scratch_folder() as scratch:
            paths = [Path(os.path.abspath(path)) for path in submission.paths]
            lone = _lone_source(submission)
            own = SubmissionFiles(
                named_beside(lone) if lone else paths, scratch / "files", lone=bool(lone)
            )
            program = HandedIn(own, lone, assignment, stop)
            if own.unopened and not program.functions:
                raise NothingToCheck(own.unopened[0])
            report = _examine(exam, program, stop, jobs, progress)
        report.judged = program.judged
        for function, cause in program.miswritten.items():
            lacking = checking.FUNCTION_MISSING(function=function)
            report.unchecked |= {r: cause for r, why in report.unchecked.items() if why == lacking}
            report.missing = [name for name in report.missing if name != function]
            report.obstacle = cause
            report.remarks.append(cause)
    except TortuesError as error:
        if own and own.unopened and isinstance(error, NothingToCheck):
            error = NotOpened(own.unopened.pop(0))
        report = failed_report(submission, assignment, error)
    report.name, report.student = submission.name, submission.student
    if own:
        report.remarks = list(dict.fromkeys([*report.remarks, *own.unopened, *own.remarks]))
    return report


def _lone_source(submission: Submission) -> Path | None:
    """The C or Python file that is all of a submission, if one is."""
    path, *others = submission.paths
    if others or path.is_dir() or (is_archive(path.name) and path.is_file()):
        return None
    try:
        files.read_bytes(path)
    except TortuesError as error:
        raise NothingToCheck(error.text) from None
    if path.suffix.lower() not in (".c", ".py"):
        raise NothingToCheck(files.cannot_read(path.name, marking.NOT_A_SOURCE).text)
    return Path(os.path.abspath(path))


def check_command(command: str, assignment: Assignment, jobs: int, progress: Progress) -> Report:
    exam, stop = Examination(assignment), threading.Event()
    try:
        with machine_faults():
            report = _examine(exam, Command(command, stop), stop, jobs, progress)
    except TortuesError as error:
        return failed_report(Submission(command, []), assignment, error)
    report.name = command
    return report


def _examine(
    exam: Examination, program: Program, stop: threading.Event, jobs: int, progress: Progress
) -> Report:
    def report_progress() -> None:
        progress(sum(one.done for one in exam.series), sum(one.total for one in exam.series))

    with ThreadPoolExecutor(jobs) as pool:
        try:
            wait_for(pool.submit(exam.begin, program), report_progress)
            for future in [pool.submit(one.run, program) for one in exam.series]:
                wait_for(future, report_progress)
        finally:
            stop.set()
            pool.shutdown(cancel_futures=True)
    return exam.report()


class _InProcess(Program):
    def __init__(self, functions: python_harness.Functions) -> None:
        self.functions = functions

    def __call__(self, questions: Questions) -> Answers:
        if questions.function not in self.functions:
            raise Missing
        size = ANSWER_SIZE[questions.function]
        cases, accident = case_buffer.blank_buffer(questions, size), None
        try:
            python_harness.answer_all(questions.function, self.functions, cases)
        except (Exception, SystemExit) as error:
            accident = Accident(
                describe_exception(error, file_of(self.functions[questions.function]))
            )
        return case_buffer.answers_on(cases, size), accident


def check_in_process(functions: python_harness.Functions, assignment: Assignment) -> Report:
    exam, program = Examination(assignment), _InProcess(functions)
    with open(os.devnull, "w", encoding="utf-8") as nowhere, redirect_stdout(nowhere):
        exam.begin(program)
        for one in exam.series:
            one.run(program)
    return exam.report()
