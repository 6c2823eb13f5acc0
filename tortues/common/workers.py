"""A pool of worker processes, so that work in Python can use every core."""

import os
import signal
import subprocess
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from tortues.common.machine import MachineFault, machine_fault, machine_faults
from tortues.common.messages import Text, failures
from tortues.common.remote_calls import Connection, NoReply, child_command

T = TypeVar("T")
_ATTEMPTS = 3


class Worker(ABC):
    """One process of a pool. It starts when the object is made."""

    @abstractmethod
    def call(self, function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
        """Call a function in the process. Raise MachineFault if the process is lost."""

    @abstractmethod
    def kill(self) -> None:
        """End the process now. Another thread may be waiting in `call`."""

    @abstractmethod
    def close(self) -> None:
        """Let the process exit, and free its pipes."""


class PlainWorker(Worker):
    """A worker for tortues' own code, which starts no processes. It exits when its parent does."""

    def __init__(self) -> None:
        with machine_faults():
            self._process = subprocess.Popen(
                child_command(exit_with_parent=True),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=os.environ | {"PYTHONHASHSEED": "0"},  # so that the order of sets repeats
            )
        assert self._process.stdin and self._process.stdout
        self._pipes = [self._process.stdin, self._process.stdout]
        self._connection = Connection(self._process.stdin, self._process.stdout, trusted=True)

    def call(self, function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
        try:
            reply = self._connection.call(function, arguments)
        except NoReply:
            self.close()
            raise machine_fault(failures.PROCESS_LOST(how=self._ending())) from None
        return reply.result()

    def _ending(self) -> Text:
        status = self._process.returncode
        if status < 0:
            return failures.CRASHED(how=signal.strsignal(-status))
        return failures.EXITED_WITH(status=status)

    def kill(self) -> None:
        self._process.kill()

    def close(self) -> None:
        for pipe in self._pipes:
            with suppress(OSError):
                pipe.close()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(5)
        self._process.kill()
        self._process.wait()


class WorkerPool(ThreadPoolExecutor):
    """An executor that runs each call in one of up to `jobs` processes, started as needed.

    Each of its threads only waits for one process. A call that ends in a MachineFault, as when its
    process is killed, is tried again in another process.
    """

    def __init__(self, jobs: int, worker_class: type[Worker]) -> None:
        super().__init__(jobs)
        self._worker_class = worker_class
        self._idle: list[Worker] = []
        self._busy: set[Worker] = set()
        self._lock = threading.Lock()
        self._closed = False

    def submit(self, function: Callable[..., T], /, *arguments: Any, **_: Any) -> Future[T]:
        with machine_faults():
            return super().submit(self._call, function, arguments, _ATTEMPTS)

    def _call(self, function: Callable[..., T], arguments: tuple[Any, ...], attempts: int) -> T:
        worker = self._take_worker()
        try:
            result: T = worker.call(function, arguments)
        except MachineFault:
            worker.close()
            if attempts == 1:
                raise
            return self._call(function, arguments, attempts - 1)
        with self._lock:
            self._busy.remove(worker)
            self._idle.append(worker)
        return result

    def _take_worker(self) -> Worker:
        with self._lock:
            if self._closed:
                raise CancelledError
            worker = self._idle.pop() if self._idle else self._worker_class()
            self._busy.add(worker)
        return worker

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """End all the processes. Work in progress is abandoned."""
        with self._lock:
            self._closed = True
            for worker in self._busy:
                worker.kill()
        super().shutdown(wait, cancel_futures=True)
        for worker in (*self._idle, *self._busy):
            worker.close()
