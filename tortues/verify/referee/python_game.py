"""A Python object that looks like a `Race`, as a game that the referee can follow."""

import inspect
import operator
import os
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from tortues.common.errors import TortuesError, as_list
from tortues.common.messages import Text, printable
from tortues.common.tracebacks import describe_exception
from tortues.race.board import Board
from tortues.race.position import as_items
from tortues.race.values.notation import Stacks, stacks_of
from tortues.race.values.pieces import Card, Color, Move, as_card, as_move
from tortues.verify.messages import refereeing
from tortues.verify.referee.followed_game import CannotJudge, Crashed, Display, FollowedGame
from tortues.verify.referee.moves import read_shown_board

T = TypeVar("T")


class PythonGame(FollowedGame):
    """`new_game(players, seed)` makes the object. `testing.check_game` lists its members."""

    _game: Any

    def __init__(self, new_game: Callable[[int, int], object], players: int, seed: int) -> None:
        self._new_game = new_game
        self._players = players
        self._seed = seed

    def start(self) -> Display:
        with _exceptions_are_crashes():
            self._game = self._new_game(self._players, self._seed)
        if self._has("history"):  # its form is free, but it must not fail before the first move
            with _exceptions_are_crashes():
                history = self._game.history
                if inspect.ismethod(history) and not inspect.signature(history).parameters:
                    history()
        return self._display()

    def play(self, move: Move) -> Display:
        with _exceptions_are_crashes():
            self._game.play(move)
        return self._display()

    def name_of_seat(self, seat: int) -> Text:
        return refereeing.SEAT(seat=seat)

    def _display(self) -> Display:
        winners = self._read("winners", _seats)
        return Display(
            stacks=self._read("board", _stacks),
            winners=winners,
            current=None if winners else self._read("current", operator.index),
            turtles=self._read("turtles", lambda value: self._by_seat(as_items(value), Color)),
            hands=self._read("hands", lambda value: self._by_seat(as_list(value), _cards)),
            discards=self._read_optional("discards", _cards),
            pile=self._read_optional("pile", _cards),
            legal_moves=None if winners else self._read_optional("legal_moves", _moves),
        )

    def _by_seat(self, items: list[Any], convert: Callable[[Any], T]) -> dict[int, T]:
        if len(items) != self._players:
            raise TortuesError(refereeing.ONE_FOR_EACH(found=len(items), players=self._players))
        return {seat: convert(item) for seat, item in enumerate(items)}

    def _has(self, name: str) -> bool:
        """Unlike `hasattr` alone, it does not hide an AttributeError inside a property."""
        return hasattr(type(self._game), name) or hasattr(self._game, name)

    def _read_optional(self, name: str, convert: Callable[[Any], T]) -> T | None:
        return self._read(name, convert) if self._has(name) else None

    def _read(self, name: str, convert: Callable[[Any], T]) -> T:
        if not self._has(name):
            raise CannotJudge(refereeing.NO_MEMBER(name=name))
        with _exceptions_are_crashes():
            value = getattr(self._game, name)
            if name == "legal_moves":
                value = value()
            if isinstance(value, Iterator):  # a generator runs the game's code as it is read
                value = list(value)
        try:
            return convert(value)
        except (TortuesError, TypeError) as error:
            raise CannotJudge(refereeing.UNREADABLE_MEMBER(name=name, cause=error)) from None


def _stacks(board: Any) -> Stacks:
    return stacks_of(board.squares) if isinstance(board, Board) else read_shown_board(board)


def _seats(value: object) -> tuple[int, ...]:
    return () if value is None else tuple(map(operator.index, as_list(value)))


def _cards(value: object) -> list[Card]:
    return [as_card(card) for card in as_items(value)]


def _moves(value: object) -> list[Move]:
    return [as_move(move) for move in as_items(value)]


@contextmanager
def _exceptions_are_crashes() -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as error:
        files = [frame.f_code.co_filename for frame, _ in traceback.walk_tb(error.__traceback__)]
        game_file = next((file for file in files if file != __file__), "")
        cause = refereeing.RAISED(
            file=printable(os.path.basename(game_file)), cause=describe_exception(error, game_file)
        )
        raise Crashed(cause) from error
