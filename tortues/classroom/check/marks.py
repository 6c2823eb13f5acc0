"""A class's results as a spreadsheet."""

from collections.abc import Sequence

from tortues.classroom.messages import marking
from tortues.common.messages import Text
from tortues.verify import messages as verify_messages
from tortues.verify.report import Report
from tortues.verify.report_text import one_sentence

# How an earlier CSV of marks is recognised.
FIRST_HEADINGS = (marking.SUBMISSION, marking.RESULT)


def spreadsheet(reports: Sequence[Report]) -> list[Sequence[object]]:
    """The headings, and then a row for each report."""
    rule_ids = reports[0].asked
    headings = [
        *FIRST_HEADINGS,
        *rule_ids,
        marking.REMARK,
        marking.NAME,
        marking.NUMBER,
        marking.RULES_PASSED,
        marking.RULES_ASKED,
        marking.PROGRAM,
        marking.MEMORY,
    ]
    return [headings, *(_row(report, rule_ids) for report in reports)]


def _row(report: Report, rule_ids: Sequence[str]) -> list[object]:
    student = report.student
    return [
        report.name,
        report.result,
        *(_cell_for_rule(report, rule) for rule in rule_ids),
        one_sentence(report),
        student.name if student else "",
        student.number if student else "",
        "" if report.rules_passed is None else report.rules_passed,
        report.rules_asked,
        report.program or "",
        report.memory or "",
    ]


def _cell_for_rule(report: Report, rule: str) -> Text | str:
    if rule in report.failed:
        return verify_messages.FAIL
    return verify_messages.OK if rule in report.passed else ""
