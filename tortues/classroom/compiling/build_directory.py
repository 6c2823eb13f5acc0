"""The folder in which a submission is compiled: a copy of its files, made portable.

The scratch folder of one submission holds::

    files/             the student's files, unchanged
    build/             the copy, which is the compiler's working directory
    tortues-include/   substitutes for windows.h, conio.h and other headers
    *.i, *.o           what the compiler writes
"""

import re
import shutil
from collections.abc import Collection, Mapping, Sequence
from functools import partial
from pathlib import Path

from tortues.classroom.compiling import compiler
from tortues.classroom.compiling.includes import IncludeCorrector, tests_a_macro, without_header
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
