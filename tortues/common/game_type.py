"""The interface through which the arena, the environments and the command line use a game.

Each game has one `GameType`. It provides `GameSettings`, which create games, a `SaveFormat`, the
built-in bots and a narrator.
"""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, NamedTuple

from tortues.common.errors import TortuesError
from tortues.common.game import GameT
from tortues.common.json_fields import Fields
from tortues.common.messages import Text, problems
from tortues.common.narrator import NamedSeat, Narrator, NarratorScreen, SeatNames

Bot = Callable[[Any, random.Random], Any]
"""A function ``(view, rng) -> move``."""

Columns = Mapping[str, Any]
"""A table with a row for each game, as an array for each column."""


class Totals(NamedTuple):
    """The results of many games."""

    wins: Sequence[int]  # for each seat, in sixtieths, so that 2 to 5 winners can share exactly
    unfinished: int
    lengths: dict[int, int]  # how many games lasted each number of turns


@dataclass(frozen=True)
class GameSettings(ABC, Generic[GameT]):
    """Everything needed to create a game, except the seed. The values have been checked."""

    game_name: ClassVar[str]
    players: int
    rules: str | None  # None for a game that has only one set of rules
    engine: str

    @abstractmethod
    def new_game(self, seed: int) -> GameT: ...

    @property
    @abstractmethod
    def title(self) -> Text | str:
        """Such as "La Course des Tortues, boxed rules"."""

    @property
    def command_options(self) -> Sequence[str]:
        """The command-line options for these rules, such as ``["--rules", "boxed"]``."""
        return ()

    @property
    def lacks_c(self) -> bool:
        """Whether the C core, which was not built, would play this game faster."""
        return False

    def require_bot(self, name: str) -> None:
        """Raise TortuesError if this built-in bot cannot play with these settings."""

    # Optional features of `simulate`

    def starting_from(self, start: object, rules: object) -> "GameSettings[GameT]":
        """The settings for games that continue from the position `start`.

        `rules` is the user's argument, not yet checked.
        """
        raise TortuesError(problems.FOR_THE_RACE(what="start"))

    start_columns: ClassVar[tuple[str, ...]] = ()
    """The table's columns that describe a seat at the start of a game, such as its turtle."""

    def start_row(self, game: GameT) -> list[int]:
        """The values of `start_columns`: the first column for every seat, then the next."""
        return []

    def batch_player(
        self, bots: Sequence[str], seed: int, max_turns: int, table: Columns | None
    ) -> Callable[[range], Totals] | None:
        """A function that plays a range of games in C, or None if C cannot play these bots."""
        return None


class SaveFormat(ABC, Generic[GameT]):
    """The fields of a saved game that depend on which game it is."""

    extra_fields: ClassVar[tuple[str, ...]] = ()  # the fields that only this game has

    @abstractmethod
    def fields_of(self, game: GameT) -> dict[str, Any]:
        """The fields to save: how the game began, and its moves."""

    @abstractmethod
    def game_at_start(self, fields: Fields, players: int, seed: int) -> GameT:
        """The saved game before its first move."""

    @abstractmethod
    def replay(self, fields: Fields, game: GameT) -> None:
        """Make the saved moves."""


class GameType(ABC, Generic[GameT]):
    """The description of one game. ``arena/catalog.py`` lists them."""

    name: str  # as in saved games and on the command line
    game_class: type[GameT]
    view_class: type
    readers: Sequence[Callable[[str], object]]  # of the things that have a text
    save_format: SaveFormat[GameT]

    @abstractmethod
    def settings(
        self, players: int, rules: object = None, engine: str = "auto"
    ) -> GameSettings[GameT]:
        """Check a user's arguments, and make settings of them."""

    @abstractmethod
    def settings_of(self, game: GameT) -> GameSettings[GameT]: ...

    @abstractmethod
    def built_in_bot(self, name: str, playouts: int | None = None) -> Bot:
        """``random``, ``greedy`` or ``expert``. Only the race's expert takes `playouts`."""

    @abstractmethod
    def narrator(
        self, game: GameT, seats: Sequence[NamedSeat], screen: NarratorScreen, with_odds: bool
    ) -> Narrator[GameT]: ...

    @abstractmethod
    def describe(self, thing: object, language: str, names: SeatNames) -> str | None:
        """`tortues.describe`. None if the thing is not of this game."""

    @abstractmethod
    def picture(self, thing: object, language: str, names: SeatNames) -> str | None:
        """`tortues.svg`. None if the thing is not of this game, or has no picture."""

    @abstractmethod
    def handout(self, rules: object, language: str) -> str:
        """The rules in Markdown. `rules` is the user's argument, not yet checked."""

    # These are not methods of the game, because they would become part of the public interface.

    def turn_count(self, game: GameT) -> int:
        """How many whole turns have been played. A turn of islands may be two moves."""
        return game._turns

    def move_count(self, game: GameT) -> int:
        return len(game._moves)

    def keep_seats(self, game: GameT, seats: Sequence[str]) -> None:
        game._seats = tuple(seats)

    def repeat_move(self, game: GameT, entry: object) -> None:
        """Repeat the move of an entry of a game's history, with the same outcome."""
        game._replay(entry)
