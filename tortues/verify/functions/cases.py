"""Every case of the three board functions, with the reference's answer.

A `CaseSet` is one question about one board, in all the board's colourings.
A `Group` is all the case sets whose answers depend on the same rules.
A `Series` is a list of groups for one function, those with the fewest rules first.
"""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import combinations
from typing import Any, NamedTuple

from tortues.common.rng import Generator
from tortues.race.reference import moves as reference
from tortues.race.reference.legality import rule_for, rules_in_force
from tortues.race.reference.shapes import Places, Shape, all_shapes, places_of, ranked_track
from tortues.race.values.pieces import COLORS, STEPS, Card, Track
from tortues.race.values.rules import MAX_PLAYERS, MIN_PLAYERS, START, Rules, deck_of
from tortues.verify.blame import NOT_OVER, RaceResult, TurtleMove, squares_of
from tortues.verify.functions.colourings import RANKS, Colourings, colourings_for
from tortues.verify.functions.questions import (
    ARGUMENTS_SIZE,
    LAST,
    MOVE,
    MOVE_ARGUMENTS,
    WINNER,
    WINNER_ARGUMENTS,
    as_bytes,
    as_numbers,
)

_SEATING_SEEDS = 7  # so that the players are seated differently from one board to the next
_LAST_CARD = Card.parse("last+1")

_cached_places_of = lru_cache(1)(places_of)  # the case sets of one track are made in a row


class CaseSet(ABC):
    """One question about one board, in every colouring. Turtles are numbered by rank."""

    function: str
    rules: tuple[str, ...]
    """The rules that decide the answer, the most specific first."""
    arguments: bytes

    def __init__(self, track: Track, rule_set: Rules) -> None:
        self.ranked_board = _cached_places_of(track, rule_set)
        tied = len(track[0]) if reference.side_by_side(START, rule_set) else 0
        self.colourings = colourings_for(tied)
        self.size = len(self.colourings.all)
        self.farthest_square = max(squares_of(self.ranked_board))

    def boards(self) -> bytes:
        return self.colourings.coloured(self.ranked_board)

    def explains_harder_cases(self, rule: str) -> bool:
        """Whether a failure of `rule` here can explain failures of cases with more rules."""
        return True

    @abstractmethod
    def expected(self) -> bytes:
        """A right answer for each case. Some cases have other right answers too."""

    @abstractmethod
    def ranked(self, answers: bytes) -> Sequence[Hashable]:
        """The answers with turtles numbered by rank, so that equal mistakes compare equal."""

    @abstractmethod
    def suspects(self, answer: Any) -> tuple[str, ...]:
        """The rules that a ranked answer may break, the likeliest first; none if it is right."""


class MoveCases(CaseSet):
    function = MOVE

    def __init__(self, track: Track, rule_set: Rules, rank: int, steps: int) -> None:
        super().__init__(track, rule_set)
        after = places_of(reference.move_turtle(track, COLORS[rank], steps, rule_set), rule_set)
        self._move = TurtleMove(rule_set, self.ranked_board, after, rank, steps)
        self.rules = self._move.rules()
        self.farthest_square = max(self.farthest_square, self._move.origin + steps)
        self.arguments = _move_arguments(self.colourings, rank, steps)

    def expected(self) -> bytes:
        return self.colourings.coloured(self._move.after)

    def ranked(self, answers: bytes) -> list[Places]:
        return self.colourings.ranked(answers)

    def suspects(self, answer: Places) -> tuple[str, ...]:
        return self._move.suspects(answer)


@cache
def _move_arguments(colourings: Colourings, rank: int, steps: int) -> bytes:
    return b"".join(MOVE_ARGUMENTS.pack(colouring[rank], steps) for colouring in colourings.all)


class LastCases(CaseSet):
    function = LAST

    def __init__(self, track: Track, rule_set: Rules) -> None:
        super().__init__(track, rule_set)
        turtles = reference.turtles_named(track, _LAST_CARD, rule_set)
        self._right_ranks = [COLORS.index(turtle) for turtle in turtles]
        self.rules = (rule_for("last", rule_set),)
        self.arguments = bytes(ARGUMENTS_SIZE * self.size)

    def expected(self) -> bytes:
        rank = self._right_ranks[-1]
        return bytes(colouring[rank] for colouring in self.colourings.all)

    def ranked(self, answers: bytes) -> list[int | None]:
        """None stands for a number that is not a turtle."""
        return [
            colouring.index(turtle) if turtle in colouring else None
            for colouring, turtle in zip(self.colourings.all, answers, strict=True)
        ]

    def suspects(self, answer: int | None) -> tuple[str, ...]:
        return () if answer in self._right_ranks else self.rules


