"""A tournament's scores."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Any

from tortues.arena.bots import BuiltInBot
from tortues.arena.playing import with_hashed_seeds
from tortues.arena.win_rates import WHOLE_WIN, interval_over_deals
from tortues.classroom.submissions.classes import student_of
from tortues.classroom.tournament.bot_process import STRIKES_TO_DROP
from tortues.classroom.tournament.bot_source import BotFile
from tortues.classroom.tournament.matches import Outcome
from tortues.classroom.tournament.schedule import Match, Schedule, deal_seed
from tortues.common import files
from tortues.common.game_type import Bot
from tortues.common.messages import Text, translate


@dataclass(frozen=True, slots=True)
class Standing:
    """One entrant's row.

    :ivar name: a built-in's or a function's name, or a file's, with its folder if another has the
        same.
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
    :ivar seats: the bots that repeat it with that seed, in `play`. A function's name here is
        callable.
    :ivar dropped: whether the entrant was in the end dropped for hanging.
    :ivar message: what went wrong, with the line if there is one.
    """

    name: str
    seed: int
    seats: tuple[str, ...]
    dropped: bool
    message: str = field(repr=False)


@dataclass(frozen=True, slots=True)
class Tournament:
    """What `tournament` found.

    :ivar standings: the entrants, best first.
    :ivar failures: the first forfeit of each entrant that had one.
    :ivar seed: the seed that repeats the whole tournament.
    """

    standings: tuple[Standing, ...]
    failures: tuple[Failure, ...]
    seed: int


class Scoreboard:
    def __init__(
        self, entrants: Sequence[Bot | BotFile], schedule: Schedule, names: Sequence[str]
    ) -> None:
        self.names = names or _names(entrants)
        self.entrants = entrants
        self.schedule = schedule
        self.wins: list[Counter[int]] = [Counter() for _ in entrants]  # by deal
        self.games: list[Counter[int]] = [Counter() for _ in entrants]
        self.done = 0
        self.forfeits: Counter[int] = Counter()
        self.strikes: Counter[int] = Counter()
        self.first_failures: dict[int, tuple[int, tuple[str, ...], Text]] = {}

    def dropped(self) -> set[int]:
        return {entrant for entrant, count in self.strikes.items() if count >= STRIKES_TO_DROP}

    def bots_for(self, fixtures: Iterable[Match]) -> dict[int, Bot | BotFile | None]:
        playing = {entrant for fixture in fixtures for entrant in fixture.entrants}
        dropped = self.dropped()
        return {n: None if n in dropped else self.entrants[n] for n in playing}

    def add(self, fixture: Match, outcome: Outcome) -> None:
        self.done += 1
        for seat, entrant in enumerate(fixture.entrants):
            self.games[entrant][fixture.deal] += 1
            if seat in outcome.forfeits:
                cause, strikes, *_ = outcome.forfeits[seat]
                self.forfeits[entrant] += 1
                self.strikes[entrant] += strikes
                if entrant not in self.first_failures:
                    seats = self._seats_that_repeat(fixture, outcome, seat)
                    self.first_failures[entrant] = fixture.deal, seats, cause
            elif seat in outcome.winners:
                self.wins[entrant][fixture.deal] += WHOLE_WIN // len(outcome.winners)

    def _seats_that_repeat(self, fixture: Match, outcome: Outcome, seat: int) -> tuple[str, ...]:
        """A rival that never played would only fail first, so `random` is named in its place."""
        absent = [s for s, lapse in outcome.forfeits.items() if s != seat and not lapse.had_played]
        bots = (_as_seat(self.entrants[entrant]) for entrant in fixture.entrants)
        return tuple("random" if s in absent else bot for s, bot in enumerate(bots))

    def _standing(self, entrant: int, name: str) -> Standing:
        played, won = self.games[entrant], self.wins[entrant]
        games, wins = played.total(), won.total() / WHOLE_WIN
        if not games:  # the tournament was cut short
            return Standing(name, 0, 0, 0, 0, 1, 0)
        rates = [won[deal] / (played[deal] * WHOLE_WIN) for deal in sorted(played)]
        low, high = interval_over_deals(rates, games, self.schedule.tables_each)
        return Standing(name, games, wins, wins / games, low, high, self.forfeits[entrant])

    def result(self, language: str) -> Tournament:
        names, seed = self.names, self.schedule.seed
        standings = [self._standing(entrant, name) for entrant, name in enumerate(names)]
        standings.sort(key=lambda row: (-row.wins, row.forfeits, row.name))
        failures = tuple(
            Failure(
                names[entrant],
                deal_seed(seed, deal),
                seats,
                entrant in self.dropped(),
                translate(cause, language),
            )
            for entrant, (deal, seats, cause) in sorted(self.first_failures.items())
        )
        return Tournament(tuple(standings), failures, seed)


class _NamedFunction(str):
    """A function's name, which also plays as the function did in the tournament."""

    choose: Bot

    def __call__(self, view: Any, rng: Random) -> Any:
        return (
            self.choose if isinstance(self.choose, BuiltInBot) else with_hashed_seeds(self.choose)
        )(view, rng)

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return str, (str(self),)  # the function itself may not pickle


def _as_seat(bot: Bot | BotFile) -> str:
    if isinstance(bot, BotFile) or (isinstance(bot, BuiltInBot) and bot.playouts is None):
        return _as_given(bot)
    named = _NamedFunction(_as_given(bot))
    named.choose = bot
    return named


def _as_given(bot: Bot | BotFile) -> str:
    if isinstance(bot, BotFile):
        return bot.given_as or bot.path
    return bot.name if isinstance(bot, BuiltInBot) else getattr(bot, "__name__", type(bot).__name__)


def _names(entrants: Sequence[Bot | BotFile]) -> list[str]:
    of_files = iter(files.short_names([Path(b.path) for b in entrants if isinstance(b, BotFile)]))
    seen: Counter[str] = Counter()
    names = []
    for bot in entrants:
        name = _with_student(bot, next(of_files)) if isinstance(bot, BotFile) else _as_given(bot)
        seen[name] += 1
        names.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return names


def _with_student(bot: BotFile, name: str) -> str:
    """From Moodle, a row says whose it is. Python files in folders keep their released names."""
    parts = Path(bot.path).parts
    homes = [n for n, part in enumerate(parts) if student_of(Path(part))]
    if homes and bot.project and bot.project.in_scratch:
        return max(name, "/".join(parts[homes[-1] :]), key=len)
    return name
