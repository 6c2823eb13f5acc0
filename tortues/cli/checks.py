"""``tortues check``."""

import re
from argparse import Namespace
from collections.abc import Sequence
from contextlib import ExitStack, closing
from functools import cache

from tortues import files
from tortues.check.classes import Roll, check_class
from tortues.check.examination import Assignment, Examination
from tortues.check.judging import checked_skips
from tortues.check.junit import junit_xml
from tortues.check.report import Report
from tortues.check.report_text import page
from tortues.check.starter import write_starter
from tortues.check.submissions import check_command, check_files
from tortues.cli import marks
from tortues.cli.arguments import command_line, expanded
from tortues.cli.screen import Screen
from tortues.cli.tables import report_path, write_csv
from tortues.errors import TortuesError
from tortues.race.values.rules import COURSE, as_rules
from tortues.supervisor.scratch import scratch_folder
from tortues.words import checking, printable, problems
from tortues.words.rules import NUMBERS


def check(options: Namespace, screen: Screen) -> int:
    rule_set = COURSE if options.rules is None else as_rules(options.rules)
    # In "--skip R12 devoir.c", the option takes the path too.
    strays = [word for word in options.skip if not re.fullmatch(r"[A-Za-z]?\d+(,.*)?", word)]
    ids = [rule for word in options.skip if word not in strays for rule in word.split(",") if rule]
    paths = list(map(files.as_path, expanded([*options.paths, *strays])))
    assignment = Assignment(rule_set, checked_skips(ids), options.whole)
    if bool(paths) + (options.command is not None) + (options.starter is not None) != 1:
        raise TortuesError(checking.ONE_SOURCE)
    if options.starter is not None:
        return _starter(options.starter, assignment, screen)

    csv, junit = report_path(options.csv), report_path(options.junit)
    if csv and csv == junit:
        raise TortuesError(checking.SAME_REPORT)
    feedback = marks.feedback_folder(options.feedback)
    Examination(assignment)  # which refuses an assignment that asks for nothing

    def deliver(reports: Sequence[Report], *, as_a_class: bool) -> int:
        _show(reports, as_a_class, options.json, screen)
        if csv:
            write_csv(csv, marks.spreadsheet(reports), screen.language)
        if junit:
            files.write_atomically(junit, junit_xml(reports, screen.language))
        if feedback:
            marks.write_feedback(feedback, reports, screen.language)
        return max(report.status for report in reports)

    if options.command is not None:
        with screen.progress() as progress:
            report = check_command(options.command, assignment, progress)
        return deliver([report], as_a_class=False)

    finished: dict[int, Report] = {}
    with ExitStack() as cleanup:
        roll = Roll(paths, cache(lambda: cleanup.enter_context(scratch_folder())))
        for note in roll.notes:
            screen.message(note)
        try:
            with screen.progress() as progress:
                if len(roll.submissions) == 1:
                    finished[0] = check_files(roll.submissions[0], assignment, progress)
                else:
                    with closing(check_class(roll.submissions, assignment, progress)) as results:
                        finished.update(results)
        except KeyboardInterrupt:
            if finished:
                deliver([finished[place] for place in sorted(finished)], as_a_class=True)
                screen.message(
                    checking.STOPPED_AFTER(done=len(finished), total=len(roll.submissions))
                )
            raise
    return deliver([finished[place] for place in sorted(finished)], as_a_class=roll.is_a_class)


def _starter(given: str, assignment: Assignment, screen: Screen) -> int:
    rules = [] if assignment.rule_set == COURSE else ["--rules", assignment.rule_set]
    command = command_line("check", given, *rules, *["--whole"] * assignment.whole)
    write_starter(files.as_path(given), command, assignment, screen.language)
    count = NUMBERS[len(assignment.functions)]
    screen.message(checking.STARTER_WRITTEN(path=printable(given), count=count, command=command))
    return 0


def _show(reports: Sequence[Report], as_a_class: bool, as_json: bool, screen: Screen) -> None:
    if as_json:
        objects = [report.as_json(screen.language) for report in reports]
        screen.json(objects if as_a_class else objects[0])
    elif as_a_class:
        marks.show_class(reports, screen)
    elif not reports[0].error:
        screen.show(page(reports[0], screen.language))
    for report in reports:
        if report.error:
            place = printable(report.name) if as_a_class else "tortues"
            screen.message(problems.IN_PLACE(place=place, cause=report.error))
