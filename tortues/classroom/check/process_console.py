"""A student's whole program as a process, for one game: its output, its input and its limits."""

import codecs
import os
import platform
import re
import subprocess
import sys
import threading
from collections.abc import Mapping, Sequence
from concurrent.futures import CancelledError
from contextlib import suppress
from pathlib import Path
from typing import IO, NamedTuple, cast

from tortues.classroom.check import limits
from tortues.classroom.compiling.compiler import playing_on
from tortues.classroom.compiling.crash_reports import explain_crash, explain_memory_error
from tortues.classroom.messages import marking, running
from tortues.classroom.processes.clocks import ResourceUsage
from tortues.classroom.processes.scratch import WorkingCopy
from tortues.classroom.processes.supervised import SupervisedProcess, system
from tortues.common import files, prelude
from tortues.common.errors import TortuesError
from tortues.common.machine import MEGABYTE, require_disk_space
from tortues.common.messages import Text, joined, printable, short_number
from tortues.verify import messages as verify_messages
from tortues.verify.printed import excerpt
from tortues.verify.referee.console_game import Console, Exited
from tortues.verify.referee.followed_game import CannotJudge, Crashed, GameStopped, Killed
from tortues.verify.referee.whole_program import Accidents

IDLE_SECONDS = 0.5
"""A program that sleeps for so long is taken to wait for input, where the system cannot say."""

_MAX_MEGABYTES_PER_TURN = 1
_MEAN_SECONDS_PER_TURN = 0.05
_SHARE_AFTER_A_HANG = 0.2  # of the usual time, which still lets a sanitizer write its report
_CRASH_COST = 0.25  # a sanitizer takes about this many seconds to write its report
_SHORTEST_POLL, _LONGEST_POLL = 0.001, 0.02

_MEMORY_ERROR_MARK = b"\036"  # play_host.c prints it
_TERMINAL_ERROR = re.compile("ioctl|not a terminal|not a tty|setupterm|cbreak", re.IGNORECASE)
_PYTHON_ERROR = re.compile(f"^{prelude.ERROR_PREFIX}(.*)", re.MULTILINE)
_PYTHON_LOAD_ERROR = re.compile(f"^{prelude.LOAD_ERROR_PREFIX}(.*)", re.MULTILINE)


class Launch(NamedTuple):
    """How to start a program for one game."""

    command: Sequence[str] | str
    env: Mapping[str, str]
    cwd: Path | None = None
    working_copy: WorkingCopy | None = None  # None for the user's own command
    sources: Sequence[str] = ()  # its C files, to find the line of a crash


