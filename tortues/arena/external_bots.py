"""What the arena needs from a bot that is in a file. ``classroom/bots/`` implements it."""

from abc import ABC, abstractmethod
from typing import Any

from tortues.common.game_type import Bot, GameSettings

BOT_SUFFIXES = (".py", ".c")
CONFINED = "confined:"
"""Before a path, it makes the bot run as a student's does: ``confined:bots/ana.py``."""


class ExternalBot(ABC):
    """A bot whose code has been read but not run. It can be pickled."""

    @abstractmethod
    def require_settings(self, settings: GameSettings[Any]) -> None:
        """Raise TortuesError if it cannot play with these settings."""

    @abstractmethod
    def with_short_errors(self) -> "ExternalBot":
        """The same bot, whose exceptions become a `UserCodeError`, with no frame of tortues."""

    @abstractmethod
    def start_game(self, game_seed: int, seat: int) -> Bot:
        """Load it afresh, for one game at a time, and return it as a function."""
