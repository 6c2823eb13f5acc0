"""Finds the C compiler and runs it.

When the compiler itself is at fault (it is missing, it crashes, or the disk is full), the error is
a `MachineFault`, so that no student is blamed.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Sequence
from contextlib import closing
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tortues.classroom.messages import c_programs
from tortues.classroom.processes.confinement import Confinement
from tortues.classroom.processes.sandbox import Sandbox, inherited, installation
from tortues.classroom.processes.scratch import scratch_folder
from tortues.classroom.processes.supervised import SupervisedProcess
from tortues.common.errors import TortuesError
from tortues.common.machine import MachineFault, machine_fault, machine_faults
from tortues.common.messages import printable

DEFAULT_STANDARD = "-std=gnu11"
C23 = "-std=gnu2x"  # more compilers know this name than gnu23

SANITIZER_OPTIONS = {
    # A leak breaks no rule. The next three keep a program fast when it prints or allocates a lot.
    "ASAN_OPTIONS": "detect_leaks=0:check_printf=0:quarantine_size_mb=16:malloc_context_size=0"
    ":abort_on_error=0",  # on macOS, an abort would start the system's crash reporter
    "UBSAN_OPTIONS": "print_stacktrace=1:abort_on_error=0:halt_on_error=1",
    "MallocNanoZone": "0",  # or macOS prints a warning at every start
}
# Accept what older compilers accepted. A compiler ignores the -Wno- options that it does not know.
_OLD_C_FLAGS = (
    "-fgnu89-inline",
    "-Wno-implicit-function-declaration",
    "-Wno-implicit-int",
    "-Wno-int-conversion",
    "-Wno-incompatible-pointer-types",
    "-Wno-return-mismatch",
    "-Wno-declaration-missing-parameter-type",
    "-Wno-error=return-type",
    "-fno-builtin-index",  # or Clang refuses a global variable named index
)
_NO_COLOURS = "-fdiagnostics-color=never"
_SIGNS_OF_MACHINE_FAULT = re.compile(
    "No space left on device|Too many open files|Killed signal|internal compiler error"
)
# What a compiler, or a script that wraps one, uses to find its parts.
_COMPILER_VARIABLES = re.compile(
    r"PATH|CPATH|C_INCLUDE_PATH|LIBRARY_PATH|COMPILER_PATH|GCC_EXEC_PREFIX"
    r"|SDKROOT|DEVELOPER_DIR|CONDA_BUILD_SYSROOT|NIX_\w+"
)
_SEARCH_PATH_VARIABLES = {"CPATH", "C_INCLUDE_PATH", "LIBRARY_PATH", "COMPILER_PATH"}
# In a sandbox, Apple's cc cannot write its cache. It says so, with "error:", and then works.
_APPLES_NOISE = re.compile(r"^.*(couldn't create cache file|confstr\(\) failed).*\n", re.MULTILINE)
_PATH_IN_A_FLAG = re.compile(r"(-[-\w]+=?)?(?P<path>/.+)")
_MAX_SECONDS = 60
_MAX_MEGABYTES = 2048
_EXCERPT_LINES = 60
_EXCERPT_COLUMNS = 500


def playing_on(*, symbolize: bool = True) -> dict[str, str]:
    """The variables with which a program goes on after a memory error. To symbolize is slow."""
    more = f":halt_on_error=0:symbolize={int(symbolize)}"
    return {name: SANITIZER_OPTIONS[name] + more for name in ("ASAN_OPTIONS", "UBSAN_OPTIONS")}


class Compiler(NamedTuple):
    command: tuple[str, ...]
    """The compiler's path, and the flags that it is always given."""
    is_confined: bool
    """Whether its sandbox is enforced, and those of the programs that it builds."""

    def run(self, arguments: Sequence[str], scratch: Path, cwd: Path | None = None) -> "Result":
        """It may write only in `scratch`, which is also its working folder by default."""
        return run([*self.command, *arguments], self.sandbox().inside(scratch), cwd or scratch)

    def sandbox(self) -> Sandbox:
        """Its own. It may read the folders in which variables such as ``CPATH`` tell it to look."""
        variables = inherited(_COMPILER_VARIABLES)
        readable = list(_files_of(self.command))
        for name in variables.keys() & _SEARCH_PATH_VARIABLES:
            # An empty entry stands for the compiler's working folder, and is often an accident.
            entries = [each for each in variables[name].split(os.pathsep) if each not in ("", ".")]
            folders = [Path(os.path.abspath(entry)) for entry in entries]
            variables[name] = os.pathsep.join(map(str, folders))
            readable += folders
        return Sandbox(self.is_confined, tuple(readable), env=variables, may_chmod=True)

    def sandbox_for(self, executable: Path) -> Sandbox:
        """For a program that it has built, which loads the sanitizers from its installation."""
        readable = (executable, *_files_of(self.command))
        return Sandbox(self.is_confined, readable, env=SANITIZER_OPTIONS)


class Result(NamedTuple):
    """The outcome of a command."""

    succeeded: bool
    output: str
    """Its standard output and standard error, together."""


class OverLimit(TortuesError):
    """A command took too much time or memory."""


class BrokenCompiler(MachineFault):
    """The compiler failed on C that is part of tortues."""

    def __init__(self, output: str) -> None:
        super().__init__(machine_fault(c_programs.BROKEN_COMPILER(output=output)).text)
        self.args = (output,)  # so that pickle can rebuild the error
        self.output = output


