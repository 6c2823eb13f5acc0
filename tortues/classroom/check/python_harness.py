"""Calls a student's Python functions on a sheet of cases: the twin of ``harness.c``."""

import inspect
import mmap
import operator
import struct
import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from tortues.classroom.check import stand_ins
from tortues.classroom.messages import marking
from tortues.classroom.processes.student_module import NoKeyboard, StudentModule
from tortues.common.errors import TortuesError
from tortues.common.messages import quoted
from tortues.common.tracebacks import describe_exception
from tortues.verify import case_buffer
from tortues.verify.questions import (
    ANSWER_SIZE,
    ARGUMENTS_SIZE,
    BOARD_SIZE,
    DEAL,
    DRAW,
    LAST,
    MOVE,
    STATE_SIZE,
    UNSET,
    WINNER,
    State,
    as_bytes,
)

_cases: mmap.mmap
_READS_A_CASE = 1000


Functions = Mapping[str, Callable[..., Any]]


def answer_all(name: str, functions: Functions, cases: case_buffer.CaseBuffer) -> None:
    header = memoryview(cases)[: case_buffer.HEADER.size].cast("I")
    if name in (DEAL, DRAW):
        with stand_ins.no_reseeding():
            _play_games(functions, cases, header)
    else:
        _answer_boards(name, functions[name], cases, header)


def _answer_boards(
    name: str, function: Callable[..., Any], cases: case_buffer.CaseBuffer, header: memoryview
) -> None:
    middle = case_buffer.HEADER.size + header[case_buffer.COUNT] * BOARD_SIZE
    end = middle + header[case_buffer.COUNT] * ARGUMENTS_SIZE
    boards = struct.iter_unpack("5s5s", cases[case_buffer.HEADER.size : middle])
    arguments = struct.iter_unpack("2b4x" if name == MOVE else "b5s", cases[middle:end])
    function = _given_players(function) if name == WINNER else function
    size = ANSWER_SIZE[name]
    write = struct.Struct(f"{size}b").pack_into

    header[case_buffer.STATE] = case_buffer.READY
    for case, ((squares, heights), (first, second)) in enumerate(
        zip(boards, arguments, strict=True)
    ):
        square, height = list(squares), list(heights)
        if name == MOVE:
            function(square, height, first, second)
            if len(square) != 5 or len(height) != 5:
                raise TortuesError(marking.BAD_LISTS(value=quoted((square, height))))
            answer = square + height
        elif name == LAST:
            answer = [function(square, height)]
        else:
            answer = [function(square, height, list(second[:first]), first)]
        try:
            write(cases, end + case * size, *answer)
        except (struct.error, TypeError):
            write(cases, end + case * size, *map(_clamped, answer))
        header[case_buffer.DONE] = case + 1


def _play_games(functions: Functions, cases: case_buffer.CaseBuffer, header: memoryview) -> None:
    end = case_buffer.HEADER.size + header[case_buffer.COUNT] * ARGUMENTS_SIZE
    calls = struct.iter_unpack("4b2x", cases[case_buffer.HEADER.size : end])
    header[case_buffer.STATE] = case_buffer.READY
    for case, (players, seat, place, hand) in enumerate(calls):
        if players:
            dealt, discards = functions[DEAL](players), list[int]()
            if not isinstance(dealt, tuple | list) or len(dealt) != 5:
                raise TortuesError(marking.BAD_DEAL(value=quoted(dealt)))
            square, height, owned, hands, pile = dealt
            board = _cells(square, 5) + _cells(height, 5)
            owned, hands = _cells(owned, players), [*hands, *[[]] * players][:players]
        else:
            functions[DRAW](hands[seat], place, pile, discards)
        held = [_cells(cards, hand) for cards in hands]
        state = State(board, owned, held, _cells(pile), _cells(discards))
        cases[end + case * STATE_SIZE : end + (case + 1) * STATE_SIZE] = state.written()
        header[case_buffer.DONE] = case + 1


def _cells(values: Any, size: int | None = None) -> bytes:
    """A student's list as C would have it. If it has the wrong size, it ends with an unset cell."""
    try:
        data = as_bytes(list(values))
    except TypeError:
        raise TortuesError(marking.BAD_LIST(value=quoted(values))) from None
    if size is None or len(data) == size:
        return data
    return data[: size - 1].ljust(size, bytes([UNSET]))


def _clamped(value: Any) -> int:
    try:
        return max(-128, min(operator.index(value), 127))
    except TypeError:
        raise TortuesError(marking.BAD_ANSWER(value=quoted(value))) from None


def _given_players(function: Callable[..., Any]) -> Callable[..., Any]:
    """A list knows its length, so ``race_winner`` may leave out ``players``."""
    code = getattr(function, "__code__", None)
    if code and code.co_argcount == 3 and not code.co_flags & inspect.CO_VARARGS:
        return lambda square, height, owned, players: function(square, height, owned)
    return function


def prepare(sheet: str) -> None:
    """In a child, before any of the student's code."""
    global _cases
    with open(sheet, "r+b") as file:
        _cases = mmap.mmap(file.fileno(), 0)
    NoKeyboard(_READS_A_CASE, lambda: case_buffer.HEADER.unpack_from(_cases))
    stand_ins.install()


Words = tuple[str, ...]  # a Text, as plain data


def answer_in_child(
    name: str, scripts: dict[str, str], folders: list[str]
) -> tuple[Words | None, list[tuple[str, Words]]]:
    """Returns the cause of an accident; and each file that was loaded in part, with the cause."""
    path, cause, guests = scripts[name], None, {}
    sys.argv[:], sys.path[:0] = [path], folders
    try:
        for script in dict.fromkeys(scripts.values()):
            guests[script] = guest = StudentModule(folders, forgiving=True)
            guest.__enter__()  # for good: this process is the student's
            guest.execute(guest.module, script, Path(script).read_bytes())
        functions: Any = {f: vars(guests[script].module).get(f) for f, script in scripts.items()}
        if all(map(callable, functions.values())):
            answer_all(name, functions, _cases)
        else:
            case_buffer.HEADER.pack_into(_cases, 0, case_buffer.MISSING, 0, 0, 0)
    except BaseException as error:
        cause = describe_exception(error, path)
        for guest in guests.values() if isinstance(error, NameError) else ():
            for _, names, why in guest.skipped:
                if names & {getattr(error, "name", None), "*"}:
                    cause = why  # the function is not to blame
                    case_buffer.HEADER.pack_into(_cases, 0, case_buffer.LOADING, 0, 0, 0)
    skipped = [
        (file, tuple(why)) for guest in guests.values() for file, _, why in guest.skipped[:1]
    ]
    return cause and tuple(cause), skipped
