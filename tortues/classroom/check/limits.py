"""How long a program may take over its cases, and what is said when it stops short."""

import subprocess
import threading
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import CancelledError
from typing import IO, Any, cast

from tortues.classroom.compiling.diagnostics import accident_in, with_time_to_report
from tortues.classroom.messages import marking, running
from tortues.classroom.processes.clocks import ResourceUsage
from tortues.classroom.processes.scratch import WorkingCopy
from tortues.classroom.processes.supervised import SupervisedProcess
from tortues.common.messages import short_number
from tortues.verify.messages import checking
from tortues.verify.questions import Accident

START_SECONDS, CASE_SECONDS = 10.0, 3.0
MAX_MEGABYTES = 1024
_MEAN_MILLISECONDS = 1  # for a case: there are millions, so a pause in each would last for days
_NOT_WANTED = Accident(checking.SKIPPED)


class Limits:
    """For one run. `progress` is 0 until the program is ready, and must then keep changing."""

    def __init__(
        self,
        progress: Callable[[], int],
        stop: threading.Event,
        copy: WorkingCopy | None = None,
        start_seconds: float = START_SECONDS,
        sources: Sequence[str] = (),
    ) -> None:
        self.progress, self.stop, self.copy = progress, stop, copy
        self.start_seconds, self.sources = start_seconds, sources
        self.ready_after = 0.0
        self._seen, self._busy_then, self._asleep_then = 0, 0.0, 0.0

    def __call__(self, used: ResourceUsage) -> Accident | None:
        if self.stop.is_set():
            return _NOT_WANTED
        if used.megabytes > MAX_MEGABYTES:
            return Accident(running.OUT_OF_MEMORY(limit=MAX_MEGABYTES), costly=True)
        if self.copy and (excess := self.copy.excess()):
            return Accident(excess, costly=True, proves_a_fault=False)
        if (now := self.progress()) != self._seen:
            self.ready_after = self.ready_after if self._seen else used.seconds
            self._seen, self._busy_then, self._asleep_then = now, used.busy, used.asleep
            if used.seconds - self.ready_after > CASE_SECONDS + now * _MEAN_MILLISECONDS / 1000:
                cause = marking.TOO_SLOW(limit=_MEAN_MILLISECONDS)
                return Accident(cause, costly=True, proves_a_fault=False)
        busy, asleep = used.busy - self._busy_then, used.asleep - self._asleep_then
        limit = CASE_SECONDS if now else self.start_seconds
        if busy + asleep > limit:
            cause = marking.HUNG if busy > asleep else marking.PAUSED
            cause = cause(seconds=short_number(round(limit, 1)))
            return Accident(cause, costly=True, proves_a_fault=busy > asleep)
        return None

    def accident_of(self, child: SupervisedProcess) -> Accident:
        """What to report if a child, now closed, has left cases unanswered."""
        if self.stop.is_set():
            raise CancelledError
        if child.limit_exceeded:
            return cast(Accident, child.limit_exceeded)
        if cause := accident_in(child.stderr_tail(), self.sources):
            return Accident(cause)
        return Accident(child.ending(), doubtful=child.was_killed)

    def run(
        self,
        command: Sequence[str] | str,
        env: Mapping[str, str] | None = None,
        listen: Callable[[IO[bytes]], bool] | None = None,
        **options: Any,
    ) -> Accident:
        """Run a command to its end, or until `listen` has read enough of its output."""
        stdout = subprocess.PIPE if listen else subprocess.DEVNULL
        child = SupervisedProcess(command, env, stdout=stdout, stderr=subprocess.PIPE, **options)
        try:
            child.watch(with_time_to_report(self, child) if self.sources else self)
            if not (listen and child.process.stdout and listen(child.process.stdout)):
                child.process.wait()
        finally:
            child.close()
        return self.accident_of(child)
