"""The public `Board`: where the turtles stand, and what a move does to them."""

from collections.abc import Iterable
from dataclasses import dataclass

from tortues.common.errors import TortuesError, as_list
from tortues.common.messages import quoted, race_errors
from tortues.race import native
from tortues.race.display import pictures
from tortues.race.frozen import make_frozen
from tortues.race.reference import legality
from tortues.race.reference import moves as reference
from tortues.race.values import notation
from tortues.race.values.pieces import Card, Color, Move, Track, as_move
from tortues.race.values.rules import COURSE, START, Rules, as_rules

_after = native.after if native.BUILT else legality.after


@dataclass(frozen=True, init=False, repr=False)
class Board:
    """The five turtles on the track, under one rule set.

    :param squares: a stack for each square, the start first, each from the bottom up.
    :param rules: any `Rules`, or their text. The field is always the text.
    :raises TortuesError: unless each turtle is there once, on a track of the right length.
    """

    squares: tuple[tuple[Color, ...], ...]
    rules: str

    def __init__(
        self, squares: Iterable[Iterable[Color | str]], rules: Rules | str = "course"
    ) -> None:
        rules = as_rules(rules)
        stacks = [tuple(map(Color, as_list(stack))) for stack in as_list(squares)]
        if len(stacks) != rules.squares:
            raise TortuesError(
                race_errors.TRACK_LENGTH(squares=rules.squares, value=quoted(squares))
            )
        notation.check_turtles(tuple(stacks))
        if reference.side_by_side(START, rules):
            stacks[0] = reference.in_colour_order(stacks[0])  # B2
        object.__setattr__(self, "squares", tuple(stacks))
        object.__setattr__(self, "rules", str(rules))

    @classmethod
    def parse(cls, text: str, rules: Rules | str = "course") -> "Board":
        """Read a board such as ``1:GY 3:B 6:RP``: the occupied squares, each from the bottom up.

        :param text: in English or French.
        :param rules: any `Rules`, or their text.
        :raises TortuesError: unless it puts each turtle once on the track.

        >>> Board.parse("1:GY 3:B 6:RP").ranking[0]
        Color.RED
        """
        return cls(notation.read_track(text, as_rules(rules).squares), rules)

    @property
    def ranking(self) -> tuple[Color, ...]:
        """The turtles, best first. Those that tie on the start come in the order GYBRP."""
        return reference.ranking(self.squares, as_rules(self.rules))

    @property
    def finished(self) -> bool:
        """Whether a turtle has reached the finish."""
        return reference.finished(self.squares)

    def square_of(self, color: Color | str) -> int:
        """A turtle's square, from 1.

        :param color: the turtle, or its name.
        :raises TortuesError: for an unknown colour.
        """
        return reference.square_of(self.squares, Color(color))

    def turtle_moved(self, move: Move | Card | str) -> Color | None:
        """The turtle that a move would move, or None for a discard.

        :param move: a move, a card or its text.
        :raises IllegalMove: if the board does not allow it.
        """
        return _after(self.squares, as_move(move), as_rules(self.rules)).turtle

    def after(self, move: Move | Card | str) -> "Board":
        """The board after a move, whoever holds the card.

        :param move: a move, a card or its text.
        :raises IllegalMove: if the board does not allow it.

        >>> print(Board.parse("1:GY 3:B 6:RP").after("green+2"))
        3:BGY 6:RP
        """
        rules = as_rules(self.rules)
        result = _after(self.squares, as_move(move), rules)
        return unchecked_board(result.track, rules)

    def __str__(self) -> str:
        return notation.write_track(self.squares)

    def __repr__(self) -> str:
        if as_rules(self.rules) == COURSE:
            return f"Board.parse({str(self)!r})"
        return f"Board.parse({str(self)!r}, rules={self.rules!r})"

    def _repr_svg_(self) -> str:
        return pictures.picture(self.squares, as_rules(self.rules))


def unchecked_board(track: Track, rules: Rules) -> Board:
    """A board from a track that an engine made, and that therefore needs no checking."""
    return make_frozen(Board, {"squares": track, "rules": rules._text})
