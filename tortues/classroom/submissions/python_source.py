"""Reads a student's Python without running it: its syntax, its definitions and its imports."""

import __future__

import ast
import os
import re
import sys
import threading
import warnings
from collections.abc import Iterator, Sequence
from functools import lru_cache
from importlib.machinery import PathFinder
from pathlib import Path
from types import CodeType
from typing import NamedTuple

from tortues.common import files

# Parses and compiles a student's Python file, whatever editor saved it.


INPUT_REQUESTED_NAME = "__tortues_input_requested__"
"""The code from `compile_statements` needs `InputRequested` in its globals, under this name."""

_DECLARES_A_CODE_PAGE = re.compile(rb"(.*\n)?[ \t]*#.*coding[:=][ \t]*(?!utf)\w", re.IGNORECASE)

# On CPython 3.11.7, two threads in `ast.parse` can raise SystemError (CPython's bug gh-106905).
_PARSER_LOCK = threading.Lock()


def readable_by_python(source: bytes) -> bytes:
    """Python refuses a file that Notepad saved in Windows-1252 or UTF-16, unless it says so."""
    return source if _DECLARES_A_CODE_PAGE.match(source) else files.decoded(source).encode()


def parse_python(source: bytes, path: str = "<unknown>") -> ast.Module:
    """`ast.parse`, safe to call from any thread, and silent about doubtful syntax."""
    with _PARSER_LOCK, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return ast.parse(readable_by_python(source), path)


def tree_of(source: bytes) -> ast.Module | None:
    """None for a file that Python cannot parse."""
    try:
        return parse_python(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


@lru_cache(64)
def compile_module(path: str, source: bytes) -> CodeType:
    return compile(parse_python(source, path), path, "exec", dont_inherit=True)


@lru_cache(64)
def compile_statements(path: str, source: bytes) -> list[CodeType]:
    """Compile each top-level statement separately."""
    tree = parse_python(source, path)
    _reraise_input_requested(tree)
    statements = []
    flags = 0
    for node in tree.body:
        module = ast.Module(body=[node], type_ignores=[])
        statement = compile(module, path, "exec", flags, dont_inherit=True)
        statements.append(statement)
        # "from __future__ import annotations" applies to the statements after it.
        flags |= statement.co_flags & __future__.annotations.compiler_flag
    return statements


def _reraise_input_requested(tree: ast.Module) -> None:
    """Put ``except InputRequested: raise`` before the handlers of every ``try``.

    Otherwise a loop that asks for input again after a bare ``except:`` would never end.
    """
    for node in list(ast.walk(tree)):
        if isinstance(node, ast.Try) and node.handlers:
            (template,) = parse_python(
                f"try: 0\nexcept {INPUT_REQUESTED_NAME}: raise".encode()
            ).body
            assert isinstance(template, ast.Try)
            node.handlers = template.handlers + node.handlers


# Finds the names that a Python file defines, without running it.


_DEF_LINE = re.compile(r"def +(?P<name>\w+)")


def names_in(source: bytes) -> dict[str, int]:
    """The line of each. Where a file has a syntax error, its ``def`` lines still count."""
    if tree := tree_of(source):
        return {name: node.lineno for name, node in _global_names(tree)}
    lines = enumerate(files.decoded(source).splitlines(), start=1)
    return {match["name"]: number for number, line in lines if (match := _DEF_LINE.match(line))}


def bodies_in(source: bytes) -> dict[str, str]:
    """The code of each function's body, without its docstring, its comments or its layout."""
    bodies = {}
    for name, node in _global_names(tree_of(source) or ast.Module([], [])):
        statements = [node]
        if isinstance(node, ast.FunctionDef) and not node.decorator_list:
            statements = node.body if ast.get_docstring(node) is None else node.body[1:]
        bodies[name] = "".join(map(ast.dump, statements))
    return bodies


def strings_in(source: bytes) -> list[str]:
    """Its string constants, except docstrings. For a file with a syntax error, its whole text."""
    tree = tree_of(source)
    if tree is None:
        return [files.decoded(source)]
    unused = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    constants = [node for node in ast.walk(tree) if isinstance(node, ast.Constant)]
    return [node.value for node in constants if isinstance(node.value, str) and node not in unused]


def _global_names(node: ast.AST) -> Iterator[tuple[str, ast.stmt]]:
    """Each name that a module defines, even under an ``if``, with the statement that does so.

    ``from rules import move as move_turtle`` defines a name. A plain import does not.
    """
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.FunctionDef):
            yield child.name, child
        elif isinstance(child, ast.Assign):
            for target in child.targets:
                if isinstance(target, ast.Name):
                    yield target.id, child
        elif isinstance(child, ast.ImportFrom):
            for alias in child.names:
                if alias.asname:
                    yield alias.asname, child
        elif not isinstance(child, ast.ClassDef | ast.expr):
            yield from _global_names(child)


# Reads a file's imports: which files they load, and whether the file is part of a package.
#
# ``game/rules.py`` cannot run as a script if it says ``from .sizes import END``, or
# ``from game.sizes import END``. Python must know it as ``game.rules``.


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
