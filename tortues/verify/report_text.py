"""A report in words and drawings."""

from collections.abc import Iterator

from tortues.common.drawing import Line, Span, wrapped
from tortues.common.messages import Text, joined, listed, number, printable, translate
from tortues.race.display.pictures import track_lines
from tortues.race.display.statements import statements
from tortues.race.reference.shapes import places_of, track_in
from tortues.race.values.pieces import COLORS, Card, name_of
from tortues.race.values.rules import START, Rules
from tortues.verify.messages import checking
from tortues.verify.questions import LAST, MOVE
from tortues.verify.report import Example, Numbers, Report, Story, Verdict


def failure_count(verdict: Verdict) -> Text:
    return checking.CASES_FAIL(failures=number(verdict.failures), n=number(verdict.cases))


def failure_lines(report: Report, rule: str, language: str) -> Iterator[Line]:
    """A broken rule's text, and its simplest example."""
    example = report.verdicts[rule].example
    assert example

    def say(text: Text, style: str = "") -> list[Line]:
        return wrapped(translate(text, language), style)

    def answer(title: Text, numbers: Numbers, style: str) -> Iterator[Line]:
        yield []
        if len(numbers) == 1:
            assert isinstance(example, Example)
            yield from say(joined([title, _meaning(example, numbers[0])], " "), style)
            return
        arrays = f"square = {list(numbers[:5])}  height = {list(numbers[5:])}"
        yield [Span(f"{translate(title, language):<10}", style), Span(arrays)]
        yield from track_lines(track_in(numbers, report.rule_set), report.rule_set, language)
        for remark in _remarks(numbers, report.rule_set):
            yield from say(remark, "bad")

    yield from say(joined([rule, statements(report.rule_set)[rule]], "  "), "strong")
    if isinstance(example, Story):
        yield from (line for sentence in example.lines for line in say(sentence))
        return
    yield from say(checking.SIMPLEST(call=_call(example)))
    yield from answer(checking.BEFORE, example.board, "strong")
    yield from answer(checking.EXPECTED, example.expected, "good")
    if example.got:
        yield from answer(checking.GOT, example.got, "bad")
    else:
        yield []
        yield from say(joined([checking.GOT, example.accident], " "), "bad")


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


def _first_line(text: Text) -> Text:
    return Text(*(version.partition("\n")[0].rstrip(" :") for version in text))


def summary(report: Report) -> Text:
    if report.error:
        return report.error
    parts = []
    if report.failed:
        parts.append(checking.BREAKS(rules=listed(report.failed)))
    if report.missing:
        parts.append(checking.LACKS(functions=listed(report.missing)))
    if report.obstacle:
        parts.append(checking.UNFINISHED(cause=_first_line(report.obstacle)))
    if parts:
        return joined(parts, " ")
    if checking.SKIPPED in report.unchecked.values():
        return checking.RIGHT_BUT_SKIPS
    return checking.RIGHT_IN_WHOLE if report.whole else checking.RIGHT


def short_remark(text: Text) -> Text:
    """Its first line, without the compiler's own words."""
    return Text(*(version.partition(" (")[0] for version in _first_line(text)))


def one_sentence(report: Report) -> Text:
    """For a spreadsheet."""
    parts = [
        _first_line(summary(report)),
        *(short_remark(r) for r in report.remarks[:2] if r != report.obstacle),
    ]
    if report.status == 0 and not report.remarks:
        parts.append(checking.BRIEFLY_NOT_COVERED[report.whole])
    clauses = (Text(*(version.rstrip(".") for version in part)) for part in parts)
    return joined([joined(clauses, checking.SEMICOLON), "."], "")


def _paragraph(text: Text, language: str, style: str = "", bullet: str = "") -> Iterator[Line]:
    """Its first line is wrapped. The others are code, and stay as they are."""
    first, *rest = translate(text, language).split("\n")
    yield from wrapped(bullet + first, style)
    yield from ([Span(line)] for line in rest)


def _not_checked(report: Report) -> Text:
    by_reason: dict[Text, list[str]] = {}
    for rule, reason in report.unchecked.items():
        by_reason.setdefault(short_remark(reason), []).append(rule)
    unshown = by_reason.pop(checking.CANNOT_SHOW, [])
    parts = [
        joined([", ".join(rules), joined(["(", why, ")"], "")], " ")
        for why, rules in by_reason.items()
    ]
    parts += [joined(unshown)] * bool(unshown)
    return checking.NOT_CHECKED(rules=joined(parts, checking.SEMICOLON))


def report_lines(report: Report, language: str) -> Iterator[Line]:
    """What is broken comes first."""
    for rule in report.failed:
        yield from failure_lines(report, rule, language)
        yield []
    if report.error:
        yield from _paragraph(report.error, language, "bad")
        yield []
    for remark in report.remarks:
        yield from _paragraph(remark, language, bullet=translate(checking.REMARK_BULLET, language))
    if report.error:
        return
    yield from [[]] * bool(report.remarks)
    if report.judged:
        yield from _paragraph(checking.JUDGED(files=joined(report.judged)), language, "faint")
    if report.passed:
        yield from _paragraph(checking.PASSED(rules=joined(report.passed)), language)
    yield from _paragraph(_not_checked(report), language, "faint")
    if report.status == 0:
        yield from _paragraph(checking.NOT_COVERED[report.whole], language, "faint")
    yield from _paragraph(summary(report), language, "bad" if report.status else "good")


def page(report: Report, language: str) -> list[Line]:
    title = checking.TITLE(name=printable(report.name), rules=report.rule_set)
    return [*wrapped(translate(title, language), "strong"), [], *report_lines(report, language)]
