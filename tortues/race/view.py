"""What one seat may know of a race."""

from dataclasses import dataclass, field
from typing import NamedTuple

from tortues.race.board import Board, trusted, trusted_board
from tortues.race.reference import moves as reference
from tortues.race.values.pieces import Card, Color, Move, counted_cards
from tortues.race.values.rules import as_rules


@dataclass(frozen=True)
class RaceTurn:
    """One entry of a race's history."""

    seat: int
    """Who played."""
    move: Move
    """What they played."""
    turtle: Color | None
    """The turtle moved, or None for a discard."""
    board: Board
    """The board after the move."""


def turn_played(seat: int, move: Move, before: Board) -> RaceTurn:
    """The entry for a move that an engine has already allowed."""
    track, rules, turtle = before.squares, as_rules(before.rules), None
    if not move.discard:
        turtle = move.chosen or reference.turtles_named(track, move.card, rules)[0]
        track = reference.move_turtle(track, turtle, move.card.steps, rules)
    return trusted(RaceTurn, seat=seat, move=move, turtle=turtle, board=trusted_board(track, rules))


class Opening(NamedTuple):
    """What everybody saw before the first move."""

    board: Board
    discards: tuple[Card, ...]


@dataclass(frozen=True)
class Knowledge:
    """What one seat knows. `RaceView` adds the games that agree with it."""

    seat: int
    """Whose view this is."""
    players: int
    """How many play."""
    current: int
    """The seat to move."""
    turtle: Color
    """This seat's turtle."""
    hand: tuple[Card, ...]
    """This seat's cards, sorted."""
    board: Board
    """Where the turtles stand."""
    history: tuple[RaceTurn, ...] = field(repr=False)
    """The moves so far."""
    _discard_counts: bytes = field(repr=False)
    _legal_moves: tuple[Move, ...] = field(repr=False)
    _opening: Opening = field(repr=False)

    @property
    def discards(self) -> tuple[Card, ...]:
        """The cards played since the pile was last made, sorted."""
        return counted_cards(self._discard_counts)

    @property
    def rules(self) -> str:
        """The text of the race's `Rules`."""
        return self.board.rules

    def legal_moves(self) -> tuple[Move, ...]:
        """This seat's moves; none when it is not its turn."""
        return self._legal_moves


def discard_counts(view: Knowledge) -> bytes:
    """How many of each of CARDS are in the discards."""
    return view._discard_counts


def opening_of(view: Knowledge) -> Opening:
    return view._opening
