"""One whole check of a program's functions: its parts, and the report.

examination = Examination(Assignment(COURSE))
examination.begin(program)
for part in examination.parts:  # one after another, or in several threads
    part.run(program)
report = examination.report()
"""

import struct
from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

from tortues.common.errors import TortuesError
from tortues.common.tracebacks import describe_exception, file_of
from tortues.race.reference import moves as reference
from tortues.race.reference.legality import rules_in_force
from tortues.race.values.pieces import COLORS
from tortues.race.values.rules import ALLOWED, COURSE, MIN_PLAYERS, START, Rules, check_deal
from tortues.verify import messages
from tortues.verify.assignment import Assignment
from tortues.verify.blame import NOT_OVER
from tortues.verify.functions import questions as functions_questions
from tortues.verify.functions.cases import all_series
from tortues.verify.functions.judging import FunctionCheck
from tortues.verify.functions.python_calls import Functions, answer_all
from tortues.verify.functions.questions import (
    ANSWER_SIZE,
    FUNCTIONS,
    MOVE,
    MOVE_ARGUMENTS,
    WINNER,
    WINNER_ARGUMENTS,
    Accident,
    Answers,
    FunctionMissing,
    Program,
    Questions,
)
from tortues.verify.functions.whole_games import WholeGameCheck
from tortues.verify.report import ALL_FUNCTIONS, BOARD_FUNCTIONS, Example, Numbers, Report
from tortues.verify.tally import Tally, fill_report, wanted_rules


class Examination:
    """The check of one program. See the module's docstring for its use."""

    def __init__(self, assignment: Assignment) -> None:
        self._assignment = assignment
        rules = assignment.rules
        skipped = assignment.skipped
        self._board_checks = [FunctionCheck(series, skipped) for series in all_series(rules)]
        self.parts: list[FunctionCheck | WholeGameCheck] = [*self._board_checks]
        if assignment.whole:
            check_deal(rules, MIN_PLAYERS)
            self.parts.append(WholeGameCheck(rules, skipped))
        if not any(part.tally.wanted for part in self.parts):
            raise TortuesError(messages.ALL_SKIPPED)

        # On the usual track, a wrong finish is more likely a mistake in R13 or R14 than a program
        # written for another length.
        checks_length = assignment.whole or rules.squares != COURSE.squares
        track_rules = {"R1"} if checks_length else set()
        self._track_tally = Tally(track_rules, wanted=track_rules - set(skipped))
        self._tallies = [self._track_tally, *(part.tally for part in self.parts)]

    def begin(self, program: Program) -> None:
        """Check the length of the track, which decides what the parts may ask."""
        if not self._track_tally.wanted:
            return
        rules = self._assignment.rules
        skipped = self._assignment.skipped
        first_wrong_square = check_track_length(program, rules, skipped, self._track_tally)
        if first_wrong_square is not None:
            for check in self._board_checks:
                check.stop_before(first_wrong_square)

    def blank_report(self) -> Report:
        """A report with no name and no verdicts."""
        return Report(
            name="",
            rules=self._assignment.rules,
            scope=ALL_FUNCTIONS if self._assignment.whole else BOARD_FUNCTIONS,
            asked=wanted_rules(self._tallies, self._assignment.rules),
        )

    def report(self) -> Report:
        report = self.blank_report()
        fill_report(report, self._tallies)
        missing = {function for tally in self._tallies for function in tally.missing.values()}
        report.missing = [function for function in FUNCTIONS if function in missing]
        if not report.failed:
            _explain_blocked_rules(report)
        return report


def _explain_blocked_rules(report: Report) -> None:
    """No rule has failed, so it is not another fault that kept these from being checked."""
    if report.obstacle:
        reason = report.obstacle
    elif report.missing:
        reason = messages.FUNCTION_MISSING(function=report.missing[0])
        report.lacking |= dict.fromkeys(report.hidden, report.missing[0])
    else:
        reason = messages.HIDDEN_BY_SKIP
        # A fault in a skipped rule fails nothing, but it can keep the draws from being checked.
        if "R7" in report.hidden:
            report.obstacle = reason
    report.unchecked |= dict.fromkeys(report.hidden, reason)


# Finds out whether a program was written for a track of another length (R1).
#
# Near the finish, such a program would break most of the rules for that one reason. So before the
# other cases, a lone green turtle is tried on each square in turn, to see where ``move_turtle``
# stops it and where ``race_winner`` lets it win.


_FIRST_SQUARE_TRIED = 3
_LONGEST_TRACK = ALLOWED["squares"][-1]
_GREEN = 0
_YELLOW = 1
_GREENS_OWNER = 0
_ARGUMENTS = {
    MOVE: MOVE_ARGUMENTS.pack(_GREEN, 2),  # green+2
    WINNER: WINNER_ARGUMENTS.pack(2, bytes([_GREEN, _YELLOW])),  # for two players
}
_RULE_ABOUT_THE_FINISH = {MOVE: "R13", WINNER: "R14"}


