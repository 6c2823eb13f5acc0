"""Reports as JUnit XML: a suite for each submission, and a test for each rule."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from tortues.common.drawing import plain_text
from tortues.common.messages import Text, printable, translate
from tortues.race.reference.legality import rules_in_force
from tortues.verify.messages import checking
from tortues.verify.report import Report
from tortues.verify.report_text import failure_count, failure_lines

JUNIT_OPENING = b"<?xml version='1.0' encoding='utf-8'?>\n<testsuites name=\"tortues check\""
_COUNTED = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}


def junit_xml(reports: Iterable[Report], language: str) -> bytes:
    root = Element("testsuites", name="tortues check")
    root.extend([_suite(report, language) for report in reports])
    for parent in (root, *root):
        for attribute, tag in _COUNTED.items():
            parent.set(attribute, str(len(list(parent.iter(tag)))))
    indent(root)
    return bytes(tostring(root, encoding="utf-8", xml_declaration=True)) + b"\n"


def _suite(report: Report, language: str) -> Element:
    name = printable(report.name)  # XML cannot hold control characters, even escaped
    suite = Element("testsuite", name=name)

    def case(title: str) -> Element:
        return SubElement(suite, "testcase", classname=name, name=title)

    def explain(test: Element, tag: str, cause: Text) -> None:
        """In the body too, which is what GitLab shows."""
        text = translate(cause, language)
        SubElement(test, tag, message=text.splitlines()[0]).text = "\n".join(
            [text, *remarks * (tag != "skipped")]
        )

    remarks = [translate(remark, language) for remark in report.remarks]
    if report.error:
        explain(case("build"), "error", report.error)
        return suite
    if report.obstacle:  # or a check that did not pass would look green
        explain(case("check"), "failure", checking.UNFINISHED(cause=report.obstacle))
    for function in report.missing:
        explain(case(function), "failure", checking.FUNCTION_MISSING(function=function))
    for rule in rules_in_force(report.rule_set):
        test = case(rule)
        if rule in report.unchecked:
            explain(test, "skipped", report.unchecked[rule])
        elif rule in report.failed:
            count = translate(failure_count(report.verdicts[rule]), language)
            failure = SubElement(test, "failure", message=count)
            failure.text = "\n".join(
                [plain_text(failure_lines(report, rule, language)), count, *remarks]
            )
    if remarks:
        SubElement(suite, "system-out").text = "\n".join(remarks)
    return suite
