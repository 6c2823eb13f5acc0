"""Running the code of a bot's file. A single game and a tournament both seat a file this way."""

from abc import ABC, abstractmethod
from typing import Any

from tortues.arena.bot_random import loading_secret
from tortues.common.game_type import Bot


class BotRunner(ABC):
    """Runs one file's code, in another process.

    Each `secret` seeds the bot's random generators. It is a hash of the game's seed, so the bot's
    choices repeat with that seed, but the bot cannot work out the deal from it.
    """

    @abstractmethod
    def load(self, secret: int) -> None:
        """Start the bot afresh, with no memory of an earlier game."""

    @abstractmethod
    def move(self, secret: int, view: Any) -> Any:
        """Ask the bot for a move."""

    def start_game(self, game_seed: int, seat: int) -> Bot:
        """Load the bot for one game, and return it as a function for `make_move`."""
        self.load(loading_secret(game_seed, seat))

        def choose(view: Any, rng: Any) -> Any:
            return self.move(rng.secret, view)

        return choose
