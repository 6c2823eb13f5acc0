"""A class's results in the terminal: a row for each submission, and a column for each rule."""

from collections.abc import Sequence

from tortues.classroom.messages import marking
from tortues.cli.screen import Screen
from tortues.cli.tables import table
from tortues.common.drawing import Span
from tortues.common.messages import Text, joined, printable, problems
from tortues.verify import messages as verify_messages
from tortues.verify.report import Report
from tortues.verify.report_text import worth_a_footnote

_REMARKS_PER_FOOTNOTE = 3


def show_class(reports: Sequence[Report], screen: Screen) -> None:
    rule_ids = reports[0].asked
    headings = [marking.SUBMISSION, *rule_ids, marking.RESULT]
    rows: list[Sequence[object]] = [headings]
    footnotes = []
    for report in reports:
        result = screen.translate(report.result)
        if footnote := _footnote(report):
            footnotes.append(footnote)
            result += " *"
        cells = [_cell_for_rule(report, rule) for rule in rule_ids]
        style = "good" if report.status == 0 else "bad"
        rows.append([printable(report.name), *cells, Span(result, style)])

    all_aligned_left = "<" * len(headings)
    screen.show([*table(all_aligned_left, rows, screen.language), []])
    for footnote in footnotes:
        screen.say(footnote)
    screen.say(marking.LEGEND, "faint")
    screen.say(reports[0].scope.not_covered, "faint")
    right = [report for report in reports if report.status == 0]
    screen.say(marking.CLASS_TOTAL(right=len(right), total=len(reports)), "strong")


def _cell_for_rule(report: Report, rule: str) -> Span:
    if rule in report.failed:
        return Span("X", "bad")
    if rule in report.passed:
        return Span("ok", "good")
    return Span("-", "faint")


def _footnote(report: Report) -> Text | None:
    remarks = worth_a_footnote(report)
    if not remarks:
        return None
    shown = joined(remarks[:_REMARKS_PER_FOOTNOTE], verify_messages.SEMICOLON)
    return problems.WITH_CONTEXT(place=f"* {printable(report.name)}", cause=shown)
