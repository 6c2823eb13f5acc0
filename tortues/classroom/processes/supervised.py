"""Runs a child process that is killed when it exceeds a limit, and that cannot outlive tortues.

    child = SupervisedProcess(["./program"], sandbox=sandbox, stdout=subprocess.PIPE)
    with closing(child):
        child.watch(lambda used: used.seconds > 2)
        output = child.process.stdout.read()
    if child.limit_exceeded: ...

The caller simply blocks on the child's pipe, while a watchdog thread measures the child. Killing
the child closes the pipe, which is the only portable way to interrupt that read.
"""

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
from tortues.classroom.processes.sandbox import Sandbox
from tortues.common.machine import machine_fault
from tortues.common.messages import Text, printable, problems

if sys.platform == "win32":
    from tortues.classroom.processes import tree_windows as system
else:
    from tortues.classroom.processes import tree_posix as system

__all__ = ["Limit", "SupervisedProcess", "system"]

Limit = Callable[[ResourceUsage], Any]
"""Decides whether a child has used too much since `watch` was called.

It returns a false value if not. Any other value, such as a message, becomes `limit_exceeded`.
"""

_POLL_SECONDS = 0.02
_MAX_FAILED_INSPECTIONS = 100
_KILLED_STATUSES = (-9, -15)  # by SIGKILL and SIGTERM
_STDERR_TAIL_BYTES = 64 * 1024
_STDERR_WAIT_SECONDS = 10
_EXIT_WAIT_SECONDS = 1


class SupervisedProcess:
    """A child process, with all the processes that it starts. Always `close` it.

    A student's code needs a `sandbox`. With None, the child has our rights and our variables.
    `env` is added to the environment, and `options` are passed to `subprocess.Popen`. The child
    has no terminal, and its three standard streams are the null device unless `options` set them.
    The first `head_size` bytes of its standard error are kept for `stderr_head`.
    """

    def __init__(
        self,
        command: Sequence[str] | str,
        env: Mapping[str, str] | None = None,
        *,
        sandbox: Sandbox | None,
        head_size: int = 0,
        **options: Any,
    ) -> None:
        self._tree = system.ProcessTree()
        self.process = _start_in_tree(self._tree, command, env or {}, sandbox, options)
        self.limit_exceeded: Any = None
        """What the limit returned, if the watchdog has killed the child for exceeding it."""
        self.poll_seconds = _POLL_SECONDS
        """How often the watchdog should inspect it."""

        self._lock = threading.RLock()
        self._limit: Limit | None = None
        self._usage: ResourceUsage | None = None  # made at the first inspection, to save time
        self._paused = False
        self._killed = False
        self._closed = False
        self._failed_inspections = 0  # in a row
        self._supervision_error: Exception | None = None
        self._stderr = bytearray()
        self._head = bytearray()
        self._head_size = head_size
        self._stderr_reader = threading.Thread(target=self._read_stderr, daemon=True)

        _watchdog.add(self)
        if self.process.stderr:
            self._stderr_reader.start()

    def _read_stderr(self) -> None:
        with cast(BufferedReader, self.process.stderr) as stream:
            while data := stream.read1():
                self._head += data[: self._head_size - len(self._head)]
                self._stderr += data
                del self._stderr[:-_STDERR_TAIL_BYTES]

    def _has_unread_stderr(self) -> bool:
        return self.process.stderr is not None and system.has_unread_data(self.process.stderr)

    def stderr_head(self) -> bytes:
        """The start of what it wrote to standard error, which must be a pipe. `close` it first."""
        self._stderr_reader.join(_STDERR_WAIT_SECONDS)
        return bytes(self._head)

    def stderr_tail(self) -> str:
        """The end of what it has written to standard error so far, if that is a pipe."""
        if self.process.stderr and self._closed:
            self._stderr_reader.join(_STDERR_WAIT_SECONDS)
        return self._stderr.decode(errors="replace")

    def watch(self, limit: Limit | None, seconds: float = 1) -> None:
        """Measure from zero and enforce `limit`. With None, stop watching.

        `seconds` is roughly the time that the limit allows. A short time is checked more often.
        """
        with self._lock:
            self._limit = limit
            self._usage = None
            if limit:
                self.poll_seconds = min(_POLL_SECONDS, seconds / 10)

    def pause(self, paused: bool) -> None:
        """Stop or resume the counting of time. The child keeps running."""
        self._paused = paused

    def members(self) -> list[psutil.Process]:
        """The child and its descendants."""
        processes = []
        for pid in self._tree.members():
            with suppress(psutil.Error):
                processes.append(psutil.Process(pid))
        return processes

    def inspect(self) -> None:
        """Called by the watchdog. A child that cannot be measured is killed, and `close` raises."""
        try:
            self._enforce_limit()
            self._failed_inspections = 0
        except Exception as error:  # a single failure may only mean that a process has just ended
            self._failed_inspections += 1
            if self._failed_inspections >= _MAX_FAILED_INSPECTIONS:
                self._supervision_error = error
                self.kill()

    def _enforce_limit(self) -> None:
        with self._lock:
            if not self._limit or self._closed:
                return
            if self._killed:
                # The caller is still reading its pipe, so a descendant must have survived.
                self._tree.kill()
                return
            if self.process.poll() is None:
                if self._usage is None:
                    self._usage = ResourceUsage()
                self._usage.sample(
                    self.members(), paused=self._paused, has_unread_output=self._has_unread_stderr
                )
                self.limit_exceeded = self._limit(self._usage)
            # If the child has ended, its descendants may still hold its pipes open.
            has_ended = self.process.returncode is not None
            if self.limit_exceeded or has_ended:
                self.kill()

    def ask_for_stack(self) -> None:
        """Ask the harness of a C check to print its call stack and to exit."""
        self._tree.ask_for_stack()

    def kill(self) -> None:
        """Kill the child and its descendants."""
        with self._lock:
            if self._killed:
                return
            self._killed = True
            try:
                self._tree.kill()
            except Exception as error:  # the child is dead, but some descendants may be left
                self._supervision_error = error

    @property
    def was_killed(self) -> bool:
        """Whether something else seems to have killed it, as Linux does when memory runs short."""
        return self.process.returncode in _KILLED_STATUSES and not self.limit_exceeded

    def ending(self) -> Text:
        """How it ended, in words. Call `close` first."""
        status = self.process.returncode
        if crash := system.crash_name(status):
            return problems.CRASHED(how=crash)
        return problems.EXITED_WITH(status=status)

    def close_after_exit(self) -> None:
        """Close a child that seems to be ending. Killing it at once would hide its exit status."""
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(_EXIT_WAIT_SECONDS)
        self.close()

    def close(self) -> None:
        """Kill it and free its resources. Raises MachineFault if it could not be supervised."""
        with self._lock:
            if self._closed:
                return
            self._closed = True
            self.kill()
        self.process.wait()
        self._tree.close()
        _watchdog.children.discard(self)
        for pipe in (self.process.stdin, self.process.stdout):
            if pipe:
                with suppress(OSError):
                    pipe.close()
        if error := self._supervision_error:
            cause = printable(f"{type(error).__name__}: {error}")
            raise machine_fault(running.CANNOT_SUPERVISE(cause=cause)) from error


