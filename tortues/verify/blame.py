"""Which rules a case hangs on, and which of them a wrong answer points to.

Turtles are named by rank, and a board is five squares then five heights.
"""

from typing import NamedTuple

from tortues.race.reference.legality import rule_for
from tortues.race.reference.moves import side_by_side
from tortues.race.reference.shapes import Places
from tortues.race.values.rules import START, Rules


class Step(NamedTuple):
    """A call of ``move_turtle``, and the right board after it."""

    rule_set: Rules
    before: Places
    after: Places
    mover: int
    steps: int

    def _on(self, square: int) -> list[int]:
        return [turtle for turtle in range(5) if self.before[turtle] == square]

    def _moving(self) -> list[int]:
        return [turtle for turtle in range(5) if self.before[turtle] != self.after[turtle]]

    def _abreast(self, square: int) -> bool:
        return side_by_side(square, self.rule_set)

    def _carrying_rule(self) -> str:
        if self._abreast(self.before[self.mover]):
            return "B2"
        return "R9" if self.steps > 0 else rule_for("carry", self.rule_set)

    def _landing_rule(self) -> str:
        return "B2" if self._abreast(self.after[self.mover]) else "R11"

    def rules(self) -> tuple[str, ...]:
        origin, destination = self.before[self.mover], self.after[self.mover]
        if origin + self.steps < START:
            return (rule_for("back", self.rule_set),)
        carries = len(self._moving()) > 1
        ridden = any(self.before[5 + t] > self.before[5 + self.mover] for t in self._on(origin))
        applies = [
            ("R13", origin + self.steps > self.rule_set.squares),
            (
                self._landing_rule(),
                self._on(destination) or (carries and self._abreast(destination)),
            ),
            (self._carrying_rule(), ridden or (self.steps > 0 and len(self._on(origin)) > 1)),
            ("R8", True),
        ]
        return tuple(dict.fromkeys(rule for rule, involved in applies if involved))

    def suspects(self, got: Places) -> tuple[str, ...]:
        rules = self.rules()
        if got == self.after:
            return ()
        if "R8" not in rules:
            return rules
        if "R13" in rules and got[self.mover] > self.rule_set.squares:
            return ("R13",)
        if got[self.mover] != self.after[self.mover]:
            return rules
        suspects = [*(["R13"] if "R13" in rules else []), self._symptom(got)]
        if got[5 + self.mover] > self.after[5 + self.mover]:
            suspects.append("R8")  # it floats, as a lone turtle may already have done
        return tuple(suspects)

    def _symptom(self, got: Places) -> str:
        """The rule to blame when the turtle itself is on the right square."""
        origin, destination = self.before[self.mover], self.after[self.mover]
        misplaced = {turtle for turtle in range(5) if got[turtle] != self.after[turtle]}
        wrong = misplaced | {t for t in range(5) if got[5 + t] != self.after[5 + t]}
        left_behind = set(self._on(origin)) - set(self._moving())
        if misplaced.intersection(self._on(origin)) or wrong & left_behind:
            return self._carrying_rule()
        if wrong - {*self._moving(), *self._on(destination)}:
            return "R8"  # a bystander
        lowest = min(got[5 + turtle] for turtle in self._moving())
        landed_well = lowest == self.after[5 + self.mover] and wrong <= set(self._moving())
        if landed_well and not self._abreast(destination):
            return self._carrying_rule()  # but the riders are out of order
        # With nobody to land on, a wrong height is the fault of the move itself.
        involved = (self._landing_rule(), self._carrying_rule(), "R8")
        return next(rule for rule in involved if rule in self.rules())


class Result(NamedTuple):
    """A call of ``race_winner``, and the turtles whose owners win."""

    rule_set: Rules
    board: Places
    winners: tuple[int, ...]

    def _tie_rule(self) -> str:
        return rule_for("tie", self.rule_set)

    def rules(self) -> tuple[str, ...]:
        if not self.winners:
            return ("R14",)
        best = self.winners[0]
        shared = len(self.winners) > 1
        applies = [
            ("B7", shared),
            ("R17", best != 0),
            (self._tie_rule(), not shared and self.board[:5].count(self.board[best]) > 1),
            ("R14", True),
        ]
        return tuple(rule for rule, involved in applies if involved)

    def suspects(self, got: int | None) -> tuple[str, ...]:
        """`got` is the turtle of the player named, -1 for "not over", or None for nonsense."""
        rules = self.rules()
        if got in (self.winners or [-1]):
            return ()
        if got == -1 and self.board[self.winners[0]] != self.rule_set.squares:
            return ("R14",)  # it plays on until an owned turtle finishes
        if got == -1 or not self.winners:
            return rules
        if got is not None and self.board[got] == self.board[self.winners[0]]:
            return (self._tie_rule(), "R17")
        return (*rules[:-1], "R17")
