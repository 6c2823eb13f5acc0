"""Plays a program's games, in rounds.

The games of one round may run at the same time, and learn only from earlier rounds. So the same
moves are chosen whatever the number of processors.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from functools import partial
from typing import NamedTuple

from tortues.common.messages import Text
from tortues.verify.printed import excerpt
from tortues.verify.referee.console_game import Console, ConsoleGame, Habits
from tortues.verify.referee.findings import Findings
from tortues.verify.referee.followed_game import GameStopped, Killed
from tortues.verify.referee.following import GameRecord, follow
from tortues.verify.referee.misreadings import Reading, RereadGame
from tortues.verify.referee.plans import GamePlan, Style
from tortues.verify.referee.steering import Chooser, Experience


class Accidents(NamedTuple):
    """What a program has done in earlier rounds."""

    has_hung: bool = False  # so it gets less time
    memory_error: Text | None = None  # the first; the others need no slow report


StartProgram = Callable[[GamePlan, Accidents], Console]
MapGames = Callable[[Callable[[GamePlan], GameRecord], Sequence[GamePlan]], Iterable[GameRecord]]
"""Like `map`. It may use threads."""

_LARGEST_ROUND = 16
# Once hangs and crashes have cost so many seconds, games are only dealt; and then none is started.
_SECONDS_FOR_MOVES, _SECONDS_FOR_DEALS = 8, 12
_HANG_SECONDS = 1


class Sitting:
    """One check of one program."""

    def __init__(self, start: StartProgram, map_games: MapGames) -> None:
        self._start = start
        self._map_games = map_games
        self._seconds_lost = 0.0
        self.accidents = Accidents()

    @property
    def is_out_of_time(self) -> bool:
        return self._seconds_lost >= _SECONDS_FOR_MOVES

    def play(
        self, plans: Sequence[GamePlan], habits: Habits, reading: Reading, findings: Findings
    ) -> None:
        """Add these games to the `findings`, up to the first that cannot be judged."""
        while plans and self._seconds_lost < _SECONDS_FOR_DEALS:
            if any(record.obstacle for record in findings.records):
                return
            size = 1 if habits.is_learning else min(1 + len(findings.records) // 2, _LARGEST_ROUND)
            this_round, plans = plans[:size], plans[size:]
            if self.is_out_of_time:
                this_round = [_only_dealt(plan) for plan in this_round]
            play_one = partial(self._play_one, habits, reading, findings.experience)
            for record in list(self._map_games(play_one, this_round)):
                findings.add(record)
                cost = record.stop.cost if record.stop else 0
                self._seconds_lost += cost
                self.accidents = Accidents(
                    has_hung=self.accidents.has_hung or cost >= _HANG_SECONDS,
                    memory_error=self.accidents.memory_error or record.memory_error,
                )

    def _play_one(
        self, habits: Habits, reading: Reading, experience: Experience, plan: GamePlan
    ) -> GameRecord:
        for _ in range(2):
            with closing(self._start(plan, self.accidents)) as console:
                game = ConsoleGame(console, plan.players, habits, reading.first_place)
                choose = Chooser(plan, reading.rules, experience)
                record = follow(RereadGame(game, reading), reading.rules, plan, choose)
                if plan.style is Style.PROBE and record.has_named_winners:
                    _let_it_end(console)
            record.memory_error = console.memory_error()
            if record.first_display is None:
                record.errors = excerpt(console.errors())
            if not isinstance(record.stop, Killed):
                break
        return record


def _only_dealt(plan: GamePlan) -> GamePlan:
    return plan if plan.style is Style.OWN_SEED else plan._replace(style=Style.DEAL_ONLY)


def _let_it_end(console: Console) -> None:
    """What follows the winner breaks no rule, but a sanitizer may find an error there."""
    try:
        while console.read(seems_to_wait=False):
            pass
    except GameStopped:
        return
