"""What a check found, as data and as JSON. `report_text` puts it into words."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tortues.common.messages import Text, joined, translate
from tortues.common.remark import Remark
from tortues.race.reference.shapes import track_in
from tortues.race.values import notation
from tortues.race.values.pieces import name_of
from tortues.race.values.rules import Rules
from tortues.verify import messages
from tortues.verify.blame import heights_of, squares_of
from tortues.verify.functions.questions import MOVE, WINNER

Numbers = tuple[int, ...]


class Example(NamedTuple):
    """One failing call of a board function. An answer is a board's ten numbers, or one number."""

    function: str
    board: Numbers
    arguments: Numbers  # as `questions` lays them out; the properties below name them
    expected: Numbers
    got: Numbers | None  # None if there was an accident
    accident: Text | None
    printed: tuple[str, ...] = ()  # the lines that this call prints

    @property
    def turtle(self) -> int:
        """For ``move_turtle``."""
        return self.arguments[0]

    @property
    def steps(self) -> int:
        """For ``move_turtle``."""
        return self.arguments[1]

    @property
    def owned(self) -> Numbers:
        """For ``race_winner``: each player's turtle."""
        players, *turtles = self.arguments
        return tuple(turtles[:players])

    def as_json(self, rules: Rules, language: str) -> dict[str, Any]:
        fields = {"function": self.function, "before": _answer_as_json(self.board, rules)}
        if self.function == MOVE:
            fields["turtle"] = self.turtle
            fields["steps"] = self.steps
        elif self.function == WINNER:
            fields["owned"] = self.owned
        fields["expected"] = _answer_as_json(self.expected, rules)
        fields["got"] = _answer_as_json(self.got, rules) if self.got else None
        fields["accident"] = translate(self.accident, language) if self.accident else None
        if self.printed:
            fields["printed"] = list(self.printed)
        return fields


def _answer_as_json(answer: Numbers, rules: Rules) -> object:
    if len(answer) == 1:
        return answer[0]
    board = notation.write_track(track_in(answer, rules))
    return {"board": board, "square": squares_of(answer), "height": heights_of(answer)}


class ShownBoard(NamedTuple):
    """A board to draw in a report. It may be one that cannot exist."""

    title: Text
    stacks: notation.Stacks
    style: str

    def as_text(self, language: str) -> str:
        return f"{translate(self.title, language)} {translate(self.text, language)}"

    @property
    def text(self) -> Text:
        """In French it has the colours' names, since the letters are their English initials."""
        french = " ".join(
            " ".join([f"{square}:", *(name_of(turtle).fr for turtle in stack)])
            for square, stack in sorted(self.stacks.items())
        )
        return Text(notation.write_stacks(self.stacks), french)


class Wording(NamedTuple):
    """How a report speaks of one kind of program."""

    seeding_advice: Text  # for one that always deals the same
    seeding: Text = messages.SEED_IN_VARIABLE  # for a `Replay`
    dealing: str = "main"  # the function that deals
    drawing: str = "main"  # the one that plays a turn


class Replay(NamedTuple):
    """What repeats a game of a whole program."""

    players: int
    seed: int
    typed: tuple[str, ...]
    seeding: Text  # how to give it the seed

    @property
    def text(self) -> Text:
        lines = joined(line or messages.ENTER for line in self.typed)
        lines = lines if self.typed else messages.NO_LINES
        return messages.REPLAY(
            players=self.players, seeding=self.seeding(seed=self.seed), lines=lines
        )


class Story(NamedTuple):
    """A failure that is told in sentences, such as a wrong draw or a wrong turn of a game."""

    function: str
    sentences: tuple[Text, ...]
    boards: tuple[ShownBoard, ...] = ()
    printed: tuple[str, ...] = ()  # the lines that the program printed as it failed
    replay: Replay | None = None

    def as_json(self, rules: Rules, language: str) -> dict[str, Any]:
        story = [translate(sentence, language) for sentence in self.sentences]
        story += [board.as_text(language) for board in self.boards]
        if self.printed:
            story += [translate(messages.PRINTED, language), *self.printed]
        fields: dict[str, Any] = {"function": self.function, "story": story}
        if replay := self.replay:
            fields |= {"players": replay.players, "seed": replay.seed, "typed": replay.typed}
        return fields


@dataclass
class Verdict:
    """The cases of one rule. A case that fails because of another rule is not counted."""

    right: int = 0
    failures: int = 0
    example: Example | Story | None = None  # the simplest failure

    @property
    def cases(self) -> int:
        return self.right + self.failures

    def as_json(self, rules: Rules, language: str) -> dict[str, Any]:
        return {
            "passed": self.failures == 0,
            "cases": self.cases,
            "failures": self.failures,
            "example": self.example.as_json(rules, language) if self.example else None,
        }