def _start_in_tree(
    tree: system.ProcessTree,
    command: Sequence[str] | str,
    env: Mapping[str, str],
    sandbox: Sandbox | None,
    options: Mapping[str, Any],
) -> subprocess.Popen[bytes]:
    """Start the root process of a tree. If that fails, nothing is left running or open."""
    # A fixed hash seed gives sets the same order in every run.
    variables = {"PYTHONHASHSEED": "0", **tree.env, **env}
    popen_options: dict[str, Any] = {
        "stdin": subprocess.DEVNULL,
        "stdout": subprocess.DEVNULL,
        "stderr": subprocess.DEVNULL,
        **options,
        **system.POPEN_OPTIONS,
    }
    with ExitStack() as on_failure:
        on_failure.callback(tree.close)
        if sandbox:
            process = sandbox.start(command, variables, popen_options)
        else:
            process = subprocess.Popen(command, env=os.environ | variables, **popen_options)
        on_failure.enter_context(process)
        on_failure.callback(process.kill)
        tree.set_root(process.pid)
        on_failure.pop_all()
    return process


class _Watchdog:
    """One thread that inspects all the children of this process. It ends when there are none."""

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
                children = list(self.children)
                if not children:
                    self._running = False
                    return
            time.sleep(min(child.poll_seconds for child in children))
            for child in children:
                child.inspect()


_watchdog = _Watchdog()
if sys.platform != "win32":
    # A forked process has neither the thread nor the children, so it starts afresh.
    os.register_at_fork(after_in_child=_watchdog.__init__)  # type: ignore[misc]
