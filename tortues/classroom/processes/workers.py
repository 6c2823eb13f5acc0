"""Worker processes for work that runs students' code."""

import atexit
from collections.abc import Callable
from functools import cache
from typing import Any

from tortues.classroom.processes.python_process import PythonProcess
from tortues.classroom.processes.supervised import system
from tortues.common import workers

_UNUSED_TAG = "worker"


class SupervisedWorker(workers.Worker):
    """A worker that cannot outlive tortues, and nor can any process that it starts."""

    def __init__(self) -> None:
        self._child = PythonProcess(sandbox=None)

    def call(self, function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
        return self._child.call_own_code(_call_in_worker, function, arguments)

    def kill(self) -> None:
        self._child.kill()

    def close(self) -> None:
        self._child.close_gently()


def _call_in_worker(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
    _keep_the_reaper()
    return function(*arguments)


@cache
def _keep_the_reaper() -> None:
    """The reaper ends when nothing is tracked. To start one for each student takes 0.06 s."""
    system.track(_UNUSED_TAG)
    atexit.register(system.release, _UNUSED_TAG)
