"""What this machine has, and the faults that are its own."""

import math
import os
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

import psutil

from tortues.common.errors import TortuesError, whole_number
from tortues.common.messages import Text, failures, printable, problems

Progress = Callable[[int, int], None]  # called with how much is done, and of how much
MAX_JOBS = 1024
MEGABYTE = 2**20
CGROUPS = Path("/sys/fs/cgroup")
OWN_CGROUPS = Path("/proc/self/cgroup")


class MachineFault(TortuesError):
    """A full disk, a lost process or the like. It is never laid on a guest."""


def machine_fault(cause: Text | str) -> MachineFault:
    return MachineFault(failures.MACHINE(cause=cause))


@contextmanager
def machine_faults() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise machine_fault(printable(error.strerror or error)) from error
    except MemoryError as error:
        raise machine_fault(failures.NO_MEMORY) from error
    except RuntimeError as error:
        if "start new thread" not in str(error):
            raise
        raise machine_fault(str(error)) from error


def require_room(folder: Path) -> None:
    """To call before a guest is blamed for anything that a full disk would explain."""
    if shutil.disk_usage(folder).free < MEGABYTE:
        raise machine_fault(failures.DISK_FULL(folder=printable(folder.parent)))


def checked_jobs(jobs: object) -> int:
    """The number asked for, or for None the cores that this process may use."""
    if jobs is not None:
        return whole_number(jobs, problems.JOBS, 1, MAX_JOBS)
    if sys.platform == "linux":
        return min([len(os.sched_getaffinity(0)), *_cpu_quotas()])
    return os.cpu_count() or 1


def _cpu_quotas() -> Iterator[int]:
    """The cores allowed by each control group that limits this process, as a container's does."""
    groups = {Path("/")}
    with suppress(OSError):
        for line in OWN_CGROUPS.read_text().splitlines():  # such as "0::/user.slice/app.scope"
            _, controllers, path = line.split(":", 2)
            if not controllers or "cpu" in controllers.split(","):
                groups |= {Path(path), *Path(path).parents}
    for group in groups:
        version_2 = CGROUPS / group.relative_to("/")
        version_1 = CGROUPS / "cpu" / group.relative_to("/")
        for quota_files in (
            [version_2 / "cpu.max"],
            [version_1 / "cpu.cfs_quota_us", version_1 / "cpu.cfs_period_us"],
        ):
            with suppress(OSError, ValueError):  # with no limit, the quota is "max" or -1
                quota, period = map(int, " ".join(map(Path.read_text, quota_files)).split())
                if quota > 0:
                    yield math.ceil(quota / period)


@cache
def megabytes() -> int:
    """The machine's memory, or its container's share."""
    total = psutil.virtual_memory().total
    with suppress(OSError, ValueError):
        total = min(total, int((CGROUPS / "memory.max").read_text()))
    return total // MEGABYTE


def free_bytes() -> int:
    return min(psutil.virtual_memory().available, megabytes() * MEGABYTE)


def short_of_memory() -> bool:
    memory = psutil.virtual_memory()
    return memory.available < memory.total / 5
