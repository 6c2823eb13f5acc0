"""One game with a student's whole program: a process that prints marked lines and reads moves."""

import re
import subprocess
import threading
from collections.abc import Mapping, Sequence
from concurrent.futures import CancelledError
from contextlib import suppress
from io import BufferedReader
from pathlib import Path
from typing import NamedTuple, cast

from tortues.classroom.check import limits
from tortues.classroom.check.play import play_host
from tortues.classroom.compiling.crash_reports import explain_crash, with_time_to_report
from tortues.classroom.messages import marking, running
from tortues.classroom.processes.clocks import ResourceUsage
from tortues.classroom.processes.scratch import WorkingCopy
from tortues.classroom.processes.supervised import SupervisedProcess
from tortues.common import files
from tortues.common.errors import TortuesError
from tortues.common.machine import MEGABYTE, require_disk_space
from tortues.common.messages import Text, printable, short_number
from tortues.race.values.pieces import Move
from tortues.verify.messages import refereeing
from tortues.verify.printed import excerpt
from tortues.verify.referee.followed_game import (
    CannotJudge,
    Crashed,
    Display,
    FollowedGame,
    GameStopped,
    Unreadable,
)
from tortues.verify.referee.marked_lines import DisplayReader

_MAX_MEGABYTES_PER_TURN = 1
_MEAN_SECONDS_PER_TURN = 0.05
_REACTION_SECONDS = 0.5  # for a program that waits for input, once its input is closed
_CRASH_COST = 0.5  # a sanitizer takes about this many seconds to write its report

_PYTHON_ERROR = re.compile(f"^{play_host.ERROR_PREFIX}(.*)", re.MULTILINE)
_PYTHON_LOAD_ERROR = re.compile(f"^{play_host.LOAD_ERROR_PREFIX}(.*)", re.MULTILINE)


class Launch(NamedTuple):
    """How to start a program for one game."""

    command: Sequence[str] | str
    env: Mapping[str, str]
    idle_seconds: float  # of sleep with no output, after which it may be waiting for input
    cwd: Path | None = None
    working_copy: WorkingCopy | None = None  # None for the user's own command
    sources: Sequence[str] = ()  # its C files, to find the line of a crash
    must_flush: bool = False  # tortues does that only for C and Python


