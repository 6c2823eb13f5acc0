"""Finds the files that go with a source file that is given without its folder.

Its program runs in a copy, and the folder around it may hold anything. So only the files that it
imports or names are taken: ``#include "game.h"`` takes game.h, and ``open("data/track.txt")``
takes the folder data.
"""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from tortues.classroom.submissions.file_names import composed
from tortues.classroom.submissions.python.imports import (
    imported_files,
    package_of,
    packages_imported_by,
)
from tortues.classroom.submissions.submission_files import is_source, walk
from tortues.common import files

# The first part of a path between quotes or angle brackets: "data" in "./data/track.txt".
_QUOTED_NAME = re.compile(r"""["'<](?:\./)?([^"'<>/\\\n]+)(?=["'>/\\])""")


def files_used_by(
    path: Path, is_foreign: Callable[[Path], bool] = lambda path: False
) -> dict[str, Path]:
    """The file itself and then the others, each by its path from the folder that holds them all.

    `is_foreign` tells the files and folders that are somebody else's, which are never taken.
    """
    path = Path(os.path.abspath(path))
    root = path.parent
    used = [path]
    if package := package_of(path, files.read_bytes(path)):
        root = package.folder.parent
        folders = [folder for folder in path.parents if folder.is_relative_to(package.folder)]
        used += [init for folder in folders if (init := folder / "__init__.py").is_file()]

    for file in used:  # the list grows as it is read
        for other in _used_by(file, [path.parent, root]):
            if other not in used and other.is_relative_to(root):
                holders = [folder for folder in other.parents if folder not in path.parents]
                if not any(map(is_foreign, [other, *holders])):
                    used.append(other)

    found = []
    for other in used:
        if other.is_dir():
            found += [file for file in walk(other) if file.suffix.lower() != ".c"]
        elif other.is_file():
            found.append(other)
    return {file.relative_to(root).as_posix(): file for file in found}


def _used_by(file: Path, program_folders: list[Path]) -> Iterator[Path]:
    names = file_names_in(file)
    if file.suffix.lower() == ".py" and file.is_file():
        yield from imported_files(file, program_folders)
    for folder in dict.fromkeys([file.parent, *program_folders]):
        with suppress(OSError):
            entries = sorted(folder.iterdir())
            yield from (entry for entry in entries if composed(entry.name).casefold() in names)


def file_names_in(source: Path) -> set[str]:
    """All that could be a file's name in a source file, in lower case."""
    if not is_source(source) or not source.is_file():
        return set()
    names = set(_QUOTED_NAME.findall(files.decoded(files.read_bytes(source))))
    if source.suffix.lower() == ".py":  # a module may be in quotes too, for import_module
        names |= {f"{name}.py" for name in [*names, *packages_imported_by(source)]}
    return {composed(name).casefold() for name in names}
