"""The ways to give the five colours to the turtles of a board.

The rules treat all colours alike. So the reference works on boards whose turtles are numbered by
rank, with 0 in the lead, and this module turns each such board into the 120 boards that a program
is asked about. A colouring lists the turtle of each rank: in ``(3, 0, 1, 2, 4)``, red leads.
"""

import struct
from collections.abc import Sequence
from functools import cache
from itertools import permutations
from operator import itemgetter

from tortues.race.reference.shapes import Places
from tortues.race.values.pieces import COLORS
from tortues.verify.functions.questions import BOARD_SIZE, as_numbers

RANKS = range(len(COLORS))

_HALVES = (0, len(COLORS))  # where a board's squares start, and where its heights start


class Colourings:
    """All the colourings that give different boards, when the last `tied` ranks are equal.

    A check has millions of boards. So each conversion is prepared here as a table of indexes, and
    converts the boards of all the colourings in one call, with no loop in Python.
    """

    def __init__(self, tied: int) -> None:
        first_tied = len(RANKS) - tied
        self.all = [
            colouring
            for colouring in permutations(RANKS)
            if list(colouring[first_tied:]) == sorted(colouring[first_tied:])
        ]
        ranked_indexes = []  # for each byte of the coloured boards, its index in the ranked board
        coloured_indexes = []  # for each byte of the ranked boards, its index in the coloured ones
        for number, colouring in enumerate(self.all):
            for half in _HALVES:
                ranked_indexes += [half + colouring.index(turtle) for turtle in RANKS]
                coloured_indexes += [number * BOARD_SIZE + half + turtle for turtle in colouring]
        self._ranked_indexes = bytes(ranked_indexes)
        self._in_rank_order = itemgetter(*coloured_indexes)

    def coloured(self, ranked_board: Sequence[int]) -> bytes:
        """One board in every colouring, one after another."""
        lookup_table = bytes(ranked_board).ljust(256)
        return self._ranked_indexes.translate(lookup_table)

    def ranked(self, boards: bytes) -> list[Places]:
        """The reverse: given a board for each colouring, number their turtles by rank."""
        first = boards[:BOARD_SIZE]  # the first colouring numbers the turtles by rank
        if boards == self.coloured(first):  # the usual mistake ignores colours: ten times faster
            return [tuple(as_numbers(first))] * len(self.all)
        return list(struct.iter_unpack(f"{BOARD_SIZE}b", bytes(self._in_rank_order(boards))))


@cache
def colourings_for(tied: int) -> Colourings:
    return Colourings(tied)
