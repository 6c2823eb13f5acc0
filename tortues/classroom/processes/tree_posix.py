"""A child and all that it starts, on POSIX systems: a session, and a mark in the environment.

An undertaker process is told of each mark and scratch folder. Its input ends when tortues does,
even by ``kill -9``, and it then clears them away.
"""

import json
import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import psutil

assert sys.platform != "win32"

OPTIONS: dict[str, Any] = {"start_new_session": True}  # for Popen
_MARKS = "TORTUES_FAMILIES"


class ProcessTree:
    def __init__(self) -> None:
        self._mark = os.urandom(8).hex()
        self.env = {_MARKS: f"{os.environ.get(_MARKS, '')} {self._mark}"}
        track(self._mark)  # before there is anything to lose
        self._strangers = set(psutil.pids())

    def adopt(self, pid: int) -> None:
        self._leader, self._sessions = pid, {pid}

    def members(self) -> list[int]:
        pids = set(psutil.pids())
        self._strangers &= pids  # an id may be given again
        return _descendants(pids - self._strangers, self._sessions, {self._mark})

    def kill(self) -> None:
        with suppress(OSError):  # stopped, its group starts nothing more while it is searched
            os.kill(-self._leader, signal.SIGSTOP)
        try:
            _kill_all(self.members)
        finally:
            with suppress(OSError):
                os.kill(-self._leader, signal.SIGKILL)

    def close(self) -> None:
        release(self._mark)


def _descendants(pids: set[int], sessions: set[int], marks: set[str]) -> list[int]:
    """Those in one of the sessions, their children, and the marked. Their sessions are added.

    A process that is in the middle of its exec shows no mark.
    """
    found = []
    for pid in sorted(pids):
        with suppress(OSError, psutil.Error):
            session = os.getsid(pid)
            if session and (
                session in sessions
                or marks.intersection((own := _marks_of(pid)) or ())
                or (own is None and psutil.Process(pid).ppid() in found)
            ):
                sessions.add(session)
                found.append(pid)
    return found


def _marks_of(pid: int) -> list[str] | None:
    """An undertaker has a mark of no family, and so is nobody's kin."""
    try:
        marks = psutil.Process(pid).environ().get(_MARKS)
    except SystemError:  # psutil 7.2.2 on macOS, for some processes of other programs
        return None
    return None if marks is None else marks.split()


def _kill_all(find: Callable[[], list[int]]) -> None:
    """Until no more are found, since one may have been starting another."""
    dead: set[int] = set()
    while doomed := set(find()) - dead:
        dead |= doomed
        for pid in doomed:
            with suppress(OSError):
                os.kill(pid, signal.SIGKILL)


class _Reaper:
    def __init__(self) -> None:
        self.lock = threading.RLock()
        self.process: subprocess.Popen[bytes] | None = None
        self.tracked: set[str] = set()

    def tell(self, item: str, *, keep: bool) -> None:
        with self.lock:
            if keep and not self.process:
                path = f"sys.path[:] = {list(filter(os.path.isabs, sys.path))!a}"
                start = f"import runpy, sys; {path}; runpy.run_path({__file__!a})['reap']()"
                self.process = subprocess.Popen(
                    [sys.executable, "-ISc", start],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.DEVNULL,
                    bufsize=0,
                    env=os.environ | {_MARKS: "none"},  # it must outlast this process's own family
                    **OPTIONS,
                )
            (self.tracked.add if keep else self.tracked.discard)(item)
            if self.process and self.process.stdin:
                with suppress(BrokenPipeError):
                    self.process.stdin.write(json.dumps([item, keep]).encode() + b"\n")
                if not self.tracked:
                    self.process.kill()
                    self.process.communicate()
                    self.process = None


_reaper = _Reaper()
os.register_at_fork(after_in_child=_reaper.__init__)  # type: ignore[misc]


def track(item: str) -> None:
    """A mark, or a folder's whole path."""
    _reaper.tell(item, keep=True)


def release(item: str) -> None:
    _reaper.tell(item, keep=False)


def reap() -> None:
    """The undertaker's whole life."""
    tracked = {item for item, kept in dict(map(json.loads, sys.stdin)).items() if kept}
    sessions: set[int] = set()
    for pause in (0, 0.05):  # a child that is only just starting shows no mark yet
        time.sleep(pause)
        _kill_all(lambda: _descendants(set(psutil.pids()), sessions, tracked))
    for folder in filter(os.path.isabs, tracked):
        shutil.rmtree(folder, ignore_errors=True)


def crash_named(status: int) -> str | None:
    return signal.strsignal(-status) if status < 0 else None
