"""Reads a file's imports: which files they load, and whether the file is part of a package.

``game/rules.py`` cannot run as a script if it says ``from .sizes import END``, or
``from game.sizes import END``. Python must know it as ``game.rules``.
"""

import ast
import os
import sys
from collections.abc import Iterator, Sequence
from importlib.machinery import PathFinder
from pathlib import Path
from typing import NamedTuple

from tortues.classroom.submissions.python.syntax import tree_of
from tortues.common import files

_SUBSTITUTE_NAME = "tortues_student_package"


class Import(NamedTuple):
    """``from ..game.sizes import END`` has the level 2, and the names game, sizes and END."""

    level: int
    names: tuple[str, ...]


def imports_in(source: bytes) -> list[Import]:
    """Every import, even inside a function. A file with a syntax error has none."""
    tree = tree_of(source)
    if tree is None:
        return []
    imports = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            imports += [Import(0, tuple(alias.name.split("."))) for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            module = node.module.split(".") if node.module else []
            imports += [Import(node.level, (*module, alias.name)) for alias in node.names]
    return imports


def packages_imported_by(path: Path) -> set[str]:
    """The top-level names in its absolute imports, such as "numpy"."""
    return {names[0] for level, names in imports_in(files.read_bytes(path)) if not level}


def imported_files(path: Path, folders: Sequence[Path]) -> Iterator[Path]:
    """The files that a file's imports may load, from its own folder or from one of `folders`."""
    for level, names in imports_in(files.read_bytes(path)):
        starts = path.parents[level - 1 : level] if level else [path.parent, *folders]
        for folder in starts:
            candidates = [folder / "__init__.py"] if level else []
            for name in names:
                candidates += [folder / f"{name}.py", folder / name / "__init__.py"]
                folder /= name
            yield from filter(os.path.isfile, candidates)


def modules_used(script: Path, top_folder: Path) -> list[Path]:
    """A script, and the files under `top_folder` that it imports, directly or not."""
    used = [script]
    folders = [folder for folder in script.parents if folder.is_relative_to(top_folder)]
    for module in used:  # the list grows as it is read
        for other in imported_files(module, folders):
            if other not in used and other.is_relative_to(top_folder):
                used.append(other)
    return used


class Package(NamedTuple):
    """The top-level package that a file is in."""

    folder: Path
    name: str  # the folder's name, if Python can import it by that name
    module: str  # the file's full name, such as "game.rules"

    def import_folders(self, project_folders: list[Path]) -> list[Path]:
        """Where absolute imports look: beside the package, and in the folders outside it."""
        outside = [each for each in project_folders if not each.is_relative_to(self.folder)]
        return [self.folder.parent, *outside]

    def working_folder(self, submission: Path) -> Path:
        """A program is started beside its package, unless that is outside the submission."""
        beside = self.folder.parent
        return beside if beside.is_relative_to(submission) else submission


def package_of(path: Path, source: bytes) -> Package | None:
    """None for a script, and for a file with a syntax error. `path` must be absolute."""
    if path.suffix.lower() != ".py":
        return None
    depths = list(_depths_of_packages_used(imports_in(source), path))
    if not depths or max(depths) >= len(path.parents):
        return None
    folder = path.parents[max(depths) - 1]
    while _has_init(folder.parent) and folder.parent != folder:
        folder = folder.parent

    name = folder.name if _is_importable(folder) else _SUBSTITUTE_NAME
    parts = [name, *path.relative_to(folder).with_suffix("").parts]
    return Package(folder, name, ".".join(parts).removesuffix(".__init__"))


def is_installed(name: str) -> bool:
    """Whether Python has a top-level module of this name, other than a plain folder."""
    if name in sys.modules or name in sys.builtin_module_names:
        return True
    spec = PathFinder.find_spec(name)
    return spec is not None and spec.origin is not None


def _depths_of_packages_used(imports: Sequence[Import], path: Path) -> Iterator[int]:
    """For each import through a folder that holds the file, how far up it is: 1 for the nearest."""
    for level, names in imports:
        if level:
            yield level
            continue
        for depth, folder in enumerate(path.parents, start=1):
            if _goes_through(names, folder, path):
                yield depth
                break


def _goes_through(imported: Sequence[str], folder: Path, script: Path) -> bool:
    """Whether a name such as ``game.sizes.END`` means something in the folder ``game``."""
    first, *rest = imported
    if first != folder.name or not _is_importable(folder) or (script.parent / first).is_dir():
        return False
    if len(rest) < 2 and _has_module(script.parent, first):  # it means game.py, beside the script
        return False
    if _has_init(folder) and (folder / "__init__.py").stat().st_size > 0:
        return True
    return bool(rest) and _has_module(folder, rest[0])


def _is_importable(folder: Path) -> bool:
    """A folder with no ``__init__.py`` does not hide an installed module."""
    return "." not in folder.name and (_has_init(folder) or not is_installed(folder.name))


def _has_init(folder: Path) -> bool:
    return (folder / "__init__.py").is_file()


def _has_module(folder: Path, name: str) -> bool:
    return (folder / f"{name}.py").is_file() or (folder / name).is_dir()
