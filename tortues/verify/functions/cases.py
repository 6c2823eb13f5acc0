"""Every case of the three board functions, with the reference's answer.

A `CaseSet` is one question about one board, in all the board's colourings.
A `Group` is all the case sets whose answers depend on the same rules. It is asked in batches.
A `Series` is a list of groups for one function, those with the fewest rules first.
"""

import struct
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import combinations, permutations
from operator import itemgetter
from typing import Any, NamedTuple

from tortues.common.rng import Generator
from tortues.race.reference import moves as reference
from tortues.race.reference.legality import rule_for, rules_in_force
from tortues.race.reference.shapes import Places, Shape, all_shapes, places_of, ranked_track
from tortues.race.values.pieces import COLORS, STEPS, Card, Track
from tortues.race.values.rules import MAX_PLAYERS, MIN_PLAYERS, START, Rules, deck_of
from tortues.verify.blame import NOT_OVER, Ending, TurtleMove, squares_of
from tortues.verify.functions.questions import (
    ARGUMENTS_SIZE,
    BOARD_SIZE,
    LAST,
    MOVE,
    MOVE_ARGUMENTS,
    WINNER,
    WINNER_ARGUMENTS,
    Questions,
    as_bytes,
    as_numbers,
)

# The ways to give the five colours to the turtles of a board.
#
# The rules treat all colours alike. So the reference works on boards whose turtles are numbered by
# rank, with 0 in the lead, and this module turns each such board into the 120 boards that a program
# is asked about. A colouring lists the turtle of each rank: in ``(3, 0, 1, 2, 4)``, red leads.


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


# Every case of the three board functions, with the reference's answer.


# For one run of the program, so that a small memory leak in each call never adds up to a failure.
_CASE_SETS_PER_BATCH = 6000
_SEATING_SEEDS = 7  # so that the players are seated differently from one board to the next
_LAST_CARD = Card.parse("last+1")


class _Board:
    """A track in each form that a case set needs. Many case sets share one."""

    def __init__(self, track: Track, rules: Rules, colourings: Colourings) -> None:
        self.track = track
        self.rules = rules
        self.colourings = colourings
        self.ranked = places_of(track, rules)
        self.coloured = colourings.coloured(self.ranked)
        self.farthest_square = max(squares_of(self.ranked))


class CaseSet(ABC):
    """One question about one board, in every colouring. Turtles are numbered by rank."""

    function: str
    rule_ids: tuple[str, ...]
    """The rules that decide the answer, the most specific first."""
    arguments: bytes
    expected: bytes
    """A right answer for each case. Some cases have other right answers too."""
    steps: int | None = None

    def __init__(self, board: _Board) -> None:
        self.boards = board.coloured
        self.colourings = board.colourings
        self.size = len(board.colourings.all)
        self.farthest_square = board.farthest_square

    @abstractmethod
    def ranked(self, answers: bytes) -> Sequence[Hashable]:
        """The answers with turtles numbered by rank, so that equal mistakes compare equal."""

    @abstractmethod
    def suspects(self, answer: Any) -> tuple[str, ...]:
        """The rules that a ranked answer may break, the likeliest first; none if it is right."""


class MoveCases(CaseSet):
    function = MOVE

    def __init__(self, before: _Board, after: _Board, rank: int, steps: int) -> None:
        super().__init__(before)
        self._move = TurtleMove(before.rules, before.ranked, after.ranked, rank, steps)
        self.steps = steps
        self.rule_ids = self._move.rule_ids()
        self.farthest_square = max(self.farthest_square, self._move.origin + steps)
        self.arguments = _move_arguments(self.colourings, rank, steps)
        self.expected = after.coloured

    def ranked(self, answers: bytes) -> list[Places]:
        return self.colourings.ranked(answers)

    def suspects(self, answer: Places) -> tuple[str, ...]:
        return self._move.suspects(answer)


@cache
def _move_arguments(colourings: Colourings, rank: int, steps: int) -> bytes:
    return b"".join(MOVE_ARGUMENTS.pack(colouring[rank], steps) for colouring in colourings.all)


