r"""Corrects the ``#include`` lines that worked only on the student's machine.

Windows ignores case and accepts backslashes, and an IDE may add folders to the search path. In a
file src/main.c, with a header inc/game.h:

- ``#include "..\Inc\GAME.h"`` and ``#include <game.h>`` become ``#include "../inc/game.h"``;
- ``#include <Stdio.h>`` becomes ``#include <stdio.h>``.

An ``#include`` of a header that is nowhere, such as SDL's, is left out: the checked functions may
not need it. A ``#pragma`` takes its place, so that the preprocessed text still names the header.
"""

import os
import posixpath
import re
from collections.abc import Callable, Sequence
from pathlib import Path

from tortues.common import files
from tortues.common.messages import printable

BOT_HEADER = "tortues_bot.h"

_INCLUDE = re.compile(
    rb'^(?P<directive>[ \t]*#[ \t]*include[ \t]*)(?P<opening>["<])(?P<name>[^">\n]+)[">]',
    re.MULTILINE,
)
# The start of "../../game.h", or the folders of "c:/users/ana/game.h".
_OUTSIDE_FOLDERS = re.compile(r"^(\.\./)+|^\w:.*/")
# How GCC and Clang report a header that they cannot find.
_NOT_FOUND = re.compile(r"fatal error: (?:(.+): No such file or directory|'(.+)' file not found)")
_LEFT_OUT = re.compile(r'^#pragma tortues_left_out (?P<kind>\w+) "(?P<name>.*)"', re.MULTILINE)
_CONDITION = re.compile(rb"^[ \t]*#[ \t]*(?:if|ifdef|ifndef|elif)\b([^/\n]*)", re.MULTILINE)
_INCLUDE_GUARD = re.compile(rb"#\s*ifndef\s+(\w+)\s+#\s*define\s+\1[ \t]*(?=\n|/)")
# A name that starts with an underscore belongs to the compiler.
_STUDENT_MACRO = re.compile(rb"\b(?!defined\b|WIN32\b)[A-Za-z]\w*")


class IncludeCorrector:
    """Points each ``#include`` at the file that the student meant."""

    def __init__(
        self,
        student_files: Sequence[Path],
        is_system_header: Callable[[str], bool],
        encode_path: Callable[[str], bytes] = os.fsencode,
    ) -> None:
        self._encode_path = encode_path
        self._student_files = student_files
        self._is_system_header = is_system_header

    def correct(self, code: bytes, source: Path) -> bytes:
        """`code`, which is the content of the file `source`, with its includes corrected."""
        return _INCLUDE.sub(lambda include: self._correct_one(include, source), code)

    def _correct_one(self, include: re.Match[bytes], source: Path) -> bytes:
        directive = include["directive"]
        name = posixpath.normpath(files.decoded(include["name"]).replace("\\", "/"))
        lower_name = name.casefold()
        if lower_name == BOT_HEADER:  # the student's copy may be old or edited
            return directive + f"<{BOT_HEADER}>".encode()

        candidates = self._candidates(name, source, quoted=include["opening"] == b'"')
        if not candidates:
            if "/" not in name and name != lower_name and self._is_system_header(lower_name):
                return directive + f"<{lower_name}>".encode()
            return include.group()

        nearest = _nearest(candidates, source)
        if not _have_same_text(nearest):
            return b"#error several different files are named " + include["name"]
        path = os.path.relpath(nearest[0], source.parent).replace(os.sep, "/")
        return directive + b'"' + self._encode_path(path) + b'"'

    def _candidates(self, name: str, source: Path, *, quoted: bool) -> list[Path]:
        """The student's files that ``#include "name"``, or else ``#include <name>``, may mean."""
        if quoted:
            return self._files_at(source.parent / name) or self._files_ending_with(name)
        namesakes = self._files_ending_with(name)
        if namesakes and self._is_system_header(name.casefold()):  # which runs the compiler
            return []
        return namesakes

    def _files_at(self, path: Path) -> list[Path]:
        """The files at this path, in any case. If one has exactly this name, the others lose."""
        wanted = os.path.normpath(path).casefold()
        in_any_case = [file for file in self._student_files if str(file).casefold() == wanted]
        in_same_case = [file for file in in_any_case if file.name == path.name]
        return in_same_case or in_any_case

    def _files_ending_with(self, name: str) -> list[Path]:
        ending = "/" + _OUTSIDE_FOLDERS.sub("", name.casefold())
        return [file for file in self._student_files if file.as_posix().casefold().endswith(ending)]


def header_not_found(compiler_output: str) -> str | None:
    match = _NOT_FOUND.search(compiler_output)
    return (match[1] or match[2]) if match else None


def without_header(code: bytes, header: str) -> bytes:
    """`code` with a pragma in place of each ``#include`` of a header."""

    def replacement(include: re.Match[bytes]) -> bytes:
        if include["name"].decode(errors="replace") != header:
            return include.group()
        kind = b"quoted" if include["opening"] == b'"' else b"angled"
        return b'#pragma tortues_left_out %s "%s"' % (kind, include["name"].replace(b"\\", b"/"))

    return _INCLUDE.sub(replacement, code)


def headers_left_out(text: str, *, only_quoted: bool = False) -> list[str]:
    """The headers that `without_header` took out of a preprocessed text."""
    names = [
        printable(files.decoded(pragma["name"].encode("latin-1")))
        for pragma in _LEFT_OUT.finditer(text)
        if pragma["kind"] == "quoted" or not only_quoted
    ]
    return list(dict.fromkeys(names))


def tests_a_macro(code: bytes) -> bool:
    """Whether it has a line such as ``#ifdef BOXED``, whose effect a header could change."""
    conditions = _CONDITION.findall(_INCLUDE_GUARD.sub(b"", code))
    return any(_STUDENT_MACRO.search(condition) for condition in conditions)


def _nearest(paths: list[Path], source: Path) -> list[Path]:
    """The paths that share the most folders with `source`."""
    shared = {path: len(Path(os.path.commonpath([path, source])).parts) for path in paths}
    most = max(shared.values())
    return [path for path in paths if shared[path] == most]


def _have_same_text(paths: list[Path]) -> bool:
    """Whether the files differ only in their spacing and encoding."""
    texts = {tuple(files.decoded(path.read_bytes()).split()) for path in paths}
    return len(texts) == 1
