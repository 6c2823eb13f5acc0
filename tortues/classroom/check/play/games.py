"""``tortues check --play``: the referee plays many games with a whole program."""

import threading
import time
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing

from tortues.classroom.check.play.launchers import Launcher
from tortues.classroom.check.play.process_game import ProcessGame
from tortues.common.machine import Progress
from tortues.common.task_queue import TaskQueue
from tortues.race.values.rules import MIN_PLAYERS, Rules, table_sizes
from tortues.verify.assignment import Assignment
from tortues.verify.chance import DEALS_NEEDED
from tortues.verify.referee import plans
from tortues.verify.referee.findings import Findings
from tortues.verify.referee.following import GameRecord, follow
from tortues.verify.referee.plans import Chooser, GamePlan, Style
from tortues.verify.report import Report

GAMES = {Style.RANDOM: 80, Style.HOLD_BACK: 70, Style.LEAVE_ON_START: 30, Style.TRY_ILLEGAL: 10}
# The check stops once hangs, waits and crashes have cost about this many seconds.
_PATIENCE_SECONDS = 6
_FAILED_DEALS_ALLOWED = 10  # before any right one


def play_games(program: Launcher, assignment: Assignment, jobs: int, progress: Progress) -> Report:
    rules = assignment.rules
    game_plans = _plans_for(rules)
    findings = Findings(rules, assignment.skipped)
    stop = threading.Event()

    def start(plan: GamePlan) -> Future[GameRecord]:
        return pool.submit(_play_one, program, plan, rules, stop)

    records: list[GameRecord] = []
    seconds_lost = 0.0
    with ThreadPoolExecutor(jobs) as pool, TaskQueue(game_plans, start, ahead=4 * jobs) as tasks:
        try:
            for task in tasks:
                record = task.result()
                records.append(record)
                findings.add(record)
                progress(len(records), len(game_plans))
                if record.fault and record.fault.stop:
                    seconds_lost += record.fault.stop.cost
                if record.obstacle or seconds_lost >= _PATIENCE_SECONDS or _never_deals(records):
                    break
        finally:
            stop.set()  # which ends the games that are still running

    if len(records) == len(game_plans):
        findings.judge_chance(lambda: _deal_changes_with_time(program, rules))
    report = findings.report()
    report.files = list(program.source_names)
    report.started = program.started
    return report


def _never_deals(records: Sequence[GameRecord]) -> bool:
    if len(records) < _FAILED_DEALS_ALLOWED:
        return False
    return not any(record.was_dealt_rightly for record in records)


def _plans_for(rules: Rules) -> list[GamePlan]:
    counts = {style: GAMES[style] for style in plans.playing_styles(rules)}
    counts[Style.DEAL_ONLY] = max(0, DEALS_NEEDED - sum(counts.values()))
    return plans.make_plans(counts, table_sizes(rules))


def _play_one(program: Launcher, plan: GamePlan, rules: Rules, stop: threading.Event) -> GameRecord:
    """A process that is killed from outside, as when memory is short, gets a second try."""
    for _ in range(2):
        with closing(ProcessGame(program.launch(plan), plan.players, stop)) as game:
            record = follow(game, rules, plan.players, Chooser(plan, rules))
        if not game.was_killed_from_outside:
            break
    return record


def _deal_changes_with_time(program: Launcher, rules: Rules) -> bool:
    """Whether two games at once get the same deal, and a game one second later gets another.

    A command that seeds its generator with the time is fair to people, but shows few deals here.
    """
    if not program.has_real_clock:
        return False
    plan = GamePlan(MIN_PLAYERS, seed=0, style=Style.DEAL_ONLY)

    def deal() -> object:
        record = _play_one(program, plan, rules, threading.Event())
        return record.start, record.turtles, record.cards.dealt_hands

    deals = [deal() for _ in range(3)]  # the second may change between two of them
    time.sleep(1)
    return deals[1] in (deals[0], deals[2]) and deal() not in deals
