"""``tortues check --play``: the referee plays many games with a whole program."""

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

from tortues.classroom.check.play.launchers import Launcher
from tortues.classroom.check.play.process_console import ProcessConsole
from tortues.common.machine import Progress
from tortues.common.workers import TaskQueue
from tortues.race.values.rules import table_sizes
from tortues.verify.assignment import Assignment
from tortues.verify.referee.chance import DEALS_PER_TABLE
from tortues.verify.referee.console_game import Console
from tortues.verify.referee.following import GameRecord
from tortues.verify.referee.plans import GamePlan
from tortues.verify.referee.sittings import Accidents
from tortues.verify.referee.whole_program import judge_program
from tortues.verify.report import Report


def play_games(program: Launcher, assignment: Assignment, jobs: int, progress: Progress) -> Report:
    stop = threading.Event()
    played = 0
    total = DEALS_PER_TABLE * len(table_sizes(assignment.rules))

    def start(plan: GamePlan, accidents: Accidents) -> Console:
        return ProcessConsole(program.launch(plan), stop, accidents)

    def map_games(
        play: Callable[[GamePlan], GameRecord], plans: Sequence[GamePlan]
    ) -> Iterator[GameRecord]:
        nonlocal played
        with TaskQueue(plans, lambda plan: pool.submit(play, plan), ahead=len(plans)) as tasks:
            for task in tasks:
                yield task.result()
                played += 1
                progress(played, max(played, total))

    with ThreadPoolExecutor(jobs) as pool:
        try:
            report = judge_program(
                start, assignment, program.wording, map_games, program.has_real_clock
            )
        finally:
            stop.set()  # which ends the games that are still running
    report.files = list(program.source_names)
    report.started = program.started
    report.is_memory_checked = program.is_memory_checked and not report.obstacle
    return report
