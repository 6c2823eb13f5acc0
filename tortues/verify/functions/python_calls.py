"""Calls Python functions on the cases of a case buffer, as ``harness.c`` calls C functions.

Each child process of a check imports this module, so it imports little.
"""

import inspect
import operator
import random
import struct
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from typing import Any

from tortues.common.errors import TortuesError
from tortues.common.messages import quoted
from tortues.verify.functions import case_buffer
from tortues.verify.functions.case_buffer import CaseBuffer
from tortues.verify.functions.game_state import MORE_CARDS, UNSET, GameState, unpack_calls
from tortues.verify.functions.questions import (
    ANSWER_SIZE,
    DEAL,
    DRAW,
    LAST,
    MOVE,
    MOVE_ARGUMENTS,
    STATE_SIZE,
    WINNER,
    WINNER_ARGUMENTS,
    as_bytes,
    clamped,
)
from tortues.verify.messages import checking

Functions = Mapping[str, Callable[..., Any]]
"""The functions under test, by name."""

_TURTLES = 5
_SQUARES_AND_HEIGHTS = struct.Struct("5s5s")
_SEED = 1


def answer_all(name: str, functions: Functions, buffer: CaseBuffer) -> None:
    """Answer the buffer's cases for the function `name`.

    An exception from that function is let through, and the answers so far stay in the buffer.
    """
    if name in (DEAL, DRAW):
        with no_reseeding():
            _answer_game_calls(name, functions, buffer)
    else:
        _answer_boards(name, functions[name], buffer)


def _answer_boards(name: str, function: Callable[..., Any], buffer: CaseBuffer) -> None:
    questions = case_buffer.read_questions(buffer, name)
    boards = _SQUARES_AND_HEIGHTS.iter_unpack(questions.boards)
    layout = MOVE_ARGUMENTS if name == MOVE else WINNER_ARGUMENTS
    cases = zip(boards, layout.iter_unpack(questions.arguments), strict=True)
    if name == WINNER:
        function = _accepting_players(function)
    answer_size = ANSWER_SIZE[name]
    write_answer = struct.Struct(f"{answer_size}b").pack_into
    offset = case_buffer.answers_offset(buffer, name)
    done_counter = case_buffer.done_counter(buffer)

    case_buffer.reset(buffer, case_buffer.READY)
    # This loop runs millions of times, so it calls no helper function when all goes well.
    for done, ((squares, heights), arguments) in enumerate(cases, start=1):
        square = list(squares)
        height = list(heights)
        if name == MOVE:
            turtle, steps = arguments
            function(square, height, turtle, steps)
            if len(square) != _TURTLES or len(height) != _TURTLES:
                raise TortuesError(checking.BAD_LISTS(value=quoted((square, height))))
            answer = square + height
        elif name == LAST:
            answer = [function(square, height)]
        else:
            players, owned = arguments
            answer = [function(square, height, list(owned[:players]), players)]
        try:
            write_answer(buffer, offset, *answer)
        except (struct.error, TypeError):
            write_answer(buffer, offset, *map(_small_integer, answer))
        offset += answer_size
        done_counter[0] = done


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
        raise TortuesError(checking.BAD_ANSWER(value=quoted(value))) from None


def _answer_game_calls(name: str, functions: Functions, buffer: CaseBuffer) -> None:
    calls = unpack_calls(case_buffer.read_questions(buffer, name))
    offset = case_buffer.answers_offset(buffer, name)
    done_counter = case_buffer.done_counter(buffer)

    case_buffer.reset(buffer, case_buffer.READY)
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
            raise TortuesError(checking.BAD_DEAL(value=quoted(dealt)))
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
        raise TortuesError(checking.BAD_LIST(value=quoted(values))) from None
    if size is None or len(data) == size:
        return data
    return data[: size - 1].ljust(size, bytes([UNSET]))


@contextmanager
def no_reseeding() -> Iterator[None]:
    """Start the random generators from a fixed seed, and ignore the program's own seeds.

    The fixed seed makes a verdict repeatable. A deal that calls ``random.seed(int(time.time()))``
    is fair in real play, but here it would give thousands of equal deals in each second.
    """
    seeds = random.Random(_SEED)
    real_seed = random.Random.seed

    def ignore_seed(*arguments: object, **options: object) -> int:
        return 0

    def use_next_seed(generator: random.Random, *arguments: object, **options: object) -> None:
        real_seed(generator, seeds.getrandbits(64))

    with ExitStack() as undo:

        def replace_seed(owner: Any, replacement: Callable[..., object]) -> None:
            undo.callback(setattr, owner, "seed", owner.seed)
            owner.seed = replacement

        undo.callback(random.setstate, random.getstate())
        random.setstate(random.Random(seeds.getrandbits(64)).getstate())
        replace_seed(random, ignore_seed)
        replace_seed(random.Random, use_next_seed)
        if numpy_random := sys.modules.get("numpy.random"):
            numpy_random.seed(_SEED)
            replace_seed(numpy_random, ignore_seed)
        yield
