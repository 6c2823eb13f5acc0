"""A child and all that it starts, on POSIX systems: a session of its own.

An undertaker process is told of each session and scratch folder. Its input ends when tortues does,
even by ``kill -9``, and it then clears them away.
"""

import json
import os
import shutil
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

assert sys.platform != "win32"

OPTIONS: dict[str, Any] = {"start_new_session": True}  # for Popen
_MARK = "tortues-undertaker"


class Family:
    def __init__(self, pid: int) -> None:
        self._pid = pid
        entrust(pid)

    def members(self) -> list[int]:
        return _session(self._pid)

    def kill(self) -> None:
        _kill(self._pid)

    def close(self) -> None:
        release(self._pid)


def _session(leader: int) -> list[int]:
    members = []
    for pid in psutil.pids():
        try:
            members += [pid] * (os.getsid(pid) == leader)
        except OSError:
            continue
    return members


def _kill(leader: int) -> None:
    """End a session, and the descendants that have left it, but for their own undertakers."""
    doomed = set(_session(leader))
    with suppress(OSError, psutil.Error):
        if leader in doomed:
            for process in psutil.Process(leader).children(recursive=True):
                with suppress(psutil.Error):
                    doomed |= set() if _MARK in process.cmdline() else {process.pid}
    for target in (-leader, *doomed):
        with suppress(OSError):
            os.kill(target, signal.SIGKILL)


class _Undertaker:
    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.process: subprocess.Popen[bytes] | None = None
        self.wards: set[int | str] = set()

    def tell(self, ward: int | str, *, keep: bool) -> None:
        with self.lock:
            (self.wards.add if keep else self.wards.discard)(ward)
            if self.wards and not self.process:
                start = (
                    f"import runpy, sys; sys.path[:] = {list(filter(os.path.isabs, sys.path))!a}"
                )
                self.process = subprocess.Popen(
                    [
                        sys.executable,
                        "-ISc",
                        f"{start}; runpy.run_path({__file__!a})['bury']()",
                        _MARK,
                    ],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.DEVNULL,
                    bufsize=0,
                    **OPTIONS,
                )
            if self.process and self.process.stdin:
                with suppress(BrokenPipeError):
                    self.process.stdin.write(json.dumps([ward, keep]).encode() + b"\n")
                if not self.wards:
                    self.process.kill()
                    self.process.communicate()
                    self.process = None


_undertaker = _Undertaker()
os.register_at_fork(after_in_child=_undertaker.__init__)  # type: ignore[misc]


def entrust(ward: int | Path) -> None:
    _undertaker.tell(ward if isinstance(ward, int) else str(ward), keep=True)


def release(ward: int | Path) -> None:
    _undertaker.tell(ward if isinstance(ward, int) else str(ward), keep=False)


def bury() -> None:
    """The undertaker's whole life."""
    wards = [ward for ward, kept in dict(map(json.loads, sys.stdin)).items() if kept]
    for leader in (ward for ward in wards if isinstance(ward, int)):
        _kill(leader)
    for folder in (ward for ward in wards if isinstance(ward, str)):
        shutil.rmtree(folder, ignore_errors=True)


def crash_named(status: int) -> str | None:
    return signal.strsignal(-status) if status < 0 else None
