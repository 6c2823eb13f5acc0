"""The files that a check writes: ``--junit``, ``--feedback``, and those of `ClassFiles`."""

import os
import re
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from tortues.classroom.messages import marking
from tortues.classroom.moodle.class_files import ClassFiles, ClassResults
from tortues.classroom.report_files import (
    ReportFile,
    Writer,
    is_named_like_work,
    is_same_file,
    require_distinct,
)
from tortues.classroom.submissions.submission import Author, moodle_name
from tortues.classroom.submissions.submission_files import walk
from tortues.common import files
from tortues.common.drawing import plain_text
from tortues.common.errors import TortuesError
from tortues.common.messages import Text, printable, translate
from tortues.race.reference.legality import rules_in_force
from tortues.verify import messages as verify_messages
from tortues.verify.report import Report
from tortues.verify.report_text import failure_count, failure_lines, one_sentence, page


def scores(reports: Sequence[Report], authors: Sequence[Author]) -> dict[Author, float]:
    pairs = zip(authors, reports, strict=True)
    return {author: report.score for author, report in pairs if report.score is not None}


class OutputFiles:
    """Where the results go. A path that cannot be written is refused now, before the work."""

    def __init__(
        self,
        inputs: Sequence[Path],
        *,
        csv: str | None,
        junit: str | None,
        feedback: str | None,
        worksheet: str | None,
        feedback_zip: str | None,
        fill_grades: bool,
    ) -> None:
        self.class_files = ClassFiles(
            FIRST_HEADINGS,
            csv=csv,
            worksheet=worksheet,
            feedback_zip=feedback_zip,
            fill_grades=fill_grades,
        )
        self._junit = None
        self._feedback_folder = None
        self.paths = list(self.class_files.paths)
        if junit is not None:
            self._junit = JUnitFile(junit)
            self.paths.append(self._junit.path)
        if feedback is not None:
            self._feedback_folder = FeedbackFolder(feedback, inputs)
            self.paths.append(self._feedback_folder.path)
        require_distinct(self.paths)

    def is_own_file(self, path: Path) -> bool:
        """On a second run, ``check rendus/* --csv rendus/marks.csv`` is given its own report."""
        if self._junit and self._junit.is_earlier_report(path):
            return True
        if self._feedback_folder and is_same_file(path, self._feedback_folder.path):
            return True
        return self.class_files.is_own_file(path)

    def writers(
        self,
        reports: Sequence[Report],
        authors: Sequence[Author],
        language: str,
        *,
        is_partial: bool,
    ) -> list[Writer]:
        """A function for each file, so that the caller can go on after one of them fails."""
        headings, *rows = spreadsheet(reports)
        report_of = dict(zip(authors, reports, strict=True))
        results = ClassResults(
            headings,
            rows,
            row_of=dict(zip(authors, rows, strict=True)),
            page_of=lambda author: page_text(report_of[author], language),
            score_of=scores(reports, authors),
        )
        writers = self.class_files.writers(results, language, is_partial=is_partial)
        if junit := self._junit:
            writers.append(lambda: junit.write(junit_xml(reports, language), is_partial=is_partial))
        if self._feedback_folder:
            writers += self._feedback_folder.writers(reports, language)
        return writers


# A class's results as a spreadsheet.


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


# Reports as JUnit XML: a suite for each submission, and a test for each rule.


_OPENING = b"<?xml version='1.0' encoding='utf-8'?>\n<testsuites name=\"tortues check\""

# Each attribute of a suite that is a count, and the tag that it counts.
_COUNTS = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}


class JUnitFile(ReportFile):
    def __init__(self, given: str) -> None:
        super().__init__(given, [_OPENING])

    def _replace(self, data: bytes) -> None:
        """No copy is kept: CI collects ``*.xml``, and would count the earlier failures too."""
        files.write_atomically(self.path, data)


def junit_xml(reports: Sequence[Report], language: str) -> bytes:
    root = Element("testsuites", name="tortues check")
    suites = [_suite(report, language) for report in reports]
    for suite, report in zip(suites, reports, strict=True):
        _share_time(suite, report.seconds)
    root.extend(suites)
    for element in (root, *suites):
        for attribute, tag in _COUNTS.items():
            element.set(attribute, str(len(list(element.iter(tag)))))
    del root.attrib["skipped"]  # Jenkins's schema allows it only on a suite
    root.set("time", _seconds(sum(report.seconds for report in reports)))
    indent(root)
    return bytes(tostring(root, encoding="utf-8", xml_declaration=True)) + b"\n"


def _seconds(seconds: float) -> str:
    return f"{seconds:.3f}"


def _share_time(suite: Element, seconds: float) -> None:
    """The rules are checked together. Viewers add up the tests' times, so each gets a share."""
    tests = suite.findall("testcase")
    for test in tests:
        test.set("time", _seconds(seconds / len(tests)))


