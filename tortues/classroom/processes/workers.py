"""Worker processes for work that runs students' code."""

from collections.abc import Callable
from typing import Any

from tortues.classroom.processes.python_process import PythonProcess
from tortues.common import workers


class SupervisedWorker(workers.Worker):
    """A worker that cannot outlive tortues, and nor can any process that it starts."""

    def __init__(self) -> None:
        self._child = PythonProcess(trusted=True)

    def call(self, function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
        return self._child.call_own_code(function, *arguments)

    def kill(self) -> None:
        self._child.kill()

    def close(self) -> None:
        self._child.close_gently()
