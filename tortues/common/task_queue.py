"""Handing out work in parallel, and collecting the results in their original order."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, wait
from dataclasses import dataclass
from itertools import islice
from typing import Any, Generic, TypeVar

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
