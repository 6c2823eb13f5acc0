"""The public classes of a tournament's result."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from tortues.common.game_type import Bot


@dataclass(frozen=True, slots=True)
class Standing:
    """One entrant's row.

    :ivar name: the name of the built-in bot, the function or the file. A file's folder is added if
        another file has the same name.
    :ivar games: games played, forfeits included.
    :ivar wins: a shared win is split, and a forfeited game scores nothing.
    :ivar rate: wins over games.
    :ivar low: the low end of the rate's 95% interval.
    :ivar high: the high end.
    :ivar forfeits: games forfeited.
    """

    name: str
    games: int
    wins: float
    rate: float
    low: float
    high: float
    forfeits: int


@dataclass(frozen=True, slots=True)
class Failure:
    """An entrant's first forfeit.

    :ivar name: the entrant.
    :ivar seed: the seed of the game, which repeats it.
    :ivar seats: the bots to give to `play`, with that seed, to repeat it. A file's path has
        the prefix ``confined:``. A function stays a function, whose ``str()`` is its name.
        There are none if the entrant failed only in games that a rival had forfeited halfway.
    :ivar dropped: whether the entrant was in the end dropped for exceeding a limit.
    :ivar message: what went wrong, with the line if there is one.
    """

    name: str
    seed: int
    seats: tuple[str | Bot, ...]
    dropped: bool
    message: str


@dataclass(frozen=True, slots=True)
class Tournament:
    """What `tournament` found.

    :ivar standings: the entrants, best first.
    :ivar failures: the first forfeit of each entrant that had one.
    :ivar seed: the seed that repeats the whole tournament.
    :ivar table: None, unless it was asked for. It maps each column to a sequence with an entry for
        each game: ``seed``, and for each seat *n* ``bot_n``, the entrant's name, ``win_n``, its
        share of the win, and ``forfeit_n``, a bool. ``win_n`` is 0 after a forfeit, and for
        every seat of a game that was stopped at ``max_turns``.
    """

    standings: tuple[Standing, ...]
    failures: tuple[Failure, ...]
    seed: int
    table: Mapping[str, Sequence[Any]] | None = field(default=None, repr=False, hash=False)
