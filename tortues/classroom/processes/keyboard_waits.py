"""Asks the system whether a child process is waiting for its standard input. Only Linux says."""

import platform
import subprocess
import sys

_READ_CALL = {"x86_64": b"0", "aarch64": b"63"}.get(platform.machine())


def is_reading_input(process: "subprocess.Popen[bytes]") -> bool | None:
    """True if it has read all that was written, and waits for more. False if it is running.

    None if it sleeps for a reason that is not known, or if the system does not say.
    """
    if sys.platform != "linux":
        return None
    import fcntl
    import termios

    assert process.stdin is not None
    try:
        # A process that is being woken still shows its last call, so look at the pipe first.
        has_read_all = not any(fcntl.ioctl(process.stdin, termios.FIONREAD, bytes(4)))
        with open(f"/proc/{process.pid}/syscall", "rb", buffering=0) as file:
            call = file.read().split()
    except OSError:
        return None
    if call == [b"running"]:
        return False
    return has_read_all if call[:2] == [_READ_CALL, b"0x0"] else None
