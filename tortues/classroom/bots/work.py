"""The paths by which a user names a student's bots, though tortues reads them from a copy."""

import os
import unicodedata
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple


class Work(NamedTuple):
    """Where one student's files are."""

    path: Path
    shown: Path  # as the user would name it, which may lead into an archive
    renamed: Mapping[str, Path] = {}  # if its entries lost a prefix, how to show each

    @property
    def is_a_folder(self) -> bool:
        """Whether `shown` is a folder with all the files."""
        return self.path.is_dir() and not self.renamed

    def shown_path(self, file: Path) -> Path:
        """How the user would name a file, from its relative path in the `SubmissionFiles`."""
        top, *rest = file.parts
        folder = self.shown if self.is_a_folder else self.shown.parent
        return _as_stored(self.renamed.get(top, folder / top).joinpath(*rest))


def _as_stored(path: Path) -> Path:
    """The copy's names have composed accents. The original's may not, if it comes from macOS."""
    stored = Path()
    for name in path.parts:
        decomposed = stored / unicodedata.normalize("NFD", name)
        stored /= name
        if os.path.exists(decomposed) and not os.path.exists(stored):
            stored = decomposed
    return stored
