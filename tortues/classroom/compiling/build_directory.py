"""The folder in which a submission is compiled: a copy of its files, made portable.

The scratch folder of one submission holds::

    files/             the student's files, unchanged
    build/             the copy, which is the compiler's working directory
    tortues-include/   substitutes for windows.h, conio.h and other headers
    *.i, *.o           what the compiler writes
"""

import codecs
import shutil
from collections.abc import Sequence
from pathlib import Path

from tortues.classroom.compiling import compiler
from tortues.classroom.compiling.includes import IncludeCorrector
from tortues.classroom.submissions.submission_files import SubmissionFiles, sources_in
from tortues.common import files

SUBSTITUTES_FOLDER = "tortues-include"
# With -idirafter, a substitute is used only if the system has no header of that name.
_SEARCH_SUBSTITUTES = f"-idirafter../{SUBSTITUTES_FOLDER}"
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
_BYTE_ORDER_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_DOS_END_OF_FILE = b"\x1a"


class BuildDirectory:
    """A copy of a submission, and the compiler that runs in it.

    If the user named one C file and not a folder, pass it as `single_file`. It is then the only
    file compiled, and its original folder is searched too, so that ``../common.h`` is found.
    """

    def __init__(self, submission: SubmissionFiles, single_file: Path | None) -> None:
        self.cc = compiler.find_compiler()
        self.folder = submission.folder.with_name("build")
        shutil.copytree(submission.folder, self.folder)
        self._add_substitute_headers()

        c_files = sources_in(self.folder, ".c")
        self.files_to_compile = c_files
        self.include_flags = [_SEARCH_SUBSTITUTES]
        if single_file:
            self.files_to_compile = [self.folder / single_file.name]
            self.include_flags.append(f"-iquote{single_file.parent}")

        headers = sources_in(self.folder, ".h")
        includes = IncludeCorrector(headers + c_files, self._is_system_header)
        for source in c_files + headers:
            code = _readable_by_compiler(source.read_bytes())
            source.write_bytes(includes.correct(code, source))

    def run_compiler(self, arguments: Sequence[str]) -> compiler.Result:
        return compiler.run([*self.cc, *arguments], self.folder)

    def _add_substitute_headers(self) -> None:
        substitutes = self.folder.with_name(SUBSTITUTES_FOLDER)
        shutil.copytree(Path(__file__).with_name("include"), substitutes, dirs_exist_ok=True)
        for name in _EMPTY_SUBSTITUTES:
            (substitutes / name).touch()

    def _is_system_header(self, name: str) -> bool:
        """Whether the compiler finds ``<name>``, on the system or among the substitutes."""
        probe = self.folder / "tortues-probe.c"
        probe.write_bytes(f"#include <{name}>\n".encode())
        result = self.run_compiler([_SEARCH_SUBSTITUTES, "-E", probe.name, "-o", "../probe.i"])
        return result.succeeded


def _readable_by_compiler(code: bytes) -> bytes:
    """C source with Unix line ends, and in UTF-8 if it had a byte order mark or was in UTF-16.

    Any other file keeps its bytes, because converting them would change the program:
    ``char word[4] = "été";`` fits in Windows-1252, and overflows in UTF-8.
    """
    if code.startswith(_BYTE_ORDER_MARKS) or b"\0" in code[:4]:
        code = files.decoded(code).encode()
    code = code.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return code.rstrip(_DOS_END_OF_FILE)
