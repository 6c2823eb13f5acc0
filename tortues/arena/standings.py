"""A tournament's scores."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from tortues import files
from tortues.arena.bots import Bot, BotFile, BuiltIn
from tortues.arena.isolating import STRIKES_TO_DROP
from tortues.arena.matches import Fixture, Outcome, deal_seed
from tortues.arena.rates import WHOLE_WIN, interval
from tortues.words import Text


@dataclass(frozen=True, slots=True)
class Standing:
    """One entrant's row."""

    name: str
    """A built-in's or a function's name, or a file's, with its folder if another has the same."""
    games: int
    """Games played, forfeits included."""
    wins: float
    """A shared win is split, and a forfeited game scores nothing."""
    rate: float
    """Wins over games."""
    low: float
    """The low end of the rate's 95% interval."""
    high: float
    """The high end."""
    forfeits: int
    """Games forfeited."""


@dataclass(frozen=True, slots=True)
class Failure:
    """An entrant's first forfeit."""

    name: str
    """The entrant."""
    seed: int
    """The seed of the game, which repeats it."""
    seats: tuple[str, ...]
    """The bots of that game, as they were given."""
    dropped: bool
    """Whether the entrant was in the end dropped for hanging."""
    _cause: Text = field(repr=False)

    @property
    def message(self) -> str:
        """What went wrong, with the line if there is one."""
        return self._cause.en


@dataclass(frozen=True, slots=True)
class Tournament:
    """What `tournament` found."""

    standings: tuple[Standing, ...]
    """The entrants, best first."""
    failures: tuple[Failure, ...]
    """The first forfeit of each entrant that had one."""
    seed: int
    """The seed that repeats the whole tournament."""


class ScoreSheet:
    def __init__(self, entrants: Sequence[Bot | BotFile], seed: int) -> None:
        self.entrants = entrants
        self.seed = seed
        self.wins: Counter[int] = Counter()
        self.forfeits: Counter[int] = Counter()
        self.strikes: Counter[int] = Counter()
        self.first_failures: dict[int, tuple[Fixture, Text]] = {}

    def dropped(self) -> set[int]:
        return {entrant for entrant, count in self.strikes.items() if count >= STRIKES_TO_DROP}

    def bots_for(self, fixtures: Iterable[Fixture]) -> dict[int, Bot | BotFile | None]:
        playing = {entrant for fixture in fixtures for entrant in fixture.entrants}
        dropped = self.dropped()
        return {n: None if n in dropped else self.entrants[n] for n in playing}

    def add(self, fixture: Fixture, outcome: Outcome) -> None:
        for seat, entrant in enumerate(fixture.entrants):
            if seat in outcome.forfeits:
                cause, strikes = outcome.forfeits[seat]
                self.forfeits[entrant] += 1
                self.strikes[entrant] += strikes
                self.first_failures.setdefault(entrant, (fixture, cause))
            elif seat in outcome.winners:
                self.wins[entrant] += WHOLE_WIN // len(outcome.winners)

    def result(self, games: int) -> Tournament:
        names = _names(self.entrants)
        standings = []
        for entrant, name in enumerate(names):
            wins, forfeits = self.wins[entrant] / WHOLE_WIN, self.forfeits[entrant]
            standings.append(
                Standing(name, games, wins, wins / games, *interval(wins, games), forfeits)
            )
        standings.sort(key=lambda row: (-row.wins, row.forfeits, row.name))
        failures = tuple(
            Failure(
                names[entrant],
                deal_seed(self.seed, fixture.deal),
                tuple(_as_given(self.entrants[other]) for other in fixture.entrants),
                entrant in self.dropped(),
                cause,
            )
            for entrant, (fixture, cause) in sorted(self.first_failures.items())
        )
        return Tournament(tuple(standings), failures, self.seed)


def _as_given(bot: Bot | BotFile) -> str:
    if isinstance(bot, BotFile):
        return bot.path
    return bot.name if isinstance(bot, BuiltIn) else getattr(bot, "__name__", type(bot).__name__)


def _names(entrants: Sequence[Bot | BotFile]) -> list[str]:
    of_files = iter(files.short_names([Path(b.path) for b in entrants if isinstance(b, BotFile)]))
    seen: Counter[str] = Counter()
    names = []
    for bot in entrants:
        name = next(of_files) if isinstance(bot, BotFile) else _as_given(bot)
        seen[name] += 1
        names.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return names
