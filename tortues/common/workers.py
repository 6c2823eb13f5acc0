"""A pool of worker processes, so that work in Python can use every core."""

import os
import signal
import subprocess
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from tortues.common.machine import MachineFault, machine_fault, machine_faults
from tortues.common.messages import Text, problems
from tortues.common.remote_calls import Connection, NoReply, child_command

T = TypeVar("T")
_ATTEMPTS = 3


class Worker:
    """One process of a pool. It starts when the object is made, and exits when its parent does."""

    def __init__(self) -> None:
        with machine_faults():
            self._process = subprocess.Popen(
                child_command(exit_with_parent=True),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                # With a fixed hash seed, the order of sets repeats.
                env=os.environ | {"PYTHONHASHSEED": "0", "TORTUES_IN_A_WORKER": "1"},
            )
        assert self._process.stdin and self._process.stdout
        self._pipes = [self._process.stdin, self._process.stdout]
        self._connection = Connection(self._process.stdin, self._process.stdout, trusted=True)

    def call(self, function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
        """Call a function in the process. Raises MachineFault if the process is lost."""
        try:
            reply = self._connection.call(function, arguments)
        except NoReply:
            self.close()
            raise machine_fault(problems.PROCESS_LOST(how=self._ending())) from None
        return reply.result()

    def _ending(self) -> Text:
        status = self._process.returncode
        if status < 0:
            return problems.CRASHED(how=signal.strsignal(-status))
        return problems.EXITED_WITH(status=status)

    def kill(self) -> None:
        """End the process now. Another thread may be waiting in `call`."""
        self._process.kill()

    def close(self) -> None:
        """Let the process exit, and free its pipes."""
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

    def __init__(self, jobs: int) -> None:
        super().__init__(jobs)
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
            worker = self._idle.pop() if self._idle else Worker()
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
