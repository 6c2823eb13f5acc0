"""Processes of tortues' own, so that the GIL does not hold long work to one core."""

import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from typing import Any, TypeVar

from tortues.classroom.processes.python_process import PythonProcess
from tortues.common.machine import MachineFault, machine_faults

T = TypeVar("T")
_TRIES = 3


class WorkerPool(ThreadPoolExecutor):
    """An executor whose threads only wait, each for one process. Lost work is done again."""

    def __init__(self, jobs: int) -> None:
        super().__init__(jobs)
        self.jobs = jobs
        self._idle: list[PythonProcess] = []
        self._busy: set[PythonProcess] = set()
        self._lock = threading.Lock()
        self._closed = False

    def submit(self, function: Callable[..., T], /, *arguments: Any, **_: Any) -> Future[T]:
        with machine_faults():
            return super().submit(self._call, function, arguments, _TRIES)

    def _call(self, function: Callable[..., T], arguments: tuple[Any, ...], tries: int) -> T:
        with self._lock:
            if self._closed:
                raise CancelledError
            worker = self._idle.pop() if self._idle else PythonProcess(trusted=True)
            self._busy.add(worker)
        try:
            result: T = worker.prepare(function, *arguments)
        except MachineFault:
            worker.dismiss()
            if tries == 1:
                raise
            return self._call(function, arguments, tries - 1)
        with self._lock:
            self._busy.remove(worker)
            self._idle.append(worker)
        return result

    def in_order(
        self, function: Callable[[Any], T], items: Iterable[Any], tick: Callable[[], None]
    ) -> Iterator[T]:
        """Like `map`, but never far ahead of the results that have been taken."""
        pending: deque[Future[T]] = deque()
        for item in items:
            pending.append(self.submit(function, item))
            if len(pending) > 4 * self.jobs:
                yield wait_for(pending.popleft(), tick)
        while pending:
            yield wait_for(pending.popleft(), tick)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Work in progress is abandoned."""
        with self._lock:
            self._closed = True
            for worker in self._busy:
                worker.kill()
        super().shutdown(wait, cancel_futures=True)
        for worker in (*self._idle, *self._busy):
            worker.dismiss()


def wait_for(future: Future[T], tick: Callable[[], None]) -> T:
    while wait([future], timeout=0.1).not_done:  # on Windows, Ctrl-C needs the timeout
        tick()
    return future.result()
