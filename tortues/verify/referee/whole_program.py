"""``tortues check --play``: all the games with one program, and the report on them."""

import time
from collections.abc import Callable, Sequence
from functools import cache

from tortues.common.messages import Text, joined
from tortues.common.remark import Remark
from tortues.race.game import Race
from tortues.race.reference.legality import rules_in_force
from tortues.race.values.rules import Rules, table_sizes
from tortues.verify.assignment import Assignment
from tortues.verify.chance import DEALS_NEEDED
from tortues.verify.messages import checking, dealing, refereeing
from tortues.verify.referee.answers import find_answers, remark_on_answers
from tortues.verify.referee.console_game import Habits
from tortues.verify.referee.faults import FUNCTION
from tortues.verify.referee.findings import CASES_NEEDED, Findings, blank_report
from tortues.verify.referee.following import follow
from tortues.verify.referee.game_record import GameRecord
from tortues.verify.referee.misreadings import Reading, best_reading, explains, other_deck
from tortues.verify.referee.plans import GamePlan, Style, make_plans, playing_styles
from tortues.verify.referee.python_game import PythonGame
from tortues.verify.referee.randomness import DRAWS_FROM_DISCARDS_NEEDED
from tortues.verify.referee.sittings import MapGames, Sitting, StartProgram
from tortues.verify.referee.steering import Chooser
from tortues.verify.report import Report, Story
from tortues.verify.tally import Tally, fill_report

GAMES = {Style.EXPLORE: 80, Style.HOLD_BACK: 40, Style.LEAVE_ON_START: 20, Style.TRY_ILLEGAL: 10}
SAMPLE_GAMES = 12  # the first of those that explore
OWN_SEED_GAMES = 6
_RULES_OF_RARE_EVENTS = ("R7", "B6", "B7")  # under some rule sets, no game reaches them


def judge_program(
    start: StartProgram,
    assignment: Assignment,
    map_games: MapGames = map,
    has_real_clock: bool = False,
) -> Report:
    """`has_real_clock` is for a program whose sources of chance cannot be fixed."""
    rules, skipped = assignment.rules, assignment.skipped
    sitting = Sitting(start, map_games)
    reading = Reading(rules, table_sizes(rules))

    def play(plans: Sequence[GamePlan], habits: Habits, reading: Reading) -> Findings:
        findings = Findings(reading.rules, skipped)
        sitting.play(plans, habits, reading, findings)
        return findings

    def probe(habits: Habits) -> Sequence[GameRecord]:
        plans = make_plans({Style.PROBE: 2}, [max(reading.tables), min(reading.tables)])
        return () if sitting.is_out_of_time else play(plans, habits, reading).records

    habits, probes = find_answers(probe)
    report = blank_report(rules, skipped)
    if habits.answers and any(record.moves_taken for record in probes):
        report.remarks.append(remark_on_answers(habits))
    if errors := next((record.errors for record in probes if record.errors), None):
        report.remarks.append(Remark(joined([refereeing.ON_STANDARD_ERROR, *errors], "\n  | ")))
    if obstacle := next((record.obstacle for record in probes if record.obstacle), None):
        return _without_a_mark(report, obstacle)

    reading, findings = best_reading(
        Reading(rules, reading.tables, first_player=habits.first_player),
        lambda other: play(_plans(other)[:SAMPLE_GAMES], habits, other),
    )
    if obstacle := findings.obstacle():
        return _without_a_mark(report, obstacle)
    sitting.play(_plans(reading)[SAMPLE_GAMES:], habits, reading, findings)
    if not findings.obstacle() and (other := other_deck(reading, findings)):
        other_findings = play(_plans(other), habits, other)
        if explains(other, other_findings, reading, findings):
            reading, findings = other, other_findings
    for plans in _spare_long_games(reading):
        if findings.faults and _lacks_reshuffles(findings):
            sitting.play(plans, habits, reading, findings)
    if obstacle := findings.obstacle():
        return _without_a_mark(report, obstacle)

    @cache
    def is_seeded_by_clock() -> bool:
        plans = make_plans({Style.OWN_SEED: 1}, reading.tables)
        return has_real_clock and _changes_with_time(
            lambda: [record.first_display for record in play(plans, habits, reading).records]
        )

    tally = findings.tally(is_seeded_by_clock)
    # A reading may have other rules in force. What it lacks is asked, and cannot be shown.
    tally.mark_blocked(set(report.asked) - tally.rule_ids)
    tally.rule_ids, tally.wanted = frozenset(rules_in_force(rules)), frozenset(report.asked)
    for slip in reading.slips:
        tally.verdicts[slip.rule].example = None  # this explains the rule's other failures
        tally.count_failures(slip.rule, Story(FUNCTION, (slip.explanation,)))
    own_seeds = play(make_plans({Style.OWN_SEED: OWN_SEED_GAMES}, reading.tables), habits, reading)
    _judge_seeding(own_seeds.records, tally, is_seeded_by_clock)
    fill_report(report, [tally])
    _excuse_rules_out_of_reach(report)
    return report


