"""Other people's Python, run in this process."""

import sys
import traceback
import types

from tortues.errors import TortuesError
from tortues.words import Text, joined, printable, problems

_MODULE = "tortues_guest"  # never "__main__", so that a script's own main does not run


def new_module(path: str) -> dict[str, object]:
    """An empty namespace in which to execute a file."""
    module = sys.modules[_MODULE] = types.ModuleType(_MODULE)  # dataclasses look it up there
    module.__file__ = path
    return vars(module)


def failure_of(error: BaseException, path: str, cause: Text | None = None) -> Text:
    """What went wrong, with the innermost line of the guest's own file."""
    frames = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == path]
    if isinstance(error, SyntaxError) and error.filename == path:
        lines.append(error.lineno or 1)
        cause = joined([f"{type(error).__name__}: {printable(error.msg)}"])
    elif isinstance(error, TortuesError):
        cause = error.text
    elif isinstance(error, SystemExit):
        cause = problems.EXITED
    cause = cause or joined([printable(f"{type(error).__name__}: {error}"[:300])])
    return problems.AT_LINE(line=lines[-1], cause=cause) if lines else cause


def file_of(function: object) -> str:
    return getattr(getattr(function, "__code__", None), "co_filename", "")
