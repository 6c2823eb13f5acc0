"""Who meets whom in a tournament, and on which deals."""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations
from random import Random
from typing import NamedTuple

from tortues.arena.bot_random import hashed_seed


class Match(NamedTuple):
    deal: int
    entrants: tuple[int, ...]  # by seat


def deal_seed(seed: int, deal: int) -> int:
    """One way, so that a deal that a bot has worked out says nothing of the next."""
    return hashed_seed(seed, f"deal {deal}") % 2**64


class Schedule:
    """Every entrant plays every deal, at as many tables as the others, and from every seat.

    In a small field, all possible tables play each deal. In a large one that would leave too few
    deals for luck to even out, so the entrants stand in a ring whose runs of neighbours are the
    tables, and the ring changes from deal to deal.
    """

    def __init__(self, entrants: int, players: int, games: int, seed: int) -> None:
        self.entrants, self.players, self.seed = entrants, players, seed
        all_tables = math.comb(entrants - 1, players - 1)
        self._in_rings = all_tables > 2 * players
        self.tables_each = players if self._in_rings else all_tables  # for a deal
        self.deals = -(-games // (self.tables_each * players))
        self.games_each = self.deals * self.tables_each * players

    def __iter__(self) -> Iterator[Match]:
        """A table's games come together, so that few bots' processes are needed at a time."""
        for table, deals in self._tables():
            for deal in deals:
                # Shuffled, so that nobody always follows the same rival.
                seats = self._shuffled(table, (table, deal))
                for turn in range(self.players):
                    yield Match(deal, (*seats[turn:], *seats[:turn]))

    def _shuffled(self, items: Sequence[int], purpose: object) -> list[int]:
        return Random(hashed_seed(self.seed, purpose)).sample(items, len(items))

    def _tables(self) -> Iterator[tuple[Sequence[int], range]]:
        everyone, rings = range(self.entrants), self.entrants - 1
        if not self._in_rings:
            yield from (
                (table, range(self.deals)) for table in combinations(everyone, self.players)
            )
            return
        for number in range(min(rings, self.deals)):
            # Pairs keep one ring and reach farther each time, which makes a round robin.
            shuffle, reach = (0, number + 1) if self.players == 2 else (number, 1)
            ring = self._shuffled(everyone, f"ring {shuffle}") * 2
            for first in everyone:
                yield ring[first::reach][: self.players], range(number, self.deals, rings)
