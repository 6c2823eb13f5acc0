"""Which rules a move or a result involves, and which one a failure counts against.

Every kind of check uses this: functions, whole games and positions.

A board here is ten numbers: the squares of turtles 0 to 4, then their heights.
"""

from collections.abc import Sequence
from typing import NamedTuple

from tortues.race.reference import moves as reference
from tortues.race.reference.legality import rule_for
from tortues.race.reference.moves import side_by_side
from tortues.race.reference.shapes import Places
from tortues.race.values.pieces import COLORS, Color, Track
from tortues.race.values.rules import START, Rules

NOT_OVER = -1
"""In place of a winner, while the race is still running."""

_TURTLES = range(len(COLORS))


def squares_of(board: Places) -> Places:
    return board[: len(COLORS)]


def heights_of(board: Places) -> Places:
    return board[len(COLORS) :]


def _differing(values: Places, others: Places) -> set[int]:
    """The turtles whose squares, or whose heights, differ between two boards."""
    return {turtle for turtle in _TURTLES if values[turtle] != others[turtle]}


class TurtleMove:
    """One turtle's move: the board `before` it, and the right board `after` it."""

    __slots__ = ("after", "before", "destination", "origin", "rules", "steps", "turtle")

    def __init__(
        self, rules: Rules, before: Places, after: Places, turtle: int, steps: int
    ) -> None:
        self.rules = rules
        self.before = before
        self.after = after
        self.turtle = turtle
        self.steps = steps
        self.origin = squares_of(before)[turtle]
        self.destination = squares_of(after)[turtle]

    def rule_ids(self) -> tuple[str, ...]:
        """The rules that decide this move, the most specific first.

        A turtle that carries another onto an empty square gives ``("R9", "R8")``.
        """
        if self.origin + self.steps < START:
            return (rule_for("back", self.rules),)
        rule_ids = []
        if self.origin + self.steps > self.rules.squares:
            rule_ids.append("R13")
        if self._involves_landing():
            rule_ids.append(self._landing_rule())
        if self._involves_carrying() and self._carrying_rule() not in rule_ids:
            rule_ids.append(self._carrying_rule())
        return (*rule_ids, "R8")

    def suspects(self, got: Places) -> tuple[str, ...]:
        """The rules that the board `got` may break, the likeliest first; none if it is right."""
        if got == self.after:
            return ()
        rule_ids = self.rule_ids()
        if "R8" not in rule_ids:  # a move back from the start, which has only one rule
            return rule_ids
        square = squares_of(got)[self.turtle]
        if "R13" in rule_ids and square > self.rules.squares:
            return ("R13",)
        if square != self.destination:
            return rule_ids

        suspects = []
        if "R13" in rule_ids:
            suspects.append("R13")
        suspects.append(self._rule_for_wrong_stacks(got))
        if heights_of(got)[self.turtle] > heights_of(self.after)[self.turtle]:
            suspects.append("R8")  # a program that counts heights from 1 fails R8 in this way
        return tuple(suspects)

    def _rule_for_wrong_stacks(self, got: Places) -> str:
        """The rule to blame when the turtle itself is on the right square."""
        moving = self._moving_turtles()
        at_origin = self._turtles_on(self.origin)
        on_wrong_square = _differing(squares_of(got), squares_of(self.after))
        wrong = on_wrong_square | _differing(heights_of(got), heights_of(self.after))

        left_behind = at_origin - moving
        if on_wrong_square & at_origin or wrong & left_behind:
            return self._carrying_rule()
        if wrong - moving - self._turtles_on(self.destination):
            return "R8"  # a turtle that has no part in the move was changed

        lowest = min(heights_of(got)[turtle] for turtle in moving)
        landed_well = lowest == heights_of(self.after)[self.turtle] and wrong <= moving
        if landed_well and not side_by_side(self.destination, self.rules):
            return self._carrying_rule()  # the carried turtles are in the wrong order

        for rule in (self._landing_rule(), self._carrying_rule()):
            if rule in self.rule_ids():
                return rule
        return "R8"  # a lone turtle on an empty square has the wrong height

    def _involves_landing(self) -> bool:
        if self.destination in squares_of(self.before):
            return True
        return side_by_side(self.destination, self.rules) and len(self._moving_turtles()) > 1

    def _involves_carrying(self) -> bool:
        others = self._turtles_on(self.origin) - {self.turtle}
        if others and self.steps > 0:
            return True
        heights = heights_of(self.before)
        return any(heights[other] > heights[self.turtle] for other in others)

    def _carrying_rule(self) -> str:
        if side_by_side(self.origin, self.rules):
            return "B2"
        return "R9" if self.steps > 0 else rule_for("carry", self.rules)

    def _landing_rule(self) -> str:
        return "B2" if side_by_side(self.destination, self.rules) else "R11"

    def _turtles_on(self, square: int) -> set[int]:
        """Before the move."""
        squares = squares_of(self.before)
        return {turtle for turtle in _TURTLES if squares[turtle] == square}

    def _moving_turtles(self) -> set[int]:
        return _differing(squares_of(self.before), squares_of(self.after))


