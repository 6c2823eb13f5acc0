"""The interface between a check and the program under test, in whatever language it is written.

A case is one call of one of the five functions. A check has millions of cases, so they travel in
batches, as signed bytes: a `Program` takes `Questions` and returns `Answers`.
"""

import mmap
import struct
from collections.abc import Sequence
from typing import NamedTuple, Protocol

from tortues.common.messages import Text
from tortues.verify.printed import excerpt

MOVE = "move_turtle"
LAST = "last_turtle"
WINNER = "race_winner"
DEAL = "deal_game"
DRAW = "draw_card"
FUNCTIONS = (MOVE, LAST, WINNER, DEAL, DRAW)

# Sizes in bytes, for one case. classroom/check/harness.c has the same ones.
BOARD_SIZE = 10  # five squares, then five heights
ARGUMENTS_SIZE = 6
STATE_SIZE = 192  # see `PackedState`
ANSWER_SIZE = {MOVE: BOARD_SIZE, LAST: 1, WINNER: 1, DEAL: STATE_SIZE, DRAW: STATE_SIZE}

# last_turtle has no arguments but the board. For deals and draws, see `GameCall`.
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


# The cases and answers of ``deal_game`` and ``draw_card``, as bytes.
#
# A case is a `GameCall`. Its answer is the whole game after the call: the side that runs the
# program writes it from a `GameState`, and the check reads it as a `PackedState`.
# ``classroom/check/harness.c`` has the same layouts.


UNSET = 127
"""The value of an array item that the program did not fill in."""

MORE_CARDS = 126
"""Replaces the last card of a hand that has too many to fit."""

IMPOSSIBLE_SIZE = 255
"""Stands for the size of a pile that is negative, or too large for a byte."""

_CALL = struct.Struct("4b2x")  # the fields of GameCall
_STATE = struct.Struct("10s 5s 40s B B 135s")  # the fields of PackedState


class GameCall(NamedTuple):
    """A deal; or, if `players` is 0, a draw in the game that was dealt last."""

    players: int
    seat: int
    place: int  # in the seat's hand, of the card that was played
    hand_size: int

    @staticmethod
    def deal(players: int, hand_size: int) -> "GameCall":
        return GameCall(players, 0, 0, hand_size)

    @staticmethod
    def draw(seat: int, place: int, hand_size: int) -> "GameCall":
        return GameCall(0, seat, place, hand_size)

    @property
    def is_deal(self) -> bool:
        return self.players != 0


def pack_calls(function: str, calls: Sequence[GameCall]) -> Questions:
    packed = {call: _CALL.pack(*call) for call in set(calls)}  # few of the calls are different
    return Questions(function, len(calls), b"", b"".join([packed[call] for call in calls]))


def unpack_calls(questions: Questions) -> list[GameCall]:
    all_fields = list(_CALL.iter_unpack(questions.arguments))
    calls = {fields: GameCall(*fields) for fields in set(all_fields)}
    return [calls[fields] for fields in all_fields]


class GameState(NamedTuple):
    """A whole game, with one byte for each number."""

    board: bytes
    owned: bytes
    hands: list[bytes]
    pile: bytes
    discards: bytes

    def pack(self) -> bytes:
        return _STATE.pack(
            self.board,
            self.owned,
            b"".join(self.hands),
            min(len(self.pile), IMPOSSIBLE_SIZE),
            min(len(self.discards), IMPOSSIBLE_SIZE),
            self.pile + self.discards,
        )


class PackedState(NamedTuple):
    """A whole game, in fields of a fixed size."""

    board: bytes
    owned: bytes  # with room for 5 players
    hands: bytes  # one after another, with room for 5 hands of 8 cards
    pile_size: int
    discards_size: int
    cards: bytes  # the pile and then the discards, as far as they fit

    @property
    def pile(self) -> bytes:
        return self.cards[: self.pile_size]

    @property
    def discards(self) -> bytes:
        return self.cards[self.pile_size : self.pile_size + self.discards_size]

    def hand(self, seat: int, hand_size: int) -> bytes:
        return self.hands[seat * hand_size : (seat + 1) * hand_size]


def unpack_states(answers: bytes) -> list[PackedState]:
    return list(map(PackedState._make, _STATE.iter_unpack(answers)))


# One block of memory in which a harness finds a batch of cases and writes its answers.
#
#     | header | all the boards | all the arguments | room for the answers |
#
# A child process shares the block with the checker, through a memory-mapped file. It counts each
# answer in the header, so after a crash the checker knows exactly which case caused it.
# ``classroom/check/harness.c`` has the same layout.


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
