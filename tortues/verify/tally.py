"""The running count of right and wrong cases for each rule, and how it becomes a report."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from tortues.common.messages import Text
from tortues.common.remark import Remark
from tortues.race.reference.legality import rules_in_force
from tortues.race.values.rules import Rules
from tortues.verify import messages
from tortues.verify.report import Example, Report, Story, Verdict


class Tally:
    """What one part of a check has found so far. Several parts may judge the same rule.

    :param rule_ids: the rules that this part is able to judge.
    :param wanted: those that it is asked to judge. The others were skipped.
    """

    def __init__(self, rule_ids: Iterable[str], wanted: Iterable[str]) -> None:
        self.rule_ids = frozenset(rule_ids)
        self.wanted = frozenset(wanted)
        self.verdicts: dict[str, Verdict] = defaultdict(Verdict)
        self.blocked: set[str] = set()  # by another fault
        self.unfinished: dict[str, Text] = {}  # rule -> why
        self.missing: dict[str, str] = {}  # rule -> the name of the function
        self.remarks: list[Remark] = []
        self.memory_error: Text | None = None

    def count_right(self, rule: str, cases: int = 1) -> None:
        self.verdicts[rule].right += cases

    def count_failures(self, rule: str, example: Example | Story | None, cases: int = 1) -> None:
        """Only a rule's first example is kept, so it may be None once the rule is broken."""
        verdict = self.verdicts[rule]
        verdict.failures += cases
        if verdict.example is None:
            verdict.example = example

    def note_memory_error(self, cause: Text | None) -> None:
        self.memory_error = self.memory_error or cause

    def is_broken(self, rule: str) -> bool:
        return self.verdicts[rule].failures > 0

    def mark_blocked(self, rule_ids: Iterable[str]) -> None:
        """Some cases of these rules cannot be tried until another fault is fixed."""
        self.blocked.update(rule_ids)

    def mark_unfinished(self, rule_ids: Iterable[str], reason: Text) -> None:
        """Some cases could not be checked, for a reason that breaks no rule, such as a pause."""
        for rule in rule_ids:
            self.unfinished.setdefault(rule, reason)

    def mark_missing(self, rule_ids: Iterable[str], function: str) -> None:
        """These rules need a function that the program does not have."""
        self.missing.update(dict.fromkeys(rule_ids, function))


def wanted_rules(tallies: Sequence[Tally], rules: Rules) -> list[str]:
    in_force = rules_in_force(rules)
    return [rule for rule in in_force if any(rule in tally.wanted for tally in tallies)]


def fill_report(report: Report, tallies: Sequence[Tally]) -> None:
    """Give each rule in force a verdict, or else the reason why it was not checked."""
    for tally in tallies:
        report.remarks += tally.remarks
        report.memory_error = report.memory_error or tally.memory_error
    for rule in rules_in_force(report.rules):
        _report_rule(report, rule, [tally for tally in tallies if rule in tally.rule_ids])


def _report_rule(report: Report, rule: str, tallies: Sequence[Tally]) -> None:
    if not tallies:
        report.unchecked[rule] = messages.CANNOT_SHOW
        return
    if not any(rule in tally.wanted for tally in tallies):
        report.unchecked[rule] = messages.SKIPPED
        return

    verdict = _total([tally.verdicts[rule] for tally in tallies])
    if verdict.failures:  # one failure is enough, even if other cases were not tried
        report.verdicts[rule] = verdict
        return

    # A rule passes only if all its cases were tried.
    for tally in tallies:
        if rule in tally.unfinished:
            report.obstacle = tally.unfinished[rule]
            report.unchecked[rule] = report.obstacle
            return
    for tally in tallies:
        if rule in tally.missing:
            report.lacking[rule] = tally.missing[rule]
            report.unchecked[rule] = messages.FUNCTION_MISSING(function=tally.missing[rule])
            return
        if rule in tally.blocked:
            break
    else:
        if verdict.right:  # or all its cases failed, and were counted against other rules
            report.verdicts[rule] = verdict
            return
    report.hidden.append(rule)
    report.unchecked[rule] = messages.HIDDEN


def _total(verdicts: Sequence[Verdict]) -> Verdict:
    examples = (verdict.example for verdict in verdicts if verdict.example)
    return Verdict(
        right=sum(verdict.right for verdict in verdicts),
        failures=sum(verdict.failures for verdict in verdicts),
        example=next(examples, None),
    )
