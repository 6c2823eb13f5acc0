"""``tortues check``."""

import re
from argparse import Namespace
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from functools import cache, partial
from pathlib import Path

from tortues.classroom.check import marks
from tortues.classroom.check.junit import JUNIT_OPENING, junit_xml
from tortues.classroom.check.roster import Roster, check_class
from tortues.classroom.check.runner import check_command, check_files
from tortues.classroom.check.starter import write_starter
from tortues.classroom.messages import marking
from tortues.classroom.processes.scratch import scratch_folder
from tortues.classroom.report_files import ReportFile
from tortues.classroom.spreadsheets import csv_bytes
from tortues.cli import BAD_INPUT
from tortues.cli.arguments import command_line, expanded
from tortues.cli.class_table import show_class
from tortues.cli.outputs import write_then_show
from tortues.cli.screen import Screen
from tortues.common import files
from tortues.common.errors import TortuesError
from tortues.common.machine import checked_jobs
from tortues.common.messages import printable, problems
from tortues.common.messages.rules import NUMBERS
from tortues.race.values.rules import COURSE, as_rules
from tortues.verify.examination import Assignment, Examination
from tortues.verify.judging import checked_skips
from tortues.verify.report import Report
from tortues.verify.report_text import page


def check(options: Namespace, screen: Screen) -> int:
    rule_set = COURSE if options.rules is None else as_rules(options.rules)
    # In "--skip R12 devoir.c", the option takes the path too.
    strays = [word for word in options.skip if not re.fullmatch(r"[A-Za-z]?\d+(,.*)?", word)]
    ids = [rule for word in options.skip if word not in strays for rule in word.split(",") if rule]
    paths = list(map(files.as_path, expanded([*options.paths, *strays])))
    assignment = Assignment(rule_set, checked_skips(ids), options.whole)
    if bool(paths) + (options.command is not None) + (options.starter is not None) != 1:
        raise TortuesError(marking.ONE_SOURCE)
    if options.starter is not None:
        return _starter(options.starter, assignment, screen)

    outputs = _Outputs(options, screen)
    jobs = checked_jobs(options.jobs)
    Examination(assignment)  # which refuses an assignment that asks for nothing

    if options.command is not None:
        with screen.progress() as progress:
            report = check_command(options.command, assignment, jobs, progress)
        return outputs.deliver([report], as_a_class=False)

    paths = outputs.without_reports(paths)
    if not paths:
        raise TortuesError(marking.ONE_SOURCE)
    finished: dict[int, Report] = {}
    with ExitStack() as cleanup:
        roster = Roster(paths, cache(lambda: cleanup.enter_context(scratch_folder())))
        for note in roster.notes:
            screen.message(note)
        submissions = roster.submissions
        try:
            with screen.progress() as progress:
                if len(submissions) == 1:
                    finished[0] = check_files(submissions[0], assignment, jobs, progress)
                else:
                    with closing(check_class(submissions, assignment, jobs, progress)) as results:
                        finished.update(results)
        finally:  # the finished rows are kept, whatever has stopped the others
            if finished:
                reports = [finished[place] for place in sorted(finished)]
                status = outputs.deliver(reports, as_a_class=roster.is_a_class)
            if 0 < len(finished) < len(submissions):
                screen.message(marking.STOPPED_AFTER(done=len(finished), total=len(submissions)))
    return status


class _Outputs:
    """The files that the options ask for, and the screen."""

    def __init__(self, options: Namespace, screen: Screen) -> None:
        self._screen, self._as_json = screen, options.json
        self._csv = self._junit = None
        if options.csv is not None:
            self._csv = ReportFile(options.csv, marks.CSV_OPENINGS)
        if options.junit is not None:
            if self._csv and self._csv.is_at(files.as_path(options.junit)):
                raise TortuesError(marking.SAME_REPORT)
            self._junit = ReportFile(options.junit, [JUNIT_OPENING])
        self._feedback = marks.feedback_folder(options.feedback)

    def without_reports(self, paths: list[Path]) -> list[Path]:
        """Run again, ``check rendus/* --csv rendus/marks.csv`` is given its own report."""
        reports = [report for report in (self._csv, self._junit) if report]
        return [path for path in paths if not any(report.is_earlier(path) for report in reports)]

    def deliver(self, reports: Sequence[Report], *, as_a_class: bool) -> int:
        """Returns the exit status."""
        csv, junit, language = self._csv, self._junit, self._screen.language
        writers: list[Callable[[], None]] = []
        if csv:
            writers.append(lambda: csv.write(csv_bytes(marks.spreadsheet(reports), language)))
        if junit:
            writers.append(lambda: junit.write(junit_xml(reports, language)))
        if self._feedback:
            writers += marks.page_writers(self._feedback, reports, language)
        show = partial(_show, reports, as_a_class, self._as_json, self._screen)
        if not write_then_show(writers, show, self._screen):
            return BAD_INPUT
        return max(report.status for report in reports)


def _starter(given: str, assignment: Assignment, screen: Screen) -> int:
    rules = [] if assignment.rule_set == COURSE else ["--rules", assignment.rule_set]
    command = command_line("check", given, *rules, *["--whole"] * assignment.whole)
    write_starter(files.as_path(given), command, assignment, screen.language)
    count = NUMBERS[len(assignment.functions)]
    screen.message(marking.STARTER_WRITTEN(path=printable(given), count=count, command=command))
    return 0


def _show(reports: Sequence[Report], as_a_class: bool, as_json: bool, screen: Screen) -> None:
    if as_json:
        objects = [report.as_json(screen.language) for report in reports]
        screen.json(objects if as_a_class else objects[0])
    elif as_a_class:
        show_class(reports, screen)
    elif not reports[0].error:
        screen.show(page(reports[0], screen.language))
    for report in reports:
        if report.error:
            place = printable(report.name) if as_a_class else "tortues"
            screen.message(problems.IN_PLACE(place=place, cause=report.error))