class _Search(NamedTuple):
    """Where one function puts the finish."""

    function: str
    finish: int | None  # None if its answers fit no length of track
    answers: dict[int, Numbers]  # for each square that was tried


def check_track_length(
    program: Program, rules: Rules, skipped: Collection[str], tally: Tally
) -> int | None:
    """Add R1's cases to the tally. There are none if the two functions disagree.

    If R1 is broken, returns the last square of the shorter of the two tracks. Cases that reach
    that square would fail only because of R1.
    """
    searches = []
    for function, rule in _RULE_ABOUT_THE_FINISH.items():
        if rule in rules_in_force(rules) and rule not in skipped:
            with suppress(FunctionMissing):
                searches.append(_search_for_finish(program, function, rules))
    finishes = {search.finish for search in searches}
    squares_tried = [square for search in searches for square in search.answers]

    # A function that has no finish at all breaks R13 or R14, and not R1.
    if finishes - {None} == {rules.squares}:
        tally.count_right("R1", len(squares_tried))
        return None
    if len(finishes) != 1 or searches[0].finish is None:
        return None

    first_wrong = min(searches[0].finish, rules.squares)
    failures = len([square for square in squares_tried if square >= first_wrong])
    tally.count_right("R1", len(squares_tried) - failures)
    tally.count_failures("R1", _example(searches[0], first_wrong, rules), failures)
    return first_wrong


def _search_for_finish(program: Program, function: str, rules: Rules) -> _Search:
    answers: dict[int, Numbers] = {}
    on_the_track = range(_FIRST_SQUARE_TRIED, rules.squares + 1)
    # Only a program that has gone past the real finish is asked about the squares beyond it.
    beyond_the_finish = range(rules.squares + 1, _LONGEST_TRACK + 1)
    for squares in (on_the_track, beyond_the_finish):
        if not squares:
            break
        boards = b"".join(bytes(_board_to_try(function, square, rules)) for square in squares)
        arguments = _ARGUMENTS[function] * len(squares)
        data, accident, _ = program.answer(Questions(function, len(squares), boards, arguments))
        received = struct.iter_unpack(f"{ANSWER_SIZE[function]}b", data)
        for square, answer in zip(squares, received, strict=False):
            answers[square] = answer
            # An answer starts with green's square, or with the winner.
            if answer[0] == _right_answer(function, square, rules, is_finish=True)[0]:
                return _Search(function, square, answers)
            if answer[0] != _right_answer(function, square, rules, is_finish=False)[0]:
                return _Search(function, None, answers)
        if accident:
            break
    return _Search(function, None, answers)


def _example(search: _Search, square: int, rules: Rules) -> Example:
    is_finish = square == rules.squares
    return Example(
        function=search.function,
        board=_board_to_try(search.function, square, rules),
        arguments=tuple(_ARGUMENTS[search.function]),
        expected=_right_answer(search.function, square, rules, is_finish=is_finish),
        got=search.answers[square],
        accident=None,
    )


def _board_to_try(function: str, square: int, rules: Rules) -> Numbers:
    """The board on which the function shows whether this square is the finish."""
    if function == MOVE:
        return _board_with_green_on(square - 1, rules)  # green+2 then tries to pass the square
    return _board_with_green_on(square, rules)


def _right_answer(function: str, square: int, rules: Rules, *, is_finish: bool) -> Numbers:
    if function == MOVE:
        return _board_with_green_on(square if is_finish else square + 1, rules)
    return (_GREENS_OWNER if is_finish else NOT_OVER,)


def _board_with_green_on(square: int, rules: Rules) -> Numbers:
    """The other turtles are on the start. The square may be beyond the finish."""
    others = reference.track_of([START] * (len(COLORS) - 1), COLORS[1:], rules)
    heights = [reference.height_of(others, turtle, rules) for turtle in COLORS[1:]]
    return (square, *[START] * len(heights), 0, *heights)


# Checks Python functions in this very process, with no limit on their time or memory.


def check_in_process(functions: Functions, assignment: Assignment) -> Report:
    examination = Examination(assignment)
    program = _PythonFunctions(functions)
    examination.begin(program)
    for part in examination.parts:
        part.run(program)
    return examination.report()


class _PythonFunctions(Program):
    def __init__(self, functions: Functions) -> None:
        self._functions = functions

    def answer(self, questions: Questions) -> Answers:
        name = questions.function
        if name not in self._functions:
            raise FunctionMissing
        buffer = functions_questions.new_buffer(questions)
        accident = None
        try:
            answer_all(name, self._functions, buffer)
        except (Exception, SystemExit) as error:
            accident = Accident(describe_exception(error, file_of(self._functions[name])))
        return Answers(functions_questions.read_answers(buffer, name), accident)
