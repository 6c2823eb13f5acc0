"""Child processes that run other people's code, and how many to run at once."""

import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from tortues.errors import whole_number
from tortues.words import problems

Child = subprocess.Popen[bytes]
Progress = Callable[[int, int], None]  # called with how much is done, and of how much
MAX_JOBS = 1024
_PARENT = "TORTUES_PARENT"  # harness.c reads it too


def checked_jobs(jobs: object) -> int:
    """The number asked for, or for None the cores that this process may use."""
    if jobs is not None:
        return whole_number(jobs, problems.JOBS, 1, MAX_JOBS)
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def python_running(module: str) -> list[str]:
    """The command that calls a module's ``main()``, safe from a student's own ``random.py``."""
    root = str(Path(__file__).resolve().parents[2])
    path = f"sys.path[:] = [*filter(None, sys.path), {root!a}]"
    return [sys.executable, "-B", "-c", f"import sys; {path}; import {module}; {module}.main()"]


def start(command: Sequence[str] | str, env: dict[str, str] | None = None, **options: Any) -> Child:
    """Start a child in a process group of its own, cut off from the terminal."""
    streams: dict[str, Any] = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    # A fixed hash seed makes the order of sets repeat.
    env = {**os.environ, "PYTHONHASHSEED": "0", _PARENT: str(os.getpid()), **(env or {})}
    return subprocess.Popen(command, env=env, start_new_session=True, **streams | options)


def kill(child: Child) -> None:
    """End a child, and whatever it started."""
    if sys.platform == "win32":
        if child.poll() is None:
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(child.pid)], capture_output=True)
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(child.pid, signal.SIGKILL)
    child.wait()


def exit_with_parent() -> None:
    """In a child: do not outlive a parent that was killed before it could clean up."""
    if sys.platform == "win32":
        return  # where an orphan keeps its parent's id
    parent = int(os.environ[_PARENT])  # it may be gone already

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.25)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
