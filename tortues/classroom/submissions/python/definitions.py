"""Finds the names that a Python file defines, without running it."""

import ast
import re
from collections.abc import Iterator

from tortues.classroom.submissions.python.syntax import tree_of
from tortues.common import files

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
