"""Temporary folders, in which a student's program runs on a copy of its files."""

import os
import shutil
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from tortues.classroom.messages import running
from tortues.classroom.processes.supervised import system
from tortues.common.machine import MEGABYTE, machine_faults
from tortues.common.messages import Text, printable

# How much a program may add to its working copy.
MAX_MEGABYTES = 64
MAX_FILES = 2000


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """A temporary folder. Except on Windows, it is removed even if tortues is killed."""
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


class _FileState(NamedTuple):
    size: int
    modified_at: int


class WorkingCopy:
    """A copy of the folder `original` that a program may write to. It knows what has changed."""

    def __init__(self, original: Path, folder: Path) -> None:
        self.folder = folder
        with machine_faults():
            shutil.copytree(original, folder)
        self._initial_state = self._state()

    def changed(self) -> bool:
        """Whether anything has been added, removed or written since the copy was made."""
        return self._state() != self._initial_state

    def limit_passed(self) -> Text | None:
        """A message if the program has made too many files, or written too much."""
        growth = {}
        for path, file in self._state().items():
            initial = self._initial_state.get(path)
            initial_size = initial.size if initial else 0
            growth[path] = file.size - initial_size
        if len(growth) > len(self._initial_state) + MAX_FILES:
            return running.TOO_MANY_FILES(limit=MAX_FILES)
        if sum(growth.values()) > MAX_MEGABYTES * MEGABYTE:
            largest = max(growth, key=lambda path: growth[path])
            name = printable(os.path.relpath(largest, self.folder))
            return running.WROTE_TOO_MUCH(limit=MAX_MEGABYTES, file=name)
        return None

    def _state(self) -> dict[str, _FileState]:
        """The state of each file and folder in the copy, by its path."""
        state = {}
        for parent, subfolders, names in os.walk(self.folder):
            for name in subfolders + names:
                path = os.path.join(parent, name)
                with suppress(OSError):  # the program may remove it at any moment
                    status = os.lstat(path)
                    state[path] = _FileState(status.st_size, status.st_mtime_ns)
        return state


class CopyForEachThread:
    """Gives each thread its own `WorkingCopy` of a folder, beside that folder."""

    def __init__(self, original: Path) -> None:
        self._original = original
        self._copies: dict[int, WorkingCopy] = {}

    def get(self) -> WorkingCopy:
        thread = threading.get_ident()
        if thread not in self._copies:
            folder = self._original.with_name(str(thread))
            self._copies[thread] = WorkingCopy(self._original, folder)
        return self._copies[thread]

    def path_of(self, original_path: Path) -> Path:
        """Where a file of the original is, in this thread's copy."""
        return self.get().folder / original_path.relative_to(self._original)
