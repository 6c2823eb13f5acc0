"""The public `Board`: where the turtles stand, and what a move does to them."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any

from tortues.common.errors import TortuesError, as_list
from tortues.common.messages import quoted
from tortues.race import messages, native, pictures
from tortues.race.reference import legality
from tortues.race.reference import moves as reference
from tortues.race.values import notation
from tortues.race.values.notation import pack, repacker, unpack
from tortues.race.values.pieces import Card, Color, Move, Track, as_move
from tortues.race.values.rules import COURSE, Rules, as_rules


def _after_in_python(packed: int, move: Move, text: str) -> int:
    rules = as_rules(text)
    return pack(legality.after(unpack(packed), move, rules), rules.start == "apart")


@lru_cache(4096)  # a server writes the same history after every move
def _text_of(packed: int) -> str:
    return notation.write_track(unpack(packed))


_new = object.__new__
_after = native.after if native.BUILT else _after_in_python


class Board:
    """The five turtles on the track, under one rule set. It is immutable.

    :param squares: a stack for each square, the start first, each from the bottom up.
    :param rules: any `Rules`, or their text. The attribute is always the text.
    :raises TortuesError: unless each turtle is there once, on a track of the right length.
    """

    __slots__ = ("__weakref__", "_packed", "_rules")
    __match_args__ = ("squares", "rules")

    def __init__(
        self, squares: Iterable[Iterable[Color | str]], rules: Rules | str = "course"
    ) -> None:
        rules = as_rules(rules)
        stacks = [tuple(map(Color, as_list(stack))) for stack in as_list(squares)]
        if len(stacks) != rules.squares:
            raise TortuesError(messages.TRACK_LENGTH(squares=rules.squares, value=quoted(squares)))
        notation.check_turtles(tuple(stacks))
        self._packed = pack(tuple(stacks), rules.start == "apart")
        self._rules = str(rules)

    @property
    def squares(self) -> tuple[tuple[Color, ...], ...]:
        """A stack for each square, the start first, each from the bottom up."""
        return unpack(self._packed)

    @property
    def rules(self) -> str:
        """The text of its `Rules`."""
        return self._rules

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
        move = as_move(move)
        return legality.turtle_moved(self.squares, move, as_rules(self.rules), [move.card])

    def after(self, move: Move | Card | str) -> "Board":
        """The board after a move, whoever holds the card.

        :param move: a move, a card or its text.
        :raises IllegalMove: if the board does not allow it.

        >>> print(Board.parse("1:GY 3:B 6:RP").after("green+2"))
        3:BGY 6:RP
        """
        if type(move) is not Move:
            move = as_move(move)
        board = _new(Board)  # as in `packed_board`, whose call would add a tenth
        board._packed = _after(self._packed, move, self._rules)
        board._rules = self._rules
        return board

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        return self._packed == other._packed and self._rules == other._rules

    def __hash__(self) -> int:
        return hash(self._packed)

    def __reduce__(self) -> tuple[Any, ...]:
        return Board.parse, (str(self), self._rules)

    def __str__(self) -> str:
        return _text_of(self._packed)

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __repr__(self) -> str:
        if self._rules == COURSE:
            return f"Board.parse({str(self)!r})"
        return f"Board.parse({str(self)!r}, rules={self.rules!r})"

    def _repr_svg_(self) -> str:
        return pictures.picture(self.squares, as_rules(self.rules))


def unchecked_board(track: Track, rules: Rules) -> Board:
    """A board from a track that an engine made, and that therefore needs no checking."""
    return packed_board(pack(track, rules.start == "apart"), rules._text)


def packed_board(packed: int, rules: str) -> Board:
    board = _new(Board)
    board._packed = packed
    board._rules = rules
    return board


def recolouring(track: Track, rules: Rules) -> Callable[[Sequence[Color]], Board]:
    """A quick function that gives this board with other turtles in place of green, yellow..."""
    repack = repacker(pack(track, rules.start == "apart"))
    return lambda turtles: packed_board(repack(turtles), rules._text)
