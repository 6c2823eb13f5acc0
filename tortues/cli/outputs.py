"""Writing a command's results without destroying a file or losing a result."""

import os
from collections.abc import Callable, Iterable

from tortues.classroom.submissions.archives import is_archive
from tortues.cli.screen import Screen
from tortues.cli.signals import interrupts_deferred
from tortues.common import files
from tortues.common.errors import TortuesError
from tortues.common.messages import problems, usage

_WORK_SUFFIXES = (".c", ".h", ".py", ".json")


class ReportFile:
    """Where a report goes. It may replace only an empty file or a report of the same kind.

    In ``--csv rendus/*``, the shell makes the first student's file the value of the option. A
    hand-in can have any name, so an earlier report is recognised by its first bytes.
    """

    def __init__(self, given: str, openings: Iterable[bytes]) -> None:
        """Raises whatever would stop `write`, so that the user learns it before the work."""
        self.path = files.as_path(given)
        self._openings = tuple(openings)
        self._refuse_other_files()
        files.write_atomically(self.path, b"", rehearse=True)

    def _refuse_other_files(self) -> None:
        if not os.path.isfile(self.path):
            return
        start = files.first_bytes(self.path)
        named_like_work = self.path.suffix.lower() in _WORK_SUFFIXES or is_archive(self.path.name)
        is_placeholder = not start and not named_like_work  # as mktemp makes
        if not (is_placeholder or start.startswith(self._openings)):
            raise files.cannot_write(self.path, usage.NOT_A_REPORT)

    def is_at(self, path: files.PathLike) -> bool:
        return os.path.realpath(path) == os.path.realpath(self.path)

    def is_earlier(self, given: files.PathLike) -> bool:
        """Whether an input is only this report, from an earlier run. It may not be any other."""
        if not self.is_at(given):
            return False
        if not (os.path.isfile(self.path) and files.first_bytes(self.path)):
            raise files.cannot_write(self.path, usage.ALSO_AN_INPUT)
        return True

    def write(self, data: bytes) -> None:
        self._refuse_other_files()
        files.write_atomically(self.path, data)


def write_then_show(
    writers: Iterable[Callable[[], None]], show: Callable[[], None], screen: Screen
) -> bool:
    """Write each file, then print. One that fails is reported, and does not stop the others.

    Returns whether all of them succeeded.
    """
    errors = []

    def attempt(output: Callable[[], None]) -> None:
        try:
            output()
        except TortuesError as error:
            errors.append(error)

    with interrupts_deferred():
        for write in writers:
            attempt(write)
    attempt(show)
    for error in errors:
        screen.message(problems.IN_PLACE(place="tortues", cause=error.text))
    return not errors
