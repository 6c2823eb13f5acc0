"""A student's files as a program that can be asked, through one of the two harnesses."""

import mmap
import os
import threading
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from tortues.classroom.check import c_harness, python_harness
from tortues.classroom.check.limits import Limits
from tortues.classroom.compiling.compiler import SANITIZER_OPTIONS
from tortues.classroom.compiling.program import Build
from tortues.classroom.messages import hand_ins, marking
from tortues.classroom.processes.python_process import Ended, PythonProcess
from tortues.classroom.processes.scratch import WorkingCopy
from tortues.classroom.submissions.python_files import scripts_for
from tortues.classroom.submissions.submission_files import SubmissionFiles, sources_in, walk
from tortues.common.errors import TortuesError
from tortues.common.machine import require_room
from tortues.common.messages import Text, joined, printable
from tortues.verify import case_buffer
from tortues.verify.examination import Assignment
from tortues.verify.questions import (
    ANSWER_SIZE,
    DEAL,
    DRAW,
    FUNCTIONS,
    Accident,
    Answers,
    Missing,
    Program,
    Questions,
)


class NothingToCheck(TortuesError):
    pass


class HandedIn(Program):
    """Each thread that asks it gets a copy of its files."""

    def __init__(
        self, own: SubmissionFiles, lone: Path | None, assignment: Assignment, stop: threading.Event
    ) -> None:
        """`lone` is the file that was given, if it was no folder or archive."""
        self.own, self.stop, self._thread = own, stop, threading.local()
        self._runs = count()
        self.beside = lone and lone.parent
        self.scripts: dict[str, Path] = {}
        self.miswritten: dict[str, Text] = {}
        functions = assignment.functions
        in_c, in_python = (sources_in(own.folder, suffix) for suffix in (".c", ".py"))
        if lone:
            in_c, in_python = (
                [own.folder / lone.name] * (lone.suffix.lower() == s) for s in (".c", ".py")
            )
        build = (
            Build(own, c_harness.signatures(functions, assignment.rule_set), lone) if in_c else None
        )
        if in_python and not (build and build.functions):
            self.scripts = {} if lone else scripts_for(functions, own)
            if len(in_python) == 1:  # it may get its functions in any way at all
                self.scripts = dict.fromkeys(functions, in_python[0])
        if build and not any(
            name in path.read_text("latin-1") for name, path in self.scripts.items()
        ):
            self.scripts, self.program = {}, c_harness.with_harness(build, assignment.rule_set)
            self.functions, self.judged = build.functions, build.sources
            self.miswritten = build.miswritten
        elif in_python:
            self.functions = list(self.scripts)
            self.judged = sorted(set(map(own.name_of, self.scripts.values())))
        else:
            others = [own.name_of(path) for path in walk(own.folder)]
            only = hand_ins.ONLY(
                cause=hand_ins.NO_SOURCE, names=joined(others[:3] + ["..."] * (len(others) > 3))
            )
            raise NothingToCheck(only if others else hand_ins.NO_SOURCE)

    def __call__(self, questions: Questions) -> Answers:
        if questions.function not in self.functions:
            raise Missing
        if not hasattr(self._thread, "copy"):
            folder = self.own.folder.with_name(str(threading.get_ident()))
            self._thread.copy = WorkingCopy(self.own.folder, folder)
        copy: WorkingCopy = self._thread.copy
        # A new name each time: on Windows, the last child may not have let go of its file yet.
        size = ANSWER_SIZE[questions.function]
        path = copy.folder.with_suffix(f".{next(self._runs)}.cases")
        path.write_bytes(case_buffer.blank_buffer(questions, size))
        with path.open("r+b") as file, mmap.mmap(file.fileno(), 0) as cases:
            limits = Limits(
                lambda: sum(case_buffer.HEADER.unpack_from(cases)[: case_buffer.DONE + 1]),
                self.stop,
                copy,
                sources=self.judged,
            )
            run = self._run_python if self.scripts else self._run_c
            accident = run(questions.function, path, copy.folder, limits)
            state, done, *_ = case_buffer.HEADER.unpack_from(cases)
            answers = case_buffer.answers_on(cases, size)
        with suppress(OSError):
            path.unlink()
        if state == case_buffer.MISSING:
            raise Missing
        if excess := copy.excess():  # whether or not the watchdog saw it in time
            return b"", Accident(excess, costly=True, proves_a_fault=False)
        if done == questions.size:
            return answers, None
        require_room(copy.folder)
        if state == case_buffer.LOADING and not accident.doubtful:
            raise TortuesError(marking.CANNOT_LOAD(cause=accident.cause))
        return answers, Accident(marking.OVERRUN) if state == case_buffer.OVERRUN else accident

    def _run_c(self, function: str, sheet: Path, folder: Path, limits: Limits) -> Accident:
        command = [str(self.program), str(FUNCTIONS.index(function))]
        home = folder / _project_root(self.own.folder).relative_to(self.own.folder)
        return limits.run([*command, os.path.relpath(sheet, home)], SANITIZER_OPTIONS, cwd=home)

    def _run_python(self, function: str, sheet: Path, folder: Path, limits: Limits) -> Accident:
        needed = [DEAL] * (function == DRAW) + [function]
        scripts = {
            name: folder / self.scripts[name].relative_to(self.own.folder) for name in needed
        }
        home = folder / _project_root(self.own.folder).relative_to(self.own.folder)
        folders = [scripts[function].parent, home, *filter(None, [self.beside])]
        given = (
            function,
            {name: str(path) for name, path in scripts.items()},
            list(map(str, folders)),
        )
        with closing(PythonProcess(cwd=scripts[function].parent)) as child:
            child.prepare(python_harness.prepare, str(sheet))
            try:
                cause, skipped = child.call(python_harness.answer_in_child, *given, limit=limits)
            except Ended:
                return limits.accident_of(child)

        def text(words: tuple[str, ...]) -> Text:
            return Text(*(printable(version.replace(f"{folder}{os.sep}", "")) for version in words))

        for file, why in skipped:
            self.own.remarks.append(
                hand_ins.CUT_SHORT(name=printable(Path(file).name), cause=text(why))
            )
        return Accident(text(cause or ("", "")))


def _project_root(folder: Path) -> Path:
    """Where the student would run it: inside the archives and folders that only wrap it."""
    while len(inside := list(folder.iterdir())) == 1:
        if not inside[0].is_dir():
            break
        folder = inside[0]
    return folder
