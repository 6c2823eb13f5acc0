"""Every question that a program is asked, and the reference's answers.

The rules treat all colours alike, so the reference answers once for each shape of board, with the
turtles named by rank. A family is that question in each of its 120 colourings: the program is
asked them all, and may get any one wrong.
"""

import struct
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Sequence
from functools import cache, lru_cache
from itertools import combinations, permutations
from operator import itemgetter
from typing import Any

from tortues.common.rng import Generator
from tortues.race.reference import moves as reference
from tortues.race.reference.legality import rule_for, rules_in_force
from tortues.race.reference.shapes import Shape, all_shapes, places_of, ranked_track
from tortues.race.values.pieces import COLORS, STEPS, Card, Track
from tortues.race.values.rules import MIN_PLAYERS, START, Rules, deck_of
from tortues.verify import blame
from tortues.verify.questions import ARGUMENTS_SIZE, BOARD_SIZE, LAST, MOVE, WINNER

RANKS = range(len(COLORS))

_SEATINGS = 7  # ways to vary the seating from one shape to the next
_LAST_CARD = Card.parse("last+1")


class Colourings:
    """The ways to colour a shape that give different boards, when its last `tied` turtles tie."""

    def __init__(self, tied: int) -> None:
        first_tied = len(RANKS) - tied
        self.turtles = [
            p for p in permutations(RANKS) if list(p[first_tied:]) == sorted(p[first_tied:])
        ]
        self._ranks = bytes(
            offset + turtles.index(turtle)
            for turtles in self.turtles
            for offset in (0, len(RANKS))
            for turtle in RANKS
        )
        self._by_rank = itemgetter(
            *(
                case * BOARD_SIZE + offset + turtle
                for case, turtles in enumerate(self.turtles)
                for offset in (0, len(RANKS))
                for turtle in turtles
            )
        )

    def boards(self, by_rank: Sequence[int]) -> bytes:
        return self._ranks.translate(bytes(by_rank).ljust(256))

    def by_rank(self, boards: bytes) -> list[tuple[int, ...]]:
        return list(struct.iter_unpack("10b", bytes(self._by_rank(boards))))


_colourings = cache(Colourings)


class CaseSet(ABC):
    """One question about one shape, in every colouring."""

    function: str
    rules: tuple[str, ...]
    """The rules that its answer hangs on, the most particular first."""
    arguments: bytes

    def __init__(self, track: Track, rule_set: Rules) -> None:
        self.before = _places(track, rule_set)
        self.colourings = _colourings(
            len(track[0]) if reference.side_by_side(START, rule_set) else 0
        )
        self.size = len(self.colourings.turtles)
        self.farthest = self.before[0]  # of the squares that it involves

    def boards(self) -> bytes:
        return self.colourings.boards(self.before)

    def explains_harder_cases(self, rule: str) -> bool:
        """Whether a fault laid on this rule here accounts for failures that involve more rules."""
        return True

    @abstractmethod
    def expected(self) -> bytes:
        """A right answer for each case."""

    @abstractmethod
    def by_rank(self, answers: bytes) -> Sequence[Hashable]:
        """Answers with turtles named by rank, so that one fault reads the same in every case."""

    @abstractmethod
    def suspects(self, answer: Any) -> tuple[str, ...]:
        """The rules that an answer by rank may break, the likeliest first; none if it is right."""


_places = lru_cache(1)(places_of)  # a track's families are made one after another


class MoveCases(CaseSet):
    function = MOVE

    def __init__(self, track: Track, rule_set: Rules, rank: int, steps: int) -> None:
        super().__init__(track, rule_set)
        after = reference.move_turtle(track, COLORS[rank], steps, rule_set)
        self.step = blame.Step(rule_set, self.before, places_of(after, rule_set), rank, steps)
        self.rules = self.step.rules()
        self.farthest = max(self.farthest, self.before[rank] + steps)
        self.arguments = _move_arguments(self.colourings, rank, steps)

    def expected(self) -> bytes:
        return self.colourings.boards(self.step.after)

    def by_rank(self, answers: bytes) -> Sequence[Hashable]:
        return self.colourings.by_rank(answers)

    def suspects(self, answer: tuple[int, ...]) -> tuple[str, ...]:
        return self.step.suspects(answer)


@cache
def _move_arguments(colourings: Colourings, rank: int, steps: int) -> bytes:
    return b"".join(struct.pack("2b4x", turtles[rank], steps) for turtles in colourings.turtles)


