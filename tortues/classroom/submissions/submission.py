"""One student's work, before any of it is copied or read. `listing` makes these."""

import os
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from tortues.classroom.messages import submitted
from tortues.classroom.submissions.download_names import Author
from tortues.classroom.submissions.submission_files import WHOLE_FOLDER, SubmissionFiles, walk
from tortues.common.errors import TortuesError
from tortues.common.messages import joined

_OTHER_FILES_NAMED = 3


class NothingToCheck(TortuesError):
    """The submission has no C or Python file."""


class UntouchedStarter(Exception):
    """Nothing has been written in the starter files, whose names are its `args`."""


def no_source(files: SubmissionFiles) -> NothingToCheck:
    names = [files.name_of(path) for path in walk(files.folder)]
    if not names:
        return NothingToCheck(submitted.NO_SOURCE)
    if len(names) > _OTHER_FILES_NAMED:
        names = [*names[:_OTHER_FILES_NAMED], "..."]
    return NothingToCheck(submitted.ONLY(cause=submitted.NO_SOURCE, names=joined(names)))


@dataclass(frozen=True, eq=False)
class Submission:
    author: Author
    """A student or a group. Outside a class, the name of the file or folder stands in."""
    path: Path
    """Its file or folder, or the first of them, as the user would name it: class.zip/ana."""
    entries: Mapping[str, Path]
    """Where its files and folders are on the disk, by the names that the student gave them."""
    main: str | None = None
    """For a lone source file, its name. The other entries are then the files that it uses."""
    is_in_a_class: bool = False
    problem: TortuesError | None = None
    """Why it cannot be read."""

    def copy(self, folder: Path) -> SubmissionFiles:
        if self.problem:
            raise self.problem
        return SubmissionFiles(self.entries, folder, self.main)

    def shown_path(self, file: Path) -> Path:
        """How the user would name a file, from its relative path in the copy."""
        if file.as_posix() == self.main:
            return self.path
        if WHOLE_FOLDER in self.entries:
            return _as_stored(self.path / file)
        top, *rest = file.parts
        name = self.entries[top].name if top in self.entries else top
        return _as_stored(self.path.with_name(name).joinpath(*rest))


def _as_stored(path: Path) -> Path:
    """The copy's names have composed accents. The original's may not, if it comes from macOS."""
    stored = Path()
    for name in path.parts:
        decomposed = stored / unicodedata.normalize("NFD", name)
        stored /= name
        if os.path.exists(decomposed) and not os.path.exists(stored):
            stored = decomposed
    return stored
