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

    def part(self, first: int, end: int) -> "Questions":
        boards = self.boards[first * BOARD_SIZE : end * BOARD_SIZE]
        arguments = self.arguments[first * ARGUMENTS_SIZE : end * ARGUMENTS_SIZE]
        return Questions(self.function, end - first, boards, arguments)


class Accident(NamedTuple):
    """A crash, a hang or an exit, in the case after the last one answered."""

    cause: Text
    costly: bool = False  # to meet again
    proves_a_fault: bool = True  # if not, the cases could only not be checked
    doubtful: bool = False  # it may be the machine's doing, unless it happens again


class Missing(Exception):
    """The program does not have the function."""


Answers = tuple[bytes, Accident | None]
Program = Callable[[Questions], Answers]
