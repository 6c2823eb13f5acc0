"""Calling functions in a Python child, which never imports the caller's script.

Calls and replies are pickles. A guest's replies may hold plain data only.
"""

import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

from tortues.classroom.processes.supervised import Limit, SupervisedProcess
from tortues.common import remote_calls
from tortues.common.machine import machine_fault, machine_faults
from tortues.common.messages import failures
from tortues.common.remote_calls import CALLS_PER_PICKLER, PAUSE, RAISE


class Ended(Exception):
    """The child gave no reply, and is closed. Its `limit_exceeded` or `ending()` says why."""


class _PlainData(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> NoReturn:
        raise pickle.UnpicklingError(name)


class PythonProcess(SupervisedProcess):
    def __init__(self, *, trusted: bool = False, cwd: Path | None = None) -> None:
        # The working folder stays off the path, or a student's own random.py would be imported.
        path = f"sys.path[:] = [*filter(None, sys.path), {str(Path(__file__).parents[3])!a}]"
        start = f"import sys; {path}; import {remote_calls.__name__} as m; m.serve()"
        command = [sys.executable, "-Bc", start]
        with machine_faults():
            super().__init__(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=cwd)
        assert self.process.stdin and self.process.stdout
        self._calls, self._replies = self.process.stdin, self.process.stdout
        self._unpickler = pickle.Unpickler if trusted else _PlainData
        self._sent = 0

    def prepare(self, function: Callable[..., Any], *arguments: object) -> Any:
        """A call that runs none of a guest's code, so that a failure is the machine's."""
        try:
            return self.call(function, *arguments)
        except Ended:
            raise machine_fault(failures.PROCESS_LOST(how=self.ending())) from None

    def call(
        self,
        function: Callable[..., Any],
        *arguments: object,
        limit: Limit | None = None,
        seconds: float = 1,
    ) -> Any:
        if self._sent % CALLS_PER_PICKLER == 0:
            self._pickler = pickle.Pickler(self._calls)
        self._sent += 1
        self.watch(limit, seconds)
        try:
            self._pickler.dump((function, arguments))
            self._calls.flush()
            kind, value = self._unpickler(self._replies).load()
            while kind == PAUSE:
                self.pause(value)
                kind, value = self._unpickler(self._replies).load()
        except (OSError, EOFError, ValueError, TypeError, pickle.UnpicklingError):
            self.watch(None)
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(1)  # for its own exit status
            self.close()
            raise Ended from None
        self.watch(None)
        if self.limit_exceeded:
            self.close()
            raise Ended
        if kind == RAISE:
            raise value
        return value

    def dismiss(self) -> None:
        """Let an idle child tidy up and leave."""
        with suppress(OSError, subprocess.TimeoutExpired):
            self._calls.close()
            self.process.wait(5)
        self.close()
