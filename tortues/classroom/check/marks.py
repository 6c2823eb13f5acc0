"""A class's results: the spreadsheet, and a page for each student."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from tortues.classroom.messages import marking
from tortues.classroom.spreadsheets import csv_openings
from tortues.common import files
from tortues.common.drawing import plain_text
from tortues.common.messages import Text, printable
from tortues.race.reference.legality import rules_in_force
from tortues.verify.messages import checking
from tortues.verify.report import Report
from tortues.verify.report_text import one_sentence, page

CSV_OPENINGS = csv_openings([marking.SUBMISSION, marking.RESULT])


def checked_rules(reports: Sequence[Report]) -> list[str]:
    rules = rules_in_force(reports[0].rule_set)
    return [rule for rule in rules if any(rule in report.verdicts for report in reports)]


def mark_for(report: Report, rule: str) -> Text | None:
    if rule not in report.verdicts:
        return None
    return checking.FAULT if rule in report.failed else checking.OK


def spreadsheet(reports: Sequence[Report]) -> list[Sequence[object]]:
    rules = checked_rules(reports)
    last = marking.NAME, marking.NUMBER, marking.RULES_PASSED, marking.RULES_ASKED
    rows: list[Sequence[object]] = [
        (marking.SUBMISSION, marking.RESULT, *rules, marking.REMARK, *last)
    ]
    for report in reports:
        marks = [mark_for(report, rule) or "" for rule in rules]
        # With no verdict there is no count: a zero would be a mark.
        counts = "" if report.error else len(report.passed), report.asked
        student = report.student or ("", "")
        rows.append((report.name, report.result, *marks, one_sentence(report), *student, *counts))
    return rows


def feedback_folder(given: str | None) -> Path | None:
    """Whatever would stop the pages from being written is found before the work."""
    if given is None:
        return None
    folder = files.as_path(given)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise files.cannot_write(folder, files.cause_of(error)) from None
    files.write_atomically(folder / "page", b"", rehearse=True)
    return folder


def page_writers(
    folder: Path, reports: Sequence[Report], language: str
) -> Iterator[Callable[[], None]]:
    """For each report, a function that writes its page as ``NAME.txt``.

    If another submission or another file has that name, the page is ``NAME (2).txt``.
    """
    taken: set[str] = set()
    for report in reports:
        stem = re.sub(r'[<>:"/\\|?*]|^\.', "_", printable(report.name))
        stem = stem.encode()[-200:].decode(errors="ignore")
        path, copy = folder / f"{stem}.txt", 1
        while path.name.casefold() in taken or not _is_free_for(report, path):
            copy += 1
            path = folder / f"{stem} ({copy}).txt"
        taken.add(path.name.casefold())
        text = plain_text(page(report, language)).rstrip() + "\n"
        yield partial(files.write_atomically, path, text.encode())


def _is_free_for(report: Report, path: Path) -> bool:
    """Whether nothing is there, or an earlier page on the same submission."""
    if not os.path.lexists(path):
        return True
    if not os.path.isfile(path) or not os.access(path, os.R_OK):
        return False
    # The title is wrapped, so spaces are left out of the comparison.
    start = "".join(files.first_bytes(path).decode(errors="replace").split())
    name = "".join(printable(report.name).split())
    return bool(re.match(rf"{re.escape(name)},(règles)?(course|boxed)", start))
