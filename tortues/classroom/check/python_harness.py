"""Loads a student's Python and answers a case buffer with it. All this runs in a child process.

The checker calls `prepare`, and then `load_and_answer`. Nothing here is ever undone, since the
process ends after one batch of cases.
"""

import mmap
import random
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any, TypedDict

from tortues.classroom.check.play_host import disable_pauses_and_console, do_nothing
from tortues.classroom.processes.student_module import NoKeyboard, StudentModule
from tortues.common.messages import Text
from tortues.common.tracebacks import describe_exception
from tortues.verify.functions import case_buffer
from tortues.verify.functions.python_calls import answer_all

_KEYBOARD_READS_PER_CASE = 1000

_buffer: mmap.mmap  # set by prepare()

PlainText = tuple[str, ...]
"""A `Text` as a plain tuple: the checker accepts only plain data from a student's process."""


class Reply(TypedDict):
    error: PlainText | None  # the exception that stopped the answers
    partly_loaded: list[tuple[str, PlainText]]  # each file that had a statement skipped, and why


def prepare(case_file: str) -> None:
    """Set the process up, before any of the student's code runs."""
    global _buffer
    with open(case_file, "r+b") as file:
        _buffer = mmap.mmap(file.fileno(), 0)
    NoKeyboard(_KEYBOARD_READS_PER_CASE, lambda: case_buffer.read_header(_buffer))
    disable_pauses_and_console()
    vars(random)["seed"] = do_nothing


def load_and_answer(function: str, scripts: dict[str, str], import_folders: list[str]) -> Reply:
    """`scripts` has the file that defines `function`, and that of any other function needed."""
    sys.argv[:] = [scripts[function]]
    sys.path[:0] = import_folders
    loaded: dict[str, StudentModule] = {}
    cause = None
    try:
        for script in scripts.values():
            if script not in loaded:
                student = StudentModule(import_folders, forgiving=True)
                loaded[script] = student
                student.__enter__()
                student.execute(student.module, script, Path(script).read_bytes())
        functions: dict[str, Any] = {
            name: vars(loaded[script].module).get(name) for name, script in scripts.items()
        }
        if all(map(callable, functions.values())):
            answer_all(function, functions, _buffer)
        else:
            case_buffer.reset(_buffer, case_buffer.MISSING)
    except BaseException as error:
        cause = _loading_error_behind(error, loaded.values())
        if cause:  # the function is not to blame
            case_buffer.reset(_buffer, case_buffer.LOADING)
        else:
            cause = describe_exception(error, scripts[function])

    partly_loaded = []
    for student in loaded.values():
        if student.skipped:
            file, _, why = student.skipped[0]
            partly_loaded.append((file, tuple(why)))
    return Reply(error=tuple(cause) if cause else None, partly_loaded=partly_loaded)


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
