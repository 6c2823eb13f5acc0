"""A child process that cannot outlive tortues, and the watchdog that holds it to its limits."""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, suppress
from io import BufferedReader
from typing import Any, cast

import psutil

from tortues.classroom.messages import running
from tortues.classroom.processes.clocks import ResourceUsage
from tortues.common.machine import machine_fault
from tortues.common.messages import Text, failures, printable

if sys.platform == "win32":
    from tortues.classroom.processes import tree_windows as system
else:
    from tortues.classroom.processes import tree_posix as system

__all__ = ["Limit", "SupervisedProcess", "system"]

Limit = Callable[[ResourceUsage], Any]
"""Given what a child has used since it was set, it returns an objection, or None."""

_POLL_SECONDS = 0.02
_MAX_FAILED_INSPECTIONS = 100
_FROM_OUTSIDE = (-9, -15)  # SIGKILL and SIGTERM


class SupervisedProcess:
    def __init__(
        self, command: Sequence[str] | str, env: Mapping[str, str] | None = None, **options: Any
    ) -> None:
        """It is cut off from the terminal. The options are Popen's."""
        streams: dict[str, Any] = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        self._tree = system.ProcessTree()
        # A fixed hash seed makes the order of sets repeat.
        env = {**os.environ, "PYTHONHASHSEED": "0", **self._tree.env, **(env or {})}
        with ExitStack() as if_it_fails:
            if_it_fails.callback(self._tree.close)
            self.process = subprocess.Popen(command, env=env, **streams | options | system.OPTIONS)
            if_it_fails.enter_context(self.process)
            if_it_fails.callback(self.process.kill)
            self._tree.adopt(self.process.pid)
            if_it_fails.pop_all()
        self.limit_exceeded: Any = None  # why the watchdog ended it
        self.poll_seconds = _POLL_SECONDS
        self._meter: ResourceUsage | None = (
            None  # most moves are over before the watchdog makes one
        )
        self._paused = False
        self._limit: Limit | None = None
        self._lock = threading.RLock()
        self._killed = self._closed = False
        self._failed_inspections = 0  # in a row
        self._supervision_error: Exception | None = None
        self._tail, self._listener = bytearray(), threading.Thread(target=self._listen, daemon=True)
        _watchdog.add(self)
        if self.process.stderr:
            self._listener.start()

    def _listen(self) -> None:
        with cast(BufferedReader, self.process.stderr) as stream:
            while data := stream.read1():
                self._tail += data
                del self._tail[: -(2**16)]

    def stderr_tail(self) -> str:
        """The end of its standard error, if that is a pipe: so far, or once it is closed."""
        if self.process.stderr and self._closed:
            self._listener.join(10)
        return self._tail.decode(errors="replace")

    def watch(self, limit: Limit | None, seconds: float = 1) -> None:
        """Start a new meter, fine enough for so many seconds; or with None, stop watching."""
        with self._lock:
            self._limit, self._meter = limit, None
            if limit:
                self.poll_seconds = min(_POLL_SECONDS, seconds / 10)

    def pause(self, paused: bool) -> None:
        self._paused = paused

    def members(self) -> list[psutil.Process]:
        """The child and all that it has started."""
        found = []
        for pid in self._tree.members():
            with suppress(psutil.Error):
                found.append(psutil.Process(pid))
        return found

    def inspect(self) -> None:
        """For the watchdog. A child whose limits cannot be kept is ended, and `close` says why."""
        try:
            self._enforce_limit()
            self._failed_inspections = 0
        except Exception as error:  # one may be a process that has just ended
            self._failed_inspections += 1
            if self._failed_inspections >= _MAX_FAILED_INSPECTIONS:
                self._supervision_error = error
                self.kill()

    def _enforce_limit(self) -> None:
        """Ending the child is the one portable way to interrupt a read from its pipe."""
        with self._lock:
            if self._limit and self._killed and not self._closed:
                self._tree.kill()  # its pipe is still open, so one of them has slipped through
            elif self._limit and not self._killed:
                if self.process.poll() is None:
                    self._meter = self._meter or ResourceUsage()
                    self._meter.sample(self.members(), paused=self._paused)
                    self.limit_exceeded = self._limit(self._meter)
                if self.limit_exceeded or self.process.returncode is not None:
                    self.kill()

    def kill(self) -> None:
        with self._lock:
            if not self._killed:
                self._killed = True
                try:
                    self._tree.kill()
                except Exception as error:  # its own group is dead, but others may be left
                    self._supervision_error = error

    @property
    def was_killed(self) -> bool:
        """Whether it seems to have been ended from outside, as when memory runs short."""
        return self.process.returncode in _FROM_OUTSIDE and not self.limit_exceeded

    def ending(self) -> Text:
        """How it ended, once it is closed."""
        how = system.crash_named(self.process.returncode)
        return (
            failures.CRASHED(how=how)
            if how
            else failures.EXITED_WITH(status=self.process.returncode)
        )

    def close(self) -> None:
        with self._lock:
            if self._closed:
                return
            self._closed = True
            self.kill()
        self.process.wait()
        self._tree.close()
        _watchdog.children.discard(self)
        for pipe in filter(None, (self.process.stdin, self.process.stdout)):
            with suppress(OSError):
                pipe.close()
        if error := self._supervision_error:
            cause = printable(f"{type(error).__name__}: {error}")
            raise machine_fault(running.CANNOT_SUPERVISE(cause=cause)) from error


class _Watchdog:
    """One thread for all the children of this process, for as long as there are any."""

    def __init__(self) -> None:
        self.children: set[SupervisedProcess] = set()
        self._lock = threading.Lock()
        self._running = False

    def add(self, child: SupervisedProcess) -> None:
        with self._lock:
            self.children.add(child)
            if not self._running:
                threading.Thread(target=self._run, daemon=True).start()
                self._running = True

    def _run(self) -> None:
        while True:
            with self._lock:
                if not (children := list(self.children)):
                    self._running = False
                    return
            time.sleep(min(child.poll_seconds for child in children))
            for child in children:
                child.inspect()


_watchdog = _Watchdog()
if sys.platform != "win32":
    os.register_at_fork(after_in_child=_watchdog.__init__)  # type: ignore[misc]
