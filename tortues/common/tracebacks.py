"""Describing an exception in a user's code: in one line, or as a traceback through their files."""

import os
import traceback
from collections.abc import Callable, Iterator
from types import FrameType
from typing import NamedTuple

from tortues.common.errors import TortuesError
from tortues.common.messages import Text, joined, printable, problems

STUDENT_MODULE_MARK = "__tortues_own_module__"
"""A module that has this global variable was written by the student, and is not a library."""

_LONGEST_MESSAGE = 300
_MAX_TRACEBACK_LINES = 100


class InputRequested(BaseException):
    """Raised in a student's code when it reads standard input.

    It is not an `Exception`, so that the student's ``except Exception`` does not catch it.
    """


class UserCodeError(TortuesError):
    """An exception of a user's code, described in one line. `traceback` may be empty."""

    def __init__(self, text: Text, traceback: str = "") -> None:
        super().__init__(text)
        self.traceback = traceback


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
    cause = problems.AT_LINE(line=location.line, cause=cause)
    if location.file == path:
        return cause
    return joined([printable(os.path.basename(location.file)), cause])


def _is_in_a_file(error: SyntaxError, path: str) -> bool:
    """False for an error in a string that was given to `eval`, for example."""
    return error.filename == path or os.path.isfile(error.filename or "")


def _innermost_user_line(error: BaseException, path: str) -> _Location | None:
    location = None
    for frame, line in traceback.walk_tb(error.__traceback__):
        if _is_users(frame, path):
            location = _Location(frame.f_code.co_filename, line)
    return location


def _is_users(frame: FrameType, path: str) -> bool:
    return frame.f_code.co_filename == path or STUDENT_MODULE_MARK in frame.f_globals


def _cause(error: BaseException) -> Text:
    if isinstance(error, TortuesError):
        return error.text
    if isinstance(error, SystemExit):
        return problems.EXITED
    if isinstance(error, InputRequested):
        return problems.READ_INPUT
    if isinstance(error, EOFError) and "when reading a line" in str(error):
        return problems.WITH_CONTEXT(place="EOFError", cause=problems.WAITS_FOR_KEYBOARD)
    message = type(error).__name__
    if str(error):  # a failed assert, for example, often has no message
        message += f": {error}"
    return joined([printable(message[:_LONGEST_MESSAGE])])


def user_traceback(error: BaseException, path: str, shown_path: Callable[[str], str]) -> str:
    """Python's own traceback, with only the user's frames. It is empty if it would name no line.

    `path` is the user's main file. `shown_path` gives the name to print for one of their files,
    which may have run as a temporary copy. The text is safe to print on a terminal.
    """
    is_syntax_error = isinstance(error, SyntaxError) and _is_in_a_file(error, path)
    if not is_syntax_error and _innermost_user_line(error, path) is None:
        return ""
    summary = traceback.TracebackException.from_exception(error)
    for exception, part in _chained(error, summary):
        frames = [frame for frame, _line in traceback.walk_tb(exception.__traceback__)]
        user_files = {frame.f_code.co_filename for frame in frames if _is_users(frame, path)}
        part.stack[:] = [entry for entry in part.stack if entry.filename in user_files]
        for entry in part.stack:
            entry.filename = shown_path(entry.filename)
        if isinstance(exception, SyntaxError) and _is_in_a_file(exception, path):
            part.filename = shown_path(str(exception.filename))

    lines = "".join(summary.format()).rstrip().split("\n")
    if len(lines) > _MAX_TRACEBACK_LINES:  # as when two functions call each other without end
        half = _MAX_TRACEBACK_LINES // 2
        lines = [*lines[:half], "  ...", *lines[-half:]]
    return "\n".join(_printable_line(line) for line in lines)


def _chained(
    error: BaseException, summary: traceback.TracebackException
) -> Iterator[tuple[BaseException, traceback.TracebackException]]:
    """An exception and those that Python prints with it, each with its part of the summary."""
    waiting = [(error, summary)]
    while waiting:
        exception, part = waiting.pop()
        yield exception, part
        if exception.__cause__ is not None and part.__cause__ is not None:
            waiting.append((exception.__cause__, part.__cause__))
        if exception.__context__ is not None and part.__context__ is not None:
            waiting.append((exception.__context__, part.__context__))
        if members := getattr(part, "exceptions", None):  # an ExceptionGroup, from Python 3.11
            waiting += zip(getattr(exception, "exceptions", ()), members, strict=True)


def _printable_line(line: str) -> str:
    if len(line) > _LONGEST_MESSAGE:
        line = line[:_LONGEST_MESSAGE] + "..."
    return printable(line.replace("\t", " "))  # one space, so that the ^^^ below stay aligned


def file_of(function: object) -> str:
    """The file in which a function was defined, or "" for any other callable."""
    code = getattr(function, "__code__", None)
    return getattr(code, "co_filename", "")
