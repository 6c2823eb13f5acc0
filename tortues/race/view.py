"""What one seat may know of a race."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from tortues.race.board import Board, trusted, trusted_board
from tortues.race.reference import moves as reference
from tortues.race.values.pieces import Card, Color, Move, counted_cards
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


class LazyHistory:
    """A race's history, worked out only when somebody asks. All of it is public."""

    __slots__ = ("_turns", "opening")

    def __init__(self, opening: Opening, turns: tuple[RaceTurn, ...] = ()) -> None:
        self.opening, self._turns = opening, turns

    def copy(self) -> "LazyHistory":
        return LazyHistory(self.opening, self._turns)

    def turns(self, moves: Sequence[Move], current: int, players: int) -> tuple[RaceTurn, ...]:
        """For the game's first moves, after which `current` is to move."""
        known = self._turns
        if len(known) < len(moves):
            turns, board = list(known), known[-1].board if known else self.opening.board
            for number, move in enumerate(moves[len(known) :], len(known)):
                turns.append(turn_played((current - len(moves) + number) % players, move, board))
                board = turns[-1].board
            known = self._turns = tuple(turns)
        return known[: len(moves)]


@dataclass(frozen=True)
class Knowledge:
    """What one seat knows. `RaceView` adds the games that agree with it."""

    seat: int
    players: int
    current: int
    turtle: Color
    hand: tuple[Card, ...]
    board: Board
    history: tuple[RaceTurn, ...] = field(repr=False)
    _discard_counts: bytes = field(repr=False)
    _legal_moves: tuple[Move, ...] = field(repr=False)
    _opening: Opening = field(repr=False)
    _drawing = False  # the seat to move has played, and is still to draw

    @cached_property
    def _moves(self) -> tuple[Move, ...]:
        return tuple(turn.move for turn in self.history)

    def __getstate__(self) -> dict[str, Any]:
        spare = ("_lazy_turns", "_in_c", "history" if "_moves" in vars(self) else "")
        return {name: value for name, value in vars(self).items() if name not in spare}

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


def _history(view: Knowledge) -> tuple[RaceTurn, ...]:
    """The moves so far."""
    chronicle: LazyHistory = vars(view).get("_lazy_turns") or LazyHistory(view._opening)
    return chronicle.turns(view._moves, view.current, view.players)


# Most bots never read the history, so a race gives its views only the moves.
_lazy_history = cached_property(_history)
_lazy_history.__set_name__(Knowledge, "history")
setattr(Knowledge, "history", _lazy_history)  # noqa: B010
