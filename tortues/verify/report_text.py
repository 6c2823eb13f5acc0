"""A report in words and drawings: as a full page, or as one sentence for a spreadsheet."""

from collections.abc import Iterator

from tortues.common.drawing import Line, Span, wrapped
from tortues.common.messages import Text, joined, listed, number, printable, translate
from tortues.common.remark import Remark
from tortues.race.pictures import track_lines
from tortues.race.reference.shapes import places_of, track_in
from tortues.race.statements import statements
from tortues.race.values.pieces import COLORS, Card, name_of
from tortues.race.values.rules import START, Rules
from tortues.verify import messages
from tortues.verify.blame import NOT_OVER, heights_of, squares_of
from tortues.verify.functions.questions import LAST, MOVE
from tortues.verify.report import Example, Numbers, Report, ShownBoard, Story, Verdict

_REMARKS_IN_ONE_SENTENCE = 2
_MOST_TURTLES_DRAWN = 2 * len(COLORS)  # a wrong board may have copies of some


# The page


def page(report: Report, language: str) -> list[Line]:
    title = messages.TITLE(name=printable(report.name), rules=report.rules)
    return [*_sentence(title, language, "strong"), [], *report_lines(report, language)]


def report_lines(report: Report, language: str) -> Iterator[Line]:
    """The page without its title: likely causes, the failures, other remarks and the summary."""
    causes = [remark for remark in report.remarks if _is_a_likely_cause(remark, report)]
    other_remarks = [remark for remark in report.remarks if remark not in causes]
    for cause in causes:
        yield from _paragraph(messages.LIKELY_CAUSE(cause=cause.text), language, "bad")
    if causes:
        yield []
    if report.memory_error:
        yield from _paragraph(messages.MEMORY_ERROR(cause=report.memory_error), language, "bad")
        yield from _paragraph(messages.MEMORY_ERROR_ADVICE, language)
        yield []
    for rule in report.failed:
        yield from failure_lines(report, rule, language)
        yield []
    if report.error:
        yield from _paragraph(report.error, language, "bad")
        yield []
    for remark in other_remarks:
        yield from _paragraph(joined([messages.REMARK_BULLET, remark.text], ""), language)
    if report.error:
        return

    if other_remarks:
        yield []
    if report.files:
        yield from _paragraph(messages.JUDGED(files=joined(report.files)), language, "faint")
    if report.started and len(report.files) > 1:
        yield from _paragraph(messages.STARTED(file=printable(report.started)), language, "faint")
    if report.passed:
        yield from _paragraph(messages.PASSED(rules=joined(report.passed)), language)
    if report.unchecked:
        yield from _paragraph(_unchecked_rules(report), language, "faint")
    if report.status == 0:
        yield from _paragraph(report.scope.not_covered, language, "faint")
    if report.rules_passed is None:
        yield from _paragraph(messages.NO_COUNT, language, "strong")
    else:
        count = messages.COUNT(passed=report.rules_passed, asked=report.rules_asked)
        yield from _paragraph(count, language, "strong")
    yield from _paragraph(_summary(report), language, "good" if report.status == 0 else "bad")


def _is_a_likely_cause(remark: Remark, report: Report) -> bool:
    examples = [report.verdicts[rule].example for rule in report.failed]
    return any(example and example.function in remark.likely_cause_in for example in examples)


def _unchecked_rules(report: Report) -> Text:
    """For example, "Not checked: R12, R13 (skipped); R1, R2."."""
    rules_by_reason: dict[Text, list[str]] = {}
    for rule, reason in report.unchecked.items():
        rules_by_reason.setdefault(_first_line(reason), []).append(rule)
    never_checked = rules_by_reason.pop(messages.CANNOT_SHOW, [])  # these need no explanation
    parts = [
        messages.RULES_WITH_REASON(rules=joined(rules), reason=reason)
        for reason, rules in rules_by_reason.items()
    ]
    if never_checked:
        parts.append(joined(never_checked))
    return messages.NOT_CHECKED(rules=joined(parts, messages.SEMICOLON))


def _sentence(text: Text, language: str, style: str = "") -> list[Line]:
    return wrapped(translate(text, language), style)


def _paragraph(text: Text, language: str, style: str = "") -> Iterator[Line]:
    """Only the first line is wrapped. The others are code or a compiler's output."""
    first_line, *other_lines = translate(text, language).split("\n")
    yield from wrapped(first_line, style)
    for line in other_lines:
        yield [Span(line)]


# A broken rule


def failure_count(verdict: Verdict) -> Text:
    return messages.CASES_FAIL(failures=number(verdict.failures), n=number(verdict.cases))


def failure_lines(report: Report, rule: str, language: str) -> Iterator[Line]:
    """The text of a broken rule, and its simplest failure."""
    example = report.verdicts[rule].example
    assert example is not None
    return broken_rule_lines(rule, example, report.rules, language)


def broken_rule_lines(
    rule: str, example: Example | Story, rules: Rules, language: str
) -> Iterator[Line]:
    statement = statements(rules)[rule]
    yield from _sentence(joined([rule, statement], "  "), language, "strong")
    if isinstance(example, Story):
        yield from _story_lines(example, rules, language)
    else:
        yield from _example_lines(example, rules, language)
    if example.printed:
        yield []
        yield from _sentence(messages.PRINTED, language, "strong")
        for line in example.printed:
            yield [Span("  | ", "faint"), Span(line)]
    if isinstance(example, Story) and example.replay:
        yield []
        yield from _sentence(example.replay.text, language, "faint")


