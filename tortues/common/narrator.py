"""What telling a race and telling a game of islands have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, Protocol, TypeVar

from tortues.common.drawing import Line
from tortues.common.game import GameT, MoveT
from tortues.common.messages import Text

T = TypeVar("T")


class Screen(Protocol):
    """Where a teller's lines go, and where its answers come from."""

    language: str

    def translate(self, text: object) -> str: ...
    def say(self, text: object = "", style: str = "") -> None: ...
    def show(self, lines: Iterable[Line]) -> None: ...
    def ask(self, prompt: Text, read: Callable[[str], T], advice: Text | None = None) -> T: ...


class Seat(Protocol):
    """How to speak of a player."""

    @property
    def number(self) -> int: ...
    @property
    def own_name(self) -> str: ...
    @property
    def name(self) -> Text: ...
    @property
    def title(self) -> Text: ...


class Narrator(ABC, Generic[GameT]):
    """Tells one game as it goes, and asks its humans for their moves."""

    def __init__(self, game: GameT, seats: Sequence[Seat], screen: Screen) -> None:
        self.game = game
        self.seats = seats
        self.screen = screen

    @abstractmethod
    def opening(self) -> None:
        """The title, and how things stand before the first move."""

    @abstractmethod
    def secrets(self, *, to_a_human: bool = False) -> None:
        """What only the player to move may know. A human is then asked for the move."""

    @abstractmethod
    def ask(self) -> Any:
        """A legal move from the human to move."""

    @abstractmethod
    def moved(self) -> None:
        """What everybody saw of the move just made."""

    @abstractmethod
    def ending(self) -> None:
        """All the secrets, and who won."""

    def legal(self, move: MoveT) -> MoveT:
        """The move, if the game would take it."""
        self.game.copy().play(move)
        return move
