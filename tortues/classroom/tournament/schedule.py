"""Who plays whom in a tournament, and on which deals. Entrants and deals are numbered from 0."""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations
from random import Random
from typing import NamedTuple

from tortues.arena.bot_random import hashed_seed


class Match(NamedTuple):
    """One game of the schedule."""

    deal: int
    entrants: tuple[int, ...]  # by seat


class _Group(NamedTuple):
    """Entrants who sit at one table, and the deals that they play there."""

    entrants: Sequence[int]
    deals: range


def deal_seed(seed: int, deal: int) -> int:
    """The seed of a deal's games. It is a hash, so one deal tells a bot nothing about the next."""
    return hashed_seed(seed, f"deal {deal}") % 2**64


class Schedule:
    """Every entrant plays every deal, at as many tables as the others, and from every seat.

    With few entrants, every possible table plays each deal. With many, that would leave too few
    deals for luck to even out. They are then put in a ring, and neighbours form the tables: the
    ring A B C D E gives the tables ABC, BCD, CDE, DEA and EAB. The ring changes with the deal.

    :ivar tables_each: at how many tables an entrant plays one deal.
    :ivar games_each: how many games an entrant plays: `games`, rounded up to whole deals.
    """

    def __init__(self, entrants: int, players: int, games: int, seed: int) -> None:
        self.entrants = entrants
        self.players = players
        self.seed = seed
        possible_tables_each = math.comb(entrants - 1, players - 1)
        self._uses_rings = possible_tables_each > 2 * players
        self.tables_each = players if self._uses_rings else possible_tables_each
        games_per_deal = self.tables_each * players
        self.deals = (games + games_per_deal - 1) // games_per_deal
        self.games_each = self.deals * games_per_deal
        self.total_games = self.games_each * entrants // players

    def __iter__(self) -> Iterator[Match]:
        """A table's games come together, so that few bots' processes are needed at a time."""
        groups = self._ring_groups() if self._uses_rings else self._all_groups()
        for group in groups:
            for deal in group.deals:
                # The order is shuffled, so that nobody always plays after the same rival.
                order = self._shuffled(group.entrants, purpose=(group.entrants, deal))
                for first in range(self.players):
                    yield Match(deal, (*order[first:], *order[:first]))

    def _all_groups(self) -> Iterator[_Group]:
        for entrants in combinations(range(self.entrants), self.players):
            yield _Group(entrants, range(self.deals))

    def _ring_groups(self) -> Iterator[_Group]:
        """The rings take turns: with 9 rings, ring 2 plays deals 2, 11, 20 and so on."""
        everyone = range(self.entrants)
        ring_count = self.entrants - 1
        for number in range(min(ring_count, self.deals)):
            if self.players == 2:
                # Keep one order, and pair entrants ever farther apart. That makes a round robin.
                ring = self._shuffled(everyone, purpose="ring 0")
                step = number + 1
            else:
                ring = self._shuffled(everyone, purpose=f"ring {number}")
                step = 1
            deals = range(number, self.deals, ring_count)
            for first in everyone:
                places = [(first + seat * step) % len(ring) for seat in range(self.players)]
                yield _Group([ring[place] for place in places], deals)

    def _shuffled(self, items: Sequence[int], purpose: object) -> list[int]:
        """An order that depends only on the tournament's seed and on ``str(purpose)``."""
        return Random(hashed_seed(self.seed, purpose)).sample(items, len(items))
