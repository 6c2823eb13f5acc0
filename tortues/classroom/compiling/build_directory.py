"""The folder in which a submission is compiled: a copy of its files, made portable.

The scratch folder of one submission holds::

    files/             the student's files, unchanged
    build/             the copy, which is the compiler's working directory
    tortues-include/   substitutes for windows.h, conio.h and other headers
    *.i, *.o           what the compiler writes
"""

import os
import posixpath
import re
import shutil
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from pathlib import Path

from tortues.classroom.compiling import compiler
from tortues.classroom.messages import c_programs
from tortues.classroom.submissions.submission_files import SubmissionFiles, sources_in
from tortues.common import files
from tortues.common.errors import TortuesError
from tortues.common.machine import MEGABYTE
from tortues.common.messages import printable

MAX_SOURCE_MEGABYTES = 2  # reading C takes about 100 times its size in memory

SUBSTITUTES_FOLDER = "tortues-include"
# With -idirafter, a substitute is used only if the system has no header of that name.
SEARCH_SUBSTITUTES = f"-idirafter../{SUBSTITUTES_FOLDER}"
# Windows headers that only repeat windows.h, or have nothing that a checked function needs.
_EMPTY_SUBSTITUTES = (
    "direct.h",
    "dos.h",
    "io.h",
    "mmsystem.h",
    "process.h",
    "sdkddkver.h",
    "tchar.h",
    "wincon.h",
    "windef.h",
    "winuser.h",
)
_DOS_END_OF_FILE = b"\x1a"
_LITERAL_OR_ACCENTS = re.compile(
    rb"""
      //[^\n]* | /\*.*?\*/            # a comment, in which a quotation mark starts nothing
    | "(?:\\.|[^"\\\n])*"             # a string
    | '(?:\\.|[^'\\\n])*'             # a character constant
    | (?P<accents>[\x80-\xff]+)
    """,
    re.DOTALL | re.VERBOSE,
)


class BuildDirectory:
    """A copy of a submission, and the compiler that runs in it."""

    def __init__(self, submission: SubmissionFiles, cc: compiler.Compiler) -> None:
        self.cc = cc
        self.folder = submission.folder.with_name("build")
        shutil.copytree(submission.folder, self.folder)
        self._add_substitute_headers()

        c_files = sources_in(self.folder, ".c")
        self.files_to_compile = [
            self.folder / path.relative_to(submission.folder) for path in submission.programs(".c")
        ]
        require_small_source(
            {self.name_of(path): path.stat().st_size for path in self.files_to_compile}
        )

        headers = sources_in(self.folder, ".h")
        encode_path = partial(compiler.path_for_include, self.cc)
        includes = IncludeCorrector(headers + c_files, self._is_system_header, encode_path)
        self._sources = c_files + headers
        for source in self._sources:
            code = _readable_by_compiler(source.read_bytes())
            source.write_bytes(includes.correct(code, source))

    def run_compiler(self, arguments: Sequence[str], *, is_c23: bool = False) -> compiler.Result:
        standard = [compiler.C23] if is_c23 else []
        return self.cc.run([*standard, *arguments], self.folder.parent, cwd=self.folder)

    def name_of(self, path: Path) -> str:
        return path.relative_to(self.folder).as_posix()

    def leave_out(self, header: str) -> bool:
        """Take each ``#include`` of a header out of the files. Returns whether there was any."""
        found = False
        for source in self._sources:
            code = source.read_bytes()
            edited = without_header(code, header)
            if edited != code:
                source.write_bytes(edited)
                found = True
        return found

    def any_tests_a_macro(self, names: Collection[str]) -> bool:
        """Whether any of these files of the student's has a line such as ``#ifdef BOXED``."""
        sources = [source for source in self._sources if self.name_of(source) in names]
        return any(tests_a_macro(source.read_bytes()) for source in sources)

    def _add_substitute_headers(self) -> None:
        substitutes = self.folder.with_name(SUBSTITUTES_FOLDER)
        shutil.copytree(Path(__file__).with_name("include"), substitutes, dirs_exist_ok=True)
        for name in _EMPTY_SUBSTITUTES:
            (substitutes / name).touch()

    def _is_system_header(self, name: str) -> bool:
        """Whether the compiler finds ``<name>``, on the system or among the substitutes."""
        probe = self.folder / "tortues-probe.c"
        probe.write_bytes(f"#include <{name}>\n".encode())
        result = self.run_compiler([SEARCH_SUBSTITUTES, "-E", probe.name, "-o", "../probe.i"])
        return result.succeeded


def require_small_source(sizes: Mapping[str, int]) -> None:
    """Raise an error if C files, whose sizes in bytes are given by name, pass the limit."""
    if sum(sizes.values()) > MAX_SOURCE_MEGABYTES * MEGABYTE:
        largest = printable(max(sizes, key=lambda name: sizes[name]))
        raise TortuesError(c_programs.TOO_MUCH_SOURCE(limit=MAX_SOURCE_MEGABYTES, name=largest))


def _readable_by_compiler(code: bytes) -> bytes:
    """C source with Unix line ends, and in UTF-8 if it had a byte order mark or was in UTF-16.

    In any other file only the names are converted, since converting a string changes the program:
    ``char word[4] = "été";`` fits in Windows-1252, and overflows in UTF-8.
    """
    code = files.decoded(code, files.KEEP_BYTES).encode(errors="surrogateescape")
    code = code.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if not code.isascii():
        code = _LITERAL_OR_ACCENTS.sub(_accents_in_utf8, code)
    return code.rstrip(_DOS_END_OF_FILE)


def _accents_in_utf8(match: re.Match[bytes]) -> bytes:
    return files.decoded(match["accents"]).encode() if match["accents"] else match.group()


# Corrects the ``#include`` lines that worked only on the student's machine.
#
# Windows ignores case and accepts backslashes, and an IDE may add folders to the search path. In a
# file src/main.c, with a header inc/game.h:
#
# - ``#include "..\Inc\GAME.h"`` and ``#include <game.h>`` become ``#include "../inc/game.h"``;
# - ``#include <Stdio.h>`` becomes ``#include <stdio.h>``.
#
# An ``#include`` of a header that is nowhere, such as SDL's, is left out: the checked functions may
# not need it. A ``#pragma`` takes its place, so that the preprocessed text still names the header.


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
