"""Calls a student's Python functions on a sheet of cases: the twin of ``harness.c``."""

import inspect
import mmap
import operator
import os
import struct
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from tortues.check import case_file
from tortues.check.questions import (
    ANSWER_SIZE,
    ARGUMENTS_SIZE,
    BOARD_SIZE,
    LAST,
    MOVE,
    WINNER,
)
from tortues.errors import TortuesError
from tortues.supervisor.loading import failure_of, load
from tortues.words import checking, quoted

_cases: mmap.mmap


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


def _given_players(function: Callable[..., Any]) -> Callable[..., Any]:
    """A list knows its length, so ``race_winner`` may leave out ``players``."""
    code = getattr(function, "__code__", None)
    if code and code.co_argcount == 3 and not code.co_flags & inspect.CO_VARARGS:
        return lambda square, height, owned, players: function(square, height, owned)
    return function


def prepare(path: str, sheet: str, beside: str) -> None:
    """In a child, before any of the student's code. `beside` is where the original file is."""
    global _cases
    with open(sheet, "r+b") as file:
        _cases = mmap.mmap(file.fileno(), 0)
    sys.argv[:] = [path]
    sys.path[:0] = os.path.dirname(path), beside


def answer_in_child(path: str, name: str) -> tuple[str, ...] | None:
    """Returns the cause of an accident, in both languages."""
    try:
        function = vars(load(path, Path(path).read_bytes(), past_games=True)).get(name)
        if callable(function):
            answer_all(name, function, _cases)
        else:
            case_file.HEADER.pack_into(_cases, 0, case_file.MISSING, 0, 0, 0)
    except BaseException as error:
        return tuple(failure_of(error, path))
    return None
