"""Running a bot's file in a process of its own, with limits on its time, memory and files."""

import os
import re
import struct
import subprocess
import weakref
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from tortues.arena.bot_random import loading_secret
from tortues.classroom.bots import python_bot
from tortues.classroom.bots.bot_source import BotSource
from tortues.classroom.bots.c_view import view_for_c
from tortues.classroom.bots.python_bot import PythonBot
from tortues.classroom.compiling import compiler_check
from tortues.classroom.compiling.build import Build
from tortues.classroom.compiling.compiler import SANITIZER_OPTIONS, find_compiler
from tortues.classroom.compiling.crash_reports import explain_crash, with_time_to_report
from tortues.classroom.compiling.rewriting import Signature
from tortues.classroom.messages import bot_files, running
from tortues.classroom.processes.clocks import ResourceUsage
from tortues.classroom.processes.confinement import Confinement
from tortues.classroom.processes.python_process import Ended, PythonProcess
from tortues.classroom.processes.sandbox import Sandbox
from tortues.classroom.processes.scratch import WorkingCopy, scratch_folder
from tortues.classroom.processes.supervised import Limit, SupervisedProcess
from tortues.classroom.submissions.submission_files import WHOLE_FOLDER, SubmissionFiles
from tortues.common import machine
from tortues.common.errors import TortuesError
from tortues.common.game_type import Bot
from tortues.common.machine import MachineFault, machine_faults
from tortues.common.messages import Text, printable, problems, short_number

# Running the code of a bot's file. A single game and a tournament both seat a file this way.


class BotRunner(ABC):
    """Runs one file's code, in another process.

    Each `secret` seeds the bot's random generators. It is a hash of the game's seed, so the bot's
    choices repeat with that seed, but the bot cannot work out the deal from it.
    """

    @abstractmethod
    def load(self, secret: int) -> None:
        """Start the bot afresh, with no memory of an earlier game."""

    @abstractmethod
    def move(self, secret: int, view: Any) -> Any:
        """Ask the bot for a move."""

    def start_game(self, game_seed: int, seat: int) -> Bot:
        """Load the bot for one game, and return it as a function for `make_move`."""
        self.load(loading_secret(game_seed, seat))

        def choose(view: Any, rng: Any) -> Any:
            return self.move(rng.secret, view)

        return choose


# Writing a bot's files to a temporary folder, and compiling it if it is in C.


_HOST = Path(__file__).with_name("bot_host.c")
_CHOOSE = Signature(
    "choose", "int choose(const tortues_view *view)", returns=True, parameters=("tortues_view",)
)


class UnpackedBot:
    """A bot on disk. Its folder is deleted when this object is garbage-collected."""

    program: Path  # the executable, for a bot in C that could be built
    sandbox: Sandbox  # what it needs to run, unless there is a `build_error`

    def __init__(self, source: BotSource, confinement: Confinement) -> None:
        cleanup = ExitStack()
        weakref.finalize(self, cleanup.close)
        scratch = cleanup.enter_context(scratch_folder())
        self.folder = scratch / "project"
        self.build_error: Text | None = None
        self.c_sources: list[str] = []
        with machine_faults():
            self._write(source)
            if source.in_c:
                self._build(scratch / "files", confinement)
            else:
                self.sandbox = confinement.python_sandbox().allowing(write=source.shared_folders)

    def _write(self, source: BotSource) -> None:
        for name, contents in source.files:
            path = self.folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(contents)

    def _build(self, build_folder: Path, confinement: Confinement) -> None:
        cc = find_compiler(confinement)
        try:
            submission = SubmissionFiles({WHOLE_FOLDER: self.folder}, build_folder)
            build = Build(submission, [_CHOOSE], cc)
            self.program = build.link(_HOST, {}, compiler_check.sanitizers(cc))
        except MachineFault:
            raise
        except TortuesError as error:
            self.build_error = error.text
            return
        self.c_sources = build.sources
        self.sandbox = cc.sandbox_for(self.program)
        if not build.functions:
            self.build_error = build.wrong_signatures.get("choose", bot_files.NO_CHOOSE_IN_C)


@lru_cache(256)
def unpacked(source: BotSource, confinement: Confinement) -> UnpackedBot:
    """The bot on disk. Each process writes and builds it only once."""
    return UnpackedBot(source, confinement)


# Running a bot's file in a process of its own, with limits on its time, memory and files.


LOAD_SECONDS = 10.0

STRIKES_TO_DROP = 3
"""A bot gets a strike each time it exceeds a limit. With this many, it leaves the tournament."""

