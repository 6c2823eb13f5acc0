"""A Python object that looks like a `Race`, as a game that the referee can follow."""

import inspect
import operator
import os
import traceback
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cache
from typing import Any, TypeVar

from tortues.common.errors import IllegalMove, TortuesError, as_list
from tortues.common.messages import Text, printable, quoted
from tortues.common.tracebacks import describe_exception
from tortues.race.board import Board
from tortues.race.position import as_items
from tortues.race.reference import moves as reference
from tortues.race.values.notation import Stacks, stacks_of
from tortues.race.values.pieces import COLORS, Card, Color, Move, Track, as_card, as_move
from tortues.race.values.rules import Rules, deck_of
from tortues.verify import messages
from tortues.verify.referee.faults import Violation
from tortues.verify.referee.followed_game import CannotJudge, Crashed, Display, FollowedGame
from tortues.verify.referee.turn_checks import read_shown_board, why_illegal

T = TypeVar("T")


class UsersObject:
    """Somebody's game. Its exceptions become `Crashed`, and a bad member `CannotJudge`."""

    def __init__(self, make: Callable[[], object]) -> None:
        with _ExceptionsAreCrashes():
            self._game: Any = make()

    def play(self, move: object) -> None:
        with _ExceptionsAreCrashes():
            self._game.play(move)

    def has(self, name: str) -> bool:
        """Unlike `hasattr` alone, it does not hide an AttributeError inside a property."""
        return hasattr(type(self._game), name) or hasattr(self._game, name)

    def read(self, name: str, convert: Callable[[Any], T]) -> T:
        if not self.has(name):
            raise CannotJudge(messages.NO_MEMBER(name=name))
        with _ExceptionsAreCrashes():
            value = getattr(self._game, name)
            if name == "legal_moves" or (name == "history" and _takes_no_argument(value)):
                value = value()
            if hasattr(value, "__next__"):  # a generator runs the game's code as it is read
                value = list(value)
        try:
            return convert(value)
        except (TortuesError, TypeError) as error:
            raise CannotJudge(messages.UNREADABLE_MEMBER(name=name, cause=error)) from None

    def read_optional(self, name: str, convert: Callable[[Any], T]) -> T | None:
        return self.read(name, convert) if self.has(name) else None


class PythonGame(FollowedGame):
    """`new_game(players, seed)` makes the object. `testing.check_game` lists its members."""

    _game: UsersObject

    def __init__(self, new_game: Callable[[int, int], object], players: int, seed: int) -> None:
        self._new_game = new_game
        self._players = players
        self._seed = seed

    def start(self) -> Display:
        self._game = UsersObject(lambda: self._new_game(self._players, self._seed))
        self._game.read_optional("history", id)  # its form is free, but it must not fail
        return self.display()

    def play(self, move: Move) -> Display:
        self._game.play(move)
        try:
            return self.display()
        except CannotJudge as nonsense:  # it could be read before, so this turn is at fault
            raise Crashed(nonsense.cause) from None

    def name_of_seat(self, seat: int) -> Text:
        return name_of_seat(seat)

    def display(self) -> Display:
        game = self._game
        winners = game.read("winners", as_seats)
        return Display(
            stacks=game.read("board", as_stacks),
            winners=winners,
            current=None if winners else game.read("current", operator.index),
            turtles=game.read("turtles", lambda value: self._by_seat(as_items(value), Color)),
            hands=game.read("hands", lambda value: self._by_seat(as_list(value), _cards)),
            discards=game.read_optional("discards", _cards),
            pile=game.read_optional("pile", _cards),
            legal_moves=None if winners else game.read_optional("legal_moves", as_moves),
        )

    def _by_seat(self, items: list[Any], convert: Callable[[Any], T]) -> dict[int, T]:
        if len(items) != self._players:
            raise TortuesError(messages.ONE_FOR_EACH(found=len(items), players=self._players))
        return {seat: convert(item) for seat, item in enumerate(items)}


@cache
def name_of_seat(seat: int) -> Text:
    return messages.SEAT(seat=seat)


def _takes_no_argument(value: object) -> bool:
    return inspect.ismethod(value) and not inspect.signature(value).parameters


def as_stacks(board: Any) -> Stacks:
    return stacks_of(board.squares) if isinstance(board, Board) else read_shown_board(board)


def as_seats(value: object) -> tuple[int, ...]:
    return () if value is None else tuple(map(operator.index, as_list(value)))


def _cards(value: object) -> list[Card]:
    return [as_card(card) for card in as_items(value)]


def as_moves(value: object) -> list[Move]:
    return [as_move(move) for move in as_items(value)]


class _ExceptionsAreCrashes:
    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, stack: Any) -> None:
        if not isinstance(error, Exception | SystemExit):
            return
        files = [frame.f_code.co_filename for frame, _ in traceback.walk_tb(stack)]
        # The innermost line that is not Python's own: a wrapper's line would say little.
        file = next(file for file in reversed(files) if not _is_pythons(file))
        name = printable(os.path.basename(file))
        raise Crashed(messages.RAISED(file=name, cause=describe_exception(error, file))) from error


def _is_pythons(file: str) -> bool:
    is_installed = "site-packages" in file or "dist-packages" in file
    return file.startswith(("<frozen", os.path.dirname(os.__file__))) and not is_installed


# ``strict=True``: a game must raise an exception for an illegal move, and stay as it was.


def check_refusal(
    move: object,
    error: IllegalMove,
    play: Callable[[Any], object],
    state: Callable[[], Mapping[str, object]],
) -> str:
    """Offer one illegal move. Returns the id of the rule that forbids it, or raises `Violation`."""
    before = state()
    try:
        play(move)
    except Crashed:
        for name, value in state().items():
            if value != before[name]:
                explanation = messages.CHANGED_BY_ILLEGAL(
                    move=quoted(str(move)), name=name, cause=error.text
                )
                raise Violation([error.rule], explanation, illegal_move=move) from None
        return error.rule
    explanation = messages.NO_EXCEPTION(move=quoted(str(move)), cause=error.text)
    raise Violation([error.rule], explanation, illegal_move=move)


def forbidden_moves(
    track: Track, hand: Sequence[Card], rules: Rules
) -> Iterator[tuple[Move, IllegalMove]]:
    """One move for each rule that forbids some here, and each kind of card."""
    candidates = []
    absent = [card for card in deck_of(rules) if card not in hand]
    for card in dict.fromkeys([*hand, *absent[:1], *absent[-1:]]):
        candidates += reference.moves_of_card(track, card, rules)
        if card in hand and card.color:
            candidates.append(Move(card))
        elif card in hand:
            allowed = reference.turtles_allowed(track, card, rules)
            candidates += [Move(card, turtle) for turtle in COLORS if turtle not in allowed]
        if card in hand and rules.back == "illegal":
            candidates.append(Move(card, discard=True))
    offered = set()
    for move in candidates:
        error = why_illegal(move, track, hand, rules)
        if error and (error.rule, move.card.kind) not in offered:
            offered.add((error.rule, move.card.kind))
            yield move, error


def offer_illegal_moves(
    game: PythonGame,
    rules: Rules,
    skipped: Collection[str],
    display: Display,
    track: Track,
    seat: int,
) -> list[str]:
    """The referee's `ExtraCheck`."""
    if bool(display.winners) != reference.finished(track) or display.current not in (None, seat):
        return []  # a fault that is already known
    return [
        check_refusal(move, error, game.play, lambda: vars(game.display()))
        for move, error in forbidden_moves(track, display.hands[seat], rules)
        if error.rule not in skipped
    ]
