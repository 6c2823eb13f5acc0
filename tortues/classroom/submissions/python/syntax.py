"""Parses and compiles a student's Python file, whatever editor saved it."""

import __future__

import ast
import re
import threading
import warnings
from functools import lru_cache
from types import CodeType

from tortues.common import files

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
