"""Decides whether sandboxes are enforced. A self-test with a decoy tells whether they can be."""

import errno
import subprocess
import sys
import tempfile
from enum import Enum, auto
from functools import cache
from pathlib import Path

from tortues.classroom.messages import running
from tortues.classroom.processes.sandbox import python_sandbox
from tortues.common.machine import MachineFault, machine_faults

# The system lacks the means, or forbids their use, as some containers do.
_NOT_AVAILABLE = (errno.ENOSYS, errno.EOPNOTSUPP, errno.EPERM, errno.EACCES, errno.ENOENT)
_TRY_THE_DECOY = """
import os, sys
open("own", "w").close()
for attempt in (open, lambda path: open(path, "a"), os.remove):
    try:
        attempt(sys.argv[1])
    except PermissionError:
        continue
    sys.exit(1)
"""


class Confinement(Enum):
    """What to do about enforcing the sandboxes of some students' programs."""

    REQUIRED = auto()
    """For a class, whose programs the teacher has not read."""
    WHERE_POSSIBLE = auto()
    """For one submission, or bots that are named one by one."""
    OFF = auto()
    """``--unconfined``."""

    @classmethod
    def chosen(cls, *, unconfined: bool, is_a_class: bool) -> "Confinement":
        if unconfined:
            return cls.OFF
        return cls.REQUIRED if is_a_class else cls.WHERE_POSSIBLE

    def is_enforced(self) -> bool:
        """On this machine. Raises MachineFault if it is required, and is not possible."""
        self.require()
        return self is not Confinement.OFF and can_confine()

    def require(self) -> None:
        if self is Confinement.REQUIRED and not can_confine():
            raise MachineFault(running.CANNOT_CONFINE)


@cache
def can_confine() -> bool:
    """Whether a sandboxed child starts, writes in its folder, and cannot touch a file outside."""
    with machine_faults(), tempfile.TemporaryDirectory(prefix="tortues-") as scratch:
        decoy = Path(scratch, "decoy")
        decoy.touch()
        folder = Path(scratch, "child")
        folder.mkdir()
        sandbox = python_sandbox(is_enforced=True).inside(folder)
        command = [sys.executable, "-S", "-c", _TRY_THE_DECOY, str(decoy)]
        silent = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        try:
            child = sandbox.start(command, {}, {"cwd": folder, **silent})
        except OSError as error:
            if error.errno in _NOT_AVAILABLE:
                return False
            raise
        return child.wait() == 0 and decoy.exists()
