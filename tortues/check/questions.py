"""What the judge needs of a program, in whatever language."""

from collections.abc import Callable
from typing import NamedTuple

from tortues.words import Text

MOVE, LAST, WINNER = FUNCTIONS = ("move_turtle", "last_turtle", "race_winner")
BOARD_SIZE, ARGUMENTS_SIZE = 10, 6
ANSWER_SIZE = {MOVE: BOARD_SIZE, LAST: 1, WINNER: 1}


class Questions(NamedTuple):
    """Cases, as signed bytes. A board is ``square[5]`` then ``height[5]``. The arguments are the
    turtle and its steps, or the number of players and their turtles."""

    function: str
    size: int
    boards: bytes
    arguments: bytes


class Accident(NamedTuple):
    """A crash, a hang or an exit, in the case after the last one answered."""

    cause: Text
    slow: bool = False


class Missing(Exception):
    """The program does not have the function."""


Answers = tuple[bytes, Accident | None]
Program = Callable[[Questions], Answers]
