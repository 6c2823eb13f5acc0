"""Calling functions in a Python child, which never imports the caller's script.

Calls and replies are pickles. A guest's replies may hold plain data only.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import IO, Any, NoReturn

from tortues.own_work import pause_clock
from tortues.supervisor.child import Child, Limit
from tortues.supervisor.machine import fault, machine_faults
from tortues.words import running

# A pickler only refers to what it has sent before, such as cards and the history, which halves the
# cost of a move. Both sides start a new one now and then, to let go of old games.
_CALLS_PER_PICKLER = 200
_RETURN, _RAISE, _PAUSE = range(3)


class Ended(Exception):
    """The child gave no reply, and is closed. Its `objection` or `ending()` says why."""


class _PlainData(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> NoReturn:
        raise pickle.UnpicklingError(name)


class PythonChild(Child):
    def __init__(self, *, trusted: bool = False, cwd: Path | None = None) -> None:
        # The working folder stays off the path, or a student's own random.py would be imported.
        path = f"sys.path[:] = [*filter(None, sys.path), {str(Path(__file__).parents[2])!a}]"
        command = [sys.executable, "-Bc", f"import sys; {path}; import {__name__} as m; m.serve()"]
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
            raise fault(running.PROCESS_LOST(how=self.ending())) from None

    def call(
        self,
        function: Callable[..., Any],
        *arguments: object,
        limit: Limit | None = None,
        seconds: float = 1,
    ) -> Any:
        if self._sent % _CALLS_PER_PICKLER == 0:
            self._pickler = pickle.Pickler(self._calls)
        self._sent += 1
        self.watch(limit, seconds)
        try:
            self._pickler.dump((function, arguments))
            self._calls.flush()
            kind, value = self._unpickler(self._replies).load()
            while kind == _PAUSE:
                self.meter.paused = value
                kind, value = self._unpickler(self._replies).load()
        except (OSError, EOFError, ValueError, TypeError, pickle.UnpicklingError):
            self.watch(None)
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(1)  # for its own exit status
            self.close()
            raise Ended from None
        self.watch(None)
        if self.objection:
            self.close()
            raise Ended
        if kind == _RAISE:
            raise value
        return value

    def dismiss(self) -> None:
        """Let an idle child tidy up and leave."""
        with suppress(OSError, subprocess.TimeoutExpired):
            self._calls.close()
            self.process.wait(5)
        self.close()


def _reply(replies: IO[bytes], kind: int, value: object) -> None:
    replies.write(pickle.dumps((kind, value)))
    replies.flush()


def serve() -> None:
    """The child's whole life."""
    # The pipes move out of the way of whatever a guest prints or reads.
    calls, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    sys.stdout = sys.stderr = os.fdopen(nowhere, "w", encoding="utf-8", errors="replace")

    @contextmanager
    def paused() -> Iterator[None]:
        _reply(replies, _PAUSE, True)
        try:
            yield
        finally:
            _reply(replies, _PAUSE, False)

    pause_clock.set(paused)
    for received in count():
        if received % _CALLS_PER_PICKLER == 0:
            unpickler = pickle.Unpickler(calls)
        if not calls.peek(1):
            return
        function, arguments = unpickler.load()
        try:
            _reply(replies, _RETURN, function(*arguments))
        except Exception as error:
            _reply(replies, _RAISE, error)