def _plans(reading: Reading) -> list[GamePlan]:
    counts = {style: GAMES[style] for style in playing_styles(reading.rules)}
    counts[Style.DEAL_ONLY] = max(0, DEALS_NEEDED - sum(counts.values()))
    plans = make_plans(counts, reading.tables)
    sample = [plan for plan in plans if plan.style is Style.EXPLORE][:SAMPLE_GAMES]
    return [*sample, *(plan for plan in plans if plan not in sample)]


def _spare_long_games(reading: Reading) -> list[list[GamePlan]]:
    count = GAMES[Style.HOLD_BACK]
    plans = make_plans({Style.HOLD_BACK: 3 * count}, reading.tables)
    return [plans[count : 2 * count], plans[2 * count :]]


def _lacks_reshuffles(findings: Findings) -> bool:
    """A slip may speed the turtles up, so that few games reach the end of the pile."""
    draws = sum(record.right[None, "R7"] for record in findings.records)
    is_miscounted = any(rule in ("R5", "B1", "R6", "R7") for rule, _ in findings.blame())
    return draws < 2 * DRAWS_FROM_DISCARDS_NEEDED and not is_miscounted


def _without_a_mark(report: Report, obstacle: Text) -> Report:
    report.obstacle = obstacle
    report.unchecked = {
        rule: refereeing.CANNOT_PLAY if rule in report.asked else checking.SKIPPED
        for rule in rules_in_force(report.rules)
    }
    return report


def _changes_with_time(deal: Callable[[], object]) -> bool:
    """Whether two games at once get the same deal, and a game one second later gets another.

    A command that seeds its generator with the time is fair to people, but shows few deals here.
    """
    deals = [deal() for _ in range(3)]  # the second may change between two of them
    time.sleep(1)
    return deals[1] in (deals[0], deals[2]) and deal() not in deals


def _judge_seeding(
    records: Sequence[GameRecord], tally: Tally, is_seeded_by_clock: Callable[[], bool]
) -> None:
    """R6. The other games are seeded for the program, so that this slip hides no other rule."""
    deals = [record.first_display for record in records if record.first_display]
    if len(deals) < OWN_SEED_GAMES or any(deal != deals[0] for deal in deals):
        return
    if not tally.is_broken("R6") and not is_seeded_by_clock():
        sentence = dealing.NEVER_CHANGES(
            part=dealing.THE_DEAL, trials=len(deals), advice=dealing.SEED_A_PROGRAM
        )
        tally.count_failures("R6", Story(FUNCTION, (sentence,)))


def _excuse_rules_out_of_reach(report: Report) -> None:
    """A rule that even a right game does not reach is not asked, of a wrong program either."""
    hidden = [rule for rule, reason in report.unchecked.items() if reason == checking.HIDDEN]
    for rule in hidden:
        is_rare = rule in _RULES_OF_RARE_EVENTS
        if report.status == 0 or (is_rare and rule not in _reached_by_a_right_game(report.rules)):
            report.unchecked[rule] = refereeing.NOT_REACHED
            report.not_reached.append(rule)


@cache
def _reached_by_a_right_game(rules: Rules) -> set[str]:
    def new_race(players: int, seed: int) -> Race:
        return Race(players, seed, rules)

    findings = Findings(rules)
    for plan in _plans(Reading(rules, table_sizes(rules))):
        game = PythonGame(new_race, plan.players, plan.seed)
        findings.add(follow(game, rules, plan, Chooser(plan, rules, findings.experience)))
    tally = findings.tally()
    often = {rule for rule, verdict in tally.verdicts.items() if verdict.right >= CASES_NEEDED}
    return often - tally.blocked
