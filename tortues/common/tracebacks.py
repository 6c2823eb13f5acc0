"""Describing an exception in a user's code in one line, with its file and line number."""

import os
import traceback
from typing import NamedTuple

from tortues.common.errors import TortuesError
from tortues.common.messages import Text, failures, joined, printable, problems

STUDENT_MODULE_MARK = "__tortues_own_module__"
"""A module that has this global variable was written by the student, and is not a library."""

_LONGEST_MESSAGE = 300


class InputRequested(BaseException):
    """Raised in a student's code when it reads standard input.

    It is not an `Exception`, so that the student's ``except Exception`` does not catch it.
    """


class _Location(NamedTuple):
    file: str
    line: int


def describe_exception(error: BaseException, path: str) -> Text:
    """Describe an exception, as in "line 2: IndexError: list index out of range".

    `path` is the user's main file. If the line is in another of their files, that file is named.
    """
    if isinstance(error, SyntaxError) and _is_in_a_file(error, path):
        location: _Location | None = _Location(str(error.filename), error.lineno or 1)
        cause = joined([f"{type(error).__name__}: {printable(error.msg)}"])
    else:
        location = _innermost_user_line(error, path)
        cause = _cause(error)
    if location is None:
        return cause
    cause = failures.AT_LINE(line=location.line, cause=cause)
    if location.file == path:
        return cause
    return joined([printable(os.path.basename(location.file)), cause])


def _is_in_a_file(error: SyntaxError, path: str) -> bool:
    """False for an error in a string that was given to `eval`, for example."""
    return error.filename == path or os.path.isfile(error.filename or "")


def _innermost_user_line(error: BaseException, path: str) -> _Location | None:
    location = None
    for frame, line in traceback.walk_tb(error.__traceback__):
        file = frame.f_code.co_filename
        if file == path or STUDENT_MODULE_MARK in frame.f_globals:
            location = _Location(file, line)
    return location


def _cause(error: BaseException) -> Text:
    if isinstance(error, TortuesError):
        return error.text
    if isinstance(error, SystemExit):
        return failures.EXITED
    if isinstance(error, InputRequested):
        return failures.READ_INPUT
    if isinstance(error, EOFError) and "when reading a line" in str(error):
        return problems.WITH_CONTEXT(place="EOFError", cause=failures.WAITS_FOR_KEYBOARD)
    message = f"{type(error).__name__}: {error}"
    return joined([printable(message[:_LONGEST_MESSAGE])])


def file_of(function: object) -> str:
    """The file in which a function was defined, or "" for any other callable."""
    code = getattr(function, "__code__", None)
    return getattr(code, "co_filename", "")