# Searching for processes that a bot has left running is slow. It is done after each of a process's
# first games, and then only now and then.
_GAMES_ALWAYS_SEARCHED = 2
_GAMES_BETWEEN_SEARCHES = 16

_C_INT = struct.Struct("i")

# What C's `assert` prints, without the program's name, on Linux, on Windows, and with MinGW:
#   bot.c:4: int choose(const tortues_view *): Assertion `n > 0' failed.
#   Assertion failed: n > 0, file bot.c, line 4
#   File: bot.c, Line 4 (and after an empty line) Expression: n > 0
_FAILED_ASSERTION = re.compile(
    r"(?<=: )[^:\n]{1,200}:\d+: .{1,200}: Assertion .{1,200} failed"
    r"|Assertion failed: .{1,400}\d"
    r"|File: .{1,200}, Line \d+\s+Expression: .{1,200}"
)


class BotError(Exception):
    """A bot could not load, or gave no move. In a tournament, it forfeits the game."""

    def __init__(
        self, cause: Text, strikes: int = 0, *, was_killed: bool = False, traceback: str = ""
    ) -> None:
        super().__init__(cause, strikes)
        self.cause = cause
        self.strikes = strikes
        self.traceback = traceback  # of a Python bot, safe to print
        self.was_killed = was_killed  # from outside, which may not be the bot's fault


class BotProcess(BotRunner):
    """One bot's process, which may play several games in turn. A move may take `timeout` seconds.

    It starts in a copy of its files, in a sandbox. With no `confinement`, it is the user's own bot
    in C, and runs where a shell would run it.

    The constructor, `load` and `move` raise BotError when the bot is at fault.
    """

    _child: SupervisedProcess

    def __init__(self, source: BotSource, confinement: Confinement | None, timeout: float) -> None:
        self.source = source
        self.timeout = timeout
        self._games = 0
        self._unpacked = unpacked(source, confinement or Confinement.OFF)
        if self._unpacked.build_error:
            raise BotError(self._unpacked.build_error)

        self._copy: WorkingCopy | None = None
        working_folder = None
        with ExitStack() as cleanup:
            if confinement:
                root = cleanup.enter_context(scratch_folder())
                self._copy = WorkingCopy(self._unpacked.folder, root, self._unpacked.sandbox)
                working_folder = (self._copy.folder / source.main).parent
            self._start(working_folder, cleanup)
            self._expected_processes = self._count_host_processes()
            self._cleanup = cleanup.pop_all()

    @abstractmethod
    def _start(self, working_folder: Path | None, cleanup: ExitStack) -> None:
        """Start `_child`, and have `cleanup` close it."""

    @abstractmethod
    def _count_host_processes(self) -> int:
        """How many processes there are if the bot starts none."""

    @abstractmethod
    def _load(self, secret: int, limit: Limit) -> None: ...

    @abstractmethod
    def _move(self, secret: int, view: Any, limit: Limit) -> Any: ...

    def load(self, secret: int) -> None:
        self._games += 1
        seconds = max(LOAD_SECONDS, self.timeout)
        # A bot that never loads would cost this long wait in every game, so it is dropped at once.
        self._load(secret, self._limit(seconds, bot_files.SLOW_START, STRIKES_TO_DROP))

    def move(self, secret: int, view: Any) -> Any:
        return self._move(secret, view, self._limit(self.timeout, bot_files.TOO_SLOW, 1))

    def close(self) -> None:
        self._cleanup.close()

    def is_reusable(self) -> bool:
        """Whether it can play another game: it is alive, and the bot has left nothing behind."""
        if self._child.process.poll() is not None:
            return False
        if self._copy and self._copy.changed():  # the bot could read those files in its next game
            return False
        if self._games <= _GAMES_ALWAYS_SEARCHED or self._games % _GAMES_BETWEEN_SEARCHES == 0:
            return len(self._child.members()) <= self._expected_processes
        return True

    def _limit(self, seconds: float, message_if_late: Text, strikes_if_late: int) -> Limit:
        def limit(used: ResourceUsage) -> BotError | None:
            if used.seconds > seconds:
                return BotError(message_if_late(seconds=short_number(seconds)), strikes_if_late)
            max_megabytes = machine.megabytes() // 2
            if used.megabytes > max_megabytes:
                return BotError(running.OUT_OF_MEMORY(limit=max_megabytes), strikes=1)
            if self._copy and (too_much_written := self._copy.limit_passed()):
                return BotError(too_much_written, strikes=1)
            return None

        return limit

    def _why_it_ended(self) -> BotError:
        """The error for a child that gave no reply, and has been closed."""
        if isinstance(self._child.limit_exceeded, BotError):
            return self._child.limit_exceeded
        sources = self._unpacked.c_sources
        stderr_tail = self._child.stderr_tail()
        cause = explain_crash(stderr_tail, sources)
        if cause is None and (assertion := _FAILED_ASSERTION.search(stderr_tail)):
            on_one_line = " ".join(assertion[0].split())
            cause = problems.CRASHED(how=printable(on_one_line))
        return BotError(cause or self._child.ending(), was_killed=self._child.was_killed)


