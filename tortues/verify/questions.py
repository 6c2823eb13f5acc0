"""What the judge needs of a program, in whatever language."""

from typing import NamedTuple, Protocol

from tortues.common.messages import Text

FUNCTIONS = ("move_turtle", "last_turtle", "race_winner", "deal_game", "draw_card")
MOVE, LAST, WINNER, DEAL, DRAW = FUNCTIONS
BOARD_SIZE, ARGUMENTS_SIZE = 10, 6

# The state of a whole game: the board, 5 turtles owned, room for 5 hands of 8, the sizes of the
# pile and of the discards, then as many of their cards as fit. ``harness.c`` knows the same layout.
OWNED, HANDS, SIZES, PILES, STATE_SIZE = 10, 15, 55, 57, 192
UNSET = 127
ANSWER_SIZE = {MOVE: BOARD_SIZE, LAST: 1, WINNER: 1, DEAL: STATE_SIZE, DRAW: STATE_SIZE}


class Questions(NamedTuple):
    """Cases, as signed bytes. A board is ``square[5]`` then ``height[5]``. The arguments are the
    turtle and its steps, or the number of players and their turtles.

    For DEAL and DRAW there are no boards. A case's arguments are the number of players, to deal; or
    0, a seat and a place in its hand, to draw in the game last dealt. Then comes a hand's size.
    """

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


class Program(Protocol):
    def __call__(self, questions: Questions) -> Answers: ...

    def follows_the_clock(self) -> bool:
        """Whether its chance changes only from second to second."""
        return False


def ask(program: Program, questions: Questions) -> Answers:
    answers, accident = program(questions)
    return program(questions) if accident and accident.doubtful else (answers, accident)


class State(NamedTuple):
    """A whole game, read from its bytes."""

    board: bytes
    owned: bytes
    hands: list[bytes]
    pile: bytes
    discards: bytes

    @staticmethod
    def read(data: bytes, players: int, hand: int) -> "State":
        middle = PILES + data[SIZES]
        hands = [data[HANDS + seat * hand : HANDS + (seat + 1) * hand] for seat in range(players)]
        piles = data[PILES:middle], data[middle : middle + data[SIZES + 1]]
        return State(data[:OWNED], data[OWNED : OWNED + players], hands, *piles)

    def written(self) -> bytes:
        sizes = bytes(min(len(cards), 255) for cards in (self.pile, self.discards))
        head = self.board + self.owned.ljust(HANDS - OWNED) + b"".join(self.hands)
        return (head.ljust(SIZES) + sizes + self.pile + self.discards).ljust(STATE_SIZE)[
            :STATE_SIZE
        ]


def as_bytes(numbers: list[int]) -> bytes:
    """Signed, and clamped."""
    try:
        data = bytes(numbers)
        if data.isascii():
            return data
    except ValueError:
        pass
    return bytes(max(-128, min(number, 127)) % 256 for number in numbers)


def as_numbers(data: bytes) -> list[int]:
    return memoryview(data).cast("b").tolist() if data else []
