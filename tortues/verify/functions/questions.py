"""The interface between a check and the program under test, in whatever language it is written.

A case is one call of one of the five functions. A check has millions of cases, so they travel in
batches, as signed bytes: a `Program` takes `Questions` and returns `Answers`.
"""

import struct
from typing import NamedTuple, Protocol

from tortues.common.messages import Text
from tortues.verify.printed import excerpt

MOVE = "move_turtle"
LAST = "last_turtle"
WINNER = "race_winner"
DEAL = "deal_game"
DRAW = "draw_card"
FUNCTIONS = (MOVE, LAST, WINNER, DEAL, DRAW)

# Sizes in bytes, for one case. classroom/check/functions/harness.c has the same ones.
BOARD_SIZE = 10  # five squares, then five heights
ARGUMENTS_SIZE = 6
STATE_SIZE = 192  # see game_state.py
ANSWER_SIZE = {MOVE: BOARD_SIZE, LAST: 1, WINNER: 1, DEAL: STATE_SIZE, DRAW: STATE_SIZE}

# last_turtle has no arguments but the board. For deals and draws, see game_state.py.
MOVE_ARGUMENTS = struct.Struct("2b4x")  # the turtle, and its steps
WINNER_ARGUMENTS = struct.Struct("b5s")  # the number of players, and their turtles

_MAX_CASES_REPEATED = 1000


class Questions(NamedTuple):
    """A batch of cases for one function. Deals and draws have no boards."""

    function: str
    size: int  # the number of cases
    boards: bytes
    arguments: bytes

    def first(self, cases: int) -> "Questions":
        boards = self.boards[: cases * BOARD_SIZE]
        return Questions(self.function, cases, boards, self.arguments[: cases * ARGUMENTS_SIZE])

    def starting_at(self, case: int) -> "Questions":
        boards = self.boards[case * BOARD_SIZE :]
        arguments = self.arguments[case * ARGUMENTS_SIZE :]
        return Questions(self.function, self.size - case, boards, arguments)


class Accident(NamedTuple):
    """Why a program stopped answering: a crash, an exit, or a limit that it went over."""

    cause: Text
    is_slow: bool = False
    """Whether it takes long to happen, as an endless loop does."""
    breaks_a_rule: bool = True
    """If not, as for a pause, the remaining cases are only left unchecked."""
    may_be_external: bool = False
    """Whether the machine may have caused it. It then counts only if it happens again."""


class Answers(NamedTuple):
    """The answers to the first cases of a batch, and the accident in the next case, if any."""

    data: bytes
    accident: Accident | None = None
    memory_error: Text | None = None  # the first that a sanitizer found


class FunctionMissing(Exception):
    """The program does not have the function that was asked for."""


class Program(Protocol):
    """The program under test."""

    def answer(self, questions: Questions) -> Answers:
        """Call a function on each case in turn. Raises `FunctionMissing` if there is none."""

    def output_of(self, questions: Questions) -> str:
        """What a new run prints while it answers these cases, if that can be known."""
        return ""

    def is_seeded_by_clock(self) -> bool:
        """Whether its random choices change only from one second to the next."""
        return False


def ask(program: Program, questions: Questions) -> Answers:
    """The program's answers, with a second try if the machine may have stopped the first."""
    answers = program.answer(questions)
    if answers.accident and answers.accident.may_be_external:
        return program.answer(questions)
    return answers


def printed_by_last_case(program: Program, questions: Questions) -> tuple[str, ...]:
    """Run these cases again, and return the lines that the last one prints."""
    if questions.size > _MAX_CASES_REPEATED:
        return ()
    output = program.output_of(questions)
    if output and questions.size > 1:
        earlier_output = program.output_of(questions.first(questions.size - 1))
        if not output.startswith(earlier_output):  # so it does not print the same in each run
            return ()
        output = output.removeprefix(earlier_output)
    return excerpt(output.splitlines())


def clamped(number: int) -> int:
    """The nearest number that fits in a signed byte."""
    return max(-128, min(number, 127))


def as_bytes(numbers: list[int]) -> bytes:
    """Numbers as signed bytes. Those that do not fit are clamped."""
    try:
        data = bytes(numbers)
        if data.isascii():  # the usual case, and much faster: all are from 0 to 127
            return data
    except ValueError:
        pass
    return bytes(clamped(number) % 256 for number in numbers)


def as_numbers(data: bytes) -> list[int]:
    """The values of some signed bytes."""
    return list(struct.unpack(f"{len(data)}b", data))
