"""Parses a student's Python file, whatever editor saved it."""

import ast
from contextlib import suppress

from tortues.common import files


def parse_python(source: bytes, path: str) -> ast.Module:
    """Parse it as Python does: as UTF-8, unless a ``coding:`` line says otherwise.

    A file that Notepad saved in Windows-1252 or UTF-16 is accepted too, though Python refuses it.
    """
    with suppress(SyntaxError, ValueError):  # a real syntax error is raised again below
        return ast.parse(source, path)
    return ast.parse(files.decoded(source), path)
