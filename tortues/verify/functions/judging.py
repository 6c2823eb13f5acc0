"""Calls a board function on a series of cases, and compares whole batches of answers at once.

Only the wrong answers go to `Blame`. The cases with the fewest rules come first, as it requires.
"""

from collections import Counter
from collections.abc import Collection, Hashable
from typing import NamedTuple

from tortues.common.messages import Text
from tortues.verify.blame import Blame
from tortues.verify.functions.cases import CaseBatch, CaseSet, Group, Series
from tortues.verify.functions.questions import (
    ANSWER_SIZE,
    ARGUMENTS_SIZE,
    BOARD_SIZE,
    Accident,
    FunctionMissing,
    Program,
    Questions,
    as_numbers,
    ask,
    printed_by_last_case,
)
from tortues.verify.report import Example, Numbers
from tortues.verify.tally import Tally

# A group is abandoned after this many crashes, or after one slow accident such as an endless loop.
_MAX_CRASHES = 3

RuleIds = frozenset[str]


class _GroupRun:
    """The state of the check of one group."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.is_abandoned = False
        self.obstacle: Text | None = None  # why it was abandoned, if that breaks no rule
        self._crashes = 0

    def note_accident(self, accident: Accident) -> None:
        self._crashes += 1
        if not accident.breaks_a_rule:
            self.obstacle = accident.cause
        if self.obstacle or accident.is_slow or self._crashes >= _MAX_CRASHES:
            self.is_abandoned = True


class _Replies(NamedTuple):
    """What a program did with some cases. The answers stop early if the group was abandoned."""

    answers: bytes  # with zeros for a case that ended in an accident
    accidents: dict[int, Accident]  # by the number of the case

    def agree_with(self, expected: bytes) -> bool:
        """Whether there is no accident, and each answer that was given is the expected one."""
        return not self.accidents and expected.startswith(self.answers)

    def part(self, first: int, count: int, answer_size: int) -> "_Replies":
        """The replies to `count` cases from the case `first`, numbered from 0."""
        end = first + count
        answers = self.answers[first * answer_size : end * answer_size]
        accidents = {
            case - first: accident
            for case, accident in self.accidents.items()
            if first <= case < end
        }
        return _Replies(answers, accidents)


class FunctionCheck:
    """The check of one series of cases. `done` and `total` count cases, for a progress bar."""

    def __init__(self, series: Series, skipped: Collection[str]) -> None:
        self._function = series[0].function
        self._answer_size = ANSWER_SIZE[self._function]
        self._groups = [group for group in series if group.rule_ids.isdisjoint(skipped)]
        self.tally = Tally(
            rule_ids=(rule for group in series for rule in group.rule_ids),
            wanted=(rule for group in self._groups for rule in group.rule_ids),
        )
        self.done = 0
        self.total = sum(group.size for group in self._groups)
        self._blame = Blame()
        self._abandoned: dict[RuleIds, Text | None] = {}  # by a group's rules, its obstacle if any

    def stop_before(self, square: int) -> None:
        """Leave out the cases in which a turtle reaches this square."""
        groups = []
        for group in self._groups:
            kept = [case_set for case_set in group.case_sets if case_set.farthest_square < square]
            if kept:
                groups.append(Group(kept))
        self._groups = groups
        if self.tally.wanted and not groups:
            self.tally.mark_blocked(self.tally.rule_ids)

    def run(self, program: Program) -> None:
        for group in self._groups:
            done_after_group = self.done + group.size
            # A group that has all the rules of an abandoned one would meet the same accident.
            obstacles = [
                why for rule_ids, why in self._abandoned.items() if rule_ids <= group.rule_ids
            ]
            if obstacles:
                if obstacles[0] and None not in obstacles:
                    self.tally.mark_unfinished(group.rule_ids, obstacles[0])
            elif not self.tally.missing:
                self._check_group(program, group)
            self.done = done_after_group

    def _check_group(self, program: Program, group: Group) -> None:
        run = _GroupRun(program)
        for batch in group.batches:
            try:
                replies = self._ask(program, batch, run)
            except FunctionMissing:
                self.tally.mark_missing(self.tally.rule_ids, self._function)
                return
            self._judge_batch(batch, replies, run)
            if run.is_abandoned:
                self._abandoned[group.rule_ids] = run.obstacle
                if run.obstacle:
                    self.tally.mark_unfinished(group.rule_ids, run.obstacle)
                return

    def _ask(self, program: Program, batch: CaseBatch, run: _GroupRun) -> _Replies:
        """After an accident, start the program again at the next case."""
        questions = batch.questions()
        answers = b""
        accidents = {}
        next_case = 0
        while next_case < questions.size and not run.is_abandoned:
            more_answers, accident, memory_error = ask(program, questions.starting_at(next_case))
            self.tally.note_memory_error(memory_error)
            answers += more_answers
            if accident:
                run.note_accident(accident)
                if accident.breaks_a_rule:
                    accidents[len(answers) // self._answer_size] = accident
                    answers += bytes(self._answer_size)
            next_case = len(answers) // self._answer_size
        return _Replies(answers, accidents)

    def _judge_batch(self, batch: CaseBatch, replies: _Replies, run: _GroupRun) -> None:
        right = len(replies.answers) // self._answer_size
        if not replies.agree_with(batch.expected()):
            first = 0
            for case_set in batch.case_sets:
                its_replies = replies.part(first, case_set.size, self._answer_size)
                if not its_replies.agree_with(case_set.expected):
                    right -= self._count_failures(case_set, its_replies, run)
                first += case_set.size
        self.done += batch.size
        for rule in batch.case_sets[0].rule_ids:
            self.tally.count_right(rule, right)

    def _count_failures(self, case_set: CaseSet, replies: _Replies, run: _GroupRun) -> int:
        """Add a case set's failures to the tally, and return how many there are."""
        # Cases that were never reached are given their right answer, so that they do not fail.
        answers = replies.answers + case_set.expected[len(replies.answers) :]
        results: list[Hashable] = list(case_set.ranked(answers))
        for case, accident in replies.accidents.items():
            results[case] = accident

        failures = 0
        for result, count in Counter(results).items():
            suspects = (
                case_set.rule_ids if isinstance(result, Accident) else case_set.suspects(result)
            )
            if not suspects:
                continue
            rule = self._blame.choose(suspects, case_set.steps)
            example = None
            if not self.tally.is_broken(rule):
                example = _example(run.program, case_set, replies, results.index(result))
            self.tally.count_failures(rule, example, count)
            failures += count
        return failures


def _example(program: Program, case_set: CaseSet, replies: _Replies, case: int) -> Example:
    def numbers_in(data: bytes, size: int) -> Numbers:
        return tuple(as_numbers(data[case * size : (case + 1) * size]))

    answer_size = ANSWER_SIZE[case_set.function]
    accident = replies.accidents.get(case)
    questions = Questions(case_set.function, case_set.size, case_set.boards, case_set.arguments)
    return Example(
        function=case_set.function,
        board=numbers_in(case_set.boards, BOARD_SIZE),
        arguments=numbers_in(case_set.arguments, ARGUMENTS_SIZE),
        expected=numbers_in(case_set.expected, answer_size),
        got=None if accident else numbers_in(replies.answers, answer_size),
        accident=accident.cause if accident else None,
        printed=printed_by_last_case(program, questions.starting_at(case).first(1)),
    )
