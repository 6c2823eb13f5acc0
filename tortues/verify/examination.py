"""All that is asked of one program, and the report that comes of it."""

from collections.abc import Collection
from typing import NamedTuple

from tortues.common.errors import TortuesError
from tortues.common.messages import Text
from tortues.race.reference.legality import rules_in_force
from tortues.race.values.rules import COURSE, MIN_PLAYERS, Rules, check_deal
from tortues.verify.cases import all_series, functions_for
from tortues.verify.judging import FunctionCheck
from tortues.verify.messages import checking
from tortues.verify.questions import DEAL, DRAW, FUNCTIONS, Program
from tortues.verify.report import Report, Verdict
from tortues.verify.track_length import measure_track
from tortues.verify.whole_games import WholeGames


class Assignment(NamedTuple):
    rule_set: Rules
    skipped: Collection[str] = ()
    whole: bool = False

    @property
    def functions(self) -> list[str]:
        return functions_for(self.rule_set) + [DEAL, DRAW] * self.whole


class Examination:
    """Its series may be run side by side, once it has begun."""

    def __init__(self, assignment: Assignment) -> None:
        self.rule_set, self.skipped, self.whole = assignment
        self._on_boards = [
            FunctionCheck(groups, self.skipped) for groups in all_series(self.rule_set)
        ]
        self.series: list[FunctionCheck | WholeGames] = [*self._on_boards]
        if self.whole:
            check_deal(self.rule_set, MIN_PLAYERS)
            self.series.append(WholeGames(self.rule_set, self.skipped))
        if not any(one.wanted for one in self.series):
            raise TortuesError(checking.ALL_SKIPPED)
        # On the usual track, a wrong finish is a slip in R13 or R14, and not last year's number.
        self._measures_track = self.whole or self.rule_set.squares != COURSE.squares
        self._track = Verdict()

    def begin(self, program: Program) -> None:
        if self._measures_track and "R1" not in self.skipped:
            self._track, sound_before = measure_track(program, self.rule_set, self.skipped)
            if sound_before:
                for one in self._on_boards:
                    one.stop_before(sound_before)

    def blank_report(self) -> Report:
        asked = set().union(*(one.wanted for one in self.series))
        asked |= {"R1"}.difference(self.skipped) if self._measures_track else set()
        return Report("", self.rule_set, whole=self.whole, asked=len(asked))

    def report(self) -> Report:
        report = self.blank_report()
        missing = {function for one in self.series for function in one.missing.values()}
        report.missing = [function for function in FUNCTIONS if function in missing]
        report.remarks = [remark for one in self.series for remark in one.remarks]
        for rule in rules_in_force(self.rule_set):
            outcome = self._outcome(rule)
            obstacle = next((s.unfinished[rule] for s in self.series if rule in s.unfinished), None)
            if outcome == checking.SKIPPED or (isinstance(outcome, Verdict) and outcome.failures):
                obstacle = None
            if obstacle:
                report.unchecked[rule] = report.obstacle = obstacle
            elif isinstance(outcome, Text):
                report.unchecked[rule] = outcome
            elif outcome.cases:
                report.verdicts[rule] = outcome
            else:
                report.unchecked[rule] = checking.HIDDEN
        if self.whole and report.unchecked.get("R7") == checking.HIDDEN and not report.status:
            report.obstacle = checking.HIDDEN  # by a fault in a rule that was skipped
        return report

    def _outcome(self, rule: str) -> Verdict | Text:
        """A rule's verdict, or why it has none."""
        if rule == "R1" and self._measures_track:
            return checking.SKIPPED if rule in self.skipped else self._track
        showing = [series for series in self.series if rule in series.rules]
        if not showing:
            return checking.CANNOT_SHOW
        if not any(rule in series.wanted for series in showing):
            return checking.SKIPPED
        parts = [series.verdicts[rule] for series in showing]
        failures = sum(part.failures for part in parts)
        for series in () if failures else showing:
            if rule in series.missing:
                return checking.FUNCTION_MISSING(function=series.missing[rule])
            if rule in series.hidden:
                return checking.HIDDEN
        example = next((part.example for part in parts if part.example), None)
        return Verdict(sum(part.right for part in parts), failures, example)
