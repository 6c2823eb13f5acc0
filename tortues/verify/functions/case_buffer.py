"""One block of memory in which a harness finds a batch of cases and writes its answers.

    | header | all the boards | all the arguments | room for the answers |

A child process shares the block with the checker, through a memory-mapped file. It counts each
answer in the header, so after a crash the checker knows exactly which case caused it.
``classroom/check/functions/harness.c`` has the same layout.
"""

import mmap
import struct
from typing import NamedTuple

from tortues.verify.functions.questions import ANSWER_SIZE, ARGUMENTS_SIZE, Questions

CaseBuffer = bytearray | mmap.mmap

# The states of a harness
LOADING = 0  # it has not reached the first case
READY = 1
MISSING = 2  # the program does not have the function
OVERRUN = 3  # the program wrote outside an array

_HEADER = struct.Struct("4I")  # the fields of Header
_DONE_FIELD = slice(4, 8)


class Header(NamedTuple):
    state: int
    done: int  # the number of cases answered
    total: int
    has_memory_error: int = 0  # 1 once a sanitizer has reported one


def buffer_parts(questions: Questions) -> list[bytes]:
    """A new buffer, in parts. They can go to a file one by one, which saves copying them."""
    header = _HEADER.pack(*Header(LOADING, done=0, total=questions.size))
    room = bytes(questions.size * ANSWER_SIZE[questions.function])
    return [header, questions.boards, questions.arguments, room]


def new_buffer(questions: Questions) -> bytearray:
    return bytearray().join(buffer_parts(questions))


def read_header(buffer: CaseBuffer) -> Header:
    return Header._make(_HEADER.unpack_from(buffer))


def reset(buffer: CaseBuffer, state: int) -> None:
    """Set the harness's state, with no case answered."""
    _HEADER.pack_into(buffer, 0, *read_header(buffer)._replace(state=state, done=0))


def done_counter(buffer: CaseBuffer) -> memoryview:
    """The header's `done` as an array of one number, which is quick to set after each case."""
    return memoryview(buffer)[_DONE_FIELD].cast("I")


def answers_offset(buffer: CaseBuffer, function: str) -> int:
    return len(buffer) - read_header(buffer).total * ANSWER_SIZE[function]


def read_questions(buffer: CaseBuffer, function: str) -> Questions:
    total = read_header(buffer).total
    arguments_end = answers_offset(buffer, function)
    boards_end = arguments_end - total * ARGUMENTS_SIZE
    boards = bytes(buffer[_HEADER.size : boards_end])
    return Questions(function, total, boards, bytes(buffer[boards_end:arguments_end]))


def read_answers(buffer: CaseBuffer, function: str) -> bytes:
    """The answers that have been written so far."""
    start = answers_offset(buffer, function)
    return bytes(buffer[start : start + read_header(buffer).done * ANSWER_SIZE[function]])
