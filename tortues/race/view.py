"""What one seat may know of a race."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any, NamedTuple

from tortues.common.errors import as_flag
from tortues.common.pieces import frozen
from tortues.race.board import Board
from tortues.race.reference import moves as reference
from tortues.race.reference.engine import in_order
from tortues.race.values.pieces import CARDS, COLORS, STEPS, Card, Color, Move, card_counts
from tortues.race.values.rules import as_rules, deck_of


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


_NAMES = {turtle: turtle and str(turtle) for turtle in (*COLORS, None)}


def _texts(pieces: Iterable[str]) -> list[str]:
    return list(map(str.__str__, pieces))


class Opening(NamedTuple):
    """What everybody saw before the first move."""

    board: Board
    discards: tuple[Card, ...]


class LazyHistory:
    """Turns a race's moves into `RaceTurn` entries when they are first asked for, and keeps them.

    Most bots never read the history, so a race records only its moves. All of it is public, so
    every view may share it.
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
    turtle = moved_turtle(move, before)
    return frozen(
        RaceTurn, {"seat": seat, "move": move, "turtle": turtle, "board": board, "_before": before}
    )


def moved_turtle(move: Move, before: Board) -> Color | None:
    """The turtle that a legal move moves, or None for a discard."""
    if move.discard:
        return None
    named = move.chosen or move.card.color
    if named is not None:
        return named
    return reference.turtles_named(before.squares, move.card, as_rules(before.rules))[0]


@dataclass(frozen=True)
class BaseView:
    """The fields of a `RaceView`, which adds `sample` and so is defined beside `Race`.

    A Python bot gets a view on every move. So `history` and `discards`, which few bots read, are
    worked out from the moves only when they are asked for.
    """

    seat: int
    players: int
    current: int
    turtle: Color
    hand: tuple[Card, ...]
    board: Board
    _legal_moves: tuple[Move, ...] = field(repr=False)
    _opening: Opening = field(repr=False)
    _moves: tuple[Move, ...] = field(repr=False)
    _lazy_history: LazyHistory = field(repr=False, compare=False)
    # Whether seat `current` has played and has yet to draw. Only OpenSpiel stops at that point.
    _drawing: bool = field(default=False, repr=False, compare=False)
    turtles: tuple[Color, ...] | None = field(default=None, repr=False)

    @property
    def over(self) -> bool:
        """Whether the race has ended."""
        return self.board.finished

    @property
    def winners(self) -> tuple[int, ...]:
        """The winning seats; empty until the end."""
        if self.turtles is None:
            return ()
        return reference.winners(self.board.squares, self.turtles, as_rules(self.rules))

    def to_dict(self, private: bool = True) -> dict[str, Any]:
        """All that this view knows, and its legal moves, ready for ``json.dumps``.

        :param private: with False, only what a spectator sees.
        """
        known = {
            "rules": self.rules,
            "players": self.players,
            "current": self.current,
            "over": self.over,
            "winners": list(self.winners),
            "turtles": self.turtles and _texts(self.turtles),
            "board": str(self.board),
            "first_board": str(self.first_board),
            "discards": _texts(self.discards),
            "squares": list(map(_texts, self.board.squares)),
            "history": [
                {
                    "seat": turn.seat,
                    "move": str(turn.move),
                    "turtle": _NAMES[turn.turtle],
                    "board": str(turn.board),
                }
                for turn in self.history
            ],
        }
        if as_flag(private):
            known |= {"seat": self.seat, "turtle": str(self.turtle), "hand": _texts(self.hand)}
            known["legal_moves"] = _texts(self.legal_moves())
        return {"game": "race", **known}

    @cached_property
    def history(self) -> tuple[RaceTurn, ...]:
        """The moves so far."""
        return self._lazy_history.turns(self._moves, self._next_seat(), self.players)

    @property
    def first_board(self) -> Board:
        """The board before the first move of `history`. With no history, it equals `board`.

        Each turn of `history` has only the board after its move. To get the board before:

        >>> from tortues import Race
        >>> game = Race.from_position("1:GYBRP", "red blue", ["red+1 " * 5, "blue+2 " * 5])
        >>> game.play("red+1")
        >>> view = game.view()
        >>> boards = [view.first_board] + [turn.board for turn in view.history]
        >>> for before, turn in zip(boards, view.history):
        ...     print(before, "->", turn.board)
        1:GYBRP -> 1:GYB 2:RP
        """
        return self._opening.board

    @property
    def discards(self) -> tuple[Card, ...]:
        """The cards played since the pile was last made, sorted."""
        played = self._cards_played()
        count = len(played) % self._turns_per_pile()
        return in_order(played[len(played) - count :])

    def _next_seat(self) -> int:
        """The seat that plays the next card."""
        return (self.current + 1) % self.players if self._drawing else self.current

    def _turns_per_pile(self) -> int:
        """R7: the discards start again from none when a card is played and the pile is empty."""
        rules = as_rules(self.rules)
        not_in_hands = len(deck_of(rules)) - self.players * rules.hand
        return not_in_hands + 1

    @property
    def _discard_counts(self) -> bytes:
        return card_counts(self.discards)

    def _cards_played(self) -> tuple[Card, ...]:
        """The discards of the opening, then the card of each move."""
        return self._opening.discards + tuple([move.card for move in self._moves])

    @property
    def rules(self) -> str:
        """The text of the race's `Rules`."""
        return self.board.rules

    def legal_moves(self) -> tuple[Move, ...]:
        """This seat's moves; none when it is not its turn."""
        return self._legal_moves

    def __getstate__(self) -> dict[str, Any]:
        """Pickle the fields, but no cached value."""
        state = {name: getattr(self, name) for name in _FIELD_NAMES}
        state["_lazy_history"] = LazyHistory(self._opening)
        return state


