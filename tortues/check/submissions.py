"""Check one submission: a file, a folder, a command, or functions in this process."""

import mmap
import os
import tempfile
import threading
from collections.abc import Callable, Collection, Mapping, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

from tortues import files
from tortues.check import case_file, compiling, harness
from tortues.check.judging import Examination
from tortues.check.line_protocol import Command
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
from tortues.check.watchdog import watch
from tortues.errors import TortuesError
from tortues.race.values.rules import Rules
from tortues.supervisor import child as processes
from tortues.supervisor.child import Progress
from tortues.supervisor.loading import failure_of, file_of
from tortues.words import checking


def check_path(
    path: Path, name: str, rule_set: Rules, skipped: Collection[str], progress: Progress
) -> Report:
    with tempfile.TemporaryDirectory(prefix="tortues-", ignore_cleanup_errors=True) as scratch:

        def prepare(stop: threading.Event) -> Program:
            command = _harness_for(path, Path(scratch))
            return lambda questions: _ask_harness(command, Path(scratch), stop, questions)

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
    try:
        program = prepare(stop)
        exam.begin(program)
        with ThreadPoolExecutor(len(series)) as pool:
            try:
                running = {pool.submit(one.run, program) for one in series}
                while running:
                    ended, running = wait(running, 0.1, FIRST_EXCEPTION)
                    for future in ended:
                        future.result()
                    progress(sum(one.done for one in series), sum(one.total for one in series))
            finally:
                stop.set()
    except TortuesError as error:
        return Report(name, rule_set, error=error.text)
    return exam.report(name)


def _harness_for(given: Path, scratch: Path) -> list[str]:
    """The command that runs a submission, once it has been built."""
    path = Path(os.path.abspath(given))
    if os.path.isdir(path):
        sources = files.sources_in(path, ".c") or files.sources_in(path, ".py")
        if not sources or (len(sources) > 1 and sources[0].suffix.lower() == ".py"):
            raise files.cannot_read(given, checking.NO_SOURCES)
    else:
        files.read_bytes(given)
        sources = [path]
    if sources[0].suffix.lower() == ".py":
        return [*processes.python_running(harness.__name__), str(sources[0])]
    if sources[0].suffix.lower() != ".c":
        raise files.cannot_read(given, checking.NOT_A_SOURCE)
    return [str(compiling.build(sources, path, scratch))]


def _ask_harness(
    command: Sequence[str], scratch: Path, stop: threading.Event, questions: Questions
) -> Answers:
    size = ANSWER_SIZE[questions.function]
    path = scratch / f"cases-{threading.get_ident()}"
    path.write_bytes(case_file.blank_sheet(questions, size))
    with path.open("r+b") as file, mmap.mmap(file.fileno(), 0) as cases:
        accident = watch(
            [*command, str(FUNCTIONS.index(questions.function)), str(path)],
            lambda: sum(case_file.HEADER.unpack_from(cases)[: case_file.DONE + 1]),
            stop,
            env=compiling.SANITIZER_OPTIONS,
            cwd=scratch,
        )
        state, done, *_ = case_file.HEADER.unpack_from(cases)
        answers = case_file.answers_on(cases, size)
    if state == case_file.MISSING:
        raise Missing
    if state == case_file.LOADING:
        raise TortuesError(checking.CANNOT_LOAD(cause=accident.cause))
    if state == case_file.OVERRUN:
        accident = Accident(checking.OVERRUN)
    return answers, None if done == questions.size else accident
