"""Turns the records of many games into a verdict for each rule."""

from collections import Counter
from collections.abc import Callable, Collection, Hashable

from tortues.common.errors import TortuesError
from tortues.common.messages import Text
from tortues.race.reference.legality import rules_in_force
from tortues.race.values.rules import MIN_PLAYERS, Rules, check_deal
from tortues.verify import messages
from tortues.verify.blame import Blame
from tortues.verify.referee.chance import judge_randomness
from tortues.verify.referee.faults import Fault, Symptom
from tortues.verify.referee.following import GameRecord
from tortues.verify.referee.steering import Experience
from tortues.verify.report import Report, Scope, Wording
from tortues.verify.tally import Tally

# Beside faults, a right answer may be luck. So a rule must then have held this many times.
CASES_NEEDED = 3
_IN_EVERY_TURN = ("R8", "R6", "R3")
_SCOPE = Scope(messages.GAMES_RIGHT, messages.GAMES_NOT_COVERED, messages.GAMES_BRIEFLY_NOT_COVERED)


def blank_report(rules: Rules, skipped: Collection[str]) -> Report:
    """Raises `TortuesError` if there is nothing to check, or too few cards for a deal."""
    check_deal(rules, MIN_PLAYERS)
    asked = [rule for rule in rules_in_force(rules) if rule not in skipped]
    if not asked:
        raise TortuesError(messages.ALL_SKIPPED)
    return Report(name="", rules=rules, scope=_SCOPE, asked=asked)


class Findings:
    """Call `add` for each game, and then `add_to`."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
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
            return messages.NEVER_DEALS(cause=self._first_stop())
        if not any(record.has_been_tried for record in records):
            return messages.NEVER_MOVES(cause=self._first_stop())
        wrong_boards = sum(fault.violation.expected is not None for fault in self.faults)
        seats_shown = {len(record.turtles) for record in records if record.moves_taken > 1}
        if self._is_most_boards(wrong_boards) and seats_shown == {1}:
            return messages.COMPUTER_PLAYERS
        return None

    def plays_other_cards(self) -> bool:
        symptoms = Counter(fault.violation.symptom for fault in self.faults)
        return self._is_most_boards(symptoms[Symptom.ANOTHER_CARD])

    def _is_most_boards(self, count: int) -> bool:
        return 0 < sum(record.boards_judged for record in self.records) < 2 * count

    def _first_stop(self) -> Text:
        stops = (record.stop.cause for record in self.records if record.stop)
        return next(stops, messages.SHOWS_THE_SAME)

    def blame(self) -> list[tuple[str, Fault]]:
        """Each fault, the simplest first, with the one rule that it counts against."""
        shared: dict[Text, set[str]] = {}  # by cause, the suspects that all such stops have
        for fault in [*self.faults, *(each.damage for each in self.faults if each.damage)]:
            if fault.stop:
                own = set(fault.violation.suspects)
                shared[fault.stop.cause] = shared.get(fault.stop.cause, own) & own

        plays_other_cards = self.plays_other_cards()

        def suspects_of(fault: Fault) -> list[str]:
            if plays_other_cards and fault.violation.expected is not None:
                return ["R6"]  # its boards say nothing of the moves that it was given
            suspects = [rule for rule in fault.violation.suspects if rule in self._in_force]
            if fault.stop and fault.turn:
                common = [rule for rule in suspects if rule in shared[fault.stop.cause]]
                return self._likeliest_to_stop(common) or common or suspects
            return suspects or ["R8"]

        blame = Blame()
        blamed = []
        for fault in sorted(self.faults, key=lambda fault: fault.complexity):
            suspects = suspects_of(fault)
            if fault.damage and not blame.explanation(suspects, fault.steps):
                # It counts against the rule that did the damage. Damage that any turn may do says
                # nothing of the cause.
                of_damage = suspects_of(fault.damage)
                cause = blame.explanation(of_damage, fault.damage.steps) or of_damage[0]
                if cause not in _IN_EVERY_TURN:
                    if cause not in suspects or fault.turn is not fault.damage.turn:
                        fault = fault.damage
                    suspects = [cause]
            blamed.append((blame.choose(suspects, fault.steps), fault))
        return blamed

    def _likeliest_to_stop(self, suspects: list[str]) -> list[str]:
        """The suspects whose turns mostly stop the game, or have a memory error."""
        experience = self.experience
        accidents = experience.stopped_by_rule + experience.memory_errors_by_rule
        shares = {
            rule: accidents[rule] / max(experience.tried_by_rule[rule], 1) for rule in suspects
        }
        likeliest = sorted(suspects, key=shares.__getitem__, reverse=True)
        return [rule for rule in likeliest if shares[rule] > 1 / 2]

    def add_to(
        self,
        tally: Tally,
        wording: Wording,
        is_seeded_by_clock: Callable[[], bool] = lambda: False,
        is_one_deal: bool = False,
    ) -> None:
        """A rule that is not broken passes only if it held where a breach would have shown."""
        for rule, fault in self.blame():
            tally.count_failures(rule, None if tally.is_broken(rule) else fault.story(wording))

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
        judge_randomness(dealt, tally, self._rules, wording, is_seeded_by_clock)
