"""What a check found."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tortues.common.messages import Text, translate
from tortues.race.reference.shapes import track_in
from tortues.race.values import notation
from tortues.race.values.rules import Rules
from tortues.verify.messages import checking
from tortues.verify.questions import LAST, MOVE

Numbers = tuple[int, ...]


class Example(NamedTuple):
    """One failing call. An answer is a board's ten numbers, or one number."""

    function: str
    board: Numbers
    arguments: Numbers
    expected: Numbers
    got: Numbers | None
    accident: Text | None

    @property
    def owned(self) -> Numbers:
        return self.arguments[1 : 1 + self.arguments[0]]

    def as_json(self, rule_set: Rules, language: str) -> dict[str, Any]:
        def answer(numbers: Numbers) -> object:
            if len(numbers) == 1:
                return numbers[0]
            board = notation.write_track(track_in(numbers, rule_set))
            return {"board": board, "square": numbers[:5], "height": numbers[5:]}

        arguments: dict[str, object] = {}
        if self.function == MOVE:
            arguments = {"turtle": self.arguments[0], "steps": self.arguments[1]}
        elif self.function != LAST:
            arguments = {"owned": self.owned}
        return {
            "function": self.function,
            "before": answer(self.board),
            **arguments,
            "expected": answer(self.expected),
            "got": self.got and answer(self.got),
            "accident": self.accident and translate(self.accident, language),
        }


class Story(NamedTuple):
    """A fault in a deal or a draw, in sentences."""

    function: str
    lines: tuple[Text, ...]

    def as_json(self, rule_set: Rules, language: str) -> dict[str, Any]:
        return {
            "function": self.function,
            "story": [translate(line, language) for line in self.lines],
        }


@dataclass
class Verdict:
    """One rule's cases. One that fails because of another rule is not counted."""

    right: int = 0
    failures: int = 0
    example: Example | Story | None = None

    @property
    def cases(self) -> int:
        return self.right + self.failures


@dataclass
class Report:
    name: str
    rule_set: Rules
    whole: bool = False
    asked: int = 0  # rules
    student: tuple[str, int] | None = None  # a name and a number
    judged: list[str] = field(default_factory=list)  # files
    remarks: list[Text] = field(default_factory=list)
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    unchecked: dict[str, Text] = field(default_factory=dict)  # each with its reason
    missing: list[str] = field(default_factory=list)  # functions
    error: Text | None = None  # why it could not be read or built
    kind_of_error: Text = checking.NOT_BUILT
    obstacle: Text | None = None  # what kept some cases from being checked, and broke no rule

    @property
    def failed(self) -> list[str]:
        return [rule for rule, verdict in self.verdicts.items() if verdict.failures]

    @property
    def passed(self) -> list[str]:
        return [rule for rule, verdict in self.verdicts.items() if not verdict.failures]

    @property
    def result(self) -> Text:
        """In a word or two."""
        if self.error:
            return self.kind_of_error
        if self.failed:
            return checking.FAULT
        if self.obstacle:
            return checking.NOT_FINISHED
        return checking.PARTIAL if self.missing else checking.OK

    @property
    def status(self) -> int:
        """The exit status."""
        return 2 if self.error else 1 if self.failed or self.missing or self.obstacle else 0

    def as_json(self, language: str) -> dict[str, Any]:
        return {
            "name": self.name,
            "rule_set": str(self.rule_set),
            "student": self.student and dict(zip(("name", "number"), self.student, strict=True)),
            "passed": self.status == 0,
            "result": translate(self.result, language),
            "files": self.judged,
            "remarks": [translate(remark, language) for remark in self.remarks],
            "error": self.error and translate(self.error, language),
            "missing": self.missing,
            "rules": {
                rule: {
                    "passed": not verdict.failures,
                    "cases": verdict.cases,
                    "failures": verdict.failures,
                    "example": verdict.example and verdict.example.as_json(self.rule_set, language),
                }
                for rule, verdict in self.verdicts.items()
            },
            "not_checked": {rule: translate(why, language) for rule, why in self.unchecked.items()},
        }
