"""An exception in somebody's own code, as one sentence with its file and line."""

import os
import traceback

from tortues.common.errors import TortuesError
from tortues.common.messages import Text, failures, joined, printable, problems

OWN_MODULE_MARK = "__tortues_own_module__"
"""A global name that marks a module as the student's own, and not a library."""


class ReadInput(BaseException):
    """Not an Exception, so that a guest's own ``except Exception`` lets it through."""


def describe_exception(error: BaseException, path: str) -> Text:
    """What went wrong, with the innermost line of the guest's own files."""
    places = [
        (frame.f_code.co_filename, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_code.co_filename == path or OWN_MODULE_MARK in frame.f_globals
    ]
    if isinstance(error, SyntaxError) and (
        error.filename == path or os.path.isfile(error.filename or "")
    ):
        places.append((str(error.filename), error.lineno or 1))
        cause = joined([f"{type(error).__name__}: {printable(error.msg)}"])
    elif isinstance(error, TortuesError):
        cause = error.text
    elif isinstance(error, SystemExit):
        cause = failures.EXITED
    elif isinstance(error, ReadInput):
        cause = failures.READ_INPUT
    elif isinstance(error, EOFError) and "when reading a line" in str(error):
        cause = problems.IN_PLACE(place="EOFError", cause=failures.WAITS_FOR_KEYBOARD)
    else:
        cause = joined([printable(f"{type(error).__name__}: {error}"[:300])])
    if not places:
        return cause
    file, line = places[-1]
    cause = failures.AT_LINE(line=line, cause=cause)
    return cause if file == path else joined([printable(os.path.basename(file)), cause])


def file_of(function: object) -> str:
    return getattr(getattr(function, "__code__", None), "co_filename", "")
