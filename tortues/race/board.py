"""Where the turtles stand."""

from dataclasses import dataclass
from typing import TypeVar

from tortues.errors import as_list, expected, one_of
from tortues.race import native
from tortues.race.display import pictures
from tortues.race.reference import moves as reference
from tortues.race.reference.moves import Track
from tortues.race.values import notation
from tortues.race.values.pieces import Card, Color, Move, as_move
from tortues.race.values.rules import BOXED, COURSE, FINISH, RULE_SETS
from tortues.words import problems

T = TypeVar("T")

_after = native.after if native.BUILT else reference.after


@dataclass(frozen=True, repr=False)
class Board:
    """The five turtles on the track, under one rule set."""

    squares: tuple[tuple[Color, ...], ...]
    """Ten stacks, the start first, each from the bottom up."""
    rules: str = COURSE
    """``"course"`` or ``"boxed"``."""

    def __post_init__(self) -> None:
        rules = one_of(self.rules, problems.RULES, RULE_SETS)
        track = tuple(tuple(map(Color, as_list(stack))) for stack in as_list(self.squares))
        if len(track) != FINISH:
            raise expected(problems.A_BOARD, self.squares)
        notation.check_turtles(track)
        if rules == BOXED:
            track = (reference.side_by_side(track[0]), *track[1:])
        object.__setattr__(self, "squares", track)
        object.__setattr__(self, "rules", rules)

    @classmethod
    def parse(cls, text: str, rules: str = COURSE) -> "Board":
        """Read a board such as ``1:GY 3:B 6:RP``: the occupied squares, each from the bottom up."""
        return cls(notation.read_track(text), rules)

    @property
    def ranking(self) -> tuple[Color, ...]:
        """The turtles, best first. Those that tie on the boxed start come in the order GYBRP."""
        return reference.ranking(self.squares)

    @property
    def finished(self) -> bool:
        """Whether a turtle has reached the finish."""
        return reference.finished(self.squares)

    def square_of(self, color: Color | str) -> int:
        """A turtle's square, from 1 to 10."""
        return reference.square_of(self.squares, Color(color))

    def turtle_moved(self, move: Move | Card | str) -> Color | None:
        """The turtle that a move would move, or None for a discard."""
        return _after(self.squares, as_move(move), self.rules)[1]

    def after(self, move: Move | Card | str) -> "Board":
        """The board after a move. Raises `IllegalMove` if the board does not allow it."""
        return trusted_board(_after(self.squares, as_move(move), self.rules)[0], self.rules)

    def __str__(self) -> str:
        return notation.write_track(self.squares)

    def __repr__(self) -> str:
        rules = "" if self.rules == COURSE else f", rules={self.rules!r}"
        return f"Board.parse({str(self)!r}{rules})"

    def _repr_svg_(self) -> str:
        return pictures.picture(self.squares, self.rules)


def trusted(kind: type[T], **fields: object) -> T:
    """A frozen dataclass from an engine's values, without the cost of its __init__."""
    made = object.__new__(kind)
    object.__setattr__(made, "__dict__", fields)
    return made


def trusted_board(track: Track, rules: str) -> Board:
    return trusted(Board, squares=track, rules=rules)
