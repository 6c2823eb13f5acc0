"""A child and all that it starts, on Windows: a job object, which ends when tortues does."""

import ctypes
import subprocess
import sys
from ctypes import c_size_t, c_uint32, c_uint64, c_void_p
from typing import Any

import psutil

assert sys.platform == "win32"

_SUSPENDED = 4  # until it is in its job
OPTIONS: dict[str, Any] = {  # for Popen
    "creationflags": _SUSPENDED | subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW
}
_PROCESS_IDS, _EXTENDED_LIMITS = 3, 9
_KILL_ON_CLOSE, _NO_CRASH_DIALOG = 0x2000, 0x400
_SET_QUOTA_AND_TERMINATE = 0x101
_CRASHES = {
    0x80000003: "breakpoint",
    0xC0000005: "access violation",
    0xC000001D: "illegal instruction",
    0xC0000094: "division by zero",
    0xC00000FD: "stack overflow",
    0xC0000374: "heap corruption",
    0xC0000409: "aborted",
}

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = c_void_p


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


class _Members(ctypes.Structure):
    _fields_ = (("assigned", c_uint32), ("listed", c_uint32), ("ids", c_size_t * 1024))


def _checked(result: int | None) -> c_void_p:
    if not result:
        raise ctypes.WinError(ctypes.get_last_error())
    return c_void_p(result)


def _with_size(structure: ctypes.Structure) -> tuple[object, int]:
    return ctypes.byref(structure), ctypes.sizeof(structure)


class ProcessTree:
    def __init__(self) -> None:
        self.env: dict[str, str] = {}
        self._job = _checked(_kernel.CreateJobObjectW(None, None))

    def adopt(self, pid: int) -> None:
        limits = _Limits(flags=_KILL_ON_CLOSE | _NO_CRASH_DIALOG)
        _checked(_kernel.SetInformationJobObject(self._job, _EXTENDED_LIMITS, *_with_size(limits)))
        process = _checked(_kernel.OpenProcess(_SET_QUOTA_AND_TERMINATE, False, pid))
        try:
            _checked(_kernel.AssignProcessToJobObject(self._job, process))
        finally:
            _kernel.CloseHandle(process)
        psutil.Process(pid).resume()

    def members(self) -> list[int]:
        found = _Members()
        _kernel.QueryInformationJobObject(self._job, _PROCESS_IDS, *_with_size(found), None)
        return list(found.ids[: found.listed])

    def kill(self) -> None:
        _kernel.TerminateJobObject(self._job, 1)

    def close(self) -> None:
        _kernel.CloseHandle(self._job)


def track(folder: str) -> None:
    """Windows has nobody to remove a folder after tortues was killed."""


release = track


def crash_named(status: int) -> str | None:
    return _CRASHES.get(status, f"{status:#X}" if status >> 28 == 0xC else None)
