"""``tortues check --play``: all the games with one program, and the report on them."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

from tortues.common.messages import joined
from tortues.common.remark import Remark
from tortues.race.game import Race
from tortues.race.reference.legality import rules_in_force
from tortues.race.values.rules import Rules, table_sizes
from tortues.verify import messages
from tortues.verify.assignment import Assignment
from tortues.verify.chance import DEALS_PER_TABLE
from tortues.verify.referee.answers import doubtful_guess, find_answers, remark_on_answers
from tortues.verify.referee.console_game import Habits
from tortues.verify.referee.findings import CASES_NEEDED, Findings, blank_report
from tortues.verify.referee.followed_game import CannotJudge, Display
from tortues.verify.referee.following import follow
from tortues.verify.referee.game_record import GameRecord
from tortues.verify.referee.misreadings import Reading, best_reading, explains, other_deck
from tortues.verify.referee.plans import GamePlan, Style, make_plans, more_deals, playing_styles
from tortues.verify.referee.python_game import PythonGame
from tortues.verify.referee.randomness import DRAWS_FROM_DISCARDS_NEEDED
from tortues.verify.referee.sittings import MapGames, Sitting, StartProgram
from tortues.verify.referee.steering import Chooser
from tortues.verify.report import Report, Story, Wording
from tortues.verify.tally import Tally, fill_report

GAMES = {Style.EXPLORE: 80, Style.HOLD_BACK: 40, Style.LEAVE_ON_START: 20, Style.TRY_ILLEGAL: 10}
SAMPLE_GAMES = 12  # the first of those that explore
OWN_SEED_GAMES = 6
_RULES_OF_RARE_EVENTS = ("R7", "B6", "B7")  # under some rule sets, no game reaches them


def judge_program(
    start: StartProgram,
    assignment: Assignment,
    wording: Wording,
    map_games: MapGames = map,
    has_real_clock: bool = False,
) -> Report:
    """`has_real_clock` is for a program whose sources of chance cannot be fixed."""
    sitting = Sitting(start, map_games)
    report = blank_report(assignment.rules, assignment.skipped)
    try:
        _ProgramCheck(sitting, report, wording, has_real_clock).run()
    except CannotJudge as stop:
        report.obstacle = stop.cause
        report.unchecked = {
            rule: messages.CANNOT_PLAY if rule in report.asked else messages.SKIPPED
            for rule in rules_in_force(report.rules)
        }
    report.memory_error = sitting.accidents.memory_error
    return report


class _ProgramCheck:
    """`run` fills the report, or raises `CannotJudge`."""

    _habits: Habits

    def __init__(
        self, sitting: Sitting, report: Report, wording: Wording, has_real_clock: bool
    ) -> None:
        self._sitting = sitting
        self._report = report
        self._wording = wording
        self._has_real_clock = has_real_clock
        self._reading = Reading(report.rules, table_sizes(report.rules))

    def run(self) -> None:
        self._learn_its_habits()
        findings = self._play_all()
        report = self._report
        is_seeded_by_clock = cache(self._is_seeded_by_clock)
        tally = Tally(rules_in_force(report.rules), wanted=report.asked)
        findings.add_to(tally, self._wording, is_seeded_by_clock)
        for slip in self._reading.slips:
            tally.verdicts[slip.rule].example = None  # this explains the rule's other failures
            tally.count_failures(slip.rule, Story(self._wording.dealing, (slip.explanation,)))
        self._judge_seeding(tally, is_seeded_by_clock)
        fill_report(report, [tally])
        _excuse_rules_out_of_reach(report)

    def _play(self, plans: Sequence[GamePlan], reading: Reading) -> Findings:
        findings = Findings(reading.rules)
        self._sitting.play(plans, self._habits, reading, findings)
        return findings

    def _learn_its_habits(self) -> None:
        tables = self._reading.tables
        plans = make_plans({Style.PROBE: 2}, [max(tables), min(tables)])

        def probe(habits: Habits) -> Sequence[GameRecord]:
            self._habits = habits
            return () if self._sitting.is_out_of_time else self._play(plans, self._reading).records

        self._habits, probes = find_answers(probe)
        self._reading = replace(self._reading, first_player=self._habits.first_player)
        remarks = self._report.remarks
        if self._habits.questions and any(record.moves_taken for record in probes):
            remarks.append(remark_on_answers(self._habits))
        if errors := next((record.errors for record in probes if record.errors), None):
            remarks.append(Remark(joined([messages.ON_STANDARD_ERROR, *errors], "\n  | ")))
        for record in probes:
            if record.obstacle:
                raise CannotJudge(record.obstacle)

    def _play_all(self) -> Findings:
        """It also finds the `Reading` under which the games are played."""

        def sample(reading: Reading) -> Findings:
            findings = self._play(_plans(reading)[:SAMPLE_GAMES], reading)
            if reading is self._reading and (guess := doubtful_guess(self._habits, findings)):
                raise CannotJudge(guess)
            return findings

        reading, findings = best_reading(self._reading, sample)
        _require_a_mark(findings)
        self._sitting.play(_plans(reading)[SAMPLE_GAMES:], self._habits, reading, findings)
        if not findings.obstacle() and (other := other_deck(reading, findings)):
            other_findings = self._play(_plans(other), other)
            if explains(other, other_findings, reading, findings):
                reading, findings = other, other_findings
        for plans in _spare_long_games(reading):
            if (findings.faults or reading.slips) and _lacks_reshuffles(findings):
                self._sitting.play(plans, self._habits, reading, findings)
        _require_a_mark(findings)
        self._reading = reading
        return findings

    def _own_deals(self, games: int) -> list[Display | None]:
        plans = make_plans({Style.OWN_SEED: games}, self._reading.tables)
        return [record.first_display for record in self._play(plans, self._reading).records]

    def _is_seeded_by_clock(self) -> bool:
        """Whether two games at once get the same deal, and a game one second later gets another.

        A command that seeds its generator with the time is fair to people, but shows few deals.
        """
        if not self._has_real_clock:
            return False
        deals = [self._own_deals(1) for _ in range(3)]  # the second may change between two of them
        time.sleep(1)
        return deals[1] in (deals[0], deals[2]) and self._own_deals(1) not in deals

    def _judge_seeding(self, tally: Tally, is_seeded_by_clock: Callable[[], bool]) -> None:
        """R6. The other games are seeded for the program, so that this slip hides no other rule."""
        deals = [deal for deal in self._own_deals(OWN_SEED_GAMES) if deal]
        if len(deals) < OWN_SEED_GAMES or any(deal != deals[0] for deal in deals):
            return
        if not tally.is_broken("R6") and not is_seeded_by_clock():
            sentence = messages.NEVER_CHANGES(
                part=messages.THE_DEAL, trials=len(deals), advice=self._wording.seeding_advice
            )
            tally.count_failures("R6", Story(self._wording.dealing, (sentence,)))


def _require_a_mark(findings: Findings) -> None:
    if obstacle := findings.obstacle():
        raise CannotJudge(obstacle)


def _plans(reading: Reading) -> list[GamePlan]:
    counts = {style: GAMES[style] for style in playing_styles(reading.rules)}
    plans = make_plans(counts, reading.tables)
    sample = [plan for plan in plans if plan.style is Style.EXPLORE][:SAMPLE_GAMES]
    others = [plan for plan in plans if plan not in sample]
    return [*sample, *others, *more_deals(plans, reading.tables, DEALS_PER_TABLE)]


def _spare_long_games(reading: Reading) -> list[list[GamePlan]]:
    count = GAMES[Style.HOLD_BACK]
    plans = make_plans({Style.HOLD_BACK: 3 * count}, reading.tables)
    return [plans[count : 2 * count], plans[2 * count :]]


def _lacks_reshuffles(findings: Findings) -> bool:
    """A slip may speed the turtles up, so that few games reach the end of the pile."""
    draws = sum(record.right[None, "R7"] for record in findings.records)
    is_miscounted = any(rule in ("R5", "B1", "R6", "R7") for rule, _ in findings.blame())
    return draws < 2 * DRAWS_FROM_DISCARDS_NEEDED and not is_miscounted


def _excuse_rules_out_of_reach(report: Report) -> None:
    """A rule that even a right game does not reach is not asked, of a wrong program either."""
    for rule in report.hidden:
        is_rare = rule in _RULES_OF_RARE_EVENTS
        if report.status == 0 or (is_rare and rule not in _reached_by_a_right_game(report.rules)):
            report.unchecked[rule] = messages.NOT_REACHED
            report.not_reached.append(rule)


@cache
def _reached_by_a_right_game(rules: Rules) -> set[str]:
    def new_race(players: int, seed: int) -> Race:
        return Race(players, seed, rules)

    findings = Findings(rules)
    for plan in _plans(Reading(rules, table_sizes(rules))):
        game = PythonGame(new_race, plan.players, plan.seed)
        findings.add(follow(game, rules, plan, Chooser(plan, rules, findings.experience)))
    tally = Tally(rules_in_force(rules), wanted=rules_in_force(rules))
    findings.add_to(tally, Wording(messages.SEED_A_CLASS))
    often = {rule for rule, verdict in tally.verdicts.items() if verdict.right >= CASES_NEEDED}
    return often - tally.blocked