class LastCases(CaseSet):
    function = LAST

    def __init__(self, board: _Board) -> None:
        super().__init__(board)
        turtles = reference.turtles_named(board.track, _LAST_CARD, board.rules)
        self._right_ranks = [COLORS.index(turtle) for turtle in turtles]
        self.rule_ids = (rule_for("last", board.rules),)
        self.arguments = bytes(ARGUMENTS_SIZE * self.size)
        rank = self._right_ranks[-1]
        self.expected = bytes(colouring[rank] for colouring in self.colourings.all)

    def ranked(self, answers: bytes) -> list[int | None]:
        """None stands for a number that is not a turtle."""
        return [
            colouring.index(turtle) if turtle in colouring else None
            for colouring, turtle in zip(self.colourings.all, answers, strict=True)
        ]

    def suspects(self, answer: int | None) -> tuple[str, ...]:
        return () if answer in self._right_ranks else self.rule_ids


class WinnerCases(CaseSet):
    function = WINNER

    def __init__(self, board: _Board, owned: tuple[int, ...], seating_seed: int) -> None:
        """`owned` has the ranks of the players' turtles."""
        super().__init__(board)
        players = _seat_players(self.colourings, owned, seating_seed)
        self._owned = owned
        self._seatings = players.seatings
        self._ending = None
        self.arguments = players.arguments
        self.rule_ids = ("R14",)
        self.expected = as_bytes([NOT_OVER]) * self.size
        if reference.finished(board.track):
            self._ending = Ending(board.track, [COLORS[rank] for rank in owned], board.rules)
            self.rule_ids = (*self._ending.kind.rules_tested(board.rules), "R14")
            self.expected = players.seats_by_rank[owned[self._ending.winners[0]]]

    def ranked(self, answers: bytes) -> list[int | None]:
        """The rank of each named player's turtle, `NOT_OVER`, or None for no such player."""
        ranks: list[int | None] = []
        for seating, seat in zip(self._seatings, as_numbers(answers), strict=True):
            if 0 <= seat < len(seating):
                ranks.append(seating[seat])
            else:
                ranks.append(NOT_OVER if seat == NOT_OVER else None)
        return ranks

    def suspects(self, answer: int | None) -> tuple[str, ...]:
        if self._ending is None:
            return () if answer == NOT_OVER else self.rule_ids
        if answer == NOT_OVER:
            return self._ending.suspects([])
        seat = len(self._owned) if answer is None else self._owned.index(answer)
        # The function names one winner, so any of those who share the win will do.
        return () if seat in self._ending.winners else self._ending.suspects([seat])


class _SeatedPlayers(NamedTuple):
    seatings: tuple[bytes, ...]  # for each colouring, the rank of each seat's turtle
    arguments: bytes  # the same, as the arguments of race_winner
    seats_by_rank: dict[int, bytes]  # the seat of that turtle's owner, for each colouring


@cache
def _seat_players(colourings: Colourings, owned: tuple[int, ...], seed: int) -> _SeatedPlayers:
    """Seat the owners of these ranks at random, once for each colouring."""
    rng = Generator(seed)
    seatings = []
    arguments = b""
    for colouring in colourings.all:
        unseated = list(owned)
        seating = bytes(rng.take(unseated) for _ in owned)
        seatings.append(seating)
        turtles = bytes(colouring[rank] for rank in seating)
        arguments += WINNER_ARGUMENTS.pack(len(owned), turtles)
    seats_by_rank = {rank: bytes(seating.index(rank) for seating in seatings) for rank in owned}
    return _SeatedPlayers(tuple(seatings), arguments, seats_by_rank)


class CaseBatch:
    """The case sets for one run of the program. They all have the same rules.

    A whole class shares it. It keeps the bytes in parts, since many parts are the same object:
    joined, all the cases on ten squares would take 100 MB.
    """

    def __init__(self, case_sets: Sequence[CaseSet]) -> None:
        self.case_sets = case_sets
        self.size = sum(case_set.size for case_set in case_sets)
        self._boards = [case_set.boards for case_set in case_sets]
        self._arguments = [case_set.arguments for case_set in case_sets]
        self._expected = [case_set.expected for case_set in case_sets]

    def questions(self) -> Questions:
        function = self.case_sets[0].function
        return Questions(function, self.size, b"".join(self._boards), b"".join(self._arguments))

    def expected(self) -> bytes:
        return b"".join(self._expected)


