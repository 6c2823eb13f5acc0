"""Decides whether sandboxes are enforced. A self-test with a decoy tells whether they can be."""

import errno
import subprocess
import sys
import tempfile
from enum import Enum, auto
from functools import cache
from pathlib import Path

from tortues.classroom.messages import running
from tortues.classroom.processes.sandbox import Sandbox, python_sandbox
from tortues.common.machine import MachineFault, machine_faults
from tortues.common.messages import printable
from tortues.common.remote_calls import child_command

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
try:
    os.chmod(sys.argv[1], 0)
except PermissionError:
    pass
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

    def python_sandbox(self) -> Sandbox:
        """For a student's Python. Raises MachineFault if tortues cannot start in it."""
        if self.is_enforced() and (errors := _errors_of_a_confined_python()):
            raise MachineFault(running.PYTHON_DOES_NOT_START(cause=printable(errors)))
        return python_sandbox(is_enforced=self.is_enforced())


@cache
def can_confine() -> bool:
    """Whether a sandboxed child starts, writes in its folder, and cannot touch a file outside."""
    with machine_faults(), tempfile.TemporaryDirectory(prefix="tortues-") as scratch:
        decoy = Path(scratch, "decoy")
        decoy.touch()
        mode = decoy.stat().st_mode
        try:
            errors = _errors_of([sys.executable, "-S", "-c", _TRY_THE_DECOY, str(decoy)], scratch)
        except OSError as error:
            if error.errno in _NOT_AVAILABLE:
                return False
            raise
        return not errors and decoy.exists() and decoy.stat().st_mode == mode


@cache
def _errors_of_a_confined_python() -> str:
    """The real command reads the installed packages, which Landlock denies on some file systems."""
    with machine_faults(), tempfile.TemporaryDirectory(prefix="tortues-") as scratch:
        return _errors_of(child_command(), scratch)


def _errors_of(command: list[str], scratch: str) -> str:
    """Run a confined Python. If it fails, return the last line of its errors."""
    folder = Path(scratch, "child")
    folder.mkdir()
    sandbox = python_sandbox(is_enforced=True).inside(folder)
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    child = sandbox.start(command, {}, {"cwd": folder, **streams})
    _, errors = child.communicate()
    if child.returncode == 0:
        return ""
    lines = errors.decode(errors="replace").strip().splitlines()
    return lines[-1] if lines else f"exit status {child.returncode}"
