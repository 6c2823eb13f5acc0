"""Calls Python functions on the cases of a case buffer, as ``harness.c`` calls C functions.

Each child process of a check imports this module, so it imports little.
"""

import inspect
import operator
import struct
import sys
from collections.abc import Callable, Iterator, Mapping
from itertools import chain, count
from types import ModuleType
from typing import Any

from tortues.common.errors import TortuesError
from tortues.common.messages import quoted
from tortues.common.prelude import FixedGenerators
from tortues.verify import messages
from tortues.verify.functions import questions as functions_questions
from tortues.verify.functions.questions import (
    ARGUMENTS_SIZE,
    BOARD_SIZE,
    DEAL,
    DRAW,
    LAST,
    MORE_CARDS,
    MOVE,
    STATE_SIZE,
    UNSET,
    WINNER,
    CaseBuffer,
    GameState,
    as_bytes,
    as_numbers,
    clamped,
    unpack_calls,
)

Functions = Mapping[str, Callable[..., Any]]
"""The functions under test, by name."""

_TURTLES = 5
_BOARD = struct.Struct(f"{BOARD_SIZE}b")
_LISTS_AT_ONCE = 200  # many more would start the garbage collector


def answer_all(name: str, functions: Functions, buffer: CaseBuffer) -> None:
    """Answer the buffer's cases for the function `name`.

    An exception from that function is let through, and the answers so far stay in the buffer.
    """
    if name in (DEAL, DRAW):
        loaded = [vars(each) for each in list(sys.modules.values()) if type(each) is ModuleType]
        loaded += [getattr(function, "__globals__", {}) for function in functions.values()]
        with FixedGenerators(seed=1, loaded=loaded):
            _answer_game_calls(name, functions, buffer)
    elif name == MOVE:
        _answer_moves(functions[MOVE], buffer)
    elif name == LAST:
        _answer_numbers(LAST, functions[LAST], buffer)
    else:
        _answer_numbers(WINNER, _accepting_players(functions[WINNER]), buffer)


# The loops of the next two functions run millions of times, so they call no helper function when
# all goes well.


def _answer_moves(move_turtle: Callable[..., Any], buffer: CaseBuffer) -> None:
    questions = functions_questions.read_questions(buffer, MOVE)
    halves = _as_lists(questions.boards, _TURTLES)  # in turn, a board's squares and its heights
    turtles = questions.arguments[0::ARGUMENTS_SIZE]
    all_steps = as_numbers(questions.arguments[1::ARGUMENTS_SIZE])
    write_board = _BOARD.pack_into
    offset = functions_questions.answers_offset(buffer, MOVE)
    done_counter = functions_questions.done_counter(buffer)

    functions_questions.reset(buffer, functions_questions.READY)
    for done, square, height, turtle, steps in zip(count(1), halves, halves, turtles, all_steps):
        move_turtle(square, height, turtle, steps)
        try:
            # Ten names take 0.17 microseconds less than two len() and `*square, *height`.
            s0, s1, s2, s3, s4 = square
            h0, h1, h2, h3, h4 = height
        except ValueError:
            raise TortuesError(messages.BAD_LISTS(value=quoted((square, height)))) from None
        try:
            write_board(buffer, offset, s0, s1, s2, s3, s4, h0, h1, h2, h3, h4)
        except (struct.error, TypeError):
            write_board(buffer, offset, *map(_small_integer, square + height))
        offset += BOARD_SIZE
        done_counter[0] = done


