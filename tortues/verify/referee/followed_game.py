"""What the referee needs of a game, whether it is a Python object or a program."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from tortues.common.messages import Text
from tortues.race.values.notation import Stacks
from tortues.race.values.pieces import Card, Color, Move


@dataclass(frozen=True)
class Display:
    """What a game shows after the deal, or after a move. None of it has been checked.

    `turtles` and `hands` are by seat. A program shows only those of the player to move.
    """

    stacks: Stacks
    winners: tuple[int, ...] = ()  # empty until the end
    current: int | None = None  # a program shows none at the end
    turtles: Mapping[int, Color] = field(default_factory=dict)
    hands: Mapping[int, Sequence[Card]] = field(default_factory=dict)
    # These three are None if the game does not show them.
    discards: Sequence[Card] | None = None
    pile: Sequence[Card] | None = None
    legal_moves: Sequence[Move] | None = None
    # By rule, what a deal has that none of the fields above can hold, such as a turtle 7.
    nonsense: Mapping[str, Text] = field(default_factory=dict)


class GameStopped(Exception):
    """The game did not show the next display.

    :param cost: the seconds that it takes to meet this again, roughly. A check plays fewer games
        with a program that has cost too much.
    """

    def __init__(self, cause: Text, cost: float = 0) -> None:
        super().__init__(cause)
        self.cause = cause
        self.cost = cost


class Crashed(GameStopped):
    """It raised an exception, crashed, or ran without end."""


class Killed(Crashed):
    """Something else seems to have killed it, as Linux does when memory runs short."""


class NoDisplay(GameStopped):
    """It ended by itself, or printed what cannot be read.

    :ivar board: the one that it printed after the move, if that much could be read.
    """

    board: Stacks | None = None


class CannotJudge(GameStopped):
    """The referee cannot drive it. That breaks no rule, and the program gets no mark."""


class Unanswered(CannotJudge):
    """The referee had to guess the answer to a question. It may also be refusing the move."""


class FollowedGame(ABC):
    """One game. Both `start` and `play` raise `GameStopped` if there is no display."""

    @abstractmethod
    def start(self) -> Display:
        """Deal."""

    @abstractmethod
    def play(self, move: Move) -> Display:
        """Make a move. A game that refuses it gives the same display as before."""

    @abstractmethod
    def name_of_seat(self, seat: int) -> Text:
        """Such as "seat 0" or "player 1": what the game's author would call it."""

    def printed(self) -> Callable[[], Sequence[str]]:
        """A function that gives the lines that the game has printed since the last move."""
        return tuple

    def has_memory_error(self) -> bool:
        """Whether a sanitizer has found one so far."""
        return False

    def typed(self) -> Sequence[str] | None:
        """Every line that the game has been given so far, if it reads lines."""
        return None
