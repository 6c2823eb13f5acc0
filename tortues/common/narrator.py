"""`Narrator`, the base class for showing a game as text, and what it needs from the CLI."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, Protocol, TypeVar

from tortues.common.drawing import Line
from tortues.common.game import GameT, MoveT
from tortues.common.messages import Text

T = TypeVar("T")


class Screen(Protocol):
    """Where a narrator prints and asks questions. ``cli/screen.py`` implements it."""

    language: str

    def translate(self, text: object) -> str: ...
    def say(self, text: object = "", style: str = "") -> None: ...
    def show(self, lines: Iterable[Line]) -> None: ...
    def ask(self, prompt: Text, read: Callable[[str], T], advice: Text | None = None) -> T: ...


class Seat(Protocol):
    """The names of one player. ``cli/seats.py`` implements it."""

    @property
    def number(self) -> int:
        """The player's number, from 1."""

    @property
    def human_name(self) -> str:
        """The name that a human gave, such as "Zoé", or an empty string."""

    @property
    def name(self) -> Text:
        """The name to use in a sentence: "Zoé" or "Player 2"."""

    @property
    def title(self) -> Text:
        """The name to use in a heading: "Player 2 (greedy)"."""


class Narrator(ABC, Generic[GameT]):
    """Shows one game move by move, and asks the human players for their moves."""

    def __init__(self, game: GameT, seats: Sequence[Seat], screen: Screen) -> None:
        self.game = game
        self.seats = seats
        self.screen = screen

    @abstractmethod
    def opening(self) -> None:
        """Show the title and the starting position."""

    @abstractmethod
    def secrets(self, *, to_a_human: bool = False) -> None:
        """Show what only the current player may know. If `to_a_human`, `ask` is called next."""

    @abstractmethod
    def ask(self) -> Any:
        """Ask the current player, who is a human, until the answer is a legal move."""

    @abstractmethod
    def moved(self) -> None:
        """Show what everybody saw of the move just made."""

    @abstractmethod
    def ending(self) -> None:
        """Show everything that was hidden, and the winners."""

    def legal(self, move: MoveT) -> MoveT:
        """Return the move if it is legal now, and raise `IllegalMove` if it is not."""
        self.game.copy().play(move)
        return move
