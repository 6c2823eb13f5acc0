"""Put every case to a program, and lay each fault on one rule."""

import struct
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence

from tortues.common.errors import as_list, unknown_name
from tortues.common.messages import Text, problems
from tortues.common.messages.rules import RULES
from tortues.verify.cases import CaseSet, Group
from tortues.verify.questions import (
    ANSWER_SIZE,
    ARGUMENTS_SIZE,
    BOARD_SIZE,
    Accident,
    Missing,
    Program,
    Questions,
    ask,
)
from tortues.verify.report import Example, Verdict

# For each run of the program, so that a small leak in every call never adds up to a fault.
_FAMILIES_AT_ONCE = 1500
# A group is given up after three crashes or one hang, and with it those that add to it.
_PATIENCE, _CRASH, _HANG = 3, 1, 3


def checked_skips(rules: object) -> frozenset[str]:
    known = [rule for rule in RULES if rule[0] in "RBH"]
    for rule in (given := as_list(rules)):
        if str(rule).upper() not in known:
            raise unknown_name(problems.RULE, rule, known)
    return frozenset(rule.upper() for rule in given)


class FunctionCheck:
    """Some groups of cases for one function, the simplest first, and what came of them."""

    def __init__(self, groups: Sequence[Group], skipped: Collection[str]) -> None:
        self.function = groups[0][0].function
        self.rules = {rule for group in groups for rule in group[0].rules}
        self.groups = [group for group in groups if not set(group[0].rules) & set(skipped)]
        self.wanted = {rule for group in self.groups for rule in group[0].rules}
        self.skipped = skipped
        self.total = sum(family.size for group in self.groups for family in group)
        self.done = 0
        self.missing: dict[str, str] = {}  # the function that each of some rules lacks
        self.hidden: set[str] = set()  # rules of which another fault hides a part
        self.remarks: list[Text] = []
        self.unfinished: dict[str, Text] = {}  # why some of a rule's cases could not be checked
        self.verdicts: dict[str, Verdict] = defaultdict(Verdict)
        self._blamed_in: dict[frozenset[str], set[str]] = {}
        self._broken: set[str] = set()  # in the groups that the present one adds to
        self._patience = _PATIENCE
        self._obstacle: Text | None = None

    def stop_before(self, square: int) -> None:
        """Leave out the cases that reach this square."""
        groups = ([family for family in group if family.farthest < square] for group in self.groups)
        self.groups = list(filter(None, groups))
        self.hidden = set() if self.groups or not self.wanted else self.rules

    def run(self, program: Program) -> None:
        given_up: dict[frozenset[str], Text | None] = {}  # with the reason, if it was no fault
        for group in self.groups:
            rules = frozenset(group[0].rules)
            end = self.done + sum(family.size for family in group)
            reasons = [reason for other, reason in given_up.items() if other <= rules]
            if reasons and all(reasons):
                self._leave_unfinished(rules, reasons[0])
            elif not self.missing and not reasons:
                self._obstacle = None
                simpler = [blamed for other, blamed in self._blamed_in.items() if other < rules]
                self._broken, self._patience = set().union(*simpler), _PATIENCE
                try:
                    for first in range(0, len(group), _FAMILIES_AT_ONCE):
                        self._judge(program, group[first : first + _FAMILIES_AT_ONCE])
                except Missing:
                    self.missing = dict.fromkeys(self.rules, self.function)
                if self._patience <= 0:
                    given_up[rules] = self._obstacle
                    self._leave_unfinished(rules, self._obstacle)
            self.done = end

    def _leave_unfinished(self, rules: Collection[str], reason: Text | None) -> None:
        if reason:
            self.unfinished = dict.fromkeys(rules, reason) | self.unfinished

    def _ask(self, program: Program, families: Group) -> tuple[bytes, dict[int, Accident]]:
        """The answers, as far as patience lasts, with a blank for each accident."""
        boards = b"".join(family.boards() for family in families)
        arguments = b"".join(family.arguments for family in families)
        count, size = len(boards) // BOARD_SIZE, ANSWER_SIZE[self.function]
        answers, accidents = b"", {}
        while (first := len(answers) // size) < count and self._patience > 0:
            rest = Questions(self.function, count, boards, arguments).part(first, count)
            more, accident = ask(program, rest)
            answers += more
            if accident and not accident.proves_a_fault:
                self._obstacle, self._patience = accident.cause, 0
            elif accident:
                accidents[len(answers) // size] = accident
                answers += bytes(size)
                self._patience -= _HANG if accident.costly else _CRASH
        return answers, accidents

    def _judge(self, program: Program, families: Group) -> None:
        if self._patience <= 0:
            return
        answers, accidents = self._ask(program, families)
        size, first = ANSWER_SIZE[self.function], 0
        for family in families:
            own = answers[first * size : (first + family.size) * size]
            mishaps = {n - first: a for n, a in accidents.items() if 0 <= n - first < family.size}
            right = len(own) // size
            if mishaps or not family.expected().startswith(own):
                for case, count, suspects in _faults(family, own, mishaps):
                    self._blame(family, suspects, count, _example(family, case, own, mishaps))
                    right -= count
            for rule in family.rules:
                self.verdicts[rule].right += right
            first += family.size
            self.done += family.size

    def _blame(
        self, family: CaseSet, suspects: Sequence[str], count: int, example: Callable[[], Example]
    ) -> None:
        """A suspect that simpler cases have already shown to be broken explains this one too."""
        suspects = [rule for rule in suspects if rule not in self.skipped] or family.rules
        rule = next((rule for rule in suspects if rule in self._broken), suspects[0])
        if family.explains_harder_cases(rule):
            self._blamed_in.setdefault(frozenset(family.rules), set()).add(rule)
        verdict = self.verdicts[rule]
        verdict.failures += count
        verdict.example = verdict.example or example()


def _faults(
    family: CaseSet, answers: bytes, accidents: dict[int, Accident]
) -> Iterator[tuple[int, int, tuple[str, ...]]]:
    """Each kind of fault in a family: its first case, how many cases have it, and the suspects."""
    by_rank = family.by_rank(answers + family.expected()[len(answers) :])
    if accidents:
        by_rank = [accidents.get(case, answer) for case, answer in enumerate(by_rank)]
    for answer, count in Counter(by_rank).items():
        suspects = family.rules if isinstance(answer, Accident) else family.suspects(answer)
        if suspects:
            yield by_rank.index(answer), count, suspects


def _example(
    family: CaseSet, case: int, answers: bytes, accidents: dict[int, Accident]
) -> Callable[[], Example]:
    def part(data: bytes, size: int) -> tuple[int, ...]:
        return struct.unpack_from(f"{size}b", data, case * size)

    size = ANSWER_SIZE[family.function]
    return lambda: Example(
        family.function,
        part(family.boards(), BOARD_SIZE),
        part(family.arguments, ARGUMENTS_SIZE),
        part(family.expected(), size),
        None if case in accidents else part(answers, size),
        accidents[case].cause if case in accidents else None,
    )
