"""The block of memory on which a harness finds its cases and writes its answers.

Four 32-bit numbers (the state, cases done, cases in all, and a spare) come first, then all the
boards, all the arguments, and room for the answers. ``harness.c`` knows the same layout.
"""

import mmap
import struct

from tortues.verify.questions import Questions

LOADING, READY, MISSING, OVERRUN = range(4)
HEADER = struct.Struct("4I")
STATE, DONE, COUNT = range(3)
CaseBuffer = bytearray | mmap.mmap


def blank_buffer(questions: Questions, answer_size: int) -> bytearray:
    header = HEADER.pack(LOADING, 0, questions.size, 0)
    room = bytes(questions.size * answer_size)
    return bytearray(header + questions.boards + questions.arguments + room)


def answers_on(sheet: CaseBuffer, answer_size: int) -> bytes:
    _, done, count, _ = HEADER.unpack_from(sheet)
    first = len(sheet) - count * answer_size
    return bytes(sheet[first : first + done * answer_size])
