"""The limits on a program while it answers cases, and the explanation when it stops early."""

import subprocess
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError
from contextlib import closing
from pathlib import Path
from typing import IO, Any, cast

from tortues.classroom.compiling.compiler import playing_on
from tortues.classroom.compiling.crash_reports import (
    explain_crash,
    where_interrupted,
    without_reports,
)
from tortues.classroom.messages import c_programs, marking, running
from tortues.classroom.processes.clocks import ResourceUsage
from tortues.classroom.processes.sandbox import Sandbox
from tortues.classroom.processes.scratch import WorkingCopy
from tortues.classroom.processes.supervised import SupervisedProcess
from tortues.common.machine import MEGABYTE
from tortues.common.messages import joined, short_number
from tortues.verify import messages as verify_messages
from tortues.verify.functions.questions import Accident

START_SECONDS = 10.0  # to reach the first case
CASE_SECONDS = 3.0  # for any one case
MAX_MEGABYTES = 1024
# For the average case. There are millions, so a short pause in each would last for days.
_MEAN_MILLISECONDS = 1
_STACK_SECONDS = 5  # for the sanitizer to print a call stack
_MAX_OUTPUT_BYTES = MEGABYTE

_CANCELLED = Accident(verify_messages.SKIPPED)  # ends the program, and is never reported


class Limits:
    """The limits on one run of a program. The watchdog calls it with the usage so far.

    :param progress: returns 0 until the program is ready, and then grows with each answer.
    :param stop: is set when the check is cancelled.
    :param working_copy: the folder whose size is limited.
    :param sources: the student's files, to find the line of a crash in a sanitizer's report.
    """

    def __init__(
        self,
        progress: Callable[[], int],
        stop: threading.Event,
        working_copy: WorkingCopy | None = None,
        start_seconds: float = START_SECONDS,
        sources: Sequence[str] = (),
    ) -> None:
        self._progress = progress
        self._stop = stop
        self._working_copy = working_copy
        self._start_seconds = start_seconds
        self._sources = sources
        self.seconds_to_start = 0.0  # as measured
        # The last progress that was seen, and the time that had been used by then.
        self._last_progress = 0
        self._busy_before = 0.0
        self._asleep_before = 0.0
        self.errors = ""  # the end of a C harness's standard error
        self.is_looping = False  # whether one case has computed for too long

    def __call__(self, used: ResourceUsage) -> Accident | None:
        """The limit that has been exceeded, if any."""
        if self._stop.is_set():
            return _CANCELLED
        if used.megabytes > MAX_MEGABYTES:
            return Accident(running.OUT_OF_MEMORY(limit=MAX_MEGABYTES), is_slow=True)
        if self._working_copy and (accident := disk_limit_exceeded(self._working_copy)):
            return accident
        progress = self._progress()
        if progress == self._last_progress:
            return self._check_current_case(used)
        self._note_progress(progress, used)
        return self._check_average_speed(used)

    def _note_progress(self, progress: int, used: ResourceUsage) -> None:
        if self._last_progress == 0:
            self.seconds_to_start = used.seconds
        self._last_progress = progress
        self._busy_before = used.busy
        self._asleep_before = used.asleep

    def _check_average_speed(self, used: ResourceUsage) -> Accident | None:
        allowed = CASE_SECONDS + self._last_progress * _MEAN_MILLISECONDS / 1000
        if used.seconds - self.seconds_to_start <= allowed:
            return None
        cause = marking.TOO_SLOW(limit=_MEAN_MILLISECONDS)
        return Accident(cause, is_slow=True, breaks_a_rule=False)

    def _check_current_case(self, used: ResourceUsage) -> Accident | None:
        busy = used.busy - self._busy_before
        asleep = used.asleep - self._asleep_before
        allowed = CASE_SECONDS if self._last_progress else self._start_seconds
        if busy + asleep <= allowed:
            return None
        seconds = short_number(round(allowed, 1))
        if busy > asleep:
            self.is_looping = True
            return Accident(marking.HUNG(seconds=seconds), is_slow=True)
        return Accident(marking.PAUSED(seconds=seconds), is_slow=True, breaks_a_rule=False)

    def why_it_ended(self, child: SupervisedProcess) -> Accident:
        """What to report if a child process, now closed, has left cases unanswered."""
        if self._stop.is_set():
            raise CancelledError
        if child.limit_exceeded:
            return cast(Accident, child.limit_exceeded)
        if cause := explain_crash(child.stderr_tail(), self._sources, plays_on=True):
            return Accident(cause)
        return Accident(child.ending(), may_be_external=child.was_killed)

    def run(
        self,
        command: Sequence[str] | str,
        read_output: Callable[[IO[bytes]], bool] | None = None,
        **popen_options: Any,
    ) -> Accident:
        """Run the user's own command within these limits, and return `why_it_ended`.

        `read_output` is given its standard output, and returns True to end it at once.
        """
        stdout = subprocess.PIPE if read_output else subprocess.DEVNULL
        child = SupervisedProcess(
            command, sandbox=None, stdout=stdout, stderr=subprocess.PIPE, **popen_options
        )
        try:
            child.watch(self)
            has_said_enough = False
            if read_output and child.process.stdout:
                has_said_enough = read_output(child.process.stdout)
            if not has_said_enough:
                child.process.wait()
        finally:
            child.close()
        return self.why_it_ended(child)

    def run_c_harness(
        self, command: Sequence[str], sandbox: Sandbox, cwd: Path, output: Path | None
    ) -> Accident:
        """Like `run`, but it also finds the line of an endless loop.

        The start of the harness's standard error is saved in `output`, without any crash report.
        """
        head_size = _MAX_OUTPUT_BYTES if output else 0
        child = SupervisedProcess(
            command,
            playing_on(),
            sandbox=sandbox,
            head_size=head_size,
            stderr=subprocess.PIPE,
            cwd=cwd,
        )
        endless_loop: Accident | None = None

        def interrupting_a_loop(used: ResourceUsage) -> object:
            nonlocal endless_loop
            exceeded = self(used)
            if not exceeded or not self.is_looping:
                return exceeded
            endless_loop = exceeded
            child.watch(lambda used: used.seconds > _STACK_SECONDS or self._stop.is_set())
            child.ask_for_stack()
            return None

        with closing(child):
            child.watch(interrupting_a_loop)
            child.process.wait()
        if output:
            output.write_bytes(without_reports(child.stderr_head(), self._sources))
        self.errors = child.stderr_tail()
        if endless_loop is None or self._stop.is_set():
            return self.why_it_ended(child)
        if calls := where_interrupted(child.stderr_tail(), self._sources):
            cause = c_programs.STOPPED(cause=endless_loop.cause, calls=joined(calls))
            return endless_loop._replace(cause=cause)
        return endless_loop


def disk_limit_exceeded(working_copy: WorkingCopy) -> Accident | None:
    if cause := working_copy.limit_passed():
        return Accident(cause, is_slow=True, breaks_a_rule=False)
    return None
