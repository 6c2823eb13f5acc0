"""Each turtle's exact chance to rank first."""

from functools import lru_cache

from tortues.common.bot_clock import bot_clock_paused
from tortues.common.errors import as_text
from tortues.common.messages import problems
from tortues.common.pieces import ByPiece
from tortues.race import native
from tortues.race.board import Board
from tortues.race.reference import odds as reference
from tortues.race.values.pieces import COLORS, Color
from tortues.race.values.rules import Rules, as_rules


def odds(board: Board | str) -> ByPiece[Color, float]:
    """The exact probability that each turtle ranks first at the end.

    Every turn is taken to play a playable card drawn at random from a full deck, on a turtle
    chosen at random among those that it allows. A board given as text has course rules.

    :param board: a board, or its text.
    :raises TortuesError: under house rules whose races hardly ever end.

    >>> round(odds("1:GYBRP")["purple"], 3)
    0.233
    """
    if not isinstance(board, Board):
        board = Board.parse(as_text(board, problems.A_BOARD))
    if native.BUILT:
        return native.odds(board._packed, board._rules)  # type: ignore[return-value]
    rules = as_rules(board.rules)
    _solve_with_clock_paused(rules)
    return dict(zip(COLORS, reference.odds(board.squares, rules), strict=True))  # type: ignore[return-value]


@lru_cache(reference.TABLES_KEPT)  # so the clock is paused only when the table has to be solved
def _solve_with_clock_paused(rules: Rules) -> None:
    """Solving takes seconds in Python, which must not count against a bot's time limit."""
    with bot_clock_paused():
        reference.solved(rules)
