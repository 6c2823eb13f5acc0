"""Turns the records of many games into a verdict for each rule."""

from collections.abc import Callable, Collection, Iterable, Sequence

from tortues.common.errors import TortuesError
from tortues.race.reference.legality import rule_for, rules_in_force
from tortues.race.values.pieces import COLORS, card_order
from tortues.race.values.rules import MIN_PLAYERS, Rules, check_deal
from tortues.verify.chance import Outcome, judge_outcomes
from tortues.verify.messages import checking, refereeing
from tortues.verify.observations import Deal, Observations
from tortues.verify.referee.faults import FUNCTION, Fault
from tortues.verify.referee.following import GameRecord
from tortues.verify.referee.track_length import blame_track_length
from tortues.verify.report import Report, Scope
from tortues.verify.tally import Tally, fill_report

# When faults cut games short, a rule passes only if it was seen to hold this many times.
_CASES_NEEDED_BESIDE_FAULTS = 10
# Even a right program's games hardly ever reach this rule, so no fault is said to hide it.
_HARDLY_EVER_REACHED = "B6"
_SCOPE = Scope(refereeing.RIGHT, refereeing.NOT_COVERED, refereeing.BRIEFLY_NOT_COVERED)


def blank_report(rules: Rules, skipped: Collection[str]) -> Report:
    """Raises `TortuesError` if there is nothing to check, or too few cards for a deal."""
    check_deal(rules, MIN_PLAYERS)
    asked = set(rules_in_force(rules)) - set(skipped)
    if not asked:
        raise TortuesError(checking.ALL_SKIPPED)
    return Report(name="", rules=rules, scope=_SCOPE, rules_asked=len(asked))


class Findings:
    """Call `add` for each game. Then call `judge_chance` if all were played, and `report`."""

    def __init__(self, rules: Rules, skipped: Collection[str] = ()) -> None:
        self._rules = rules
        self._deck_rule = rule_for("deck", rules)
        self._skipped = set(skipped)
        in_force = set(rules_in_force(rules))
        self._tally = Tally(in_force, wanted=in_force - self._skipped)
        self._observations = Observations(rules)
        self._chance_was_judged = False
        self._faults: list[Fault] = []
        self._has_skipped_faults = False

    def add(self, record: GameRecord) -> None:
        for rule, cases in record.rules_followed.items():
            self._tally.count_right(rule, cases)
        if record.obstacle:
            self._tally.mark_unfinished(self._tally.wanted, record.obstacle)
        if record.was_dealt_rightly:
            self._observe(record)
        if record.fault is None:
            return
        if self._skipped.intersection(record.fault.violation.suspects):
            self._has_skipped_faults = True
        else:
            self._faults.append(record.fault)

    def _observe(self, record: GameRecord) -> None:
        observations = self._observations
        assert record.start is not None
        start_stack = tuple(COLORS.index(turtle) for turtle in record.start[0])
        observations.add_start_stack(start_stack)
        first_hand = tuple(sorted(map(card_order, record.cards.dealt_hands[0])))
        first_turtle = COLORS.index(record.turtles[0])
        observations.add_deal(record.players, Deal(first_hand, first_turtle, start_stack))
        for seat, turtle in record.turtles.items():
            observations.add_turtle(record.players, seat, COLORS.index(turtle))
        for seat, hand in record.cards.dealt_hands.items():
            observations.add_hands(seat, [[card_order(card) for card in hand]])
        observations.add_cards_seen(map(card_order, record.cards.first_pile.seen.elements()))
        for draw, card in record.cards.seen_draws:
            # If the discards were not shuffled, draw n is the n-th card from one of their ends. So
            # cut n cards off both ends, and see whether it is then the first or the last.
            middle = draw.pile.cards[draw.number : len(draw.pile.cards) - draw.number]
            if draw.pile.is_reshuffled and middle:
                observations.add_reshuffle(card_order(card), list(map(card_order, middle)))

    def judge_chance(self, is_seeded_by_clock: Callable[[], bool] = lambda: False) -> None:
        """Fail the rules whose outcomes never vary, or never occur."""
        seen = self._observations
        self._chance_was_judged = True

        def judge(rule: str, outcomes: Iterable[Outcome]) -> None:
            judge_outcomes(self._tally, rule, outcomes, FUNCTION, is_seeded_by_clock)

        judge("R6", seen.other_first_hand_outcomes())
        if self._tally.is_broken("R6"):  # an unseeded generator would break the others too
            self._tally.mark_blocked(["R3", "R4", "R7", self._deck_rule])
            return
        judge("R3", [*seen.other_first_turtle_outcomes(), *seen.turtle_outcomes()])
        judge("R4", [*seen.other_start_stack_outcomes(), *seen.start_height_outcomes()])
        judge("R7", seen.reshuffle_outcomes())
        judge(self._deck_rule, seen.card_outcomes())
        if not self._tally.is_broken(self._deck_rule):
            judge("R6", seen.hand_outcomes())

    def report(self) -> Report:
        self._blame_faults()
        tally = self._tally
        report = blank_report(self._rules, self._skipped)
        rarely_seen = {
            rule
            for rule in tally.wanted
            if tally.verdicts[rule].right < _CASES_NEEDED_BESIDE_FAULTS
        }
        if self._faults:
            tally.mark_blocked(rarely_seen)
        if not self._chance_was_judged or not self._observations.has_enough_deals():
            tally.mark_blocked(["R3", "R4", "R6", "R7", self._deck_rule])
        fill_report(report, [tally])

        if self._has_skipped_faults and not report.failed and not tally.verdicts["R14"].right:
            report.obstacle = refereeing.SKIPS_STOP_EVERY_GAME
        _explain_blocked_rules(report)
        return report

    def _blame_faults(self) -> None:
        """Count each fault against one rule, preferring one that a simpler fault has broken."""
        no_game_ended_rightly = not self._tally.verdicts["R1"].right
        if no_game_ended_rightly and "R1" not in self._skipped:
            self._faults = blame_track_length(self._faults, self._rules)
        for fault in sorted(self._faults, key=lambda fault: fault.complexity):
            suspects = [rule for rule in self._suspects_of(fault) if rule in self._tally.rule_ids]
            already_broken = [rule for rule in suspects if self._tally.is_broken(rule)]
            if already_broken:
                self._tally.count_failures(already_broken[0], None)
            else:
                self._tally.count_failures(suspects[0], fault.story())

    def _suspects_of(self, fault: Fault) -> Sequence[str]:
        """A crash that happens on several kinds of move points only to the rules they share."""
        suspects = fault.violation.suspects
        if fault.stop is None:
            return suspects
        if fault.is_a_crash and fault.turn and not self._tally.verdicts["R8"].right:
            return ["R8"]  # no move has ever worked, so nothing in this one is to blame
        alike = [
            other for other in self._faults if other.stop and other.stop.cause == fault.stop.cause
        ]
        shared = [
            rule for rule in suspects if all(rule in other.violation.suspects for other in alike)
        ]
        return shared or suspects


def _explain_blocked_rules(report: Report) -> None:
    """Give the real reason for each unchecked rule that no fault has hidden."""
    blocked = [rule for rule, reason in report.unchecked.items() if reason == checking.HIDDEN]
    for rule in blocked:
        if report.status == 0 or rule == _HARDLY_EVER_REACHED:
            report.unchecked[rule] = refereeing.NOT_REACHED
            report.rules_asked -= 1
        elif report.obstacle and not report.failed:
            report.unchecked[rule] = report.obstacle
