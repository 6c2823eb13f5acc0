"""What telling a race and telling a game of islands have in common."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Generic

from tortues.cli.screen import Screen
from tortues.cli.seats import Seat
from tortues.game import GameT, MoveT


class Teller(ABC, Generic[GameT]):
    """Prints one game as it goes, and asks its humans for their moves."""

    def __init__(self, game: GameT, seats: Sequence[Seat], screen: Screen) -> None:
        self.game = game
        self.seats = seats
        self.screen = screen

    @abstractmethod
    def opening(self) -> None:
        """The title, and how things stand before the first move."""

    @abstractmethod
    def secrets(self) -> None:
        """What only the player to move may know."""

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
