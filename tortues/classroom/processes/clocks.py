"""Measures the time that a student's code takes, fairly, even on a busy machine.

Code is charged for the time that it computes and for the time that it sleeps. It is not charged
while it is ready to run but waits for a processor. So a bot that thinks for 0.1 s is charged 0.1 s,
even if other programs make that last a whole second. Nor is it charged while it waits for tortues
to read what it has printed.

Linux says whether a thread sleeps or waits for a processor. Other systems do not. There, code that
does not run while a processor is idle must be asleep.
"""

import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from tortues.common.machine import MEGABYTE

# A longer gap between two samples means that the machine stalled, or that the user pressed Ctrl-Z.
_MAX_INTERVAL_SECONDS = 0.25
# No scheduler makes a thread wait longer than this for a processor.
_MAX_WAIT_SECONDS = 2.0
_IDLE_SHARE = 0.5  # of one processor

# Indexes in /proc/PID/task/TID/stat, counted from the field after the command's name.
_STAT_STATE = 0
_STAT_USER_TICKS = 11
_STAT_SYSTEM_TICKS = 12
_TICKS_PER_SECOND = 100
_AWAKE_STATES = (b"R", b"D")  # runnable, or waiting for the disk


class _Thread(NamedTuple):
    id: int
    cpu_seconds: float
    is_asleep: bool | None
    """None if the system does not say."""


class _Sample(NamedTuple):
    taken_at: float
    cpu_seconds: dict[int, float]
    """By thread id."""


def _threads(process: psutil.Process) -> Iterator[_Thread]:
    with suppress(OSError, IndexError, ValueError, psutil.Error):  # it may end at any moment
        if sys.platform == "linux":
            for task in Path(f"/proc/{process.pid}/task").iterdir():
                yield _linux_thread(task)
        elif sys.platform == "win32":
            for thread in process.threads():
                yield _Thread(thread.id, thread.user_time + thread.system_time, is_asleep=None)
        else:  # macOS shows the threads of another process only to root
            times = process.cpu_times()
            yield _Thread(process.pid, times.user + times.system, is_asleep=None)


def _linux_thread(task: Path) -> _Thread:
    # The command's name is in brackets, and may hold spaces.
    _, _, after_name = (task / "stat").read_bytes().rpartition(b")")
    fields = after_name.split()
    ticks = int(fields[_STAT_USER_TICKS]) + int(fields[_STAT_SYSTEM_TICKS])
    return _Thread(
        id=int(task.name),
        cpu_seconds=ticks / _TICKS_PER_SECOND,
        is_asleep=fields[_STAT_STATE] not in _AWAKE_STATES,
    )


class ResourceUsage:
    """The time and memory that some other processes have used. Call `sample` often to update it."""

    def __init__(self) -> None:
        self.busy = 0.0
        """Seconds of computing."""
        self.asleep = 0.0
        """Seconds of sleeping, or of waiting for input."""
        self.megabytes = 0
        """The memory in use at the last sample."""
        self._previous: _Sample | None = None
        self._busy_by_thread: dict[int, float] = {}
        self._stalled_seconds = 0.0  # without running, and not yet known to be sleep
        self._stall_start: _IdleTime | None = None

    @property
    def seconds(self) -> float:
        """The time that counts against a limit."""
        return self.busy + self.asleep

    def sample(
        self,
        processes: Sequence[psutil.Process],
        *,
        paused: bool,
        has_unread_output: Callable[[], bool] = lambda: False,
    ) -> None:
        """Add the time used since the last sample. While `paused`, only memory is measured."""
        # A process that has filled a pipe sleeps until tortues reads it. That may happen at any
        # moment, so ask both before and after looking at the threads.
        waits_for_tortues = has_unread_output()
        threads = [thread for process in processes for thread in _threads(process)]
        waits_for_tortues = waits_for_tortues or has_unread_output()
        if not threads:
            raise ProcessLookupError("no thread of the process can be read")
        current = _Sample(time.monotonic(), {thread.id: thread.cpu_seconds for thread in threads})
        previous = self._previous
        self._previous = None if paused else current
        with suppress(psutil.Error):
            self.megabytes = sum(process.memory_info().rss for process in processes) // MEGABYTE
        if paused or previous is None:
            return

        self._count_busy_time(previous, current)
        interval = min(current.taken_at - previous.taken_at, _MAX_INTERVAL_SECONDS)
        if threads[0].is_asleep is None:
            self._infer_sleep(interval, has_run=current.cpu_seconds != previous.cpu_seconds)
        elif all(thread.is_asleep for thread in threads) and not waits_for_tortues:
            self.asleep += interval

    def _count_busy_time(self, previous: _Sample, current: _Sample) -> None:
        busy = self._busy_by_thread
        for thread, seconds in current.cpu_seconds.items():
            busy[thread] = busy.get(thread, 0) + seconds - previous.cpu_seconds.get(thread, 0)
        # Threads that run at the same time count once, so take the busiest. Threads that have ended
        # may have run one after another, so add those up.
        ended = [seconds for thread, seconds in busy.items() if thread not in current.cpu_seconds]
        self.busy = max(sum(ended), *busy.values())

    def _infer_sleep(self, interval: float, *, has_run: bool) -> None:
        """Count sleep on a system that does not report it."""
        if not has_run and self._stall_start:
            self._stalled_seconds += interval
            is_long = self._stalled_seconds > _MAX_WAIT_SECONDS
            if not is_long and not self._stall_start.a_processor_was_idle_since():
                return
            self.asleep += self._stalled_seconds
        self._stalled_seconds = 0
        self._stall_start = _IdleTime.now()


class _IdleTime(NamedTuple):
    """The seconds for which the processors have been idle, added up, at some moment."""

    moment: float
    seconds: float

    @classmethod
    def now(cls) -> "_IdleTime":
        # cpu_times_percent would not do: over less than a second, it does not give percentages.
        return cls(time.monotonic(), psutil.cpu_times().idle)

    def a_processor_was_idle_since(self) -> bool:
        now = self.now()
        return now.seconds - self.seconds > _IDLE_SHARE * (now.moment - self.moment)


class _ThreadTimes(NamedTuple):
    """Three clocks of the current thread, in seconds."""

    elapsed: float
    busy: float
    waiting: float
    """For a processor. Only Linux counts this."""

    def minus(self, other: "_ThreadTimes") -> "_ThreadTimes":
        return _ThreadTimes(
            self.elapsed - other.elapsed, self.busy - other.busy, self.waiting - other.waiting
        )


def _thread_times() -> _ThreadTimes:
    waiting = 0.0
    with suppress(OSError), open("/proc/thread-self/schedstat", "rb", buffering=0) as file:
        _, waiting_nanoseconds, *_ = file.read().split()
        waiting = int(waiting_nanoseconds) / 1e9
    return _ThreadTimes(time.monotonic(), time.thread_time(), waiting)


class Stopwatch:
    """Times a call in the current thread. It cannot interrupt a call that is too slow."""

    def __init__(self) -> None:
        self._start = _thread_times()

    def exceeded(self, seconds: float) -> bool:
        """Whether the thread has computed or slept for more than `seconds` since the start."""
        used = _thread_times().minus(self._start)
        if used.elapsed - used.waiting <= seconds:
            return False
        if sys.platform == "linux" or used.busy > seconds:
            return True
        start = _IdleTime.now()
        time.sleep(0.1)
        return start.a_processor_was_idle_since()

    @contextmanager
    def paused(self) -> Iterator[None]:
        """The time inside this block is not counted."""
        used = _thread_times().minus(self._start)
        try:
            yield
        finally:
            self._start = _thread_times().minus(used)
