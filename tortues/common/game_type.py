"""All that the packages above the games know of one."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic

from tortues.common.errors import TortuesError
from tortues.common.game import Game, GameT
from tortues.common.json_fields import Fields
from tortues.common.messages import Text, problems
from tortues.common.narrator import Narrator, Screen, Seat

Bot = Callable[[Any, random.Random], Any]

Columns = Mapping[str, Any]
"""A table's arrays, by name."""

Totals = tuple[Sequence[int], int, dict[int, int]]
"""Each seat's wins in sixtieths, the unfinished games, and the games of each length."""


@dataclass(frozen=True)
class Setup(ABC, Generic[GameT]):
    """A subclass describes one game. An instance is all that makes a deal of it, but the seed."""

    name: ClassVar[str]  # as in saved games and on the command line
    game_class: ClassVar[type[Game[Any]]]
    view_class: ClassVar[type]
    move_classes: ClassVar[tuple[type, ...]]
    bots: ClassVar[Mapping[str, Bot]]

    players: int
    rules: str | None  # as in JSON
    engine: str

    # Making a game

    @classmethod
    @abstractmethod
    def checked(cls, players: int, rules: object = None, engine: str = "auto") -> "Setup[GameT]":
        """A setup from a user's values."""

    @classmethod
    @abstractmethod
    def of(cls, game: GameT) -> "Setup[GameT]": ...

    @abstractmethod
    def new(self, seed: int) -> GameT: ...

    def starting_from(self, start: object, rules: object) -> "Setup[GameT]":
        """The same for games that go on from a user's position. `rules` are those they named."""
        raise TortuesError(problems.FOR_THE_RACE(what="start"))

    start_columns: ClassVar[tuple[str, ...]] = ()  # what a table says of each seat's start

    @staticmethod
    def start_row(game: GameT) -> list[int]:
        """The first of those for each seat, then the next."""
        return []

    @property
    @abstractmethod
    def title(self) -> Text | str: ...

    @property
    def arguments(self) -> Sequence[str]:
        """The options that ask the command line for this setup."""
        return ()

    @property
    def lacks_c(self) -> bool:
        """Whether the C core, which was not built, would play this game faster."""
        return False

    # Its bots

    takes_c_bots: ClassVar[bool] = False

    @staticmethod
    def view_for_c(view: Any) -> list[int]:
        """The fields of a ``tortues_view``, then its history."""
        raise NotImplementedError

    expert_takes_playouts: ClassVar[bool] = False

    def require_bot(self, name: str) -> None:
        """Raise if this built-in bot cannot play here."""

    def batch_player(
        self, bots: Sequence[str], seed: int, max_turns: int, table: Columns | None
    ) -> Callable[[range], Totals] | None:
        """What plays a range of games between built-in bots without the GIL, if anything can."""
        return None

    # Its record

    own_fields: ClassVar[tuple[str, ...]] = ()  # those that not every saved game may have

    @staticmethod
    @abstractmethod
    def fields_of(game: GameT) -> dict[str, Any]:
        """How the game began, and its moves."""

    @staticmethod
    @abstractmethod
    def start_from(fields: Fields, players: int, seed: int) -> GameT:
        """A saved game before its first move."""

    @staticmethod
    @abstractmethod
    def replay(fields: Fields, game: GameT) -> None:
        """Make a saved game's moves."""

    # Its teller

    @staticmethod
    @abstractmethod
    def narrator(
        game: GameT, seats: Sequence[Seat], screen: Screen, with_odds: bool
    ) -> Narrator[GameT]: ...