class LastCases(CaseSet):
    function = LAST

    def __init__(self, track: Track, rule_set: Rules) -> None:
        super().__init__(track, rule_set)
        named = reference.turtles_named(track, _LAST_CARD, rule_set)
        self.right = [COLORS.index(turtle) for turtle in named]
        self.rules = (rule_for("last", rule_set),)
        self.arguments = bytes(ARGUMENTS_SIZE * self.size)

    def expected(self) -> bytes:
        return bytes(turtles[self.right[-1]] for turtles in self.colourings.turtles)

    def by_rank(self, answers: bytes) -> Sequence[Hashable]:
        cases = zip(self.colourings.turtles, answers, strict=True)
        return [turtles.index(answer) if answer in RANKS else None for turtles, answer in cases]

    def suspects(self, answer: int | None) -> tuple[str, ...]:
        return () if answer in self.right else self.rules


class WinnerCases(CaseSet):
    function = WINNER

    def __init__(self, track: Track, rule_set: Rules, owned: tuple[int, ...], variant: int) -> None:
        super().__init__(track, rule_set)
        seats = reference.winners(track, [COLORS[rank] for rank in owned], rule_set)
        self.result = blame.Result(rule_set, self.before, tuple(owned[seat] for seat in seats))
        self.rules = self.result.rules()
        self.seatings, self.arguments = _seatings(self.colourings, owned, variant)

    def expected(self) -> bytes:
        return _seats_of(self.seatings, self.result.winners[:1])

    def by_rank(self, answers: bytes) -> Sequence[Hashable]:
        cases = zip(self.seatings, struct.unpack(f"{self.size}b", answers), strict=True)
        return [
            ranks[seat] if 0 <= seat < len(ranks) else -1 if seat == -1 else None
            for ranks, seat in cases
        ]

    def suspects(self, answer: int | None) -> tuple[str, ...]:
        return self.result.suspects(answer)

    def explains_harder_cases(self, rule: str) -> bool:
        # Waiting for an owned turtle to finish is no reason to overlook one that has.
        return rule != "R14" or self.rules == ("R14",)


@cache
def _seatings(
    colourings: Colourings, owned: tuple[int, ...], variant: int
) -> tuple[tuple[bytes, ...], bytes]:
    """For each colouring, the rank of each seat's turtle; and the same as arguments."""
    rng = Generator(variant)
    seatings, arguments = [], b""
    for turtles in colourings.turtles:
        unseated = list(owned)
        seatings.append(bytes(rng.take(unseated) for _ in owned))
        arguments += struct.pack("b5s", len(owned), bytes(turtles[rank] for rank in seatings[-1]))
    return tuple(seatings), arguments


@cache
def _seats_of(seatings: tuple[bytes, ...], winner: tuple[int, ...]) -> bytes:
    return bytes(ranks.index(*winner) if winner else 0xFF for ranks in seatings)


Group = list[CaseSet]
"""The families that hang on the same rules, the simplest boards first."""


def _grouped(families: Iterable[CaseSet]) -> list[Group]:
    groups: dict[tuple[str, ...], Group] = {}
    for family in families:
        groups.setdefault(family.rules, []).append(family)
    return sorted(groups.values(), key=lambda group: len(group[0].rules))


def steps_in(rule_set: Rules) -> list[int]:
    """The values that the deck has. Nobody is asked about the others."""
    return [steps for steps in STEPS if any(card.steps == steps for card in deck_of(rule_set))]


def functions_for(rule_set: Rules) -> list[str]:
    with_last = rule_for("last", rule_set) in rules_in_force(rule_set)
    return [MOVE, LAST, WINNER] if with_last else [MOVE, WINNER]


def _simplicity(shape: Shape) -> tuple[int, ...]:
    """Few turtles away from the start, on few squares, and not far."""
    return len(shape) - shape.count(START), len(set(shape)), sum(shape)


@lru_cache(2)  # up to a hundred megabytes each
def all_series(rule_set: Rules) -> list[list[Group]]:
    """Independent series of groups. In each, a group comes before those that add to it."""
    shapes = sorted(all_shapes(rule_set), key=_simplicity)
    tracks = [ranked_track(shape, rule_set) for shape in shapes]
    running = [track for track in tracks if not reference.finished(track)]
    finished = [track for track in tracks if reference.finished(track)]
    values = sorted(steps_in(rule_set), key=abs)
    owners = [owned for n in range(MIN_PLAYERS, len(RANKS) + 1) for owned in combinations(RANKS, n)]
    series = [
        _grouped(
            MoveCases(track, rule_set, rank, steps)
            for track in running
            for steps in values
            for rank in RANKS
        ),
        _grouped(LastCases(track, rule_set) for track in running),
        _grouped(
            WinnerCases(track, rule_set, owners[n % len(owners)], n % _SEATINGS)
            for n, track in enumerate(running)
        ),
        _grouped(
            WinnerCases(track, rule_set, owned, n % _SEATINGS)
            for n, track in enumerate(finished)
            for owned in owners
        ),
    ]
    return [groups for groups in series if groups[0][0].function in functions_for(rule_set)]