class WinnerCases(CaseSet):
    function = WINNER

    def __init__(
        self, track: Track, rule_set: Rules, owned: tuple[int, ...], seating_seed: int
    ) -> None:
        """`owned` has the ranks of the players' turtles."""
        super().__init__(track, rule_set)
        winners = reference.winners(track, [COLORS[rank] for rank in owned], rule_set)
        self._result = RaceResult(rule_set, self.ranked_board, tuple(owned[n] for n in winners))
        self.rules = self._result.rules()
        self._seatings, self.arguments = _seat_players(self.colourings, owned, seating_seed)

    def expected(self) -> bytes:
        if not self._result.winners:
            return as_bytes([NOT_OVER]) * self.size
        return _seats_owning(self._seatings, self._result.winners[0])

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
        return self._result.suspects(answer)

    def explains_harder_cases(self, rule: str) -> bool:
        # A program that plays on until an owned turtle finishes breaks R14. That does not explain
        # a wrong answer on a board where an owned turtle has finished.
        return rule != "R14" or self.rules == ("R14",)


class _SeatedPlayers(NamedTuple):
    seatings: tuple[bytes, ...]  # for each colouring, the rank of each seat's turtle
    arguments: bytes  # the same, as the arguments of race_winner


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
    return _SeatedPlayers(tuple(seatings), arguments)


@cache
def _seats_owning(seatings: tuple[bytes, ...], rank: int) -> bytes:
    return bytes(seating.index(rank) for seating in seatings)


class Group(NamedTuple):
    """The case sets that depend on the same rules, the simplest boards first."""

    function: str
    rules: frozenset[str]
    case_sets: list[CaseSet]

    @property
    def size(self) -> int:
        return sum(case_set.size for case_set in self.case_sets)


Series = list[Group]


def steps_in(rule_set: Rules) -> list[int]:
    """The numbers of steps that the deck's cards have. A program is not asked about others."""
    return [steps for steps in STEPS if any(card.steps == steps for card in deck_of(rule_set))]


def board_functions(rule_set: Rules) -> list[str]:
    """The functions that these rules need. Without ``last`` cards, there are only two."""
    if rule_for("last", rule_set) in rules_in_force(rule_set):
        return [MOVE, LAST, WINNER]
    return [MOVE, WINNER]


@lru_cache(2)  # each result takes up to a hundred megabytes
def all_series(rule_set: Rules) -> list[Series]:
    """All the cases, in series that can be checked independently of each other."""
    shapes = sorted(all_shapes(rule_set), key=_complexity)
    tracks = [ranked_track(shape, rule_set) for shape in shapes]
    running = [track for track in tracks if not reference.finished(track)]
    finished = [track for track in tracks if reference.finished(track)]

    series = [_grouped(_move_cases(running, rule_set))]
    if LAST in board_functions(rule_set):
        series.append(_grouped(LastCases(track, rule_set) for track in running))
    series.append(_grouped(_running_race_cases(running, rule_set)))
    series.append(_grouped(_finished_race_cases(finished, rule_set)))
    return series


def _complexity(shape: Shape) -> tuple[int, ...]:
    """A simple board has few turtles away from the start, on few squares, and not far along."""
    return len(shape) - shape.count(START), len(set(shape)), sum(shape)


def _move_cases(tracks: Sequence[Track], rule_set: Rules) -> Iterator[CaseSet]:
    shortest_first = sorted(steps_in(rule_set), key=abs)
    for track in tracks:
        for steps in shortest_first:
            for rank in RANKS:
                yield MoveCases(track, rule_set, rank, steps)


def _running_race_cases(tracks: Sequence[Track], rule_set: Rules) -> Iterator[CaseSet]:
    """Nobody has won yet, whoever the players are, so one set of owners is enough for a board."""
    choices = _sets_of_owned_ranks()
    for number, track in enumerate(tracks):
        yield WinnerCases(track, rule_set, choices[number % len(choices)], number % _SEATING_SEEDS)


def _finished_race_cases(tracks: Sequence[Track], rule_set: Rules) -> Iterator[CaseSet]:
    choices = _sets_of_owned_ranks()
    for number, track in enumerate(tracks):
        for owned in choices:
            yield WinnerCases(track, rule_set, owned, number % _SEATING_SEEDS)


def _sets_of_owned_ranks() -> list[tuple[int, ...]]:
    table_sizes = range(MIN_PLAYERS, MAX_PLAYERS + 1)
    return [owned for players in table_sizes for owned in combinations(RANKS, players)]


def _grouped(case_sets: Iterable[CaseSet]) -> Series:
    groups: dict[tuple[str, ...], Group] = {}
    for case_set in case_sets:
        if case_set.rules not in groups:
            groups[case_set.rules] = Group(case_set.function, frozenset(case_set.rules), [])
        groups[case_set.rules].case_sets.append(case_set)
    return sorted(groups.values(), key=lambda group: len(group.rules))