class _PythonBotProcess(BotProcess):
    """Calls the functions of `python_bot` in the child."""

    _child: PythonProcess
    _has_threads = False

    def _start(self, working_folder: Path | None, cleanup: ExitStack) -> None:
        assert self._copy
        location = self._copy.folder / self.source.main
        bot = PythonBot(self.source.path, location.read_bytes(), location, self._copy.folder)
        child = PythonProcess(self._copy.sandbox, working_folder)
        self._child = cleanup.enter_context(closing(child))
        self._child.call_own_code(python_bot.set_up, bot)

    def _count_host_processes(self) -> int:
        return len(self._child.members())  # Windows adds a launcher and a console

    def _load(self, secret: int, limit: Limit) -> None:
        self._call(limit, LOAD_SECONDS, python_bot.load, secret)

    def _move(self, secret: int, view: Any, limit: Limit) -> Any:
        return str(self._call(limit, self.timeout, python_bot.move, secret, view))

    def _call(
        self, limit: Limit, seconds: float, function: Callable[..., Any], *arguments: object
    ) -> Any:
        try:
            fields = self._child.call(function, *arguments, limit=limit, seconds=seconds)
        except Ended:
            raise self._why_it_ended() from None
        reply = python_bot.HostReply(*fields)
        self._has_threads = reply.has_threads
        if reply.status == python_bot.SUCCEEDED:
            return reply.value
        assert self._copy
        english, french, traceback = map(self._copy.without_own_path, reply.value)
        cause = Text(printable(english), printable(french))
        if reply.status == python_bot.BOT_FAILED:
            raise BotError(cause, traceback="\n".join(map(printable, traceback.split("\n"))))
        raise machine.machine_fault(cause)

    def is_reusable(self) -> bool:
        return not self._has_threads and super().is_reusable()


class _CBotProcess(BotProcess):
    """Runs the student's code linked with ``bot_host.c``.

    A request is a count and then that many C ints: a seed for `srand`, or a view. A reply is one
    int, which for a view is the index of the chosen move.
    """

    def _start(self, working_folder: Path | None, cleanup: ExitStack) -> None:
        child = SupervisedProcess(
            [str(self._unpacked.program)],
            SANITIZER_OPTIONS,
            sandbox=self._copy.sandbox if self._copy else None,
            cwd=working_folder,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
        )
        self._child = cleanup.enter_context(closing(child))

    def _count_host_processes(self) -> int:
        return 2  # the host, and the copy that it forks for each game

    def _load(self, secret: int, limit: Limit) -> None:
        self._request([secret % 2**31], limit, LOAD_SECONDS)

    def _move(self, secret: int, view: Any, limit: Limit) -> Any:
        moves = view.legal_moves()
        index = self._request(view_for_c(view), limit, self.timeout)
        if not 0 <= index < len(moves):
            raise BotError(bot_files.NOT_AN_INDEX(value=index, last=len(moves) - 1))
        return moves[index]

    def _request(self, numbers: list[int], limit: Limit, seconds: float) -> int:
        process = self._child.process
        assert process.stdin and process.stdout
        reply = b""
        self._child.watch(with_time_to_report(limit, self._child), seconds)
        with suppress(OSError):
            process.stdin.write(struct.pack(f"{1 + len(numbers)}i", len(numbers), *numbers))
            process.stdin.flush()
            reply = process.stdout.read(_C_INT.size)
        self._child.watch(None)
        if len(reply) == _C_INT.size and not self._child.limit_exceeded:
            (number,) = _C_INT.unpack(reply)
            return int(number)
        self._child.close_after_exit()
        raise self._why_it_ended()

    def is_reusable(self) -> bool:
        # Windows cannot fork, so only a new process resets the bot's static variables.
        return (os.name != "nt" or self._games == 0) and super().is_reusable()


def start_process(source: BotSource, confinement: Confinement | None, timeout: float) -> BotProcess:
    if source.in_c:
        return _CBotProcess(source, confinement, timeout)
    return _PythonBotProcess(source, confinement, timeout)