def _story_lines(story: Story, rules: Rules, language: str) -> Iterator[Line]:
    for sentence in story.sentences:
        yield from _sentence(sentence, language)
    for board in story.boards:
        yield []
        yield from _shown_board_lines(board, rules, language)


def _shown_board_lines(board: ShownBoard, rules: Rules, language: str) -> Iterator[Line]:
    """The title and the board's text. Then a drawing, if the board fits in one."""
    title = translate(board.title, language)
    yield [Span(f"{title:<10}", board.style), Span(translate(board.text, language))]
    squares = range(START, rules.squares + 1)
    track = tuple(board.stacks.get(square, ()) for square in squares)
    if 0 < sum(map(len, track)) <= _MOST_TURTLES_DRAWN:
        yield from track_lines(track, rules, language)


def _example_lines(example: Example, rules: Rules, language: str) -> Iterator[Line]:
    def section(title: Text, numbers: Numbers, style: str) -> list[Line]:
        if len(numbers) == 1:
            meaning = _meaning_of_answer(example, numbers[0])
            return [[], *_sentence(joined([title, meaning], " "), language, style)]
        return [[], *_board_lines(title, numbers, style, rules, language)]

    yield from _sentence(messages.SIMPLEST(call=_call(example)), language)
    yield from section(messages.BEFORE, example.board, "strong")
    yield from section(messages.EXPECTED, example.expected, "good")
    if example.got:
        yield from section(messages.GOT, example.got, "bad")
    else:
        yield []
        yield from _sentence(joined([messages.GOT, example.accident], " "), language, "bad")


def _board_lines(
    title: Text, board: Numbers, style: str, rules: Rules, language: str
) -> Iterator[Line]:
    arrays = f"square = {list(squares_of(board))}  height = {list(heights_of(board))}"
    yield [Span(f"{translate(title, language):<10}", style), Span(arrays)]
    yield from track_lines(track_in(board, rules), rules, language)
    for fault in _faults_not_drawn(board, rules):
        yield from _sentence(fault, language, "bad")


def _faults_not_drawn(board: Numbers, rules: Rules) -> list[Text]:
    """A drawing cannot show a turtle that is off the track, or impossible heights."""
    off_track = [
        messages.OFF_TRACK(name=name_of(turtle).capitalized(), square=square)
        for turtle, square in zip(COLORS, squares_of(board), strict=True)
        if not START <= square <= rules.squares
    ]
    if off_track:
        return off_track
    if places_of(track_in(board, rules), rules) != board:
        return [messages.BAD_HEIGHTS]
    return []


def _call(example: Example) -> Text:
    if example.function == MOVE:
        card = name_of(Card("color", COLORS[example.turtle], example.steps))
        return messages.MOVE_CALL(turtle=example.turtle, steps=example.steps, card=card)
    if example.function == LAST:
        return messages.LAST_CALL
    return messages.WINNER_CALL(
        owned=list(example.owned),
        players=len(example.owned),
        names=listed(name_of(COLORS[turtle]) for turtle in example.owned),
    )


def _meaning_of_answer(example: Example, answer: int) -> Text | int:
    """An answer of ``last_turtle`` or ``race_winner``, with its meaning if it has one."""
    if example.function == LAST:
        if 0 <= answer < len(COLORS):
            return messages.MEANS_TURTLE(answer=answer, name=name_of(COLORS[answer]))
    elif 0 <= answer < len(example.owned):
        return messages.MEANS_OWNER(answer=answer, name=name_of(COLORS[example.owned[answer]]))
    elif answer == NOT_OVER:
        return messages.MEANS_NOT_OVER
    return answer


# Summaries


def one_sentence(report: Report) -> Text:
    """The summary and the first remarks, for a cell of a spreadsheet."""
    parts = [_first_line(_summary(report))]
    routine_last = sorted(report.remarks, key=lambda remark: remark.is_routine)
    for remark in routine_last[:_REMARKS_IN_ONE_SENTENCE]:
        if remark.summary != report.obstacle:  # which the summary already has
            parts.append(_first_line(remark.summary))
    if report.status == 0 and not report.remarks:
        parts.append(report.scope.briefly_not_covered)
    clauses = [Text(part.en.rstrip("."), part.fr.rstrip(".")) for part in parts]
    return joined([joined(clauses, messages.SEMICOLON), "."], "")


def worth_a_footnote(report: Report) -> list[Text]:
    """What a teacher should know beside a class's table, each on one line."""
    texts = [remark.summary for remark in report.remarks if not remark.is_routine]
    if report.obstacle:
        texts.insert(0, report.obstacle)
    if report.memory_error:
        texts.insert(0, messages.MEMORY_ERROR(cause=report.memory_error))
    return list(dict.fromkeys(map(_first_line, texts)))


def _summary(report: Report) -> Text:
    if report.error:
        return report.error
    if report.is_untouched_starter:
        return joined([report.obstacle, "."], "")
    problems = []
    if report.failed:
        problems.append(messages.BREAKS(rules=listed(report.failed)))
    if report.memory_error:
        problems.append(messages.MEMORY_ERROR(cause=report.memory_error))
    if report.missing:
        problems.append(messages.LACKS(functions=listed(report.missing)))
    if report.obstacle:
        problems.append(messages.UNFINISHED(cause=_first_line(report.obstacle)))
    if problems:
        return joined(problems, " ")
    if messages.SKIPPED in report.unchecked.values():
        return messages.RIGHT_BUT_SKIPS
    return report.scope.right


def _first_line(text: Text) -> Text:
    def first_line(version: str) -> str:
        return version.split("\n")[0].rstrip(" :")

    return Text(first_line(text.en), first_line(text.fr))
