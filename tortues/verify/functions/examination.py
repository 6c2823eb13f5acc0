"""One whole check of a program's functions: what is asked for, its parts, and the report.

examination = Examination(Assignment(COURSE))
examination.begin(program)
for part in examination.parts:  # one after another, or in several threads
    part.run(program)
report = examination.report()
"""

from tortues.common.errors import TortuesError
from tortues.race.values.rules import COURSE, MIN_PLAYERS, check_deal
from tortues.verify import messages
from tortues.verify.assignment import Assignment
from tortues.verify.functions.cases import all_series
from tortues.verify.functions.judging import FunctionCheck
from tortues.verify.functions.questions import FUNCTIONS, Program
from tortues.verify.functions.track_length import check_track_length
from tortues.verify.functions.whole_games import WholeGameCheck
from tortues.verify.report import ALL_FUNCTIONS, BOARD_FUNCTIONS, Report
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
