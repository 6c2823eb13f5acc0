"""A pool of worker processes, so that work in Python can use every core."""

import os
import signal
import subprocess
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Any, Generic, TypeVar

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


# Handing out work in parallel, and collecting the results in their original order.


Item = TypeVar("Item")
Result = TypeVar("Result")


@dataclass
class Task(Generic[Item, Result]):
    """One item, and the work on it: a future, or a function to call in the collecting thread."""

    item: Item
    work: Future[Result] | Callable[[], Result]

    def result(self) -> Result:
        """What the work returned. If it raised an exception, this raises it."""
        if isinstance(self.work, Future):
            return self.work.result()
        return self.work()

    def is_finished(self) -> bool:
        return isinstance(self.work, Future) and self.work.done() and not self.work.cancelled()

    def cancel(self) -> None:
        if isinstance(self.work, Future):
            self.work.cancel()


class TaskQueue(Generic[Item, Result]):
    """Starts a task for each item, and yields the tasks in the items' order as they finish.

    Results therefore never depend on which worker was fastest. Leaving the ``with`` block cancels
    the tasks that have not begun.

    :param start: starts the work on an item.
    :param ahead: how many tasks may be started and not yet collected.
    :param on_wait: called about ten times a second while waiting, to show progress.

    >>> from concurrent.futures import ThreadPoolExecutor
    >>> with ThreadPoolExecutor(2) as pool:
    ...     with TaskQueue([3, 1, 2], lambda n: pool.submit(pow, n, 2), ahead=2) as tasks:
    ...         [task.result() for task in tasks]
    [9, 1, 4]
    """

    def __init__(
        self,
        items: Iterable[Item],
        start: Callable[[Item], Future[Result] | Callable[[], Result]],
        *,
        ahead: int,
        on_wait: Callable[[], None] = lambda: None,
    ) -> None:
        self._items = iter(items)
        self._start = start
        self._ahead = ahead
        self._on_wait = on_wait
        self._pending: deque[Task[Item, Result]] = deque()

    def __enter__(self) -> "TaskQueue[Item, Result]":
        return self

    def __exit__(self, *error: object) -> None:
        for task in self._pending:
            task.cancel()

    def __iter__(self) -> Iterator[Task[Item, Result]]:
        while True:
            room = max(0, self._ahead - len(self._pending))
            for item in islice(self._items, room):
                self._pending.append(Task(item, self._start(item)))
            if not self._pending:
                return
            next_work = self._pending[0].work
            if isinstance(next_work, Future):
                _wait_until_done(next_work, self._on_wait)
            yield self._pending.popleft()

    def put_first(self, item: Item) -> None:
        """Start one more task, which will be the next to be collected."""
        self._pending.appendleft(Task(item, self._start(item)))

    def restart(self, is_stale: Callable[[Item], bool]) -> None:
        """Start some of the uncollected tasks again. They keep their places."""
        for task in self._pending:
            if is_stale(task.item):
                task.cancel()
                task.work = self._start(task.item)

    def finished_early(self) -> list[Task[Item, Result]]:
        """The tasks that are finished but not yet collected: what can be saved after Ctrl-C."""
        return [task for task in self._pending if task.is_finished()]


def wait_for(future: Future[Result], on_wait: Callable[[], None]) -> Result:
    """The result of one future. `on_wait` is called about ten times a second until then."""
    _wait_until_done(future, on_wait)
    return future.result()


def _wait_until_done(future: Future[Any], on_wait: Callable[[], None]) -> None:
    # On Windows, Ctrl-C needs the timeout. `wait` may miss a future that was cancelled.
    while wait([future], timeout=0.1).not_done and not future.cancelled():
        on_wait()
