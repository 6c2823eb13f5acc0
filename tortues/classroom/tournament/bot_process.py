"""A bot from a file, in a process of its own and under a clock."""

import os
import struct
import subprocess
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from typing import Any

from tortues.classroom.compiling.compiler import SANITIZER_OPTIONS
from tortues.classroom.compiling.diagnostics import accident_in, with_time_to_report
from tortues.classroom.messages import bot_files, running
from tortues.classroom.processes.clocks import ResourceUsage
from tortues.classroom.processes.python_process import Ended, PythonProcess
from tortues.classroom.processes.scratch import WorkingCopy, scratch_folder
from tortues.classroom.processes.supervised import Limit, SupervisedProcess
from tortues.classroom.tournament import python_host
from tortues.classroom.tournament.bot_source import BotFile
from tortues.classroom.tournament.c_view import view_for_c
from tortues.classroom.tournament.unpacking import unpacked
from tortues.common import machine
from tortues.common.messages import Text, printable, short_number

START_SECONDS = 10.0
STRIKES_TO_DROP = 3
_GAMES_BETWEEN_SEARCHES = 16  # for leftover children, once its first games have left none


class BotError(Exception):
    """A bot has lost its seat for the rest of a game."""

    def __init__(self, cause: Text, strikes: int = 0, *, doubtful: bool = False) -> None:
        super().__init__(cause, strikes)
        self.cause = cause
        self.strikes = strikes  # what it counts towards being dropped
        self.doubtful = doubtful  # it may be the machine's doing, unless it happens again


class BotProcess(ABC):
    child: SupervisedProcess

    def __init__(self, file: BotFile) -> None:
        self.file, self.games, self.has_threads = file, 0, False
        self.project = file.project and unpacked(file.project)
        self.copy: WorkingCopy | None = None
        if self.project and self.project.error:
            raise BotError(self.project.error)
        with ExitStack() as cleanup:
            if self.project and file.project and file.project.in_scratch:
                folder = cleanup.enter_context(scratch_folder()) / "files"
                self.copy = WorkingCopy(self.project.folder, folder)
            self._start(cleanup)
            self._own_processes = len(self.child.members())  # Windows adds a launcher and a console
            self.close = cleanup.pop_all().close

    @abstractmethod
    def _start(self, cleanup: ExitStack) -> None: ...

    @abstractmethod
    def _load(self, secret: int, limit: Limit) -> None: ...

    @abstractmethod
    def _move(self, secret: int, view: Any, limit: Limit, seconds: float) -> Any: ...

    def load(self, secret: int, timeout: float) -> None:
        self.games += 1
        # A bot that never loads would cost this long wait in every game, so once is enough.
        seconds = max(START_SECONDS, timeout)
        self._load(secret, self._limit(seconds, bot_files.SLOW_START, STRIKES_TO_DROP))

    def move(self, secret: int, view: Any, timeout: float) -> Any:
        return self._move(secret, view, self._limit(timeout, bot_files.TOO_SLOW, 1), timeout)

    def _limit(self, seconds: float, late: Text, strikes: int) -> Limit:
        def limit(used: ResourceUsage) -> BotError | None:
            if used.seconds > seconds:
                return BotError(late(seconds=short_number(seconds)), strikes)
            if used.megabytes > machine.megabytes() // 2:
                return BotError(running.OUT_OF_MEMORY(limit=machine.megabytes() // 2), 1)
            excess = self.copy and self.copy.excess()
            return BotError(excess, 1) if excess else None

        return limit

    def _ended(self) -> BotError:
        child, sources = self.child, self.project.sources if self.project else ()
        cause = accident_in(child.stderr_tail(), sources) or child.ending()
        return child.limit_exceeded or BotError(cause, doubtful=child.was_killed)

    def fit_for_another_game(self) -> bool:
        if self.has_threads or self.child.process.poll() is not None:
            return False
        if self.copy and self.copy.changed():  # its files would be a memory of this game
            return False
        if self.games > 2 and self.games % _GAMES_BETWEEN_SEARCHES:
            return True
        return len(self.child.members()) <= self._own_processes


class PythonBot(BotProcess):
    child: PythonProcess

    def _start(self, cleanup: ExitStack) -> None:
        files, home = self.copy or self.project, None
        if self.copy and self.file.project:
            home = (self.copy.folder / self.file.project.main).parent
        self.child = cleanup.enter_context(closing(PythonProcess(cwd=home)))
        self.child.prepare(python_host.take, self.file, files and str(files.folder))

    def _load(self, secret: int, limit: Limit) -> None:
        self._ask(limit, START_SECONDS, python_host.load, secret)

    def _move(self, secret: int, view: Any, limit: Limit, seconds: float) -> Any:
        return str(self._ask(limit, seconds, python_host.move, secret, view))

    def _ask(
        self, limit: Limit, seconds: float, function: Callable[..., Any], *given: object
    ) -> Any:
        try:
            reply = self.child.call(function, *given, limit=limit, seconds=seconds)
        except Ended:
            raise self._ended() from None
        kind, value, self.has_threads = reply
        if kind == python_host.MOVED:
            return value
        cause = Text(*map(printable, value))
        raise BotError(cause) if kind == python_host.FAILED else machine.machine_fault(cause)


class CBot(BotProcess):
    """It speaks to ``bot_host.c``."""

    def _start(self, cleanup: ExitStack) -> None:
        assert self.project and self.copy and self.file.project
        home = (self.copy.folder / self.file.project.main).parent
        pipes: dict[str, Any] = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        child = SupervisedProcess([str(self.project.program)], SANITIZER_OPTIONS, cwd=home, **pipes)
        self.child = cleanup.enter_context(closing(child))

    def _load(self, secret: int, limit: Limit) -> None:
        self._ask([secret % 2**31], limit, START_SECONDS)

    def _move(self, secret: int, view: Any, limit: Limit, seconds: float) -> Any:
        moves = view.legal_moves()
        place = self._ask(view_for_c(view), limit, seconds)
        if not 0 <= place < len(moves):
            raise BotError(bot_files.NOT_AN_INDEX(value=place, last=len(moves) - 1))
        return moves[place]

    def _ask(self, numbers: list[int], limit: Limit, seconds: float) -> int:
        process, reply = self.child.process, b""
        assert process.stdin and process.stdout
        self.child.watch(with_time_to_report(limit, self.child), seconds)
        with suppress(OSError):
            process.stdin.write(struct.pack(f"{1 + len(numbers)}i", len(numbers), *numbers))
            process.stdin.flush()
            reply = process.stdout.read(4)
        self.child.watch(None)
        if len(reply) == 4 and not self.child.limit_exceeded:
            return int(struct.unpack("i", reply)[0])
        with suppress(subprocess.TimeoutExpired):
            process.wait(1)  # for its own exit status
        self.child.close()
        raise self._ended()

    def fit_for_another_game(self) -> bool:
        self._own_processes = 2  # the host, and its copy that plays
        return os.name != "nt" and super().fit_for_another_game()


def start_bot(file: BotFile) -> BotProcess:
    return (CBot if file.in_c else PythonBot)(file)
