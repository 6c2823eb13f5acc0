"""What this machine has, and the faults that are its own."""

import os
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

import psutil

from tortues.errors import TortuesError, whole_number
from tortues.words import Text, printable, problems, running

Progress = Callable[[int, int], None]  # called with how much is done, and of how much
MAX_JOBS = 1024
MEGABYTE = 2**20


class MachineFault(TortuesError):
    """A full disk, a lost process or the like. It is never laid on a guest."""


def fault(cause: Text | str) -> MachineFault:
    return MachineFault(running.MACHINE(cause=cause))


@contextmanager
def machine_faults() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise fault(printable(error.strerror or error)) from error
    except MemoryError as error:
        raise fault(running.NO_MEMORY) from error
    except RuntimeError as error:
        if "start new thread" not in str(error):
            raise
        raise fault(str(error)) from error


def require_room(folder: Path) -> None:
    """To call before a guest is blamed for anything that a full disk would explain."""
    if shutil.disk_usage(folder).free < MEGABYTE:
        raise fault(running.DISK_FULL(folder=printable(folder.parent)))


def checked_jobs(jobs: object) -> int:
    """The number asked for, or for None the cores that this process may use."""
    if jobs is not None:
        return whole_number(jobs, problems.JOBS, 1, MAX_JOBS)
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@cache
def megabytes() -> int:
    """The machine's memory, or its container's share."""
    total = psutil.virtual_memory().total
    with suppress(OSError, ValueError):
        total = min(total, int(Path("/sys/fs/cgroup/memory.max").read_text()))
    return total // MEGABYTE


def free_bytes() -> int:
    return min(psutil.virtual_memory().available, megabytes() * MEGABYTE)


def short_of_memory() -> bool:
    memory = psutil.virtual_memory()
    return memory.available < memory.total / 5
