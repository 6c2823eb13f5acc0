"""What the referee needs of a game, whether it is a Python object or a program."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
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


class GameStopped(Exception):
    """The game did not show the next display.

    :param cost: the seconds that it takes to meet this again, roughly. A check gives up on a
        program that has cost too much.
    """

    def __init__(self, cause: Text, cost: float = 0) -> None:
        super().__init__(cause)
        self.cause = cause
        self.cost = cost


class Crashed(GameStopped):
    """It raised an exception, crashed, or ran without end."""


class Unreadable(GameStopped):
    """A part of its display is missing, or cannot be read."""


class CannotJudge(GameStopped):
    """It stopped for a reason that breaks no rule, such as a long pause."""


class FollowedGame(ABC):
    """One game. Both `start` and `play` raise `GameStopped` if there is no display."""

    @abstractmethod
    def start(self) -> Display:
        """Deal."""

    @abstractmethod
    def play(self, move: Move) -> Display:
        """Make a legal move."""

    @abstractmethod
    def offer_illegal_move(self, move: Move) -> Display | None:
        """The display that follows, or None if there is none. The game is not used again."""

    @abstractmethod
    def name_of_seat(self, seat: int) -> Text:
        """Such as "seat 0" or "player 1": what the game's author would call it."""

    def printed(self) -> Sequence[str]:
        """The lines that the game has printed since the last move."""
        return ()