class EndKind(NamedTuple):
    """What decides who has won."""

    leader_is_unowned: bool
    is_tie: bool  # the best owned turtle shares its square with another owned one
    is_shared: bool  # they stand side by side

    def rules_tested(self, rules: Rules) -> tuple[str, ...]:
        """The rules whose breach would show in the winners."""
        if self.is_shared:
            return ("B7",)
        tested = ["R17"] if self.leader_is_unowned else []
        return (*tested, rule_for("tie", rules)) if self.is_tie else tuple(tested)


class Ending:
    """Who should win on a track, if the race ends there. `owned` has each seat's turtle."""

    __slots__ = ("_neighbours", "_rules", "kind", "winners")

    def __init__(self, track: Track, owned: Sequence[Color], rules: Rules) -> None:
        ranking = reference.ranking(track, rules)
        best = min(owned, key=ranking.index)
        square = reference.square_of(track, best)
        self._rules = rules
        self._neighbours = [
            seat for seat, turtle in enumerate(owned) if turtle in track[square - 1]
        ]
        self.kind = EndKind(
            leader_is_unowned=ranking[0] not in owned,
            is_tie=len(self._neighbours) > 1,
            is_shared=side_by_side(square, rules),
        )
        self.winners = self._neighbours if self.kind.is_shared else [owned.index(best)]

    def suspects(self, named: Sequence[int]) -> tuple[str, ...]:
        """The rules that naming these seats may break, the likeliest first; none if it is right."""
        if sorted(named) == self.winners:
            return ()
        if not named:
            return ("R14",)
        if self.kind.is_shared:
            return ("B7", "R17")
        if all(seat in self._neighbours for seat in named):
            return (rule_for("tie", self._rules), "R17")
        return ("R17",)


class Blame:
    """Chooses the one rule that each failure counts against. Give it the simplest failures first.

    One mistake should cost one rule, although most turns involve several. So a failure counts
    against a rule that is already broken, if that is a suspect, and else against the likeliest.
    A skipped rule is chosen like any other, and the caller then leaves the failure out.
    """

    def __init__(self) -> None:
        self._broken: set[tuple[str, int | None]] = set()

    def explanation(self, suspects: Sequence[str], steps: int | None) -> str | None:
        """The first suspect that is already broken. `steps` is the value of the card, if any."""
        return next((rule for rule in suspects if _key(rule, steps) in self._broken), None)

    def choose(self, suspects: Sequence[str], steps: int | None = None) -> str:
        rule = self.explanation(suspects, steps) or suspects[0]
        self._broken.add(_key(rule, steps))
        return rule


def _key(rule: str, steps: int | None) -> tuple[str, int | None]:
    """R8 is a suspect of every move. But a wrong -1 does not explain a wrong +2."""
    return rule, steps if rule == "R8" else None
