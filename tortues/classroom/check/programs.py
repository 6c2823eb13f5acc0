"""A student's files as a `Program` that a check can question, in C or in Python."""

import itertools
import mmap
import os
import threading
from abc import abstractmethod
from collections.abc import Collection
from contextlib import closing, suppress
from pathlib import Path

from tortues.classroom.check import c_harness, python_harness
from tortues.classroom.check.limits import Limits, disk_limit_exceeded
from tortues.classroom.compiling.compiler import SANITIZER_OPTIONS
from tortues.classroom.compiling.program import Build
from tortues.classroom.messages import hand_ins, marking
from tortues.classroom.processes.python_process import Ended, PythonProcess
from tortues.classroom.processes.scratch import CopyForEachThread
from tortues.classroom.submissions.python_files import scripts_for
from tortues.classroom.submissions.submission_files import SubmissionFiles, sources_in, walk
from tortues.common.errors import TortuesError
from tortues.common.machine import require_disk_space
from tortues.common.messages import Text, joined, printable
from tortues.verify.assignment import Assignment
from tortues.verify.functions import case_buffer
from tortues.verify.functions.questions import (
    DEAL,
    DRAW,
    FUNCTIONS,
    Accident,
    Answers,
    FunctionMissing,
    Program,
    Questions,
)

_OTHER_FILES_NAMED = 3


class NothingToCheck(TortuesError):
    """The submission has no C or Python file."""


class StudentProgram(Program):
    """Answers each batch of cases in a new child process, through a `case_buffer` in a file.

    Several threads may ask at once. Each gets its own copy of the student's files.
    """

    functions: Collection[str]
    """The names of the checked functions that it has."""
    source_names: list[str]
    """The files that are judged."""
    wrong_signatures: dict[str, Text]
    """The functions that cannot be called, each with the reason."""

    def __init__(self, files: SubmissionFiles, stop: threading.Event) -> None:
        self._files = files
        self._stop = stop
        self._copies = CopyForEachThread(files.folder)
        self._run_numbers = itertools.count()

    @abstractmethod
    def _run(self, function: str, case_file: Path, folder: Path, limits: Limits) -> Accident:
        """Run a child on a copy of the files. Returns why it ended, in case that was too soon."""

    def answer(self, questions: Questions) -> Answers:
        if questions.function not in self.functions:
            raise FunctionMissing
        copy = self._copies.get()
        # A new name each time: on Windows, the last child may not have closed its file yet.
        case_file = copy.folder.with_suffix(f".{next(self._run_numbers)}.cases")
        case_file.write_bytes(case_buffer.new_buffer(questions))
        with case_file.open("r+b") as file, mmap.mmap(file.fileno(), 0) as buffer:
            limits = Limits(lambda: _progress(buffer), self._stop, copy, sources=self.source_names)
            accident = self._run(questions.function, case_file, copy.folder, limits)
            header = case_buffer.read_header(buffer)
            answers = case_buffer.read_answers(buffer, questions.function)
        with suppress(OSError):
            case_file.unlink()

        if header.state == case_buffer.MISSING:
            raise FunctionMissing
        if too_much_written := disk_limit_exceeded(copy):  # the watchdog may not have seen it
            return Answers(b"", too_much_written)
        if header.done == questions.size:
            return Answers(answers)
        require_disk_space(copy.folder)  # a full disk is not the student's fault
        if header.state == case_buffer.LOADING and not accident.may_be_external:
            raise TortuesError(marking.CANNOT_LOAD(cause=accident.cause))
        if header.state == case_buffer.OVERRUN:
            return Answers(answers, Accident(marking.OVERRUN))
        return Answers(answers, accident)


def _progress(buffer: case_buffer.CaseBuffer) -> int:
    """0 while the program loads, and then 1 more than the number of answers."""
    header = case_buffer.read_header(buffer)
    return 0 if header.state == case_buffer.LOADING else 1 + header.done


