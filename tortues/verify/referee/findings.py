"""Turns the records of many games into a verdict for each rule."""

from collections import Counter
from collections.abc import Callable, Collection, Hashable

from tortues.common.errors import TortuesError
from tortues.common.messages import Text
from tortues.race.reference.legality import rules_in_force
from tortues.race.values.rules import MIN_PLAYERS, Rules, check_deal
from tortues.verify.messages import checking, dealing, refereeing
from tortues.verify.referee.faults import Fault
from tortues.verify.referee.game_record import GameRecord
from tortues.verify.referee.randomness import judge_randomness
from tortues.verify.referee.steering import Experience
from tortues.verify.report import Report, Scope
from tortues.verify.tally import Tally

# Beside faults, a right answer may be luck. So a rule must then have held this many times.
CASES_NEEDED = 3
_SCOPE = Scope(refereeing.RIGHT, refereeing.NOT_COVERED, refereeing.BRIEFLY_NOT_COVERED)


def blank_report(rules: Rules, skipped: Collection[str]) -> Report:
    """Raises `TortuesError` if there is nothing to check, or too few cards for a deal."""
    check_deal(rules, MIN_PLAYERS)
    asked = [rule for rule in rules_in_force(rules) if rule not in skipped]
    if not asked:
        raise TortuesError(checking.ALL_SKIPPED)
    return Report(name="", rules=rules, scope=_SCOPE, asked=asked)


class Findings:
    """Call `add` for each game, and then `tally`."""

    def __init__(self, rules: Rules, skipped: Collection[str] = ()) -> None:
        self._rules = rules
        self._skipped = set(skipped)
        self._in_force = set(rules_in_force(rules))
        self.records: list[GameRecord] = []
        self.experience = Experience()
        self.faults: list[Fault] = []

    def add(self, record: GameRecord) -> None:
        self.records.append(record)
        self.experience.add(record.experience)
        self.faults += record.faults

    def obstacle(self) -> Text | None:
        """Why these games give no mark, if they do not."""
        records = self.records
        for record in records:
            if record.obstacle:
                return record.obstacle
        if not any(record.first_display for record in records):
            return refereeing.NEVER_DEALS(cause=self._first_stop())
        if not any(record.moves_taken for record in records):
            return refereeing.NEVER_MOVES(cause=self._first_stop())
        boards = sum(record.boards_judged for record in records)
        wrong = [fault.violation for fault in self.faults if fault.violation.expected]
        if 2 * len(wrong) > boards and all(len(record.turtles) < 2 for record in records):
            return refereeing.COMPUTER_PLAYERS
        if 2 * sum(violation.fits_another_card for violation in wrong) > boards:
            return refereeing.NOT_OUR_CARDS
        return None

    def _first_stop(self) -> Text:
        stops = (record.stop.cause for record in self.records if record.stop)
        return next(stops, refereeing.SHOWS_THE_SAME)

    def blame(self) -> list[tuple[str, Fault]]:
        """Each fault, the simplest first, with the one rule that it counts against.

        That is a rule that a simpler fault has broken, if one can explain it.
        """
        stops: dict[Text, set[str]] = {}  # by cause, the suspects that they all share
        for fault in self.faults:
            if fault.stop:
                suspects = set(fault.violation.suspects)
                stops[fault.stop.cause] = stops.get(fault.stop.cause, suspects) & suspects

        blamed = []
        broken = set(self._skipped)
        for fault in sorted(self.faults, key=lambda fault: fault.complexity):
            rule_ids = [rule for rule in fault.violation.suspects if rule in self._in_force]
            if fault.stop and fault.turn:
                shared = stops[fault.stop.cause]
                rule_ids = self._likeliest_to_stop([rule for rule in rule_ids if rule in shared])
            rule = next((rule for rule in rule_ids if rule in broken), (*rule_ids, "R8")[0])
            broken.add(rule)
            blamed.append((rule, fault))
        return blamed

    def _likeliest_to_stop(self, suspects: list[str]) -> list[str]:
        """The suspects whose turns nearly always stop the game, if there are any; or else all."""
        tried, stopped = self.experience.tried_by_rule, self.experience.stopped_by_rule
        shares = {rule: stopped[rule] / tried[rule] for rule in suspects}
        likeliest = sorted(suspects, key=shares.__getitem__, reverse=True)
        return [rule for rule in likeliest if shares[rule] > 1 / 2] or suspects

    def tally(
        self,
        is_seeded_by_clock: Callable[[], bool] = lambda: False,
        seeding_advice: Text = dealing.SEED_A_PROGRAM,
        is_one_deal: bool = False,
    ) -> Tally:
        """A rule that is not broken passes only if it held where a breach would have shown."""
        tally = Tally(self._in_force, wanted=self._in_force - self._skipped)
        for rule, fault in self.blame():
            tally.count_failures(rule, None if tally.is_broken(rule) else fault.story())

        right: Counter[tuple[Hashable, str]] = Counter()
        wrong_kinds: set[Hashable] = set()
        for record in self.records:
            right.update(record.right)
            wrong_kinds |= record.wrong_kinds
        for (kind, rule), cases in right.items():
            if kind not in wrong_kinds or tally.is_broken(rule):
                tally.count_right(rule, cases)
        if self.faults:
            tally.mark_blocked(
                rule for rule in tally.wanted if tally.verdicts[rule].right < CASES_NEEDED
            )
        dealt = () if is_one_deal else self.records
        judge_randomness(dealt, tally, self._rules, is_seeded_by_clock, seeding_advice)
        return tally
