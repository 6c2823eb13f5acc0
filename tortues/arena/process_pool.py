"""Bots from files, each in a process of its own and under a clock."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from tortues.arena import bot_process
from tortues.arena.bots import BotFile
from tortues.supervisor import machine
from tortues.supervisor.calls import Ended, PythonChild
from tortues.supervisor.clocks import Meter
from tortues.words import Text, printable, problems, running, short_number

START_SECONDS = 10.0
STRIKES_TO_DROP = 3
_GAMES_BETWEEN_SEARCHES = 16  # for leftover children, once its first games have left none


class Forfeit(Exception):
    """A bot has lost its seat for the rest of a game."""

    def __init__(self, cause: Text, strikes: int = 0, *, doubtful: bool = False) -> None:
        super().__init__(cause, strikes)
        self.cause = cause
        self.strikes = strikes  # what it counts towards being dropped
        self.doubtful = doubtful  # it may be the machine's doing, unless it happens again


def _too_large(megabytes: int) -> Forfeit | None:
    limit = machine.megabytes() // 2
    return Forfeit(running.OUT_OF_MEMORY(limit=limit), 1) if megabytes > limit else None


class BotProcess:
    def __init__(self, file: BotFile) -> None:
        self.file, self.games, self.has_threads = file, 0, False
        self.child = PythonChild()
        self.child.prepare(bot_process.take, file)
        self._own_processes = len(self.child.members())  # Windows adds a launcher and a console

    def load(self, secret: int, timeout: float) -> None:
        self.games += 1
        # A bot that never loads would cost this long wait in every game, so once is enough.
        limit = max(START_SECONDS, timeout), problems.SLOW_START, STRIKES_TO_DROP
        self._ask(*limit, bot_process.load, secret)

    def move(self, secret: int, view: Any, timeout: float) -> str:
        return str(self._ask(timeout, problems.TOO_SLOW, 1, bot_process.move, secret, view))

    def _ask(
        self, seconds: float, late: Text, strikes: int, function: Callable[..., Any], *given: object
    ) -> object:
        def limit(used: Meter) -> Forfeit | None:
            if used.seconds > seconds:
                return Forfeit(late(seconds=short_number(seconds)), strikes)
            return _too_large(used.megabytes)

        child = self.child
        try:
            kind, value, self.has_threads = child.call(
                function, *given, limit=limit, seconds=seconds
            )
        except Ended:
            raise child.objection or Forfeit(child.ending(), doubtful=child.was_killed) from None
        if kind == bot_process.MOVED:
            return value
        cause = Text(*map(printable, value))
        raise Forfeit(cause) if kind == bot_process.FAILED else machine.fault(cause)

    def fit_for_another_game(self) -> bool:
        if self.has_threads or self.child.process.poll() is not None:
            return False
        if self.games > 2 and self.games % _GAMES_BETWEEN_SEARCHES:
            return True
        return len(self.child.members()) <= self._own_processes


class ProcessPool:
    """Each bot keeps its process from game to game, for as long as the machine has room."""

    def __init__(self) -> None:
        self._idle: list[BotProcess] = []

    @contextmanager
    def borrow(self, file: BotFile) -> Iterator[BotProcess]:
        place = next((n for n, idle in enumerate(self._idle) if idle.file == file), None)
        process = self._start(file) if place is None else self._idle.pop(place)
        try:
            yield process
        except BaseException:
            process.child.close()
            raise
        if process.fit_for_another_game():
            self._idle.append(process)
        else:
            process.child.close()

    def _start(self, file: BotFile) -> BotProcess:
        try:
            with machine.machine_faults():
                if self._idle and machine.short_of_memory():
                    self._idle.pop().child.close()
                return BotProcess(file)
        except machine.MachineFault:
            if not self._idle:
                raise
        self.close(keep=len(self._idle) * 3 // 4)  # which frees descriptors and processes
        return self._start(file)

    def close(self, keep: int = 0) -> None:
        while len(self._idle) > keep:
            self._idle.pop().child.close()
