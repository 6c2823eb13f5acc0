"""Folders in which guests work on a copy of their own files."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from tortues.classroom.messages import running
from tortues.classroom.processes.supervised import system
from tortues.common.machine import MEGABYTE, machine_faults
from tortues.common.messages import Text, printable

MAX_MEGABYTES, MAX_FILES = 64, 2000  # that a guest may add


@contextmanager
def scratch_folder() -> Iterator[Path]:
    with machine_faults():
        scratch = tempfile.TemporaryDirectory(prefix="tortues-", ignore_cleanup_errors=True)
    folder = Path(os.path.realpath(scratch.name))
    try:
        with machine_faults():
            system.track(str(folder))
        yield folder
    finally:
        scratch.cleanup()
        system.release(str(folder))


class WorkingCopy:
    def __init__(self, original: Path, folder: Path) -> None:
        self.folder = folder
        with machine_faults():
            shutil.copytree(original, folder)
        self._at_first = self._sizes()

    def _sizes(self) -> dict[str, tuple[int, int]]:
        """Each file's size, and when it was written."""
        sizes = {}
        for parent, folders, names in os.walk(self.folder):
            for path in (os.path.join(parent, name) for name in (*folders, *names)):
                with suppress(OSError):
                    status = os.lstat(path)
                    sizes[path] = status.st_size, status.st_mtime_ns
        return sizes

    def changed(self) -> bool:
        return self._sizes() != self._at_first

    def excess(self) -> Text | None:
        """What the guest has written beyond the limits."""
        growth = {p: now[0] - self._at_first.get(p, [0])[0] for p, now in self._sizes().items()}
        if len(growth) > len(self._at_first) + MAX_FILES:
            return running.TOO_MANY_FILES(limit=MAX_FILES)
        if sum(growth.values()) > MAX_MEGABYTES * MEGABYTE:
            largest = os.path.relpath(max(growth, key=growth.__getitem__), self.folder)
            return running.WROTE_TOO_MUCH(limit=MAX_MEGABYTES, file=printable(largest))
        return None
