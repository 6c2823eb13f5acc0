"""Copies a student's files to a scratch folder, and unpacks the archives among them.

What tools leave in a project is skipped: see `file_names`.
"""

import copy
import os
import shutil
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TypeVar

from tortues.classroom.messages import submitted
from tortues.classroom.submissions.archives import NotOpened, Quota, is_archive, not_opened, unpack
from tortues.classroom.submissions.file_names import (
    VENV_MARKER,
    composed,
    is_part_of_venv,
    is_tool_file,
    is_tool_folder,
)
from tortues.common import files
from tortues.common.messages import Text, printable
from tortues.common.remark import Remark

T = TypeVar("T")

WHOLE_FOLDER = ""
"""The name of an entry whose contents are the whole submission."""

PROGRAM_SUFFIXES = (".c", ".py")
_SOURCE_SUFFIXES = (*PROGRAM_SUFFIXES, ".h")
_DOCUMENT_SUFFIXES = (".pdf", ".doc", ".docx", ".odt")
_MAX_ARCHIVE_DEPTH = 4  # of archives within archives
_MAX_MESSAGES = 5  # of one kind


class SubmissionFiles:
    """A copy of one submission, in the new directory `folder`.

    Each of the `entries` is copied under its name. An archive becomes a folder of the same name, as
    in ``project.zip/game.c``.

    :ivar main: the copy of the one source file that was named, if that is what was given.
    """

    def __init__(self, entries: Mapping[str, Path], folder: Path, main: str | None = None) -> None:
        self.folder = folder
        self.main = folder / main if main else None
        self.remarks: list[Remark] = []
        """Messages for the report. The later steps of a build add to them."""
        self.unopened: list[Text] = []
        """A message for each archive that could not be unpacked."""
        self._quota = Quota()

        folder.mkdir()
        for entry_name, entry in entries.items():
            for file in _files_to_copy(entry):
                name = str(entry_name / file.relative_to(entry))
                if entry_name != main and not _has_composed_twin(file):
                    name = composed(name)
                if is_archive(name):
                    self._unpack(file, folder / name, depth=1)
                else:
                    self._copy(file, folder / name)

    def programs(self, suffix: str) -> list[Path]:
        """The source files of one language in which to look for the work."""
        if self.main is None:
            return sources_in(self.folder, suffix)
        return [self.main] if self.main.suffix.lower() == suffix else []

    def without_remarks(self) -> "SubmissionFiles":
        """The same files, for a question whose remarks do not belong in the report."""
        twin = copy.copy(self)
        twin.remarks = []
        return twin

    def name_of(self, path: Path) -> str:
        """The name by which messages call a file in the copy, such as ``src/game.c``."""
        return printable(path.relative_to(self.folder).as_posix())

    def project_folder(self) -> Path:
        """Where the student would run the program: inside any folders that only wrap it."""
        folder = self.folder
        while True:
            # A report that is handed in beside the project does not move it.
            entries = [entry for entry in folder.iterdir() if not _is_document(entry)]
            if len(entries) != 1 or not entries[0].is_dir():
                return folder
            folder = entries[0]

    def _copy(self, file: Path, target: Path) -> None:
        size = file.stat().st_size
        limit_exceeded = self._quota.add_file(size)
        if limit_exceeded:
            self._quota.bytes_used -= size  # a smaller file may still fit
            _add_message(self.remarks, Remark(submitted.NOT_COPIED(name=self.name_of(target))))
            return
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            shutil.copyfile(file, target)
        except PermissionError as error:
            raise files.cannot_read(self.name_of(target), files.cause_of(error)) from None

    def _unpack(self, archive: Path, target: Path, depth: int) -> None:
        """Unpack an archive into the folder `target`, and then the archives inside it."""
        try:
            if depth > _MAX_ARCHIVE_DEPTH:
                raise not_opened(archive.name, submitted.TOO_DEEP(limit=_MAX_ARCHIVE_DEPTH))
            unpack(archive, target, self._quota)
        except NotOpened as error:
            _add_message(self.unopened, error.text)
            return
        inner_archives = [path for path in walk(target) if is_archive(path.name)]
        for inner in inner_archives:
            # Move it away, so that a folder can take its name.
            moved = self.folder.with_name(f"archive-{depth}") / inner.name
            moved.parent.mkdir(exist_ok=True)
            inner.replace(moved)
            self._unpack(moved, inner, depth + 1)
            moved.unlink()


def _add_message(messages: list[T], message: T) -> None:
    """Append a message. If the list is full, it replaces the last one."""
    if len(messages) >= _MAX_MESSAGES:
        messages.pop()
    messages.append(message)


def _has_composed_twin(file: Path) -> bool:
    """Whether another file has the same name, but for the way in which its accents are stored."""
    twin = file.with_name(composed(file.name))
    return twin.exists() and not twin.samefile(file)


def _is_document(path: Path) -> bool:
    return path.suffix.lower() in _DOCUMENT_SUFFIXES and path.is_file()


def _files_to_copy(path: Path) -> list[Path]:
    if path.is_dir():
        # Sources come first, so that only data is left out if the quota runs out.
        return sorted(walk(path), key=lambda file: not is_source(file))
    if path.is_file():
        return [path]
    return []


def is_source(path: Path) -> bool:
    return path.suffix.lower() in _SOURCE_SUFFIXES


def is_work(name: str) -> bool:
    """Whether a file may be a program, or may hold one."""
    return is_source(Path(name)) or is_archive(name)


def walk(folder: Path) -> Iterator[Path]:
    """The student's files in a folder and its subfolders, always in the same order.

    A link that leads out of the folder is left out, since that file is not the student's.
    """
    for parent, subfolders, names in os.walk(folder):
        if VENV_MARKER in names and Path(parent) != folder:
            subfolders[:] = [name for name in subfolders if not is_part_of_venv(name)]
            names[:] = [name for name in names if not is_part_of_venv(name)]
        subfolders[:] = sorted(name for name in subfolders if not is_tool_folder(name))
        for name in sorted(names):
            path = Path(parent, name)
            if is_tool_file(name) or not os.path.isfile(path):
                continue
            if not path.is_symlink() or path.resolve().is_relative_to(folder.resolve()):
                yield path


def sources_in(folder: Path, suffix: str) -> list[Path]:
    """The student's files with a suffix such as ``.c``, except hidden ones."""
    return sorted(
        path
        for path in walk(folder)
        if path.suffix.lower() == suffix and not path.name.startswith(".")
    )
