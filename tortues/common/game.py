"""`Game`, the base class of `Race` and `Islands`."""

import textwrap
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from enum import Enum
from typing import Any, Final, Generic, TypeVar

from tortues.common.errors import IllegalMove, TortuesError, as_list, error_context, whole_number
from tortues.common.messages import problems, quoted

ENGINES = ("auto", "c", "python")

MoveT = TypeVar("MoveT")
GameT = TypeVar("GameT", bound="Game[Any]")


class Default(Enum):
    """Stands for a seat that was left out. None does not: it may come from a failed lookup."""

    SEAT_TO_MOVE = "the seat to move"

    def __repr__(self) -> str:
        return f"<{self.value}>"


SEAT_TO_MOVE: Final = Default.SEAT_TO_MOVE


class Game(ABC, Generic[MoveT]):
    """A game in progress, including what is hidden from the players."""

    __slots__ = ("_moves", "_players", "_seats", "_seed")

    _moves: list[MoveT]
    _players: int
    _seats: tuple[str, ...]  # set only by a load
    _seed: int

    @property
    def players(self) -> int:
        """The number of players."""
        return self._players

    @property
    def seed(self) -> int:
        """The number that determines all of this game's random events."""
        return self._seed

    @property
    def seats(self) -> tuple[str, ...] | None:
        """The ``seats`` of the file that it was loaded from. None otherwise, and for a copy."""
        return getattr(self, "_seats", None)

    @property
    @abstractmethod
    def current(self) -> int:
        """The seat to move, from 0."""

    @property
    @abstractmethod
    def over(self) -> bool:
        """Whether the game has ended."""

    @property
    @abstractmethod
    def winners(self) -> tuple[int, ...]:
        """The winning seats; empty until the end."""

    @property
    @abstractmethod
    def history(self) -> tuple[Any, ...]:
        """One entry for each move, with only what everybody saw."""

    @property
    @abstractmethod
    def hands(self) -> tuple[tuple[Any, ...], ...]:
        """Each seat's cards, sorted."""

    @abstractmethod
    def legal_moves(self) -> tuple[MoveT, ...]:
        """The current player's moves, in a fixed order and without repeats. Empty at the end."""

    @abstractmethod
    def play(self, move: MoveT | str, seat: int | Default = SEAT_TO_MOVE) -> None:
        """Make a move for the seat to move.

        :param move: one of `legal_moves`, or its text.
        :param seat: who is playing. If it is given, it must be that seat's turn.
        :raises IllegalMove: if the rules forbid it. The game is then unchanged.
        :raises TortuesError: if the text cannot be read as a move, or if `seat` is None.
        """

    def undo(self) -> MoveT:
        """Take back the last move, and return it. It is as if it had never been played.

        :raises TortuesError: if no move has been played.
        """
        if not self._moves:
            raise TortuesError(problems.NOTHING_TO_UNDO)
        self._go_back()
        return self._moves.pop()

    @abstractmethod
    def _go_back(self) -> None:
        """Restore all but `_moves` to what it was before the last move."""

    def _play_all(self, moves: Iterable[Any]) -> None:
        for number, move in enumerate(as_list(moves), 1):
            try:
                self.play(move)
            except TortuesError:
                with error_context(problems.IN_MOVE(number=number, move=quoted(move))):
                    raise

    def _check_turn(self, seat: int, rule: str) -> None:
        if self._seat(seat) != self.current and not self.over:
            raise IllegalMove(problems.OUT_OF_TURN(seat=seat, current=self.current), rule)

    @abstractmethod
    def view(self, seat: int | Default = SEAT_TO_MOVE) -> Any:
        """What one seat may know.

        :param seat: from 0; by default the seat to move.
        :raises TortuesError: if the game has no such seat. None is no seat.
        """

    @abstractmethod
    def copy(self: GameT, *, seed: int | None = None) -> GameT:
        """An independent copy. Given the same moves, it has the same random events.

        With a `seed`, it starts at the present position, with new random events and no history.
        """

    @property
    @abstractmethod
    def _turns(self) -> int:
        """How many whole turns have been played."""

    @abstractmethod
    def _starting_call(self) -> str:
        """The code that creates this game as it was before its first move."""

    def _replay(self, entry: Any) -> None:
        """Repeat the move of an entry of `history`, with the same outcome."""
        self.play(entry.move)

    def _seat(self, seat: int) -> int:
        """Check a user's seat number."""
        return whole_number(seat, problems.SEAT, 0, self._players - 1)

    def _status(self) -> str:
        """The state of the game, for `repr`."""
        # The seed gives away every secret, so it is shown only at the end.
        state = (
            f"winners={self.winners} seed={self._seed}" if self.over else f"current={self.current}"
        )
        return f"players={self._players} moves={len(self._moves)} {state}"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """Hypothesis prints a counterexample through this method: give code that rebuilds it."""
        if not type(printer).__module__.startswith("hypothesis."):
            printer.text(repr(self))  # IPython calls it too, to show a game at its prompt
            return
        first_line, *other_lines = rebuilding_lines(self._starting_call(), self._moves)
        printer.text(first_line)
        for line in other_lines:
            printer.break_()
            printer.text(line)

    def __copy__(self: GameT) -> GameT:
        return self.copy()

    def __deepcopy__(self: GameT, memo: object) -> GameT:
        return self.copy()


# The Python code that rebuilds a game, which Hypothesis prints for a counterexample.


_WIDTH = 72  # leaves room for the indentation that Hypothesis and pytest add
_INDENT = " " * 4


def call_text(function: str, **arguments: object) -> str:
    """A call such as ``Race(players=2, seed=0)``. The `repr` of each argument must be code."""
    listed = ", ".join(f"{name}={value!r}" for name, value in arguments.items())
    return f"{function}({listed})"


def rebuilding_lines(start: str, moves: Sequence[object]) -> list[str]:
    """The lines of the call `start`, with the moves added to its arguments."""
    if not moves:
        return [start]
    function, _, arguments = start.removesuffix(")").partition("(")
    move_lines = textwrap.wrap(
        f"moves={[str(move) for move in moves]},",
        _WIDTH,
        initial_indent=_INDENT,
        subsequent_indent=_INDENT + " " * len("moves=["),
        break_long_words=False,
        break_on_hyphens=False,
    )
    return [f"{function}(", f"{_INDENT}{arguments},", *move_lines, ")"]
