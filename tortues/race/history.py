"""The history of a race. All of it is public, so every view may share it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tortues.race.board import Board
from tortues.race.reference import moves as reference
from tortues.race.values.pieces import Card, Color, Move
from tortues.race.values.rules import as_rules


@dataclass(frozen=True)
class RaceTurn:
    """One entry of a race's history.

    :ivar seat: who played.
    :ivar move: what they played.
    :ivar turtle: the turtle moved, or None for a discard.
    :ivar board: the board after the move.
    """

    seat: int
    move: Move
    turtle: Color | None
    board: Board
    _before: Board = field(repr=False, compare=False)


class Opening(NamedTuple):
    """What everybody saw before the first move."""

    board: Board
    discards: tuple[Card, ...]


class LazyHistory:
    """Turns a race's moves into `RaceTurn` entries when they are first asked for, and keeps them.

    Most bots never read the history, so a race records only its moves.
    """

    def __init__(self, opening: Opening, turns: tuple[RaceTurn, ...] = ()) -> None:
        self.opening = opening
        self._turns = turns

    def copy(self, turns: int | None = None) -> "LazyHistory":
        """With no more than so many entries."""
        return LazyHistory(self.opening, self._turns[:turns])

    def turns(self, moves: Sequence[Move], current: int, players: int) -> tuple[RaceTurn, ...]:
        """The entries for the race's first `moves`, after which seat `current` is to move."""
        if len(self._turns) >= len(moves):
            return self._turns[: len(moves)]

        turns = list(self._turns)
        first_seat = (current - len(moves)) % players
        for number in range(len(turns), len(moves)):
            seat = (first_seat + number) % players
            before = turns[-1].board if turns else self.opening.board
            turns.append(_turn_played(seat, moves[number], before))
        self._turns = all_turns = tuple(turns)
        return all_turns


def _turn_played(seat: int, move: Move, before: Board) -> RaceTurn:
    """The entry for a move that is known to be legal."""
    board = before if move.discard else before.after(move)
    return RaceTurn(seat, move, moved_turtle(move, before), board, before)


def moved_turtle(move: Move, before: Board) -> Color | None:
    """The turtle that a legal move moves, or None for a discard."""
    if move.discard:
        return None
    named = move.chosen or move.card.color
    if named is not None:
        return named
    return reference.turtles_named(before.squares, move.card, as_rules(before.rules))[0]
