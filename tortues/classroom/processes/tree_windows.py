"""Finds and kills a child process and its descendants, on Windows.

The child is put in a *job object*, which all its descendants join. Windows kills the job when its
handle is closed, so also when tortues is killed. `tree_posix` has the same interface.
"""

import ctypes
import subprocess
import sys
import time
from ctypes import c_size_t, c_uint32, c_uint64, c_void_p
from typing import IO, Any

import psutil

assert sys.platform == "win32"

import _winapi  # noqa: E402
import msvcrt  # noqa: E402

_TIMER_SECONDS = 0.016  # a shorter sleep may last this long

# Constants of the Windows API.
_CREATE_SUSPENDED = 0x4
_JOB_OBJECT_BASIC_PROCESS_ID_LIST = 3
_JOB_OBJECT_EXTENDED_LIMIT_INFORMATION = 9
_JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE = 0x2000
_JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION = 0x400  # so that a crash opens no dialog
_PROCESS_TERMINATE = 0x1
_PROCESS_SET_QUOTA = 0x100
_ERROR_STATUSES = range(0xC0000000, 0xD0000000)

# The child starts suspended, so that it starts no other process before it is in its job.
POPEN_OPTIONS: dict[str, Any] = {
    "creationflags": (
        _CREATE_SUSPENDED | subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW
    )
}
_CRASH_NAMES = {
    0x80000003: "breakpoint",
    0xC0000005: "access violation",
    0xC000001D: "illegal instruction",
    0xC0000094: "division by zero",
    0xC00000FD: "stack overflow",
    0xC0000374: "heap corruption",
    0xC0000409: "aborted",
}

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateJobObjectW.restype = c_void_p
_kernel.OpenProcess.restype = c_void_p


class _Limits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION, of which only the flags are used."""

    _fields_ = (
        ("times", c_uint64 * 2),
        ("flags", c_uint32),
        ("basic", c_size_t * 4),
        ("classes", c_uint32 * 2),
        ("io", c_uint64 * 6),
        ("memory", c_size_t * 4),
    )


class _ProcessIdList(ctypes.Structure):
    """JOBOBJECT_BASIC_PROCESS_ID_LIST."""

    _fields_ = (("assigned", c_uint32), ("listed", c_uint32), ("ids", c_size_t * 1024))


def _checked(result: int | None) -> c_void_p:
    """The result of an API call, as a handle. Raises OSError if the call failed."""
    if not result:
        raise ctypes.WinError(ctypes.get_last_error())
    return c_void_p(result)


class ProcessTree:
    """A child process and its descendants. Start the child with `POPEN_OPTIONS` and `env`."""

    def __init__(self) -> None:
        self.env: dict[str, str] = {}
        self._job = _checked(_kernel.CreateJobObjectW(None, None))

    def set_root(self, pid: int) -> None:
        """Put the child, which has just been started, in the job, and let it run."""
        limits = _Limits(
            flags=_JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | _JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION
        )
        succeeded = _kernel.SetInformationJobObject(
            self._job,
            _JOB_OBJECT_EXTENDED_LIMIT_INFORMATION,
            ctypes.byref(limits),
            ctypes.sizeof(limits),
        )
        _checked(succeeded)
        process = _checked(_kernel.OpenProcess(_PROCESS_SET_QUOTA | _PROCESS_TERMINATE, False, pid))
        try:
            _checked(_kernel.AssignProcessToJobObject(self._job, process))
        finally:
            _kernel.CloseHandle(process)
        psutil.Process(pid).resume()

    def members(self) -> list[int]:
        """The ids of the processes in the tree."""
        found = _ProcessIdList()
        _kernel.QueryInformationJobObject(
            self._job,
            _JOB_OBJECT_BASIC_PROCESS_ID_LIST,
            ctypes.byref(found),
            ctypes.sizeof(found),
            None,
        )
        return list(found.ids[: found.listed])

    def kill(self) -> None:
        _kernel.TerminateJobObject(self._job, 1)

    def ask_for_stack(self) -> None:
        """Windows has no signal for this, so the program ends with no call stack."""
        self.kill()

    def close(self) -> None:
        _kernel.CloseHandle(self._job)


def track(folder: str) -> None:
    """Does nothing. Windows has no reaper to remove a folder after tortues is killed."""


def release(folder: str) -> None:
    """Does nothing, like `track`."""


def has_unread_data(pipe: IO[bytes]) -> bool:
    """Always False. `clocks` needs this only where the system says that a thread sleeps."""
    return False


def wait_for_data(pipe: IO[bytes], seconds: float) -> bool:
    """Whether a read will return at once, with data or at the end of the pipe."""
    deadline = time.perf_counter() + seconds
    try:
        while not _winapi.PeekNamedPipe(msvcrt.get_osfhandle(pipe.fileno()))[-2]:
            if time.perf_counter() >= deadline:
                return False
            time.sleep(0 if seconds < _TIMER_SECONDS else seconds)
    except BrokenPipeError:
        pass
    return True


def crash_name(status: int) -> str | None:
    """The kind of crash that an exit status shows, or None for an ordinary exit."""
    if status in _CRASH_NAMES:
        return _CRASH_NAMES[status]
    if status in _ERROR_STATUSES:
        return f"{status:#X}"
    return None