class Group:
    """The case sets that depend on the same rules, the simplest boards first."""

    def __init__(self, case_sets: Sequence[CaseSet]) -> None:
        self.case_sets = case_sets
        self.function = case_sets[0].function
        self.rule_ids = frozenset(case_sets[0].rule_ids)
        self.batches = [
            CaseBatch(case_sets[first : first + _CASE_SETS_PER_BATCH])
            for first in range(0, len(case_sets), _CASE_SETS_PER_BATCH)
        ]
        self.size = sum(batch.size for batch in self.batches)


Series = list[Group]


def steps_in(rules: Rules) -> list[int]:
    """The numbers of steps that the deck's cards have. A program is not asked about others."""
    return [steps for steps in STEPS if any(card.steps == steps for card in deck_of(rules))]


def board_functions(rules: Rules) -> list[str]:
    """The functions that these rules need. Without ``last`` cards, there are only two."""
    if rule_for("last", rules) in rules_in_force(rules):
        return [MOVE, LAST, WINNER]
    return [MOVE, WINNER]


@lru_cache(2)  # each result takes up to two hundred megabytes
def all_series(rules: Rules) -> list[Series]:
    """All the cases, in series that can be checked independently of each other."""
    shapes = sorted(all_shapes(rules), key=_complexity)
    boards = [_board_of(shape, rules) for shape in shapes]
    running = [board for board in boards if not reference.finished(board.track)]
    finished = [board for board in boards if reference.finished(board.track)]

    series = [_grouped(_move_cases(running, rules))]
    if LAST in board_functions(rules):
        series.append(_grouped(LastCases(board) for board in running))
    series.append(_grouped(_running_race_cases(running)))
    series.append(_grouped(_finished_race_cases(finished)))
    return series


def _complexity(shape: Shape) -> tuple[int, ...]:
    """A simple board has few turtles away from the start, on few squares, and not far along."""
    return len(shape) - shape.count(START), len(set(shape)), sum(shape)


def _board_of(shape: Shape, rules: Rules) -> _Board:
    tied = shape.count(START) if reference.side_by_side(START, rules) else 0
    return _Board(ranked_track(shape, rules), rules, colourings_for(tied))


def _move_cases(boards: Sequence[_Board], rules: Rules) -> Iterator[CaseSet]:
    @cache  # several moves lead to each track
    def board_after(track: Track, colourings: Colourings) -> _Board:
        return _Board(track, rules, colourings)

    shortest_first = sorted(steps_in(rules), key=abs)
    for board in boards:
        for steps in shortest_first:
            for rank in RANKS:
                track = reference.move_turtle(board.track, COLORS[rank], steps, rules)
                yield MoveCases(board, board_after(track, board.colourings), rank, steps)


def _running_race_cases(boards: Sequence[_Board]) -> Iterator[CaseSet]:
    """Nobody has won yet, whoever the players are, so one set of owners is enough for a board."""
    choices = _sets_of_owned_ranks()
    for number, board in enumerate(boards):
        yield WinnerCases(board, choices[number % len(choices)], number % _SEATING_SEEDS)


def _finished_race_cases(boards: Sequence[_Board]) -> Iterator[CaseSet]:
    choices = _sets_of_owned_ranks()
    for number, board in enumerate(boards):
        for owned in choices:
            yield WinnerCases(board, owned, number % _SEATING_SEEDS)


def _sets_of_owned_ranks() -> list[tuple[int, ...]]:
    table_sizes = range(MIN_PLAYERS, MAX_PLAYERS + 1)
    return [owned for players in table_sizes for owned in combinations(RANKS, players)]


def _grouped(case_sets: Iterable[CaseSet]) -> Series:
    by_rules: dict[tuple[str, ...], list[CaseSet]] = {}
    for case_set in case_sets:
        by_rules.setdefault(case_set.rule_ids, []).append(case_set)
    return sorted(map(Group, by_rules.values()), key=lambda group: len(group.rule_ids))