def _suite(report: Report, language: str) -> Element:
    name = printable(report.name)  # XML cannot hold control characters, even escaped
    suite = Element("testsuite", name=name, time=_seconds(report.seconds))
    remarks = [translate(remark.text, language) for remark in report.remarks]

    def add_test(title: str) -> Element:
        return SubElement(suite, "testcase", classname=name, name=title)

    def add_result(test: Element, tag: str, cause: Text) -> None:
        text = translate(cause, language)
        result = SubElement(test, tag, message=text.splitlines()[0])
        # GitLab shows only the body, so the body repeats the message.
        result.text = text if tag == "skipped" else "\n".join([text, *remarks])

    if report.error:
        add_result(add_test("build"), "error", report.error)
        return suite
    if report.obstacle:  # without this, a check that did not pass would have no failure
        add_result(add_test("check"), "failure", verify_messages.UNFINISHED(cause=report.obstacle))
    if report.memory:
        test = add_test("memory")
        if report.memory_error:
            add_result(test, "failure", verify_messages.MEMORY_ERROR(cause=report.memory_error))
    for function in report.missing:
        add_result(
            add_test(function), "failure", verify_messages.FUNCTION_MISSING(function=function)
        )
    for rule in rules_in_force(report.rules):
        test = add_test(rule)
        if rule in report.unchecked:
            add_result(test, "skipped", report.unchecked[rule])
        elif rule in report.failed:
            count = translate(failure_count(report.verdicts[rule]), language)
            example = plain_text(failure_lines(report, rule, language))
            failure = SubElement(test, "failure", message=count)
            failure.text = "\n".join([example, count, *remarks])
    if remarks:
        SubElement(suite, "system-out").text = "\n".join(remarks)
    return suite


# The folder of ``--feedback``, with a page for each submission.


_UNSAFE_IN_A_FILE_NAME = re.compile(r'[<>:"/\\|?*]|^\.')
_MAX_STEM_BYTES = 200
_AFTER_THE_NAME = ",(règles)?(course|boxed)"  # in checking.TITLE, without its spaces


class FeedbackFolder:
    def __init__(self, given: str, inputs: Sequence[Path]) -> None:
        """Raises now, before the long work, if pages cannot or should not be written there."""
        self.path = files.as_path(given)
        if self.path.is_dir() and _could_be_a_submission(self.path, inputs):
            raise files.cannot_write(self.path, marking.FEEDBACK_IN_A_SUBMISSION)
        nearest = next(path for path in (self.path, *self.path.parents) if os.path.lexists(path))
        try:
            files.write_atomically(nearest / "page", b"", dry_run=True)
        except TortuesError as error:
            raise files.cannot_write(self.path, marking.NOT_A_WRITABLE_FOLDER) from error

    def writers(self, reports: Sequence[Report], language: str) -> Iterator[Writer]:
        """For each report, a function that writes its page as ``NAME.txt``.

        If another submission or another file has that name, the page is ``NAME (2).txt``.
        """
        names_taken: set[str] = set()
        for report in reports:
            stem = _file_stem(report.name)
            path = self.path / f"{stem}.txt"
            copy = 1
            while path.name.casefold() in names_taken or not _may_write_page(path, report):
                copy += 1
                path = self.path / f"{stem} ({copy}).txt"
            names_taken.add(path.name.casefold())
            yield partial(_write_page, path, page_text(report, language))


def page_text(report: Report, language: str) -> str:
    return plain_text(page(report, language)).rstrip() + "\n"


def _write_page(path: Path, text: str) -> Text | None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise files.cannot_write(path.parent, files.cause_of(error)) from None
    return files.write_keeping_earlier(path, text.encode())


def _could_be_a_submission(folder: Path, inputs: Sequence[Path]) -> bool:
    """In ``--feedback rendus/*``, the shell gives the option the first student's folder."""
    real = folder.resolve()
    others = [path.resolve() for path in inputs if not is_same_file(path, folder)]
    is_an_input = len(others) < len(inputs)
    if not is_an_input and (real == Path.cwd().resolve() or any(real in p.parents for p in others)):
        return False
    contents = list(walk(folder))
    if moodle_name(real.name) or any(map(is_named_like_work, contents)):
        return True
    if contents:
        return not any(_is_a_page(path, name="") for path in contents)

    # An empty folder: it is suspect if it and the inputs are all that a * would have given.
    siblings = {path.resolve() for path in real.parent.glob("[!.]*")}
    is_one_of_several = len(others) > 1 or real.parent != Path.cwd().resolve()
    return is_an_input or (
        is_one_of_several and siblings == {real, *others} and _sorts_first(real, others)
    )


def _sorts_first(folder: Path, others: Sequence[Path]) -> bool:
    return all(  # shells differ on letter case
        folder.name.casefold() < other.name.casefold() or folder.name < other.name
        for other in others
    )


def _file_stem(name: str) -> str:
    safe = _UNSAFE_IN_A_FILE_NAME.sub("_", printable(name))
    return safe.encode()[-_MAX_STEM_BYTES:].decode(errors="ignore")


def _may_write_page(path: Path, report: Report) -> bool:
    """Whether the path is free, or has an earlier page about the same submission."""
    return not os.path.lexists(path) or _is_a_page(path, printable(report.name))


def _is_a_page(path: Path, name: str) -> bool:
    """Whether it has a page's title. That may be wrapped, or come after a teacher's comment."""
    if path.suffix != ".txt" or not os.path.isfile(path) or not os.access(path, os.R_OK):
        return False
    start = "".join(files.first_bytes(path).decode(errors="replace").split())
    return bool(re.search(re.escape("".join(name.split())) + _AFTER_THE_NAME, start))
