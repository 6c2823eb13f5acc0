"""Loads a student's Python and answers a case buffer with it. All this runs in a child process.

The checker calls `prepare`, and then `load_and_answer`. Nothing here is ever undone, since the
process ends after one batch of cases.
"""

import io
import mmap
import sys
from collections.abc import Iterable
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any, TypedDict

from tortues.classroom.submissions.student_module import NoKeyboard, StudentModule
from tortues.common.messages import Text
from tortues.common.prelude import FixedGenerators, disable_pauses_and_console
from tortues.common.tracebacks import describe_exception
from tortues.verify.functions import questions
from tortues.verify.functions.python_calls import answer_all

_KEYBOARD_READS_PER_CASE = 1000
_MAX_OUTPUT_BYTES = 2**20

_buffer: mmap.mmap  # set by prepare()

PlainText = tuple[str, ...]
"""A `Text` as a plain tuple: the checker accepts only plain data from a student's process."""


class HarnessReply(TypedDict):
    error: PlainText | None  # the exception that stopped the answers
    partly_loaded: list[tuple[str, PlainText]]  # each file that had a statement skipped, and why


class _Output(io.RawIOBase):
    """Replaces both output streams. What is written goes nowhere, until `start` is called."""

    def __init__(self, path: str) -> None:
        self._file = io.FileIO(path, "w")
        self._room = 0
        sys.stdout = sys.stderr = io.TextIOWrapper(
            self, encoding="utf-8", errors="replace", newline="\n", write_through=True
        )

    def start(self) -> None:
        self._room = _MAX_OUTPUT_BYTES

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        if self._room:
            self._room -= self._file.write(data[: self._room])
        return len(data)

    def fileno(self) -> int:
        return 1

    @property
    def name(self) -> str:
        return "<stdout>"


_output: _Output | None = None


def prepare(case_file: str, output_file: str | None) -> None:
    """Set the process up, before any of the student's code runs.

    What the functions print goes to `output_file`, if there is one.
    """
    global _buffer, _output
    if output_file:
        _output = _Output(output_file)
    with open(case_file, "r+b") as file:
        _buffer = mmap.mmap(file.fileno(), 0)
    NoKeyboard(_KEYBOARD_READS_PER_CASE, lambda: questions.read_header(_buffer))
    disable_pauses_and_console()
    FixedGenerators(seed=0)  # for what the file does as it loads


def load_and_answer(
    function: str, scripts: dict[str, str], import_folders: list[str]
) -> HarnessReply:
    """`scripts` has the file that defines `function`, and that of any other function needed."""
    sys.argv[:] = [scripts[function]]
    students: list[StudentModule] = []
    cause = None
    try:
        modules: dict[str, ModuleType] = {}
        for script in dict.fromkeys(scripts.values()):
            source = Path(script).read_bytes()
            student = StudentModule(script, source, import_folders, forgiving=True)
            students.append(student)
            student.__enter__()
            sys.path[:0] = student.folders
            modules[script] = student.load()
        functions: dict[str, Any] = {
            name: vars(modules[script]).get(name) for name, script in scripts.items()
        }
        if hasattr(sys.modules.get("numpy"), "ndarray"):
            import_module("numpy.random")  # `answer_all` seeds it only if it is already imported
        if _output:
            _output.start()
        if all(map(callable, functions.values())):
            answer_all(function, functions, _buffer)
        else:
            questions.reset(_buffer, questions.MISSING)
    except BaseException as error:
        cause = _loading_error_behind(error, students)
        if cause:  # the function is not to blame
            questions.reset(_buffer, questions.LOADING)
        else:
            cause = describe_exception(error, scripts[function])

    partly_loaded = []
    for student in students:
        if student.skipped:
            file, _, why = student.skipped[0]
            partly_loaded.append((file, tuple(why)))
    return HarnessReply(error=tuple(cause) if cause else None, partly_loaded=partly_loaded)


def _loading_error_behind(error: BaseException, modules: Iterable[StudentModule]) -> Text | None:
    """If a name is undefined because its statement failed during loading, why that one failed."""
    if not isinstance(error, NameError):
        return None
    cause = None
    for module in modules:
        for _, names, why in module.skipped:
            if error.name in names or "*" in names:  # "*" stands for "from ... import *"
                cause = why
    return cause
