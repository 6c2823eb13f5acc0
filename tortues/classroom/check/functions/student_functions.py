"""What the programs in C and in Python share: each batch of cases runs in a child process."""

import itertools
import mmap
import threading
from abc import abstractmethod
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from tortues.classroom.check.limits import Limits, disk_limit_exceeded
from tortues.classroom.compiling.crash_reports import explain_memory_error
from tortues.classroom.messages import marking
from tortues.classroom.processes.sandbox import Sandbox
from tortues.classroom.processes.scratch import FreshCopies, WorkingCopy
from tortues.classroom.submissions.submission_files import SubmissionFiles
from tortues.common.errors import TortuesError
from tortues.common.files import decoded
from tortues.common.machine import require_disk_space
from tortues.common.messages import Text
from tortues.verify.functions import questions as functions_questions
from tortues.verify.functions.questions import (
    Accident,
    Answers,
    FunctionMissing,
    Program,
    Questions,
)


class StudentFunctions(Program):
    """Answers each batch of cases in a new child process, through a `case_buffer` in a file.

    Several threads may ask at once. Each process gets a fresh copy of the student's files.
    """

    functions: Collection[str]
    """The names of the checked functions that it has."""
    source_names: list[str]
    """The files that are judged."""
    wrong_signatures: dict[str, Text]
    """The functions that cannot be called, each with the reason."""

    is_memory_checked = False
    game: Text | None = None
    """For C: whether the student's own ``main`` builds and uses the functions, if that is known."""

    def __init__(self, files: SubmissionFiles, stop: threading.Event, sandbox: Sandbox) -> None:
        self._files = files
        self._stop = stop
        self._copies = FreshCopies(files.folder, sandbox)
        self._run_numbers = itertools.count()

    @abstractmethod
    def _run(
        self,
        function: str,
        case_file: Path,
        copy: WorkingCopy,
        limits: Limits,
        output: Path | None = None,
    ) -> Accident:
        """Run a child on a copy of the files. Returns why it ended, in case that was too soon.

        What the student's functions print goes to the file `output`, if one is given.
        """

    def answer(self, questions: Questions) -> Answers:
        return self._answer(questions, output=None)

    def output_of(self, questions: Questions) -> str:
        output = self._new_file(".txt")
        output.touch()
        self._answer(questions, output)
        return decoded(output.read_bytes())

    def _new_file(self, suffix: str) -> Path:
        """A path outside the working copies, where a program cannot remove or replace the file.

        Its name is new each time: on Windows, the last child may not have closed its file yet.
        """
        return self._files.folder.with_name(f"exchange-{next(self._run_numbers)}{suffix}")

    def _answer(self, questions: Questions, output: Path | None) -> Answers:
        if questions.function not in self.functions:
            raise FunctionMissing
        copy = self._copies.for_next_run()
        case_file = self._new_file(".cases")
        with case_file.open("wb") as new_file:
            new_file.writelines(functions_questions.buffer_parts(questions))
        with case_file.open("r+b") as file, mmap.mmap(file.fileno(), 0) as buffer:
            limits = Limits(lambda: _progress(buffer), self._stop, copy, sources=self.source_names)
            accident = self._run(questions.function, case_file, copy, limits, output)
            header = functions_questions.read_header(buffer)
            answers = functions_questions.read_answers(buffer, questions.function)
        with suppress(OSError):
            case_file.unlink()

        if header.state == functions_questions.MISSING:
            raise FunctionMissing
        if too_much_written := disk_limit_exceeded(copy):  # the watchdog may not have seen it
            return Answers(b"", too_much_written)
        memory_error = None
        if header.has_memory_error:
            memory_error = explain_memory_error(limits.errors, self.source_names)
        if header.done == questions.size:
            return Answers(answers, None, memory_error)
        require_disk_space(copy.folder)  # a full disk is not the student's fault
        if header.state == functions_questions.LOADING and not accident.may_be_external:
            raise TortuesError(marking.CANNOT_LOAD(cause=accident.cause))
        if header.state == functions_questions.OVERRUN:
            return Answers(answers, Accident(marking.OVERRUN))
        return Answers(answers, accident, memory_error)


def _progress(buffer: functions_questions.CaseBuffer) -> int:
    """0 while the program loads, and then 1 more than the number of answers."""
    header = functions_questions.read_header(buffer)
    return 0 if header.state == functions_questions.LOADING else 1 + header.done
