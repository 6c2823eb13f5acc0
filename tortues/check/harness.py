"""Calls a student's Python functions on a sheet of cases: the twin of ``harness.c``."""

import __future__

import ast
import inspect
import json
import mmap
import operator
import os
import struct
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from tortues import files
from tortues.check import case_file
from tortues.check.questions import (
    ANSWER_SIZE,
    ARGUMENTS_SIZE,
    BOARD_SIZE,
    FUNCTIONS,
    LAST,
    MOVE,
    WINNER,
)
from tortues.errors import TortuesError
from tortues.supervisor.child import exit_with_parent
from tortues.supervisor.loading import failure_of, new_module
from tortues.words import checking, quoted

FAILURE = "tortues failure: "  # starts the line of standard error that the checker looks for


def answer_all(name: str, function: Callable[..., Any], cases: case_file.Sheet) -> None:
    header = memoryview(cases)[: case_file.HEADER.size].cast("I")
    middle = case_file.HEADER.size + header[case_file.COUNT] * BOARD_SIZE
    end = middle + header[case_file.COUNT] * ARGUMENTS_SIZE
    boards = struct.iter_unpack("5s5s", cases[case_file.HEADER.size : middle])
    arguments = struct.iter_unpack("2b4x" if name == MOVE else "b5s", cases[middle:end])
    function = _given_players(function) if name == WINNER else function
    size = ANSWER_SIZE[name]
    write = struct.Struct(f"{size}b").pack_into

    header[case_file.STATE] = case_file.READY
    for case, ((squares, heights), (first, second)) in enumerate(
        zip(boards, arguments, strict=True)
    ):
        square, height = list(squares), list(heights)
        if name == MOVE:
            function(square, height, first, second)
            if len(square) != 5 or len(height) != 5:
                raise TortuesError(checking.BAD_LISTS(value=quoted((square, height))))
            answer = square + height
        elif name == LAST:
            answer = [function(square, height)]
        else:
            answer = [function(square, height, list(second[:first]), first)]
        try:
            write(cases, end + case * size, *answer)
        except (struct.error, TypeError):
            write(cases, end + case * size, *map(_clamped, answer))
        header[case_file.DONE] = case + 1


def _clamped(value: Any) -> int:
    try:
        return max(-128, min(operator.index(value), 127))
    except TypeError:
        raise TortuesError(checking.BAD_ANSWER(value=quoted(value))) from None


def _load(path: Path) -> dict[str, Any]:
    """Execute a file one statement at a time, to get past a game that it starts unguarded."""
    tree = ast.parse(files.decoded(path.read_bytes()), str(path))
    namespace, flags, interrupted = new_module(str(path)), 0, False
    for statement in tree.body:
        code = compile(ast.Module([statement], []), str(path), "exec", flags, dont_inherit=True)
        flags |= code.co_flags & __future__.annotations.compiler_flag
        try:
            exec(code, namespace)
        except (EOFError, SystemExit):
            interrupted = True
        except Exception:
            if not interrupted:
                raise
    return namespace


def _given_players(function: Callable[..., Any]) -> Callable[..., Any]:
    """A list knows its length, so ``race_winner`` may leave out ``players``."""
    code = getattr(function, "__code__", None)
    if code and code.co_argcount == 3 and not code.co_flags & inspect.CO_VARARGS:
        return lambda square, height, owned, players: function(square, height, owned)
    return function


def main() -> None:
    exit_with_parent()
    path, name = Path(sys.argv[1]), FUNCTIONS[int(sys.argv[2])]
    with open(sys.argv[3], "r+b") as file:
        cases = mmap.mmap(file.fileno(), 0)
    to_checker = os.dup(2)
    sys.argv[:] = [str(path)]
    sys.path.insert(0, str(path.parent))
    with open(os.devnull, "w", encoding="utf-8", errors="replace") as sys.stdout:
        sys.stderr = sys.stdout
        try:
            function = _load(path).get(name)
            if callable(function):
                answer_all(name, function, cases)
            else:
                case_file.HEADER.pack_into(cases, 0, case_file.MISSING, 0, 0, 0)
        except BaseException as error:
            os.write(
                to_checker, f"\n{FAILURE}{json.dumps(failure_of(error, str(path)))}\n".encode()
            )
        os._exit(0)  # without waiting for the student's threads