class ProcessConsole(Console):
    """Always `close` it. `stop` is set when the check is cancelled."""

    def __init__(self, launch: Launch, stop: threading.Event, accidents: Accidents) -> None:
        self._launch = launch
        self._stop = stop
        self._share = _SHARE_AFTER_A_HANG if accidents.has_hung else 1
        env = dict(launch.env)
        if launch.sources:
            env |= playing_on(symbolize=accidents.memory_error is None)
        pipe = subprocess.PIPE
        self._child = SupervisedProcess(
            launch.command,
            env,
            sandbox=launch.working_copy.sandbox if launch.working_copy else None,
            cwd=launch.cwd,
            stdin=pipe,
            stdout=pipe,
            stderr=pipe,
        )
        self._input = cast(IO[bytes], self._child.process.stdin)
        self._output = cast(IO[bytes], self._child.process.stdout)
        self._decoder = codecs.getincrementaldecoder("utf-8")(files.WINDOWS_TEXT)
        self._lines_typed = 0
        self._seconds_of_turns = 0.0
        self._begin_turn(limits.START_SECONDS)

    def _begin_turn(self, seconds: float) -> None:
        self._bytes_read = 0
        self._busy = self._asleep = self._asleep_at_last_output = 0.0
        seconds *= self._share
        self._child.watch(lambda used: self._check_limits(used, seconds))

    def type(self, line: str) -> None:
        if self._lines_typed:
            self._seconds_of_turns += self._busy + self._asleep_at_last_output
        if (
            self._seconds_of_turns
            > limits.CASE_SECONDS + self._lines_typed * _MEAN_SECONDS_PER_TURN
        ):
            raise CannotJudge(marking.SLOW_TURNS(limit=round(1000 * _MEAN_SECONDS_PER_TURN)))
        self._lines_typed += 1
        self._begin_turn(limits.CASE_SECONDS)
        with suppress(OSError):  # it has ended, which the next read will show
            os.write(self._input.fileno(), f"{line}\n".encode())

    def read(self, seems_to_wait: bool) -> str:
        pause = 0.0 if seems_to_wait else _SHORTEST_POLL
        while not system.wait_for_data(self._output, pause):
            if self._waits(seems_to_wait) and not system.wait_for_data(self._output, 0):
                return ""
            pause = min(max(2 * pause, _SHORTEST_POLL), _LONGEST_POLL)
        data = os.read(self._output.fileno(), 2**16)
        if not data:
            raise self._why_it_ended()
        self._asleep_at_last_output = self._asleep
        self._bytes_read += len(data)
        if self._launch.sources and _MEMORY_ERROR_MARK in data:
            self.has_memory_error = True
            data = data.replace(_MEMORY_ERROR_MARK, b"")
        if self._bytes_read > _MAX_MEGABYTES_PER_TURN * MEGABYTE:
            raise Crashed(marking.PRINTS_WITHOUT_END(limit=_MAX_MEGABYTES_PER_TURN), _CRASH_COST)
        return self._decoder.decode(data) or self.read(seems_to_wait)

    def _waits(self, seems_to_wait: bool) -> bool:
        is_reading = is_reading_input(self._child.process)
        if is_reading is not None:
            return is_reading
        return seems_to_wait or self._asleep - self._asleep_at_last_output > IDLE_SECONDS

    def close(self) -> None:
        self._child.close()

    def errors(self) -> Sequence[str]:
        return self._errors().splitlines()

    def memory_error(self) -> Text | None:
        if not self.has_memory_error:
            return None
        return explain_memory_error(self._errors(), self._launch.sources)

    def _errors(self) -> str:
        errors = self._child.stderr_tail()
        copy = self._launch.working_copy
        return copy.without_own_path(errors) if copy else errors

    def _check_limits(self, used: ResourceUsage, seconds: float) -> GameStopped | None:
        """Called by the watchdog."""
        self._busy, self._asleep = used.busy, used.asleep
        if self._stop.is_set():
            return CannotJudge(marking.PAUSED(seconds=0))  # never reported
        if used.megabytes > limits.MAX_MEGABYTES:
            return Crashed(running.OUT_OF_MEMORY(limit=limits.MAX_MEGABYTES), seconds)
        if self._launch.working_copy and (cause := self._launch.working_copy.limit_passed()):
            return CannotJudge(cause)
        if used.busy > seconds:
            return Crashed(marking.HUNG(seconds=short_number(seconds / self._share)), seconds)
        if used.asleep > limits.START_SECONDS:
            return CannotJudge(marking.PAUSED(seconds=short_number(limits.START_SECONDS)))
        return None

    def _why_it_ended(self) -> GameStopped:
        child = self._child
        with suppress(subprocess.TimeoutExpired):
            child.process.wait(1)  # for its own exit status
        is_running = child.process.returncode is None
        child.close()
        if self._stop.is_set():
            raise CancelledError
        if child.limit_exceeded:
            return cast(GameStopped, child.limit_exceeded)
        if is_running:
            return CannotJudge(marking.CLOSED_ITS_OUTPUT)
        if self._launch.cwd:
            require_disk_space(self._launch.cwd)

        errors = self._errors()
        if load_error := _PYTHON_LOAD_ERROR.search(errors):
            raise TortuesError(marking.CANNOT_LOAD(cause=printable(load_error[1].strip())))
        if python_error := _PYTHON_ERROR.search(errors):
            cause = printable(python_error[1].strip()[:300])
            if _TERMINAL_ERROR.search(cause):
                return CannotJudge(marking.NEEDS_A_TERMINAL(cause=cause))
            return Crashed(marking.RAISED(cause=cause))
        if crash := explain_crash(errors, self._launch.sources, plays_on=True):
            return Crashed(crash, _CRASH_COST)
        if child.process.returncode == 0:
            return Exited(verify_messages.ENDED_WITHOUT)
        cause_of_end = child.ending()
        if last_lines := excerpt(errors.splitlines()):
            cause_of_end = joined([cause_of_end, *last_lines], "\n")
        return (Killed if child.was_killed else Crashed)(cause_of_end)


# Asks the system whether a child process is waiting for its standard input. Only Linux says.


_READ_CALL = {"x86_64": b"0", "aarch64": b"63"}.get(platform.machine())


def is_reading_input(process: "subprocess.Popen[bytes]") -> bool | None:
    """True if it has read all that was written, and waits for more. False if it is running.

    None if it sleeps for a reason that is not known, or if the system does not say.
    """
    if sys.platform != "linux":
        return None
    import fcntl
    import termios

    assert process.stdin is not None
    try:
        # A process that is being woken still shows its last call, so look at the pipe first.
        has_read_all = not any(fcntl.ioctl(process.stdin, termios.FIONREAD, bytes(4)))
        with open(f"/proc/{process.pid}/syscall", "rb", buffering=0) as file:
            call = file.read().split()
    except OSError:
        return None
    if call == [b"running"]:
        return False
    return has_read_all if call[:2] == [_READ_CALL, b"0x0"] else None
