"""A report in words and drawings."""

from collections.abc import Iterator

from tortues.canvas import Line, Span, wrapped
from tortues.check.questions import LAST, MOVE
from tortues.check.report import Example, Numbers, Report, Verdict
from tortues.race.display.pictures import track_lines
from tortues.race.display.statements import statements
from tortues.race.reference.legality import rules_in_force
from tortues.race.reference.shapes import places_of, track_in
from tortues.race.values.pieces import COLORS, Card, name_of
from tortues.race.values.rules import START, Rules
from tortues.words import Text, checking, joined, listed, number, said


def rule_lines(report: Report, language: str) -> Iterator[Line]:
    """One line for each rule."""
    for rule in rules_in_force(report.rule_set):
        verdict = report.verdicts.get(rule)
        if verdict is None:
            word, paint, detail = checking.NOT_CHECKED, "faint", report.unchecked[rule]
        elif verdict.failures:
            word, paint, detail = checking.FAILED, "bad", failure_count(verdict)
        else:
            word, paint, detail = checking.PASSED, "good", checking.CASES(n=number(verdict.cases))
        yield [
            Span(f"{rule:<5}", "strong"),
            Span(f"{said(word, language):<13}", paint),
            Span(said(detail, language), "faint" if verdict is None else ""),
        ]


def failure_count(verdict: Verdict) -> Text:
    return checking.CASES_FAIL(failures=number(verdict.failures), n=number(verdict.cases))


def failure_lines(report: Report, rule: str, language: str) -> Iterator[Line]:
    """A broken rule's text, and its simplest example."""
    example = report.verdicts[rule].example
    assert example

    def say(text: Text, paint: str = "") -> list[Line]:
        return wrapped(said(text, language), paint)

    def answer(title: Text, numbers: Numbers, paint: str) -> Iterator[Line]:
        yield []
        if len(numbers) == 1:
            yield from say(joined([title, _meaning(example, numbers[0])], " "), paint)
            return
        arrays = f"square = {list(numbers[:5])}  height = {list(numbers[5:])}"
        yield [Span(f"{said(title, language):<10}", paint), Span(arrays)]
        yield from track_lines(track_in(numbers, report.rule_set), report.rule_set, language)
        for remark in _remarks(numbers, report.rule_set):
            yield from say(remark, "bad")

    yield from say(joined([rule, statements(report.rule_set)[rule]], "  "), "strong")
    yield from say(checking.SIMPLEST(call=_call(example)))
    yield from answer(checking.BEFORE, example.board, "strong")
    yield from answer(checking.EXPECTED, example.expected, "good")
    if example.got:
        yield from answer(checking.GOT, example.got, "bad")
    else:
        yield []
        yield from say(joined([checking.GOT, example.accident], " "), "bad")
        yield from say(checking.GIVEN_UP, "faint")


def _call(example: Example) -> Text:
    if example.function == MOVE:
        turtle, steps = example.arguments[:2]
        card = name_of(Card("color", COLORS[turtle], steps))
        return checking.MOVE_CALL(turtle=turtle, steps=steps, card=card)
    if example.function == LAST:
        return joined(["last_turtle(square, height)"])
    return checking.WINNER_CALL(
        owned=list(example.owned),
        players=len(example.owned),
        names=listed(name_of(COLORS[turtle]) for turtle in example.owned),
    )


def _meaning(example: Example, answer: int) -> Text:
    if example.function == LAST and 0 <= answer < len(COLORS):
        return checking.MEANS_TURTLE(answer=answer, name=name_of(COLORS[answer]))
    if example.function != LAST and 0 <= answer < len(example.owned):
        return checking.MEANS_OWNER(answer=answer, name=name_of(COLORS[example.owned[answer]]))
    if example.function != LAST and answer == -1:
        return checking.MEANS_NOT_OVER
    return joined([answer])


def _remarks(board: Numbers, rule_set: Rules) -> list[Text]:
    """What a drawing cannot show."""
    astray = [
        checking.OFF_TRACK(name=name_of(turtle).capitalized(), square=square)
        for turtle, square in zip(COLORS, board, strict=False)
        if not START <= square <= rule_set.squares
    ]
    if not astray and places_of(track_in(board, rule_set), rule_set) != board:
        return [checking.BAD_HEIGHTS]
    return astray


def summary(report: Report) -> Text:
    if report.error:
        return report.error
    parts = []
    if report.failed:
        parts.append(checking.BREAKS(rules=listed(report.failed)))
    if report.missing:
        parts.append(checking.LACKS(functions=listed(report.missing)))
    if report.obstacle:
        parts.append(checking.UNFINISHED(cause=report.obstacle))
    if parts:
        return joined(parts, " ")
    return (
        checking.RIGHT_BUT_SKIPS
        if checking.SKIPPED in report.unchecked.values()
        else checking.RIGHT
    )


def report_lines(report: Report, language: str) -> Iterator[Line]:
    yield from rule_lines(report, language)
    for rule in report.failed:
        yield []
        yield from failure_lines(report, rule, language)
    yield []
    yield from wrapped(said(summary(report), language), "bad" if report.status else "good")