def _answer_numbers(name: str, function: Callable[..., Any], buffer: CaseBuffer) -> None:
    """For ``last_turtle`` and ``race_winner``, which return one number."""
    questions = functions_questions.read_questions(buffer, name)
    halves = _as_lists(questions.boards, _TURTLES)
    # Each list has the number of players, and then their turtles.
    all_arguments = _as_lists(questions.arguments, ARGUMENTS_SIZE)
    answers = memoryview(buffer)[functions_questions.answers_offset(buffer, name) :].cast("b")
    done_counter = functions_questions.done_counter(buffer)

    functions_questions.reset(buffer, functions_questions.READY)
    for case, square, height, arguments in zip(count(), halves, halves, all_arguments):
        if name == LAST:
            answer = function(square, height)
        else:
            players = arguments[0]
            answer = function(square, height, arguments[1 : 1 + players], players)
        try:
            answers[case] = answer
        except (ValueError, TypeError):
            answers[case] = _small_integer(answer)
        done_counter[0] = case + 1


def _as_lists(data: bytes, length: int) -> Iterator[list[int]]:
    """Cut some bytes into new lists of this length.

    One call of `tolist` makes many lists, in half the time that `list` takes for each.
    """
    step = length * _LISTS_AT_ONCE
    chunks = (data[start : start + step] for start in range(0, len(data), step))
    tables: Iterator[Any] = (
        memoryview(chunk).cast("B", (len(chunk) // length, length)).tolist() for chunk in chunks
    )
    return chain.from_iterable(tables)


def _accepting_players(race_winner: Callable[..., Any]) -> Callable[..., Any]:
    """A list knows its length, so a ``race_winner`` in Python may leave out ``players``."""
    code = getattr(race_winner, "__code__", None)
    if code and code.co_argcount == 3 and not code.co_flags & inspect.CO_VARARGS:
        return lambda square, height, owned, players: race_winner(square, height, owned)
    return race_winner


def _small_integer(value: Any) -> int:
    try:
        return clamped(operator.index(value))
    except TypeError:
        raise TortuesError(messages.BAD_ANSWER(value=quoted(value))) from None


def _answer_game_calls(name: str, functions: Functions, buffer: CaseBuffer) -> None:
    calls = unpack_calls(functions_questions.read_questions(buffer, name))
    offset = functions_questions.answers_offset(buffer, name)
    done_counter = functions_questions.done_counter(buffer)

    functions_questions.reset(buffer, functions_questions.READY)
    for done, call in enumerate(calls, start=1):
        if call.is_deal:  # the first call always is
            game = _DealtGame(functions[DEAL](call.players), call.players)
        else:
            functions[DRAW](game.hands[call.seat], call.place, game.pile, game.discards)
        buffer[offset : offset + STATE_SIZE] = game.state(call.hand_size).pack()
        offset += STATE_SIZE
        done_counter[0] = done


class _DealtGame:
    """What ``deal_game`` returned. ``draw_card`` then changes the very same lists."""

    def __init__(self, dealt: object, players: int) -> None:
        if not isinstance(dealt, tuple | list) or len(dealt) != 5:
            raise TortuesError(messages.BAD_DEAL(value=quoted(dealt)))
        square, height, owned, hands, pile = dealt
        self._board = _as_array(square, _TURTLES) + _as_array(height, _TURTLES)
        self._owned = _as_array(owned, players)
        self.hands = list(hands)[:players]
        while len(self.hands) < players:
            self.hands.append([])
        self.pile = pile
        self.discards: list[int] = []

    def state(self, hand_size: int) -> GameState:
        hands = [_as_hand(hand, hand_size) for hand in self.hands]
        pile = _as_array(self.pile)
        return GameState(self._board, self._owned, hands, pile, _as_array(self.discards))


def _as_hand(cards: Any, size: int) -> bytes:
    data = _as_array(cards)
    if len(data) > size:
        return data[: size - 1] + bytes([MORE_CARDS])
    return data.ljust(size, bytes([UNSET]))


def _as_array(values: Any, size: int | None = None) -> bytes:
    """A student's list as bytes. If it should have another size, its last item is made `UNSET`."""
    try:
        data = as_bytes(list(values))
    except TypeError:
        raise TortuesError(messages.BAD_LIST(value=quoted(values))) from None
    if size is None or len(data) == size:
        return data
    return data[: size - 1].ljust(size, bytes([UNSET]))
