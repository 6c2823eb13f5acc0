"""Parses and compiles a student's Python file, whatever editor saved it."""

import __future__

import ast
import threading
from contextlib import suppress
from functools import lru_cache
from types import CodeType

from tortues.common import files

INPUT_REQUESTED_NAME = "__tortues_input_requested__"
"""The code from `compile_statements` needs `InputRequested` in its globals, under this name."""

# On CPython 3.11.7, two threads in `ast.parse` can raise SystemError (CPython's bug gh-106905).
_PARSER_LOCK = threading.Lock()


def parse_python(source: bytes, path: str) -> ast.Module:
    """Parse it as Python does: as UTF-8, unless a ``coding:`` line says otherwise.

    A file that Notepad saved in Windows-1252 or UTF-16 is accepted too, though Python refuses it.
    """
    with suppress(SyntaxError, ValueError):  # a real syntax error is raised again below
        return parse_with_lock(source, path)
    return parse_with_lock(files.decoded(source), path)


def parse_with_lock(source: str | bytes, path: str = "<unknown>") -> ast.Module:
    """`ast.parse`, safe to call from any thread."""
    with _PARSER_LOCK:
        return ast.parse(source, path)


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
            (template,) = parse_with_lock(f"try: pass\nexcept {INPUT_REQUESTED_NAME}: raise").body
            assert isinstance(template, ast.Try)
            node.handlers = template.handlers + node.handlers