class StudentId(NamedTuple):
    """A student, as Moodle names them."""

    name: str
    number: int


class Scope(NamedTuple):
    """The sentences that say what a kind of check covers."""

    right: Text  # the summary when everything passes
    not_covered: Text
    briefly_not_covered: Text


BOARD_FUNCTIONS = Scope(messages.RIGHT, messages.NOT_COVERED, messages.BRIEFLY_NOT_COVERED)
ALL_FUNCTIONS = Scope(
    messages.RIGHT_IN_WHOLE, messages.NOT_COVERED_BY_WHOLE, messages.BRIEFLY_NOT_COVERED_BY_WHOLE
)


@dataclass
class Report:
    """The result of checking one program.

    Unless there is an `error`, each rule in force is either in `verdicts` or in `unchecked`.
    """

    name: str
    rules: Rules
    scope: Scope = BOARD_FUNCTIONS
    asked: Sequence[str] = ()  # the ids of the rules that the assignment asks for
    not_reached: list[str] = field(default_factory=list)  # those that no right game reaches
    seconds: float = 0  # how long the check took
    student: StudentId | None = None
    files: list[str] = field(default_factory=list)  # those that were judged
    started: str | None = None  # for --play: the file that was started
    program: Text | None = None  # for C functions: whether there is a game that uses them
    remarks: list[Remark] = field(default_factory=list)
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    unchecked: dict[str, Text] = field(default_factory=dict)  # rule -> why
    hidden: list[str] = field(default_factory=list)  # those of them that another fault hides
    lacking: dict[str, str] = field(default_factory=dict)  # those that need a function -> its name
    missing: list[str] = field(default_factory=list)  # the names of functions
    is_untouched_starter: bool = False  # the `obstacle` then says so
    error: Text | None = None  # why the program could not be read or built
    error_result: Text = messages.NOT_BUILT  # the `result`, if there is an error
    obstacle: Text | None = None  # what kept some cases from being checked, without breaking a rule
    is_memory_checked: bool = False  # by the sanitizers
    memory_error: Text | None = None

    @property
    def rules_asked(self) -> int:
        return len(self.asked) - len(self.not_reached)

    @property
    def rules_passed(self) -> int | None:
        """None if the check could not be completed, since a low count would be taken for a mark."""
        if self.is_untouched_starter:
            return 0
        return None if self.error or self.obstacle else len(self.passed)

    @property
    def score(self) -> float | None:
        """From 0 to 1. What a memory error costs is for the teacher to say."""
        if self.rules_passed is None or self.memory_error or not self.rules_asked:
            return None
        return self.rules_passed / self.rules_asked

    @property
    def memory(self) -> str | None:
        if self.memory_error:
            return "error"
        return "ok" if self.is_memory_checked else None

    @property
    def failed(self) -> list[str]:
        return [rule for rule, verdict in self.verdicts.items() if verdict.failures]

    @property
    def passed(self) -> list[str]:
        return [rule for rule, verdict in self.verdicts.items() if not verdict.failures]

    @property
    def result(self) -> Text:
        """The report in a word or two, for a table."""
        if self.error:
            return self.error_result
        if self.failed or self.memory_error:
            return messages.FAIL
        if self.is_untouched_starter:
            return messages.STARTER
        if self.obstacle:
            return messages.NOT_FINISHED
        if self.missing:
            return messages.PARTIAL
        return messages.OK

    @property
    def status(self) -> int:
        """The exit status of ``tortues check``."""
        if self.error:
            return 2
        if self.failed or self.missing or self.obstacle or self.memory_error:
            return 1
        return 0

    def as_json(self, language: str) -> dict[str, Any]:
        return {
            "name": self.name,
            "rule_set": str(self.rules),
            "student": self.student._asdict() if self.student else None,
            "passed": self.status == 0,
            "result": translate(self.result, language),
            "rules_passed": self.rules_passed,
            "rules_asked": self.rules_asked,
            "score": self.score,
            "files": self.files,
            "started": self.started,
            "program": translate(self.program, language) if self.program else None,
            "remarks": [translate(remark.text, language) for remark in self.remarks],
            "error": translate(self.error, language) if self.error else None,
            "obstacle": translate(self.obstacle, language) if self.obstacle else None,
            "missing": self.missing,
            "memory": self.memory,
            "memory_error": translate(self.memory_error, language) if self.memory_error else None,
            "rules": {
                rule: verdict.as_json(self.rules, language)
                for rule, verdict in self.verdicts.items()
            },
            "not_checked": {rule: translate(why, language) for rule, why in self.unchecked.items()},
        }
