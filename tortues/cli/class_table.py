"""A class's results in the terminal."""

from collections.abc import Sequence

from tortues.classroom.check.marks import checked_rules, mark_for
from tortues.classroom.messages import marking
from tortues.cli.screen import Screen
from tortues.cli.tables import table
from tortues.common.drawing import Span
from tortues.common.messages import joined, printable, problems
from tortues.verify.messages import checking
from tortues.verify.report import Report
from tortues.verify.report_text import short_remark

_REMARKS_SHOWN = 3  # for each row


def show_class(reports: Sequence[Report], screen: Screen) -> None:
    rules = checked_rules(reports)
    marks = {
        checking.OK: Span("ok", "good"),
        checking.FAULT: Span("X", "bad"),
        None: Span("-", "faint"),
    }
    rows: list[Sequence[object]] = [(marking.SUBMISSION, *rules, marking.RESULT)]
    notes = []
    for report in reports:
        remarks = [*filter(None, [report.obstacle]), *report.remarks]
        result = screen.translate(report.result) + " *" * bool(remarks)
        cells = (marks[mark_for(report, rule)] for rule in rules)
        rows.append(
            (printable(report.name), *cells, Span(result, "bad" if report.status else "good"))
        )
        if remarks:
            shown = list(dict.fromkeys(map(short_remark, remarks)))[:_REMARKS_SHOWN]
            brief = joined(shown, checking.SEMICOLON)
            notes.append(problems.IN_PLACE(place=f"* {printable(report.name)}", cause=brief))
    screen.show([*table("<" * len(rows[0]), rows, screen.language), []])
    for note in notes:
        screen.say(note)
    screen.say(marking.LEGEND, "faint")
    screen.say(checking.NOT_COVERED[reports[0].whole], "faint")
    right = sum(report.status == 0 for report in reports)
    screen.say(marking.CLASS_TOTAL(right=right, total=len(reports)), "strong")