_FIELD_NAMES = [view_field.name for view_field in fields(BaseView)]


# Running counts of the cards played in a race, for the observations of `tortues.envs`.
#
# An environment asks for the counts after every move. So they are kept from one view to the next,
# and for a single new move neither the view's history nor its discards are built. That saves a
# third of a step of `race_env`.


TURTLE_NUMBERS = {turtle: number for number, turtle in enumerate(COLORS)}
"""Faster than ``COLORS.index``: 0.1 microsecond, against up to 0.5."""

_CARD_INDEXES = {card._number: index for index, card in enumerate(CARDS)}


class PublicCounts:
    """What every seat can count, at the moment of the view last given to `update`.

    :ivar discards: how many of each of CARDS are in the discards.
    :ivar played: for each seat, how often it has moved each turtle by each of STEPS, up to `limit`.
    """

    def __init__(self, limit: int) -> None:
        self.discards = bytearray()
        self.played: list[bytearray] = []
        self._limit = limit
        self._view: BaseView | None = None
        self._turns_per_pile = 0

    def update(self, view: BaseView) -> None:
        """Make the counts those of this view, which may be of any race and any turn."""
        last = self._view
        if last is None or not _continues(view, last):
            self.played = [bytearray(len(COLORS) * len(STEPS)) for _ in range(view.players)]
            self._turns_per_pile = view._turns_per_pile()
            self._add_history(view, first_turn=0)
        elif len(view._moves) == len(last._moves) + 1:
            self._add_last_move(view, before=last)
        elif len(view._moves) > len(last._moves):
            self._add_history(view, first_turn=len(last._moves))
        self._view = view

    def _add_history(self, view: BaseView, first_turn: int) -> None:
        for turn in view.history[first_turn:]:
            self._add_played(turn.seat, turn.turtle, turn.move.card.steps)
        self.discards = bytearray(view._discard_counts)

    def _add_last_move(self, view: BaseView, before: BaseView) -> None:
        move = view._moves[-1]
        self._add_played(before._next_seat(), moved_turtle(move, before.board), move.card.steps)
        cards_played = len(view._opening.discards) + len(view._moves)
        if cards_played % self._turns_per_pile == 0:
            self.discards = bytearray(len(CARDS))
        else:
            self.discards[_CARD_INDEXES[move.card._number]] += 1

    def _add_played(self, seat: int, turtle: Color | None, steps: int) -> None:
        if turtle is None:  # no turtle moved
            return
        counts = self.played[seat]
        index = TURTLE_NUMBERS[turtle] * len(STEPS) + STEPS.index(steps)
        if counts[index] < self._limit:
            counts[index] += 1


def _continues(view: BaseView, earlier: BaseView) -> bool:
    """Whether a view comes from the same start as an earlier one, by the same first moves."""
    if view._opening is not earlier._opening:  # only a race and its copies share this object
        return False
    return view._moves[: len(earlier._moves)] == earlier._moves
