"""A class's results: the spreadsheet, and a feedback page for each student."""

import os
import re
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from tortues.classroom.messages import marking
from tortues.classroom.report_files import Writer, write_keeping_edits
from tortues.common import files
from tortues.common.drawing import plain_text
from tortues.common.messages import Text, printable
from tortues.race.reference.legality import rules_in_force
from tortues.verify.messages import checking
from tortues.verify.report import Report
from tortues.verify.report_text import one_sentence, page

# How an earlier CSV of marks is recognised.
FIRST_HEADINGS = (marking.SUBMISSION, marking.RESULT)

_UNSAFE_IN_A_FILE_NAME = re.compile(r'[<>:"/\\|?*]|^\.')
_MAX_STEM_BYTES = 200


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


def prepare_feedback_folder(given: str) -> Path:
    """Make the folder. Raises now, before the long work, if pages cannot be written there."""
    folder = files.as_path(given)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise files.cannot_write(folder, files.cause_of(error)) from None
    files.write_atomically(folder / "page", b"", dry_run=True)
    return folder


def page_writers(folder: Path, reports: Sequence[Report], language: str) -> Iterator[Writer]:
    """For each report, a function that writes its page as ``NAME.txt``.

    If another submission or another file has that name, the page is ``NAME (2).txt``.
    """
    names_taken: set[str] = set()
    for report in reports:
        stem = _file_stem(report.name)
        path = folder / f"{stem}.txt"
        copy = 1
        while path.name.casefold() in names_taken or not _may_write_page(path, report):
            copy += 1
            path = folder / f"{stem} ({copy}).txt"
        names_taken.add(path.name.casefold())
        yield partial(write_keeping_edits, path, page_text(report, language).encode())


def page_text(report: Report, language: str) -> str:
    return plain_text(page(report, language)).rstrip() + "\n"


def _file_stem(name: str) -> str:
    safe = _UNSAFE_IN_A_FILE_NAME.sub("_", printable(name))
    return safe.encode()[-_MAX_STEM_BYTES:].decode(errors="ignore")


def _may_write_page(path: Path, report: Report) -> bool:
    """Whether the path is free, or has an earlier page about the same submission."""
    if not os.path.lexists(path):
        return True
    if not os.path.isfile(path) or not os.access(path, os.R_OK):
        return False
    # A page starts with checking.TITLE, which may be wrapped, so spaces are not compared.
    start = "".join(files.first_bytes(path).decode(errors="replace").split())
    name = "".join(printable(report.name).split())
    return bool(re.match(rf"{re.escape(name)},(règles)?(course|boxed)", start))
