"""A class's results as a spreadsheet."""

from collections.abc import Sequence

from tortues.classroom.messages import marking
from tortues.common.messages import Text
from tortues.race.reference.legality import rules_in_force
from tortues.verify.messages import checking
from tortues.verify.report import Report
from tortues.verify.report_text import one_sentence

# How an earlier CSV of marks is recognised.
FIRST_HEADINGS = (marking.SUBMISSION, marking.RESULT)


def checked_rules(reports: Sequence[Report]) -> list[str]:
    """The rules that have a verdict in at least one report. Each gets a column."""
    rules = rules_in_force(reports[0].rule_set)
    return [rule for rule in rules if any(rule in report.verdicts for report in reports)]


def spreadsheet(reports: Sequence[Report]) -> list[Sequence[object]]:
    """The headings, and then a row for each report."""
    rules = checked_rules(reports)
    headings = [
        *FIRST_HEADINGS,
        *rules,
        marking.REMARK,
        marking.NAME,
        marking.NUMBER,
        marking.RULES_PASSED,
        marking.RULES_ASKED,
        marking.PROGRAM,
    ]
    return [headings, *(_row(report, rules) for report in reports)]


def _row(report: Report, rules: Sequence[str]) -> list[object]:
    student = report.student
    return [
        report.name,
        report.result,
        *(_cell_for_rule(report, rule) for rule in rules),
        one_sentence(report),
        student.name if student else "",
        student.number if student else "",
        _count_of_rules_passed(report),
        report.rules_asked,
        report.program or "",
    ]


def _count_of_rules_passed(report: Report) -> int | str:
    """Empty if the check could not be completed, because a low count would be taken for a mark."""
    if report.is_untouched_starter:
        return 0
    if report.error or report.obstacle:
        return ""
    return len(report.passed)


def _cell_for_rule(report: Report, rule: str) -> Text | str:
    if rule in report.failed:
        return checking.FAIL
    return checking.OK if rule in report.passed else ""
