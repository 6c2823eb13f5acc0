"""Finds which of a student's Python files defines a function, without running any of them."""

import ast
import re
import warnings
from collections.abc import Collection, Iterator
from pathlib import Path

from tortues.classroom.submissions.python.imports import package_of
from tortues.classroom.submissions.python.syntax import parse_python
from tortues.classroom.submissions.submission_files import SubmissionFiles, sources_in
from tortues.classroom.submissions.versions import Definition, choose_definition
from tortues.common import files

# The body of each function in a starter file.
_STARTER_BODIES = {
    "move_turtle": "pass",
    "last_turtle": "return -1",
    "race_winner": "return -1",
    "deal_game": "return [], [], [], [], []",
    "draw_card": "pass",
}
_DEF_LINE = re.compile(r"def +(?P<name>\w+)")


def scripts_for(functions: Collection[str], submission: SubmissionFiles) -> dict[str, Path]:
    """The file that counts for each of the functions. One that no file defines is left out."""
    return {
        function: choose_definition(function, versions, submission).path
        for function, versions in definitions_of(functions, submission).items()
    }


def definitions_of(
    functions: Collection[str], submission: SubmissionFiles
) -> dict[str, list[Definition]]:
    """All the definitions of each of the functions. One that no file defines is left out."""
    definitions_by_file = [
        definitions_in(path, submission.name_of(path), functions)
        for path in sources_in(submission.folder, ".py")
    ]
    definitions = {}
    for function in functions:
        versions = [found[function] for found in definitions_by_file if function in found]
        if versions:
            definitions[function] = versions
    return definitions


def definitions_in(path: Path, name: str, wanted: Collection[str]) -> dict[str, Definition]:
    """Those of the `wanted` functions that a file defines. `name` is its path in a submission."""
    source = files.read_bytes(path)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            tree = parse_python(source, str(path))
        code = ast.dump(tree)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return _definitions_in_broken_file(path, name, files.decoded(source), wanted)

    statements = {function: node for function, node in _global_names(tree) if function in wanted}
    if not statements:
        return {}
    is_starter = _is_starter(tree)
    # Two copies of a file do different things if the modules beside them differ.
    package = package_of(path.absolute(), source)
    submission_folder = path.absolute().parents[name.count("/")]
    if package and package.folder.is_relative_to(submission_folder):
        modules = sources_in(package.folder, ".py")
    else:
        modules = _imported_files(tree, path.parent)
    fingerprint = (code, tuple(module.read_bytes() for module in modules))
    return {
        function: Definition(path, f"{name}:{node.lineno}", fingerprint, is_starter)
        for function, node in statements.items()
    }


def _definitions_in_broken_file(
    path: Path, name: str, text: str, wanted: Collection[str]
) -> dict[str, Definition]:
    """Look for ``def`` lines, so that the report shows the error and not a missing function."""
    definitions = {}
    for number, line in enumerate(text.splitlines(), start=1):
        match = _DEF_LINE.match(line)
        if match and match["name"] in wanted:
            definitions[match["name"]] = Definition(
                path, f"{name}:{number}", fingerprint=text, is_in_starter=False
            )
    return definitions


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


def _is_starter(tree: ast.Module) -> bool:
    """Whether none of the starter's functions has been filled in, even one that is not checked."""
    statements = dict(_global_names(tree))
    return all(
        _has_body(statements[function], body)
        for function, body in _STARTER_BODIES.items()
        if function in statements
    )


def _has_body(node: ast.stmt, body: str) -> bool:
    """Whether a statement defines a function with this body, apart from a docstring."""
    if not isinstance(node, ast.FunctionDef) or node.decorator_list:
        return False
    statements = node.body if ast.get_docstring(node) is None else node.body[1:]
    return list(map(ast.dump, statements)) == list(map(ast.dump, parse_python(body.encode()).body))


def _imported_files(tree: ast.Module, folder: Path) -> list[Path]:
    """The Python files in the folder and its subfolders that a script may import."""
    names = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom):
            names.add(str(node.module).partition(".")[0])
        elif isinstance(node, ast.Import):
            names.update(alias.name.partition(".")[0] for alias in node.names)
    found = [path for path in sorted(folder.glob("*.py")) if path.stem in names]
    for name in sorted(names):
        found += sources_in(folder / name, ".py")
    return found
