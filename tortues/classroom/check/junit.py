"""Reports as JUnit XML: a suite for each submission, and a test for each rule."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from tortues.classroom.report_files import ReportFile
from tortues.common import files
from tortues.common.drawing import plain_text
from tortues.common.messages import Text, printable, translate
from tortues.race.reference.legality import rules_in_force
from tortues.verify import messages as verify_messages
from tortues.verify.report import Report
from tortues.verify.report_text import failure_count, failure_lines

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