def find_compiler(confinement: Confinement) -> Compiler:
    """The compiler named by ``CC``, or else a usual one, with flags that make all of them alike."""
    setting = os.environ.get("CC", "").strip()
    command = _command_from_setting(setting) if setting else [_usual_compiler()]
    if "-std=" not in setting:
        command.append(DEFAULT_STANDARD)
    return Compiler((*command, *_OLD_C_FLAGS, _NO_COLOURS), confinement.is_enforced())


@cache
def _files_of(command: tuple[str, ...]) -> tuple[Path, ...]:
    """The compiler's installation, and each path that ``CC`` names, as in ``-I/course/include``."""
    program, *flags = command
    paths = []
    for path in (Path(program), Path(program).resolve()):
        prefix = path.parent.parent if path.parent.name == "bin" else path.parent
        paths += [path, *installation(prefix)]
    for flag in flags:
        if match := _PATH_IN_A_FLAG.fullmatch(flag):
            paths.append(Path(match["path"]))
    return tuple(paths)


def _usual_compiler() -> str:
    for name in ("cc", "gcc", "clang"):
        if path := shutil.which(name):
            return os.path.abspath(path)
    raise MachineFault(c_programs.NO_COMPILER)


def _command_from_setting(setting: str) -> list[str]:
    """``CC`` is either a path, which may have spaces, or a command such as ``gcc -m32``."""
    if path := shutil.which(setting):
        return [os.path.abspath(path)]
    name, *flags = _split_command(setting)
    if path := shutil.which(name):
        return [os.path.abspath(path), *flags]
    raise MachineFault(c_programs.BAD_CC(command=printable(setting)))


def _split_command(command: str) -> list[str]:
    lexer = shlex.shlex(command, posix=True)
    lexer.whitespace_split = True
    lexer.commenters = ""
    if os.name == "nt":
        lexer.escape = ""  # a backslash is part of a path
    try:
        return list(lexer)
    except ValueError:  # a quotation mark is not closed
        return [command]


def run(
    command: Sequence[str], sandbox: Sandbox, folder: Path, seconds: float = _MAX_SECONDS
) -> Result:
    """Run a command in a folder. Raises OverLimit if it takes too much time or memory.

    Give it relative paths: on Windows, GCC cannot open a path with letters outside the code page.
    """
    with machine_faults():
        child = SupervisedProcess(
            command,
            _environment(command[0], folder),
            sandbox=sandbox,
            cwd=folder,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        with closing(child):
            child.watch(lambda used: used.seconds > seconds or used.megabytes > _MAX_MEGABYTES)
            printed, _ = child.process.communicate()
    if child.limit_exceeded:
        raise OverLimit(c_programs.SLOW_COMPILER(seconds=seconds, limit=_MAX_MEGABYTES))

    output = _APPLES_NOISE.sub("", printed.decode(errors="replace"))
    succeeded = child.process.returncode == 0
    if not succeeded and (child.was_killed or _SIGNS_OF_MACHINE_FAULT.search(output)):
        raise machine_fault(c_programs.BROKEN_COMPILER(output=excerpt(output) or child.ending()))
    return Result(succeeded, output)


def _environment(program: str, folder: Path) -> dict[str, str]:
    """Variables that give messages in English, and keep temporary files in the working folder."""
    variables = {
        "LC_ALL": "C",
        "TMPDIR": os.curdir,
        "TMP": os.curdir,
        "TEMP": os.curdir,
    }
    if os.name == "nt":
        # The compiler's DLLs are in its folder.
        variables["PATH"] = f"{os.path.dirname(program)};{os.environ.get('PATH', '')}"
        if not str(folder).isascii():  # Windows makes TMP absolute, and GCC then cannot open it
            variables["TMP"] = os.environ.get("PUBLIC", os.curdir)
    return variables


def excerpt(output: str) -> str:
    """The start of a command's output, made safe to print."""
    lines = output.expandtabs().splitlines()[:_EXCERPT_LINES]
    return "\n".join(printable(line[:_EXCERPT_COLUMNS]) for line in lines)


def has_c23_option(compiler: Compiler) -> bool:
    """Whether the compiler accepts the option `C23` at all. GCC 8, for example, refuses it."""
    return _compiles_as_c23(compiler, "int one = 1;")


def knows_c23(compiler: Compiler) -> bool:
    """Whether the compiler is recent enough to accept ``constexpr``."""
    return _compiles_as_c23(compiler, "constexpr int one = 1;")


@cache
def _compiles_as_c23(compiler: Compiler, line: str) -> bool:
    with scratch_folder() as folder:
        (folder / "c23.c").write_text(line + "\n")
        return compiler.run([C23, "-fsyntax-only", "c23.c"], folder).succeeded


def path_for_include(compiler: Compiler, path: str) -> bytes:
    """A path, in the encoding that the compiler expects in an ``#include``."""
    if sys.platform == "win32" and not path.isascii() and not _finds_utf8_names(compiler):
        return path.encode("mbcs", "replace")  # the system's code page, such as Windows-1252
    return os.fsencode(path)


@cache
def _finds_utf8_names(compiler: Compiler) -> bool:
    with scratch_folder() as folder:
        (folder / "é.h").touch()
        (folder / "accent.c").write_text('#include "é.h"\n', encoding="utf-8")
        return compiler.run(["-fsyntax-only", "accent.c"], folder).succeeded
