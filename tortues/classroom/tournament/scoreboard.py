"""Counting a tournament's games, and making its result."""

import ctypes
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tortues.arena.bots import ResolvedBot
from tortues.arena.results import WHOLE_WIN, blank_columns, interval_over_deals
from tortues.classroom.bots.bot_process import STRIKES_TO_DROP
from tortues.classroom.tournament.entrants import argument_for_play
from tortues.classroom.tournament.matches import SUBSTITUTE, MatchResult, Repeat
from tortues.classroom.tournament.schedule import Match, Schedule, deal_seed
from tortues.classroom.tournament.standings import Failure, Standing, Tournament
from tortues.common.game_type import Bot
from tortues.common.messages import Text, translate

# The table of ``tournament(..., table=True)``, which has a row for each game.


_SEAT_COLUMNS = {"bot": str, "win": ctypes.c_float, "forfeit": ctypes.c_bool}


class MatchTable:
    """The games so far. Raises TortuesError if the whole schedule would not fit in memory."""

    def __init__(self, names: Sequence[str], schedule: Schedule) -> None:
        self._names = names
        self._schedule = schedule
        self._rows = 0
        item_types: dict[str, Any] = {"seed": ctypes.c_uint64}
        for name, item_type in _SEAT_COLUMNS.items():
            for seat in range(schedule.players):
                item_types[f"{name}_{seat}"] = item_type
        self._columns = blank_columns(item_types, schedule.total_games)

    def add(self, match: Match, outcome: MatchResult) -> None:
        row = self._rows
        self._columns["seed"][row] = deal_seed(self._schedule.seed, match.deal)
        for seat, entrant in enumerate(match.entrants):
            self._columns[f"bot_{seat}"][row] = self._names[entrant]
            self._columns[f"win_{seat}"][row] = outcome.score(seat) / WHOLE_WIN
            self._columns[f"forfeit_{seat}"][row] = seat in outcome.forfeits
        self._rows += 1

    def columns(self) -> dict[str, Sequence[Any]]:
        if self._rows < self._schedule.total_games:  # the tournament was stopped early
            return {name: column[: self._rows] for name, column in self._columns.items()}
        return self._columns


# Counting a tournament's games, and making its result.


class _FirstForfeit(NamedTuple):
    deal: int
    seats: tuple[str | Bot, ...]  # none if it cannot be repeated
    cause: Text


class Meetings(NamedTuple):
    """How one entrant did in the games in which a given rival sat at its table."""

    games: int
    wins: float


@dataclass
class _Entrant:
    """One bot, and its score so far."""

    bot: ResolvedBot
    name: str
    games: Counter[int] = field(default_factory=Counter)  # by deal
    wins: Counter[int] = field(default_factory=Counter)  # by deal, in sixtieths
    games_against: Counter[int] = field(default_factory=Counter)  # by rival
    wins_against: Counter[int] = field(default_factory=Counter)  # by rival, in sixtieths
    forfeits: int = 0
    strikes: int = 0
    first_forfeit: _FirstForfeit | None = None

    @property
    def is_dropped(self) -> bool:
        return self.strikes >= STRIKES_TO_DROP


class Scoreboard:
    """The scores so far. Entrants are numbered as in the schedule."""

    def __init__(
        self,
        bots: Sequence[ResolvedBot],
        names: Sequence[str],
        schedule: Schedule,
        *,
        with_table: bool,
    ) -> None:
        self._entrants = [_Entrant(bot, name) for bot, name in zip(bots, names, strict=True)]
        self._schedule = schedule
        self._table = MatchTable(names, schedule) if with_table else None
        self.games_done = 0

    @property
    def is_complete(self) -> bool:
        return self.games_done == self._schedule.total_games

    def dropped(self) -> set[int]:
        return {number for number, entrant in enumerate(self._entrants) if entrant.is_dropped}

    def bots_for(self, matches: Iterable[Match]) -> dict[int, ResolvedBot | None]:
        """The bot of each entrant in these games, or None if it has been dropped."""
        bots: dict[int, ResolvedBot | None] = {}
        for match in matches:
            for number in match.entrants:
                entrant = self._entrants[number]
                bots[number] = None if entrant.is_dropped else entrant.bot
        return bots

    def add(self, match: Match, outcome: MatchResult) -> None:
        self.games_done += 1
        if self._table is not None:
            self._table.add(match, outcome)
        for seat, number in enumerate(match.entrants):
            entrant = self._entrants[number]
            score = outcome.score(seat)
            entrant.games[match.deal] += 1
            entrant.wins[match.deal] += score
            for rival in match.entrants:
                if rival != number:
                    entrant.games_against[rival] += 1
                    entrant.wins_against[rival] += score
            if seat in outcome.forfeits:
                forfeit = outcome.forfeits[seat]
                entrant.forfeits += 1
                entrant.strikes += forfeit.strikes
                self._keep_first_forfeit(entrant, match, forfeit.cause, outcome.repeats.get(seat))

    def _keep_first_forfeit(
        self, entrant: _Entrant, match: Match, cause: Text, repeat: Repeat | None
    ) -> None:
        """The first that can be repeated, or else the very first."""
        if entrant.first_forfeit is None:
            entrant.first_forfeit = _FirstForfeit(match.deal, (), cause)
        if repeat is not None and not entrant.first_forfeit.seats:
            seats = [argument_for_play(self._entrants[number].bot) for number in match.entrants]
            for seat in repeat.substituted:
                seats[seat] = SUBSTITUTE.name
            entrant.first_forfeit = _FirstForfeit(match.deal, tuple(seats), repeat.cause)

    def meetings(self, name: str, rival_name: str) -> Meetings:
        names = [entrant.name for entrant in self._entrants]
        entrant = self._entrants[names.index(name)]
        rival = names.index(rival_name)
        return Meetings(entrant.games_against[rival], entrant.wins_against[rival] / WHOLE_WIN)

    def result(self, language: str) -> Tournament:
        seed = self._schedule.seed
        standings = [self._standing(entrant) for entrant in self._entrants]
        standings.sort(key=lambda row: (-row.wins, row.forfeits, row.name))
        failures = []
        for entrant in self._entrants:
            if entrant.first_forfeit is not None:
                failure = Failure(
                    name=entrant.name,
                    seed=deal_seed(seed, entrant.first_forfeit.deal),
                    seats=entrant.first_forfeit.seats,
                    dropped=entrant.is_dropped,
                    message=translate(entrant.first_forfeit.cause, language),
                )
                failures.append(failure)
        table = None if self._table is None else self._table.columns()
        return Tournament(tuple(standings), tuple(failures), seed, table)

    def _standing(self, entrant: _Entrant) -> Standing:
        games = entrant.games.total()
        if games == 0:  # the tournament was stopped early
            return Standing(entrant.name, games=0, wins=0, rate=0, low=0, high=1, forfeits=0)
        wins = entrant.wins.total() / WHOLE_WIN
        rates = [
            entrant.wins[deal] / (entrant.games[deal] * WHOLE_WIN) for deal in sorted(entrant.games)
        ]
        low, high = interval_over_deals(rates, games, self._schedule.tables_each)
        return Standing(entrant.name, games, wins, wins / games, low, high, entrant.forfeits)
