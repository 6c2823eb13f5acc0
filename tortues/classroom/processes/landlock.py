"""Enforces a sandbox on Linux, with Landlock: https://docs.kernel.org/userspace-api/landlock.html

Landlock needs no privilege. It binds the calling thread and the processes that it starts, and
nothing else. So a short-lived thread confines itself and starts the child. The binding leaves out
the restrictions that the running kernel does not know.
"""

import ctypes
import errno
import os
import struct
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import TypeVar

from landlockpy import AccessFS, AccessNet, Ruleset, Scope

T = TypeVar("T")

_READ = AccessFS.READ_FILE | AccessFS.READ_DIR | AccessFS.EXECUTE
_WRITE = (
    _READ
    | AccessFS.WRITE_FILE
    | AccessFS.TRUNCATE
    | AccessFS.REMOVE_DIR
    | AccessFS.REMOVE_FILE
    | AccessFS.MAKE_DIR
    | AccessFS.MAKE_REG
    | AccessFS.MAKE_SOCK
    | AccessFS.MAKE_FIFO
    | AccessFS.MAKE_SYM
    | AccessFS.REFER
    | AccessFS.IOCTL_DEV
    | AccessFS.RESOLVE_UNIX
)
# What is denied unless a rule allows it. By default, that would be all that landlockpy knows of.
_FILES = _WRITE | AccessFS.MAKE_CHAR | AccessFS.MAKE_BLOCK
_NETWORK = (
    AccessNet.BIND_TCP | AccessNet.CONNECT_TCP | AccessNet.BIND_UDP | AccessNet.CONNECT_SEND_UDP
)
_SCOPES = Scope.SIGNAL | Scope.ABSTRACT_UNIX_SOCKET
# The kernel refuses a rule that gives any other right to a file that is not a folder.
_RIGHTS_OF_A_FILE = AccessFS.READ_FILE | AccessFS.WRITE_FILE | AccessFS.EXECUTE | AccessFS.TRUNCATE

# From linux/capability.h
_CAPABILITY_VERSION_3 = 0x20080522
_CAP_DAC_OVERRIDE = 1 << 1


def call_confined(
    function: Callable[[], T], readable: Iterable[Path], writable: Iterable[Path]
) -> T:
    """Call a function in a thread that can reach only these paths, and no other process."""
    outcome: Future[T] = Future()

    def confine_and_call() -> None:
        try:
            _confine_this_thread(readable, writable)
            outcome.set_result(function())
        except BaseException as error:
            outcome.set_exception(error)

    Thread(target=confine_and_call).start()
    return outcome.result()


def _new_ruleset() -> Ruleset:
    try:
        return Ruleset(handled_fs=_FILES, handled_net=_NETWORK, scoped=_SCOPES)
    except OSError as error:
        if error.errno != errno.EINVAL:
            raise
        # RHEL 9.7 reports the version of Landlock that has scopes, and refuses them.
        return Ruleset(handled_fs=_FILES, handled_net=_NETWORK)


def _confine_this_thread(readable: Iterable[Path], writable: Iterable[Path]) -> None:
    with _new_ruleset() as ruleset:
        for paths, rights in ((readable, _READ), (writable, _WRITE)):
            for path in paths:
                with suppress(FileNotFoundError, NotADirectoryError, PermissionError):
                    allowed = rights if os.path.isdir(path) else rights & _RIGHTS_OF_A_FILE
                    ruleset.allow_path(path, allowed)
        ruleset.restrict()
    if os.geteuid() == 0:
        _drop_capabilities()


