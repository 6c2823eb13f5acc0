"""Each turtle's exact chance to rank first."""

from tortues.common.errors import wrong_kind
from tortues.common.messages import problems
from tortues.race import native
from tortues.race.board import Board
from tortues.race.reference import odds as reference
from tortues.race.values.pieces import COLORS, Color
from tortues.race.values.rules import as_rules


def odds(board: Board | str) -> dict[Color, float]:
    """The exact probability that each turtle ranks first at the end.

    Every turn is taken to play a playable card drawn at random from a full deck, on a turtle
    chosen at random among those that it allows. A board given as text has course rules.

    :param board: a board, or its text.
    :raises TortuesError: under house rules whose races hardly ever end.

    >>> round(odds("1:GYBRP")[Color.PURPLE], 3)
    0.233
    """
    if isinstance(board, str):
        board = Board.parse(board)
    if not isinstance(board, Board):
        raise wrong_kind(problems.A_BOARD, board)
    solve = native.odds if native.BUILT else reference.odds
    return dict(zip(COLORS, solve(board.squares, as_rules(board.rules)), strict=True))
