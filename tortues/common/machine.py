"""The machine's cores, memory and disk, and the errors that come from running out of them."""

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
from tortues.common.messages import Text, printable, problems

Progress = Callable[[int, int], None]  # called as progress(done, total)
MAX_JOBS = 1024
MEGABYTE = 2**20
CGROUPS = Path("/sys/fs/cgroup")
OWN_CGROUPS = Path("/proc/self/cgroup")


class MachineFault(TortuesError):
    """A failure of the machine, such as a full disk. It never counts against a student."""


def machine_fault(cause: Text | str) -> MachineFault:
    return MachineFault(problems.MACHINE(cause=cause))


@contextmanager
def machine_faults() -> Iterator[None]:
    """Turn the system's errors in the block into `MachineFault`."""
    try:
        yield
    except OSError as error:
        cause = error.strerror or str(error)
        if error.filename:
            cause += f": {error.filename}"
        raise machine_fault(printable(cause)) from error
    except MemoryError as error:
        raise machine_fault(problems.NO_MEMORY) from error
    except RuntimeError as error:
        if "start new thread" not in str(error):
            raise
        raise machine_fault(str(error)) from error


def require_disk_space(folder: Path) -> None:
    """Raise `MachineFault` if the disk is full. Call it before blaming a student's program."""
    if shutil.disk_usage(folder).free < MEGABYTE:
        raise machine_fault(problems.DISK_FULL(folder=printable(folder.parent)))


def checked_jobs(jobs: object) -> int:
    """Check a user's number of jobs. None stands for all the cores that this process may use."""
    if jobs is not None:
        return whole_number(jobs, problems.JOBS, 1, MAX_JOBS)
    if sys.platform == "linux":
        return min([len(os.sched_getaffinity(0)), *_cpu_quotas()])
    return os.cpu_count() or 1


def _cpu_quotas() -> Iterator[int]:
    """Yield the number of cores allowed by each cgroup that has a limit, as in a container."""
    for group in _cpu_cgroups():
        version_2 = CGROUPS / group.relative_to("/")
        version_1 = CGROUPS / "cpu" / group.relative_to("/")
        for quota_files in (
            [version_2 / "cpu.max"],
            [version_1 / "cpu.cfs_quota_us", version_1 / "cpu.cfs_period_us"],
        ):
            with suppress(OSError, ValueError):  # with no limit, the quota is "max" or -1
                text = " ".join(path.read_text() for path in quota_files)
                quota, period = map(int, text.split())
                if quota > 0:
                    yield math.ceil(quota / period)


def _cpu_cgroups() -> set[Path]:
    """The Linux control groups that may limit this process's CPU time, with their parents."""
    groups = {Path("/")}
    with suppress(OSError):
        for line in OWN_CGROUPS.read_text().splitlines():  # such as "0::/user.slice/app.scope"
            _, controllers, path = line.split(":", 2)
            if not controllers or "cpu" in controllers.split(","):
                groups.add(Path(path))
                groups.update(Path(path).parents)
    return groups


@cache
def megabytes() -> int:
    """The machine's total memory, or the container's limit if that is lower."""
    total = psutil.virtual_memory().total
    with suppress(OSError, ValueError):
        total = min(total, int((CGROUPS / "memory.max").read_text()))
    return total // MEGABYTE


def free_bytes() -> int:
    """The memory that is available now."""
    return min(psutil.virtual_memory().available, megabytes() * MEGABYTE)


def short_of_memory() -> bool:
    """Whether less than a fifth of the machine's memory is available."""
    memory = psutil.virtual_memory()
    return memory.available < memory.total / 5
