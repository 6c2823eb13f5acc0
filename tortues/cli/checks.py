"""``tortues check``."""

import os
import re
from argparse import Namespace
from collections.abc import Sequence

from tortues import files
from tortues.canvas import Span
from tortues.check.cases import functions_for
from tortues.check.judging import checked_skips
from tortues.check.junit import junit_xml
from tortues.check.report import Report
from tortues.check.report_text import report_lines, summary
from tortues.check.starter import write_starter
from tortues.check.submissions import check_command, check_path
from tortues.cli.arguments import command_line, expanded
from tortues.cli.screen import Screen
from tortues.cli.tables import report_path, table, write_csv
from tortues.errors import TortuesError
from tortues.race.reference.legality import rules_in_force
from tortues.race.values.rules import COURSE, Rules, as_rules
from tortues.words import Text, checking, printable, problems, shortened
from tortues.words.rules import NUMBERS


def check(options: Namespace, screen: Screen) -> int:
    rule_set = COURSE if options.rules is None else as_rules(options.rules)
    # In "--skip R12 devoir.c", the option takes the path too.
    strays = [word for word in options.skip if not re.fullmatch(r"[A-Za-z]?\d+(,.*)?", word)]
    ids = [rule for word in options.skip if word not in strays for rule in word.split(",") if rule]
    paths = expanded([*options.paths, *strays])
    skipped = checked_skips(ids)
    if bool(paths) + (options.command is not None) + (options.starter is not None) != 1:
        raise TortuesError(checking.ONE_SOURCE)
    if options.starter is not None:
        return _starter(options.starter, rule_set, screen)

    csv, junit = report_path(options.csv), report_path(options.junit)
    if csv and csv == junit:
        raise TortuesError(checking.SAME_REPORT)
    with screen.progress() as progress:
        reports: list[Report] = []

        def overall(done: int, total: int) -> None:
            progress(len(reports) * total + done, max(len(paths), 1) * total)

        if options.command is not None:
            reports.append(check_command(options.command, rule_set, skipped, overall))
        submissions = [files.as_path(path) for path in paths]
        for path, name in zip(submissions, files.short_names(submissions), strict=True):
            reports.append(check_path(path, name, rule_set, skipped, overall))

    _show(reports, options.json, screen)
    if len(paths) == 1 and reports[0].error and not reports[0].obstacle and os.path.isdir(paths[0]):
        screen.message(checking.ONE_PROGRAM(pattern=printable(os.path.join(paths[0], "*"))))
    if csv:
        write_csv(csv, _spreadsheet(reports), screen.language)
    if junit:
        files.write_atomically(junit, junit_xml(reports, screen.language))
    return max(report.status for report in reports)


def _starter(given: str, rule_set: Rules, screen: Screen) -> int:
    rules = [] if rule_set == COURSE else ["--rules", rule_set]
    command = command_line("check", given, *rules)
    write_starter(files.as_path(given), command, rule_set, screen.language)
    count = NUMBERS[len(functions_for(rule_set))]
    screen.message(checking.STARTER_WRITTEN(path=printable(given), count=count, command=command))
    return 0


def _show(reports: Sequence[Report], as_json: bool, screen: Screen) -> None:
    if as_json:
        objects = [report.as_json(screen.language) for report in reports]
        screen.json(objects if len(reports) > 1 else objects[0])
    elif len(reports) > 1:
        _show_class(reports, screen)
    elif not reports[0].error:
        (report,) = reports
        screen.say(checking.TITLE(name=printable(report.name), rules=report.rule_set), "strong")
        screen.show([[], *report_lines(report, screen.language)])
    for report in reports:
        if report.error:
            place = printable(report.name) if len(reports) > 1 else "tortues"
            screen.message(problems.IN_PLACE(place=place, cause=report.error))


def _checked_rules(reports: Sequence[Report]) -> list[str]:
    rules = rules_in_force(reports[0].rule_set)
    return [rule for rule in rules if any(rule in report.verdicts for report in reports)]


def _mark(report: Report, rule: str) -> Text | None:
    if rule not in report.verdicts:
        return None
    return checking.FAULT if rule in report.failed else checking.OK


def _result(report: Report) -> Text:
    if report.error and not report.obstacle:
        return checking.NOT_BUILT
    if report.obstacle and not report.failed:
        return checking.NOT_FINISHED
    return checking.FAULT if report.failed else checking.PARTIAL if report.missing else checking.OK


def _show_class(reports: Sequence[Report], screen: Screen) -> None:
    rules = _checked_rules(reports)
    marks = {
        checking.OK: Span("ok", "good"),
        checking.FAULT: Span("X", "bad"),
        None: Span("-", "faint"),
    }
    rows: list[Sequence[object]] = [(checking.SUBMISSION, *rules, checking.RESULT)]
    for report in reports:
        result = Span(screen.said(_result(report)), "bad" if report.status else "good")
        rows.append((shortened(report.name, 24), *(marks[_mark(report, r)] for r in rules), result))
    screen.show([*table("<" * len(rows[0]), rows, screen.language), []])
    screen.say(checking.LEGEND, "faint")
    right = sum(report.status == 0 for report in reports)
    screen.say(checking.CLASS_TOTAL(right=right, total=len(reports)), "strong")


def _spreadsheet(reports: Sequence[Report]) -> list[Sequence[object]]:
    rules = _checked_rules(reports)
    rows: list[Sequence[object]] = [(checking.SUBMISSION, checking.RESULT, *rules, checking.REMARK)]
    for report in reports:
        marks = [_mark(report, rule) or "" for rule in rules]
        remark = Text(*(" ".join(version.split()) for version in summary(report)))
        rows.append((report.name, _result(report), *marks, remark))
    return rows
