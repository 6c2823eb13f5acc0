"""Temporary folders, in which a student's program runs on a copy of its files."""

import itertools
import os
import shutil
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from tortues.classroom.messages import running
from tortues.classroom.processes.sandbox import Sandbox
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
    mode: int


class WorkingCopy:
    """A program's own place on the disk, in the new folder `root`. It knows what has changed.

    :ivar folder: a copy of the folder `original`.
    :ivar sandbox: the given one, with `root` to write in, and a home and a temporary folder there.
    """

    def __init__(self, original: Path, root: Path, sandbox: Sandbox) -> None:
        self.root = root
        self.folder = root / "files"
        self._original = original
        with machine_faults():
            shutil.copytree(original, self.folder)
            self.sandbox = sandbox.inside(root)
        self._initial_state = self._state()

    def path_of(self, original_path: Path) -> Path:
        """Where a file of the original is, in the copy."""
        return self.folder / original_path.relative_to(self._original)

    def without_own_path(self, message: str) -> str:
        """A program's message, without the temporary path, which differs in every run."""
        for folder in (self.folder, self.root):
            message = message.replace(f"{folder}{os.sep}", "")
        return message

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
            name = printable(self.without_own_path(largest))
            return running.WROTE_TOO_MUCH(limit=MAX_MEGABYTES, file=name)
        return None

    def _state(self) -> dict[str, _FileState]:
        """The state of each file and folder in the copy, by its path."""
        state = {}
        for parent, subfolders, names in os.walk(self.root):
            for name in subfolders + names:
                path = os.path.join(parent, name)
                with suppress(OSError):  # the program may remove it at any moment
                    status = os.lstat(path)
                    state[path] = _FileState(status.st_size, status.st_mtime_ns, status.st_mode)
        return state


class FreshCopies:
    """Gives each run of a program a `WorkingCopy` in which no other run has written.

    The copies are made beside the original. A thread uses its last copy again if it is unchanged.
    """

    def __init__(self, original: Path, sandbox: Sandbox) -> None:
        self._original = original
        self._sandbox = sandbox
        self._numbers = itertools.count()
        self._by_thread: dict[int, WorkingCopy] = {}

    def for_next_run(self) -> WorkingCopy:
        """This thread's earlier run must have ended."""
        thread = threading.get_ident()
        if last := self._by_thread.get(thread):
            if not last.changed():
                return last
            shutil.rmtree(last.root, ignore_errors=True)
        root = self._original.with_name(f"run-{next(self._numbers)}")
        copy = self._by_thread[thread] = WorkingCopy(self._original, root, self._sandbox)
        return copy
