"""Other people's Python, run in this process."""

import __future__

import ast
import io
import sys
import traceback
from collections.abc import Iterator
from functools import lru_cache
from types import CodeType, ModuleType
from typing import NoReturn

from tortues import files
from tortues.errors import TortuesError
from tortues.words import Text, joined, printable, running

_MODULE = "tortues_guest"  # never "__main__", so that a script's own main does not run


class ReadInput(BaseException):
    """Not an Exception, so that a guest's own ``except Exception`` lets it through."""


class NoKeyboard(io.RawIOBase):
    """Takes the place of standard input."""

    def __init__(self) -> None:
        self.was_read = False
        sys.stdin = io.TextIOWrapper(io.BufferedReader(self))

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: object) -> NoReturn:
        self.was_read = True
        raise ReadInput

    def fileno(self) -> int:
        return 0


def load(path: str, source: bytes, *, past_games: bool = False) -> ModuleType:
    """Execute a file afresh; if asked, past a game that it starts with no guard."""
    module, interrupted = ModuleType(_MODULE), False
    module.__file__ = path
    enter(module)
    for statement in _compiled(path, source, past_games):
        try:
            exec(statement, vars(module))
        except (EOFError, SystemExit):
            if not (interrupted := past_games):
                raise
        except Exception:
            if not interrupted:
                raise
    return module


def enter(module: ModuleType) -> None:
    """Before each call of a guest. They share a name, by which pickle and dataclasses find it."""
    sys.modules[_MODULE] = module


@lru_cache(16)
def _compiled(path: str, source: bytes, in_statements: bool) -> list[CodeType]:
    tree = ast.parse(files.decoded(source), path)

    def parts() -> Iterator[CodeType]:
        flags = 0
        for body in [[statement] for statement in tree.body] if in_statements else [tree.body]:
            yield (code := compile(ast.Module(body, []), path, "exec", flags, dont_inherit=True))
            flags |= code.co_flags & __future__.annotations.compiler_flag

    return list(parts())


def failure_of(error: BaseException, path: str) -> Text:
    """What went wrong, with the innermost line of the guest's own file."""
    frames = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == path]
    if isinstance(error, SyntaxError) and error.filename == path:
        lines.append(error.lineno or 1)
        cause = joined([f"{type(error).__name__}: {printable(error.msg)}"])
    elif isinstance(error, TortuesError):
        cause = error.text
    elif isinstance(error, SystemExit):
        cause = running.EXITED
    elif isinstance(error, ReadInput):
        cause = running.READ_INPUT
    else:
        cause = joined([printable(f"{type(error).__name__}: {error}"[:300])])
    return running.AT_LINE(line=lines[-1], cause=cause) if lines else cause


def file_of(function: object) -> str:
    return getattr(getattr(function, "__code__", None), "co_filename", "")