class _CProgram(StudentProgram):
    def __init__(
        self, files: SubmissionFiles, stop: threading.Event, build: Build, assignment: Assignment
    ) -> None:
        super().__init__(files, stop)
        self._executable = c_harness.link_with_harness(build, assignment.rule_set)
        self.functions = build.functions
        self.source_names = build.sources
        self.wrong_signatures = build.wrong_signatures

    def _run(self, function: str, case_file: Path, folder: Path, limits: Limits) -> Accident:
        project = self._copies.path_of(self._files.project_folder())
        function_number = str(FUNCTIONS.index(function))
        command = [str(self._executable), function_number, os.path.relpath(case_file, project)]
        return limits.run(command, SANITIZER_OPTIONS, cwd=project)


class _PythonProgram(StudentProgram):
    def __init__(
        self,
        files: SubmissionFiles,
        stop: threading.Event,
        scripts: dict[str, Path],
        single_file: Path | None,
    ) -> None:
        """`scripts` has the file that defines each function."""
        super().__init__(files, stop)
        self._scripts = scripts
        self._single_file = single_file
        self.functions = list(scripts)
        self.source_names = sorted({files.name_of(script) for script in scripts.values()})
        self.wrong_signatures = {}

    def _run(self, function: str, case_file: Path, folder: Path, limits: Limits) -> Accident:
        needed = [DEAL, DRAW] if function == DRAW else [function]
        scripts = {name: self._copies.path_of(self._scripts[name]) for name in needed}
        script_folder = scripts[function].parent
        import_folders = [script_folder, self._copies.path_of(self._files.project_folder())]
        if self._single_file:
            import_folders.append(self._single_file.parent)

        with closing(PythonProcess(cwd=script_folder)) as child:
            child.call_own_code(python_harness.prepare, str(case_file))
            try:
                reply: python_harness.Reply = child.call(
                    python_harness.load_and_answer,
                    function,
                    {name: str(path) for name, path in scripts.items()},
                    [str(path) for path in import_folders],
                    limit=limits,
                )
            except Ended:
                return limits.why_it_ended(child)

        for file, cause in reply["partly_loaded"]:
            name = printable(Path(file).name)
            remark = hand_ins.PARTLY_LOADED(name=name, cause=_text_from_child(cause, folder))
            self._files.remarks.append(remark)
        return Accident(_text_from_child(reply["error"] or ("", ""), folder))


def _text_from_child(versions: python_harness.PlainText, copy_folder: Path) -> Text:
    """Made safe to print, and without the path of the temporary copy."""
    prefix = f"{copy_folder}{os.sep}"
    return Text(*(printable(version.replace(prefix, "")) for version in versions))


def load_program(
    files: SubmissionFiles, single_file: Path | None, assignment: Assignment, stop: threading.Event
) -> StudentProgram:
    """Choose between a submission's C and its Python. C wins if it has any of the functions.

    :param single_file: the source file that was given, if it was not a folder or an archive.
    :param stop: is set when the check is cancelled.
    """
    build = None
    if source_files(files, single_file, ".c"):
        signatures = c_harness.signatures(assignment.functions, assignment.rule_set)
        build = Build(files, signatures, single_file)
    python_files = source_files(files, single_file, ".py")
    if build and (build.functions or not python_files):
        return _CProgram(files, stop, build, assignment)
    if not python_files:
        raise NothingToCheck(no_source_message(files))

    scripts = {} if single_file else scripts_for(assignment.functions, files)
    if len(python_files) == 1:  # it may import its functions, or make them in any other way
        scripts = dict.fromkeys(assignment.functions, python_files[0])
    if build and not any(name in script.read_text("latin-1") for name, script in scripts.items()):
        # The Python does not have the functions either, and a compile error may hide them in the C.
        return _CProgram(files, stop, build, assignment)
    return _PythonProgram(files, stop, scripts, single_file)


def source_files(files: SubmissionFiles, single_file: Path | None, suffix: str) -> list[Path]:
    if single_file is None:
        return sources_in(files.folder, suffix)
    return [files.folder / single_file.name] if single_file.suffix.lower() == suffix else []


def no_source_message(files: SubmissionFiles) -> Text:
    names = [files.name_of(path) for path in walk(files.folder)]
    if not names:
        return hand_ins.NO_SOURCE
    if len(names) > _OTHER_FILES_NAMED:
        names = [*names[:_OTHER_FILES_NAMED], "..."]
    return hand_ins.ONLY(cause=hand_ins.NO_SOURCE, names=joined(names))
