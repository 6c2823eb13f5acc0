"""Enforces a sandbox on Linux, with Landlock: https://docs.kernel.org/userspace-api/landlock.html

Landlock needs no privilege. It binds the calling thread and the processes that it starts, and
nothing else. So a short-lived thread confines itself and starts the child. The binding leaves out
the restrictions that the running kernel does not know.
"""

import ctypes
import errno
import os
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
