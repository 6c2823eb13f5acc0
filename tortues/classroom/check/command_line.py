"""The text of a ``--command``: its words, and the error if it cannot be started."""

import errno
import os
import shlex
from collections.abc import Iterator
from contextlib import contextmanager

from tortues.classroom.messages import marking
from tortues.common import files
from tortues.common.errors import TortuesError
from tortues.common.messages import printable

_CANNOT_START = (errno.ENOENT, errno.EACCES, errno.ENOEXEC, errno.ENOTDIR)


def split_command(command_line: str) -> list[str] | str:
    """What to give to `subprocess.Popen`. On Windows, that is the text itself."""
    if not command_line.strip():
        raise _cannot_run(command_line, marking.EMPTY_COMMAND)
    try:
        return command_line if os.name == "nt" else shlex.split(command_line)
    except ValueError as error:
        raise _cannot_run(command_line, str(error)) from None


@contextmanager
def explaining_failure_to_start(command_line: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno not in _CANNOT_START:
            raise
        raise _cannot_run(command_line, files.cause_of(error)) from None


def _cannot_run(command_line: str, cause: object) -> TortuesError:
    return TortuesError(marking.CANNOT_RUN(command=printable(command_line), cause=cause))