def _drop_capabilities() -> None:
    """Root's capabilities let it read other processes' variables in /proc, in spite of Landlock.

    It keeps the one that it needs to run a Python that is installed in another user's home.
    """
    libc = ctypes.CDLL(None, use_errno=True)
    header = (ctypes.c_uint32 * 2)(_CAPABILITY_VERSION_3, 0)  # 0 is this thread
    held = (ctypes.c_uint32 * 6)()  # effective, permitted and inheritable; then their high halves
    libc.capget(header, held)
    effective, permitted, *_ = held
    kept = (ctypes.c_uint32 * 6)(effective & _CAP_DAC_OVERRIDE, permitted & _CAP_DAC_OVERRIDE)
    if libc.capset(header, kept) != 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))


# Keeps a confined program from changing a file's mode, owner, dates or extended attributes.
#
# Landlock does not cover those. A seccomp filter cannot tell one path from another, so it makes
# each such call succeed and do nothing. A right program that calls `shutil.copy2` then still works.
# See https://docs.kernel.org/userspace-api/seccomp_filter.html


# The numbers of the chmod, chown, utime, setxattr and removexattr families, from asm/unistd.h.
_X86_64 = (90, 91, 92, 93, 94, 132, 188, 189, 190, 197, 198, 199, 235, 260, 261, 268, 280)
_I386 = (
    *(15, 16, 30, 94, 95, 182, 198, 207, 212, 226, 227, 228),
    *(235, 236, 237, 271, 298, 299, 306, 320, 412),
)
_GENERIC = (5, 6, 7, 14, 15, 16, 52, 53, 54, 55, 88)
_EVERYWHERE = (452, 463, 466, 469)  # fchmodat2, setxattrat, removexattrat, file_setattr
# By AUDIT_ARCH, from linux/audit.h. On any other processor, the self-test finds its decoy changed.
_CALLS = {
    0xC000003E: _X86_64,
    0x40000003: _I386,  # for CC="gcc -m32"
    0xC00000B7: _GENERIC,  # AArch64
    0xC00000F3: _GENERIC,  # RISC-V
}

# From linux/filter.h, linux/seccomp.h and linux/prctl.h
_LOAD, _JUMP_IF_EQUAL, _RETURN = 0x20, 0x15, 0x06
_NUMBER_OFFSET, _ARCH_OFFSET = 0, 4
_ALLOW, _SKIP_AND_SUCCEED = 0x7FFF0000, 0x00050000  # the second is SECCOMP_RET_ERRNO, with 0
_PR_SET_SECCOMP, _MODE_FILTER = 22, 2
_INSTRUCTION = struct.Struct("HBBI")


class _Program(ctypes.Structure):
    _fields_ = (("length", ctypes.c_ushort), ("instructions", ctypes.c_char_p))


def _instruction(code: int, value: int, skip_if_true: int = 0, skip_if_false: int = 0) -> bytes:
    return _INSTRUCTION.pack(code, skip_if_true, skip_if_false, value)


def _filter() -> list[bytes]:
    """For each architecture: if the call is of that one and in its list, skip it; else allow it."""
    program = [_instruction(_LOAD, _ARCH_OFFSET)]
    for architecture, own_calls in _CALLS.items():
        calls = own_calls + _EVERYWHERE
        block = [_instruction(_LOAD, _NUMBER_OFFSET)]
        for index, call in enumerate(calls):
            block.append(_instruction(_JUMP_IF_EQUAL, call, skip_if_true=len(calls) - index))
        block += [_instruction(_RETURN, _ALLOW), _instruction(_RETURN, _SKIP_AND_SUCCEED)]
        program += [_instruction(_JUMP_IF_EQUAL, architecture, skip_if_false=len(block)), *block]
    return [*program, _instruction(_RETURN, _ALLOW)]


_FILTER = _filter()


def freeze_metadata() -> None:
    """For this thread and the processes that it starts. It must have set no_new_privs."""
    program = _Program(len(_FILTER), b"".join(_FILTER))
    libc = ctypes.CDLL(None, use_errno=True)
    if libc.prctl(_PR_SET_SECCOMP, ctypes.c_ulong(_MODE_FILTER), ctypes.byref(program)) != 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
