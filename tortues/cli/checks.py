"""``tortues check``: reads its arguments, and prints its results."""

import re
from argparse import Namespace
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from tortues.classroom.check.outputs import OutputFiles, scores
from tortues.classroom.check.runner import check_command, check_submissions, require_possible
from tortues.classroom.check.starter import write_starter
from tortues.classroom.messages import marking, submitted
from tortues.classroom.privacy import require_private
from tortues.classroom.processes.confinement import Confinement
from tortues.classroom.submissions.listing import Layout, Listing, list_submissions
from tortues.classroom.submissions.submission import Author
from tortues.cli import BAD_INPUT
from tortues.cli.arguments import command_line, expanded
from tortues.cli.screen import Screen
from tortues.cli.signals import write_then_show
from tortues.cli.tables import table
from tortues.common import files
from tortues.common.drawing import Span
from tortues.common.errors import TortuesError
from tortues.common.machine import checked_jobs
from tortues.common.messages import Text, joined, printable, problems
from tortues.race.statements import NUMBERS, RULES
from tortues.race.values.rules import COURSE, as_rules
from tortues.verify import messages as verify_messages
from tortues.verify.assignment import Assignment, parse_rule_ids
from tortues.verify.report import Report
from tortues.verify.report_text import page, worth_a_footnote

_LOOKS_LIKE_RULE_IDS = re.compile(r"[A-Za-z]?\d+(,.*)?")  # R12, or R12,R13


def check(options: Namespace, screen: Screen) -> int:
    """Returns the exit status."""
    assignment, paths = _read_assignment_and_paths(options)
    sources_given = [bool(paths), options.command is not None, options.starter is not None]
    if sources_given.count(True) != 1:
        raise TortuesError(marking.ONE_SOURCE)
    if options.each_entry and not paths:
        raise TortuesError(submitted.ONE_CLASS)
    if options.starter is not None:
        _write_starter(options.starter, assignment, screen)
        return 0

    outputs = OutputFiles(
        paths,
        csv=options.csv,
        junit=options.junit,
        feedback=options.feedback,
        worksheet=options.worksheet,
        feedback_zip=options.feedback_zip,
        fill_grades=options.fill_grades,
    )
    results = _Results(outputs, screen, as_json=options.json)
    jobs = checked_jobs(options.jobs)
    require_possible(assignment)  # before any work
    if options.command is not None:
        authors = [Author(options.command)]
        outputs.class_files.match(authors)
        with screen.progress() as progress:
            report = check_command(options.command, assignment, jobs, progress)
        return results.deliver([report], authors, as_a_class=False)

    paths = [path for path in paths if not outputs.is_own_file(path)]
    if not paths:
        raise TortuesError(marking.ONE_SOURCE)
    layout = Layout.CLASS if options.each_entry else Layout.ONE_SUBMISSION
    with list_submissions(paths, layout, outputs.is_own_file) as listing:
        if not listing.submissions:
            raise files.cannot_read(paths[0], submitted.EMPTY_CLASS)
        confinement = Confinement.chosen(
            unconfined=options.unconfined, is_a_class=listing.is_a_class
        )
        confinement.require()
        require_private(listing.submissions, outputs.paths, confinement)
        notes = outputs.class_files.match([each.author for each in listing.submissions])
        for note in [*listing.notes, *notes]:
            screen.message(note)
        return _check_all(listing, assignment, confinement, jobs, results, screen)


def _read_assignment_and_paths(options: Namespace) -> tuple[Assignment, list[Path]]:
    rules = COURSE if options.rules is None else as_rules(options.rules)
    skipped = []
    names = list(options.paths)
    for word in options.skip:
        if _LOOKS_LIKE_RULE_IDS.fullmatch(word):
            skipped += [rule for rule in word.split(",") if rule]
        else:  # in "--skip R12 devoir.c", argparse gives the path to --skip too
            names.append(word)
    paths = [files.as_path(name) for name in expanded(names)]
    return Assignment(rules, parse_rule_ids(skipped), options.whole, options.play), paths


def _write_starter(path: str, assignment: Assignment, screen: Screen) -> None:
    arguments = ["check", path]
    if assignment.rules != COURSE:
        arguments += ["--rules", str(assignment.rules)]
    if assignment.whole:
        arguments.append("--whole")
    if assignment.play:
        arguments.append("--play")
        require_possible(assignment)
    if assignment.skipped:
        arguments += ["--skip", *(rule for rule in RULES if rule in assignment.skipped)]
    command = command_line(*arguments)
    write_starter(files.as_path(path), command, assignment, screen.language)
    message = marking.PROGRAM_STARTER_WRITTEN if assignment.play else marking.STARTER_WRITTEN
    count = NUMBERS[len(assignment.functions)]
    screen.message(message(path=printable(path), count=count, command=command))


class _Results:
    """Sends reports to the output files and to the screen."""

    def __init__(self, outputs: OutputFiles, screen: Screen, *, as_json: bool) -> None:
        self._outputs = outputs
        self._screen = screen
        self._as_json = as_json

    def deliver(
        self,
        reports: Sequence[Report],
        authors: Sequence[Author],
        *,
        as_a_class: bool,
        is_partial: bool = False,
    ) -> int:
        """Returns the exit status."""
        writers = self._outputs.writers(
            reports, authors, self._screen.language, is_partial=is_partial
        )
        show = partial(self._show_class if as_a_class else self._show_one, reports)
        if not write_then_show(writers, show, self._screen):
            return BAD_INPUT
        for note in self._outputs.class_files.notes_on_grades(scores(reports, authors)):
            self._screen.message(note)
        return max(report.status for report in reports)

    def _show_one(self, reports: Sequence[Report]) -> None:
        [report] = reports
        if self._as_json:
            self._screen.json(report.as_json(self._screen.language))
        elif not report.error:
            self._screen.show(page(report, self._screen.language))
        if report.error:
            self._screen.problem(report.error)

    def _show_class(self, reports: Sequence[Report]) -> None:
        if self._as_json:
            self._screen.json([report.as_json(self._screen.language) for report in reports])
        else:
            show_class(reports, self._screen)
        for report in reports:
            if report.error:
                name = printable(report.name)
                self._screen.message(problems.WITH_CONTEXT(place=name, cause=report.error))


def _check_all(
    listing: Listing,
    assignment: Assignment,
    confinement: Confinement,
    jobs: int,
    results: _Results,
    screen: Screen,
) -> int:
    total = len(listing.submissions)
    finished: dict[int, Report] = {}
    try:
        with screen.progress() as progress:
            check_submissions(
                listing.submissions, assignment, confinement, jobs, progress, finished
            )
    finally:  # the finished reports are delivered even after Ctrl-C or an error
        if finished:
            reports = [finished[index] for index in sorted(finished)]
            authors = [listing.submissions[index].author for index in sorted(finished)]
            status = results.deliver(
                reports, authors, as_a_class=listing.is_a_class, is_partial=len(finished) < total
            )
        if 0 < len(finished) < total:
            screen.message(marking.STOPPED_AFTER(done=len(finished), total=total))
    return status


# A class's results in the terminal: a row for each submission, and a column for each rule.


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