class ProcessGame(FollowedGame):
    """Always `close` it. `stop` is set when the check is cancelled."""

    def __init__(self, launch: Launch, players: int, stop: threading.Event) -> None:
        self._launch = launch
        self._stop = stop
        self._reader = DisplayReader(players)
        pipe = subprocess.PIPE
        sandbox = launch.working_copy.sandbox if launch.working_copy else None
        self._child = SupervisedProcess(
            launch.command,
            launch.env,
            sandbox=sandbox,
            cwd=launch.cwd,
            stdin=pipe,
            stdout=pipe,
            stderr=pipe,
        )
        self._output = cast(BufferedReader, self._child.process.stdout)
        self._turns = 0
        self._lines: list[bytes] = []  # of this turn
        self._unread = b""
        self._seconds_of_this_turn = 0.0
        self._seconds_of_moves = 0.0
        self._idle_since: float | None = None  # its seconds asleep when it was found idle
        self._busy_when_idle = 0.0
        self._has_new_output = False  # since the watchdog last looked
        self._asleep_at_last_output = 0.0
        self.was_killed_from_outside = False

    def start(self) -> Display:
        return self._read_display(limits.START_SECONDS)

    def play(self, move: Move) -> Display:
        self._send(move)
        display = self._read_display(limits.CASE_SECONDS)
        self._seconds_of_moves += self._seconds_of_this_turn
        if self._seconds_of_moves > limits.CASE_SECONDS + self._turns * _MEAN_SECONDS_PER_TURN:
            raise CannotJudge(marking.SLOW_TURNS(limit=round(1000 * _MEAN_SECONDS_PER_TURN)))
        return display

    def offer_illegal_move(self, move: Move) -> Display | None:
        """A program that refuses the move asks again, and then finds the end of its input."""
        self._send(move)
        self._close_input()
        try:
            return self._read_display(_REACTION_SECONDS)
        except GameStopped:
            return None

    def name_of_seat(self, seat: int) -> Text:
        return refereeing.PLAYER(number=seat + 1)

    def printed(self) -> Sequence[str]:
        return excerpt(files.decoded(b"\n".join(self._lines)).splitlines())

    def close(self) -> None:
        self._child.close()

    def _send(self, move: Move) -> None:
        self._turns += 1
        self._lines = []
        stdin = self._child.process.stdin
        assert stdin is not None
        with suppress(OSError):  # it has ended, which the next read will show
            stdin.write(self._reader.answer_for(move).encode())
            stdin.flush()

    def _close_input(self) -> None:
        assert self._child.process.stdin is not None
        with suppress(OSError):
            self._child.process.stdin.close()

    def _read_display(self, seconds: float) -> Display:
        self._seconds_of_this_turn = 0
        self._asleep_at_last_output = 0
        limit = with_time_to_report(lambda used: self._check_limits(used, seconds), self._child)
        self._child.watch(limit)
        try:
            return self._read_lines()
        finally:
            self._child.watch(None)

    def _read_lines(self) -> Display:
        bytes_read = 0
        has_ended = False
        while True:
            while b"\n" in self._unread:
                line, _, self._unread = self._unread.partition(b"\n")
                self._lines.append(line)
                if b"@" in line and (display := self._reader.read_line(files.decoded(line))):
                    return display
            if has_ended:
                raise self._why_it_ended()
            if bytes_read > _MAX_MEGABYTES_PER_TURN * MEGABYTE:
                self._lines.append(self._unread)
                raise Crashed(
                    marking.PRINTS_WITHOUT_END(limit=_MAX_MEGABYTES_PER_TURN), _CRASH_COST
                )

            data = self._output.read1(2**13)
            if self._idle_since is not None and not self._child.limit_exceeded:
                # It has come back to life now that its input is closed, so it was waiting for it.
                self._lines.append(self._unread)
                raise self._waits_for_input()
            self._has_new_output = True
            has_ended = not data
            bytes_read += len(data)
            self._unread += data or b"\n"  # its last line may have no end

    def _check_limits(self, used: ResourceUsage, seconds: float) -> GameStopped | None:
        """Called by the watchdog, while this game's thread waits for output."""
        self._seconds_of_this_turn = used.seconds
        if self._stop.is_set():
            return CannotJudge(marking.PAUSED(seconds=0))  # never reported
        if used.megabytes > limits.MAX_MEGABYTES:
            return Crashed(running.OUT_OF_MEMORY(limit=limits.MAX_MEGABYTES), seconds)
        if self._launch.working_copy and (cause := self._launch.working_copy.limit_passed()):
            return CannotJudge(cause)

        if self._idle_since is None:
            if used.busy > seconds:
                return Crashed(marking.HUNG(seconds=short_number(seconds)), seconds)
            if used.asleep > limits.START_SECONDS:
                return CannotJudge(marking.PAUSED(seconds=short_number(limits.START_SECONDS)))
            if self._has_new_output:  # it may have slept only because its pipe was full
                self._has_new_output = False
                self._asleep_at_last_output = used.asleep
            if used.asleep - self._asleep_at_last_output > self._launch.idle_seconds:
                self._idle_since = used.asleep
                self._busy_when_idle = used.busy
                self._close_input()
        elif used.busy - self._busy_when_idle > _REACTION_SECONDS:  # it loops on the end of input
            return self._waits_for_input()
        elif used.asleep - self._idle_since > _REACTION_SECONDS:
            return CannotJudge(marking.PAUSED(seconds=short_number(self._launch.idle_seconds)))
        return None

    def _waits_for_input(self) -> GameStopped:
        if self._reader.has_begun_a_display:
            cause = marking.LINE_FORGOTTEN
        elif self._launch.must_flush:
            cause = marking.COMMAND_WAITS
        else:
            cause = marking.WAITS_FOR_INPUT
        return Unreadable(cause(missing=self._reader.missing_marks()), self._launch.idle_seconds)

    def _why_it_ended(self) -> GameStopped:
        child = self._child
        with suppress(subprocess.TimeoutExpired):
            child.process.wait(1)  # for its own exit status
        child.close()
        if self._stop.is_set():
            raise CancelledError
        if child.limit_exceeded:
            return cast(GameStopped, child.limit_exceeded)
        if self._launch.cwd:
            require_disk_space(self._launch.cwd)
        self.was_killed_from_outside = child.was_killed

        errors = child.stderr_tail()
        if self._launch.working_copy:
            errors = self._launch.working_copy.without_own_path(errors)
        if load_error := _PYTHON_LOAD_ERROR.search(errors):
            raise TortuesError(marking.CANNOT_LOAD(cause=printable(load_error[1].strip())))
        if python_error := _PYTHON_ERROR.search(errors):
            return Crashed(marking.RAISED(cause=printable(python_error[1].strip()[:300])))
        if crash := explain_crash(errors, self._launch.sources):
            return Crashed(crash, _CRASH_COST)
        self._lines += errors.encode().splitlines()
        if child.process.returncode != 0:
            return Crashed(child.ending())
        return Unreadable(marking.ENDED_WITHOUT(missing=self._reader.missing_marks()))
