"""Check one submission: a file, a folder, a command, or functions in this process."""

import mmap
import os
import threading
from collections.abc import Callable, Collection, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, redirect_stdout
from pathlib import Path
from typing import Any

from tortues import files
from tortues.check import case_file, compiling, harness
from tortues.check.judging import Examination
from tortues.check.limits import Limits
from tortues.check.line_protocol import Command
from tortues.check.own_files import copy_own_files
from tortues.check.questions import (
    ANSWER_SIZE,
    FUNCTIONS,
    Accident,
    Answers,
    Missing,
    Program,
    Questions,
)
from tortues.check.report import Report
from tortues.errors import TortuesError
from tortues.race.values.rules import Rules
from tortues.supervisor.calls import Ended, PythonChild
from tortues.supervisor.loading import failure_of, file_of
from tortues.supervisor.machine import MachineFault, Progress, machine_faults, require_room
from tortues.supervisor.scratch import WorkingCopy, scratch_folder
from tortues.supervisor.workers import awaited
from tortues.words import Text, checking, printable


def check_path(
    path: Path, name: str, rule_set: Rules, skipped: Collection[str], progress: Progress
) -> Report:
    with ExitStack() as cleanup:

        def prepare(stop: threading.Event) -> Program:
            return _Harness(path, cleanup.enter_context(scratch_folder()), stop)

        return _check(prepare, name, rule_set, skipped, progress)


def check_command(
    command: str, rule_set: Rules, skipped: Collection[str], progress: Progress
) -> Report:
    return _check(lambda stop: Command(command, stop), command, rule_set, skipped, progress)


def check_in_process(
    functions: Mapping[str, Callable[..., Any] | None], rule_set: Rules, skipped: Collection[str]
) -> Report:
    def program(questions: Questions) -> Answers:
        function, size = functions[questions.function], ANSWER_SIZE[questions.function]
        if function is None:
            raise Missing
        cases, accident = case_file.blank_sheet(questions, size), None
        try:
            harness.answer_all(questions.function, function, cases)
        except (Exception, SystemExit) as error:
            accident = Accident(failure_of(error, file_of(function)))
        return case_file.answers_on(cases, size), accident

    exam = Examination(rule_set, skipped)
    with open(os.devnull, "w", encoding="utf-8") as nowhere, redirect_stdout(nowhere):
        exam.begin(program)
        for one in exam.series:
            one.run(program)
    return exam.report("")


def _check(
    prepare: Callable[[threading.Event], Program],
    name: str,
    rule_set: Rules,
    skipped: Collection[str],
    progress: Progress,
) -> Report:
    stop, exam = threading.Event(), Examination(rule_set, skipped)
    series = exam.series

    def report_progress() -> None:
        progress(sum(one.done for one in series), sum(one.total for one in series))

    try:
        with machine_faults(), ThreadPoolExecutor(len(series)) as pool:
            try:
                program = prepare(stop)
                awaited(pool.submit(exam.begin, program), report_progress)
                for future in [pool.submit(one.run, program) for one in series]:
                    awaited(future, report_progress)
            finally:
                stop.set()
    except MachineFault as error:
        return Report(name, rule_set, error=error.text, obstacle=error.text)
    except TortuesError as error:
        return Report(name, rule_set, error=error.text)
    return exam.report(name)


class _Harness:
    """A file or a folder as a program. Each thread that asks it gets a copy of its files."""

    def __init__(self, given: Path, scratch: Path, stop: threading.Event) -> None:
        self.scratch, self.stop, self.own = scratch, stop, threading.local()
        self.original = Path(os.path.abspath(given))
        self.files = scratch / "files"
        copy_own_files(given, self.files)
        if self.original.is_dir():
            sources = files.sources_in(self.files, ".c") or files.sources_in(self.files, ".py")
            if not sources or (len(sources) > 1 and sources[0].suffix.lower() == ".py"):
                raise files.cannot_read(given, checking.NO_SOURCES)
        else:
            sources, self.original = [self.files / self.original.name], self.original.parent
        self.script = sources[0].relative_to(self.files)
        if self.script.suffix.lower() == ".c":
            self.program = compiling.build(sources, self.files, self.original)
        elif self.script.suffix.lower() != ".py":
            raise files.cannot_read(given, checking.NOT_A_SOURCE)

    def __call__(self, questions: Questions) -> Answers:
        if not hasattr(self.own, "copy"):
            self.own.copy = WorkingCopy(self.files, self.scratch / str(threading.get_ident()))
        size, path = ANSWER_SIZE[questions.function], self.own.copy.folder.with_suffix(".cases")
        path.write_bytes(case_file.blank_sheet(questions, size))
        with path.open("r+b") as file, mmap.mmap(file.fileno(), 0) as cases:
            limits = Limits(
                lambda: sum(case_file.HEADER.unpack_from(cases)[: case_file.DONE + 1]),
                self.stop,
                self.own.copy,
            )
            accident = self._run(questions.function, path, limits)
            state, done, *_ = case_file.HEADER.unpack_from(cases)
            answers = case_file.answers_on(cases, size)
        if state == case_file.MISSING:
            raise Missing
        if done == questions.size:
            return answers, None
        require_room(self.scratch)
        if state == case_file.LOADING and not accident.doubtful:
            raise TortuesError(checking.CANNOT_LOAD(cause=accident.cause))
        return answers, Accident(checking.OVERRUN) if state == case_file.OVERRUN else accident

    def _run(self, function: str, sheet: Path, limits: Limits) -> Accident:
        folder = self.own.copy.folder
        if self.script.suffix.lower() == ".c":
            command = [str(self.program), str(FUNCTIONS.index(function)), f"../{sheet.name}"]
            return limits.run(command, compiling.SANITIZER_OPTIONS, cwd=folder)
        script = folder / self.script
        with closing(PythonChild(cwd=script.parent)) as child:
            child.prepare(harness.prepare, str(script), str(sheet), str(self.original))
            try:
                cause = child.call(harness.answer_in_child, str(script), function, limit=limits)
            except Ended:
                return limits.accident_of(child)
        return Accident(Text(*map(printable, cause or ("", ""))))
