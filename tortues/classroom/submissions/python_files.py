"""Which Python files define a function, found without running them."""

import ast
import re
import warnings
from collections.abc import Collection, Iterator
from pathlib import Path

from tortues.classroom.submissions.submission_files import SubmissionFiles, sources_in
from tortues.classroom.submissions.versions import Definition, chosen
from tortues.common import files

_EMPTY_BODIES = (["pass"], ["return -1"], ["return ([], [], [], [], [])"])  # the starter's


def _bindings(node: ast.AST) -> Iterator[tuple[str, ast.stmt]]:
    """The names that a module gives to things of its own, whether or not under an ``if``."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.FunctionDef):
            yield child.name, child
        elif isinstance(child, ast.Assign):
            yield from ((one.id, child) for one in child.targets if isinstance(one, ast.Name))
        elif isinstance(child, ast.ImportFrom):
            yield from ((alias.asname, child) for alias in child.names if alias.asname)
        elif not isinstance(child, ast.ClassDef | ast.expr):
            yield from _bindings(child)


def definitions_in(path: Path, name: str, wanted: Collection[str]) -> dict[str, Definition]:
    text = files.decoded(files.read_bytes(path))
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            tree = ast.parse(text)
        meaning = ast.dump(tree)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        lines = enumerate(text.splitlines(), 1)
        broken = ((m[1], n) for n, line in lines if (m := re.match(r"def +(\w+)", line)))
        return {f: Definition(path, f"{name}:{n}", text, False) for f, n in broken if f in wanted}
    found = {function: node for function, node in _bindings(tree) if function in wanted}
    untouched = all(
        isinstance(node, ast.FunctionDef) and list(map(ast.unparse, node.body)) in _EMPTY_BODIES
        for node in found.values()
    )
    return {
        function: Definition(
            path, f"{name}:{node.lineno}", _with_imports(meaning, tree, path), untouched
        )
        for function, node in found.items()
    }


def _with_imports(meaning: str, tree: ast.Module, path: Path) -> tuple[object, ...]:
    """Two copies of a file may stand beside different helpers."""
    names = {
        getattr(node, "module", None) or getattr(node, "name", None) for node in ast.walk(tree)
    }
    return meaning, *(p.read_bytes() for p in sorted(path.parent.glob("*.py")) if p.stem in names)


def scripts_for(functions: Collection[str], own: SubmissionFiles) -> dict[str, Path]:
    """The file that counts for each function that some file defines."""
    paths = sources_in(own.folder, ".py")
    found = [definitions_in(path, own.name_of(path), functions) for path in paths]
    versions = {name: [file[name] for file in found if name in file] for name in functions}
    return {name: chosen(name, every, own).path for name, every in versions.items() if every}
