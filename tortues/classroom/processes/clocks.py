"""A guest's time, which leaves out the time spent waiting for a processor."""

import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

_LONGEST_STEP = 0.25  # seconds. A longer one is a stall of the machine, or a Ctrl-Z.
_STARVED_SECONDS = 2.0  # no scheduler keeps a runnable thread waiting longer


def _threads(process: psutil.Process) -> Iterator[tuple[int, float, bool | None]]:
    """Each thread's id, its processor time, and whether it sleeps, where the system tells."""
    with suppress(OSError, IndexError, ValueError, psutil.Error):  # it may end at any moment
        if sys.platform == "linux":
            for task in Path(f"/proc/{process.pid}/task").iterdir():
                state, *fields = (task / "stat").read_bytes().rpartition(b")")[2].split()
                yield int(task.name), (int(fields[10]) + int(fields[11])) / 100, state not in b"RD"
        elif sys.platform == "win32":
            yield from ((t.id, t.user_time + t.system_time, None) for t in process.threads())
        else:
            yield process.pid, sum(process.cpu_times()[:2]), None


class ResourceUsage:
    """What some processes have used, sampled from outside."""

    def __init__(self) -> None:
        self.busy = 0.0  # seconds on a processor
        self.asleep = 0.0  # seconds without wanting one
        self.megabytes = 0
        self._spent: dict[int, float] = {}
        self._last: tuple[float, dict[int, float]] | None = None
        self._still = 0.0

    @property
    def seconds(self) -> float:
        return self.busy + self.asleep

    def sample(self, processes: Sequence[psutil.Process], *, paused: bool) -> None:
        threads = [thread for process in processes for thread in _threads(process)]
        if not threads:
            raise ProcessLookupError("no thread of the process can be read")
        now, times = time.monotonic(), {thread: used for thread, used, _ in threads}
        last, self._last = self._last, None if paused else (now, times)
        with suppress(psutil.Error):
            self.megabytes = sum(process.memory_info().rss for process in processes) >> 20
        if not last or paused:
            return
        step, before = min(now - last[0], _LONGEST_STEP), last[1]
        for thread, used in times.items():
            self._spent[thread] = self._spent.get(thread, 0) + used - before.get(thread, 0)
        # Threads side by side count once. Those that have ended may have run one after another.
        ended = sum(used for thread, used in self._spent.items() if thread not in times)
        self.busy = max(ended, *self._spent.values())
        if threads[0][2] is not None:
            self.asleep += step * all(sleeps for _, _, sleeps in threads)
        elif times != before:
            self._still = 0
        elif (still := self._still + step) > _STARVED_SECONDS or _processor_is_free():
            self.asleep, self._still = self.asleep + still, 0
        else:
            self._still = still


def _processor_is_free(seconds: float | None = None) -> bool:
    """Over so many seconds, or since the last call. If so, whoever did not run did not want to."""
    return sum(times.idle for times in psutil.cpu_times_percent(seconds, percpu=True)) > 50


class Stopwatch:
    """The same for a function in this thread, which can only be timed once it has returned."""

    def __init__(self) -> None:
        self._start = self._read()

    @staticmethod
    def _read() -> list[float]:
        """Seconds in all, on a processor, and waiting for one, which only Linux counts."""
        waiting = 0.0
        with suppress(OSError), open("/proc/thread-self/schedstat", "rb", buffering=0) as counts:
            waiting = int(counts.read().split()[1]) / 1e9
        return [time.monotonic(), time.thread_time(), waiting]

    def _used(self) -> list[float]:
        return [now - then for now, then in zip(self._read(), self._start, strict=True)]

    def over(self, seconds: float) -> bool:
        elapsed, busy, waiting = self._used()
        if elapsed - waiting <= seconds:
            return False
        return sys.platform == "linux" or busy > seconds or _processor_is_free(0.1)

    @contextmanager
    def paused(self) -> Iterator[None]:
        used = self._used()
        try:
            yield
        finally:
            self._start = [now - spent for now, spent in zip(self._read(), used, strict=True)]
