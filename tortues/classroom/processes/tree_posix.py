"""Finds and kills a child process and its descendants, on Linux and macOS.

A descendant is recognised in three ways, because any one of them can be lost:

- it is in the session of the child, or of another descendant;
- it has inherited the tree's *tag*, a random word in an environment variable;
- it has no tag at all, and its parent is a descendant.

tortues cannot clean up if it is ended by ``kill -9``. So it starts a *reaper* process, and tells it
of each tag and scratch folder through a pipe. When tortues ends, the pipe closes. The reaper then
kills the tagged processes and removes the folders. It runs this file alone, so this file must
import nothing from tortues.

`tree_windows` has the same interface.
"""

import atexit
import json
import os
import select
import shutil
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any

import psutil

assert sys.platform != "win32"

POPEN_OPTIONS: dict[str, Any] = {"start_new_session": True}
# It holds several tags if the process that starts a tree is itself in a tree.
_TAGS_VARIABLE = "TORTUES_PROCESS_TREES"
_EXEC_SECONDS = 0.05  # enough for a new process to finish starting


class ProcessTree:
    """A child process and its descendants. Start the child with `POPEN_OPTIONS` and `env`."""

    def __init__(self) -> None:
        self._tag = os.urandom(8).hex()
        inherited_tags = os.environ.get(_TAGS_VARIABLE, "")
        self.env = {_TAGS_VARIABLE: f"{inherited_tags} {self._tag}"}
        track(self._tag)  # before the child starts, so that the reaper cannot miss it
        self._older_pids = set(psutil.pids())  # these need never be examined

    def set_root(self, pid: int) -> None:
        """Record the child, which has just been started."""
        self._root = pid
        self._sessions = {pid}

    def members(self) -> list[int]:
        """The ids of the processes in the tree."""
        pids = set(psutil.pids())
        self._older_pids &= pids  # the id of a process that has ended may be used again
        return _descendants(pids - self._older_pids, self._sessions, {self._tag})

    def kill(self) -> None:
        # Stop the child's process group first, so that it starts nothing during the search.
        self._signal_group(signal.SIGSTOP)
        try:
            _kill_all(self.members)
        finally:
            self._signal_group(signal.SIGKILL)

    def _signal_group(self, signal_number: int) -> None:
        with suppress(OSError):
            os.kill(-self._root, signal_number)

    def ask_for_stack(self) -> None:
        """Send the signal on which the harness of a C check prints its call stack, and exits."""
        with suppress(OSError):
            os.kill(self._root, signal.SIGUSR1)

    def close(self) -> None:
        release(self._tag)


def _descendants(pids: set[int], sessions: set[int], tags: set[str]) -> list[int]:
    """The processes among `pids` that belong to a tree. Their sessions are added to `sessions`."""
    found: list[int] = []
    for pid in sorted(pids):
        with suppress(OSError, psutil.Error):  # it has ended, or belongs to another user
            session = os.getsid(pid)
            if session == 0:  # a thread of the kernel, or a session outside this container
                continue
            if session in sessions or _has_tag_or_parent(pid, tags, found):
                sessions.add(session)
                found.append(pid)
    return found


def _has_tag_or_parent(pid: int, tags: set[str], parents: list[int]) -> bool:
    process = psutil.Process(pid)
    try:
        process_tags = process.environ().get(_TAGS_VARIABLE)
    except SystemError:  # psutil 7.2.2 raises this on macOS, for some processes of other programs
        process_tags = None
    if process_tags is None:  # it has cleared its environment, or is in the middle of an exec
        return process.ppid() in parents
    return not tags.isdisjoint(process_tags.split())


def _kill_all(find_pids: Callable[[], list[int]]) -> None:
    """Search and kill until nothing new is found, since a process may be starting another."""
    killed: set[int] = set()
    while new_pids := set(find_pids()) - killed:
        killed |= new_pids
        for pid in new_pids:
            with suppress(OSError):
                os.kill(pid, signal.SIGKILL)


def has_unread_data(pipe: IO[bytes]) -> bool:
    poller = select.poll()
    try:
        poller.register(pipe, select.POLLIN)
    except ValueError:  # it is closed
        return False
    return any(events & select.POLLIN for _, events in poller.poll(0))


def wait_for_data(pipe: IO[bytes], seconds: float) -> bool:
    """Whether a read will return at once, with data or at the end of the pipe."""
    poller = select.poll()
    poller.register(pipe, select.POLLIN)
    return bool(poller.poll(1000 * seconds))


def crash_name(status: int) -> str | None:
    """The signal that ended a process, such as "Segmentation fault", or None if it exited."""
    if status < 0:
        return signal.strsignal(-status)
    return None


class _Reaper:
    """The connection to the reaper process, which runs only while something is tracked."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._process: subprocess.Popen[bytes] | None = None
        self._tracked: set[str] = set()

    def track(self, item: str) -> None:
        with self._lock:
            if self._process is None:
                self._process = _start_reaper()
            self._tracked.add(item)
            self._send("track", item)

    def release(self, item: str) -> None:
        with self._lock:
            self._tracked.discard(item)
            self._send("release", item)
            # A worker keeps its reaper: to start one for each student takes 0.06 s.
            if not self._tracked and "TORTUES_IN_A_WORKER" not in os.environ:
                self.stop()

    def stop(self) -> None:
        with self._lock:
            if self._process and not self._tracked:
                self._process.kill()
                self._process.communicate()
                self._process = None

    def _send(self, action: str, item: str) -> None:
        if self._process and self._process.stdin:
            with suppress(BrokenPipeError):
                self._process.stdin.write(json.dumps([action, item]).encode() + b"\n")


def _start_reaper() -> subprocess.Popen[bytes]:
    search_path = [folder for folder in sys.path if os.path.isabs(folder)]  # to find psutil
    code = (
        f"import runpy, sys; sys.path[:] = {search_path!a}; runpy.run_path({__file__!a})['reap']()"
    )
    return subprocess.Popen(
        [sys.executable, "-I", "-S", "-c", code],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        bufsize=0,
        # A tag that no tree has. If this process is in a tree, the reaper must outlive that tree.
        env=os.environ | {_TAGS_VARIABLE: "none"},
        **POPEN_OPTIONS,
    )


_reaper = _Reaper()
atexit.register(_reaper.stop)
# A forked process starts a new reaper when it needs one.
os.register_at_fork(after_in_child=_reaper.__init__)  # type: ignore[misc]


def track(item: str) -> None:
    """Have the reaper clean up `item` if tortues dies. It is a tag, or a folder's absolute path."""
    _reaper.track(item)


def release(item: str) -> None:
    """Undo `track`, once the item has been cleaned up."""
    _reaper.release(item)


def reap() -> None:
    """The main function of the reaper process."""
    tracked: set[str] = set()
    for line in sys.stdin:  # this loop ends when tortues does
        action, item = json.loads(line)
        if action == "track":
            tracked.add(item)
        else:
            tracked.discard(item)

    sessions: set[int] = set()

    def find_pids() -> list[int]:
        return _descendants(set(psutil.pids()), sessions, tracked)

    _kill_all(find_pids)
    time.sleep(_EXEC_SECONDS)  # a child that was just starting had no tag yet
    _kill_all(find_pids)
    for item in tracked:
        if os.path.isabs(item):
            shutil.rmtree(item, ignore_errors=True)
