"""Finding the C compiler and running it. Its own faults are never laid on a student."""

import os
import re
import shlex
import shutil
import subprocess
from collections.abc import Sequence
from contextlib import closing
from functools import cache
from pathlib import Path

from tortues.classroom.messages import c_programs
from tortues.classroom.processes.scratch import scratch_folder
from tortues.classroom.processes.supervised import SupervisedProcess
from tortues.common.errors import TortuesError
from tortues.common.machine import MachineFault, machine_fault, machine_faults
from tortues.common.messages import printable

Compiler = tuple[str, ...]

SANITIZER_OPTIONS = {
    # A leak breaks no rule, and the rest keeps a chatty or greedy program fast.
    "ASAN_OPTIONS": "detect_leaks=0:check_printf=0:quarantine_size_mb=16:malloc_context_size=0",
    "UBSAN_OPTIONS": "print_stacktrace=1",
}
# What older compilers accepted. A compiler ignores the -Wno- options that it does not know.
_OLD_C = (
    *("-fgnu89-inline", "-Wno-implicit-function-declaration", "-Wno-implicit-int"),
    *("-Wno-int-conversion", "-Wno-incompatible-pointer-types", "-Wno-return-mismatch"),
    *("-Wno-declaration-missing-parameter-type", "-Wno-error=return-type"),
    "-fno-builtin-index",  # or Clang refuses a global variable of that name
)
_COMPILERS_FAULT = re.compile(
    "No space left on device|Too many open files|Killed signal|internal compiler error"
)
C23 = "-std=gnu2x"  # the name that the most compilers know
_SECONDS, _MEGABYTES = 60, 2048


class OverLimit(TortuesError):
    """A command took too much time or memory."""


class OwnCodeRefused(MachineFault):
    """The compiler failed on C that is part of tortues."""

    def __init__(self, output: str) -> None:
        super().__init__(machine_fault(c_programs.BROKEN_COMPILER(output=output)).text)
        self.args = (output,)
        self.output = output


def find_compiler() -> Compiler:
    """The command, with the options under which every compiler reads the same C."""
    chosen = os.environ.get("CC", "").strip()
    if chosen:
        name, *flags = [chosen] if shutil.which(chosen) else _words_of(chosen)
        if not (found := shutil.which(name)):
            raise MachineFault(c_programs.BAD_CC(command=printable(chosen)))
    else:
        flags, found = [], next(filter(None, map(shutil.which, ("cc", "gcc", "clang"))), None)
        if not found:
            raise MachineFault(c_programs.NO_COMPILER)
    return os.path.abspath(found), *flags, *["-std=gnu11"] * ("-std=" not in chosen), *_OLD_C


def _words_of(command: str) -> list[str]:
    words = shlex.shlex(command, posix=True)
    words.whitespace_split, words.commenters = True, ""
    words.escape = "" if os.name == "nt" else words.escape  # where a backslash is part of a path
    try:
        return list(words)
    except ValueError:
        return [command]


def run(command: Sequence[str], folder: Path, seconds: float = _SECONDS) -> tuple[bool, str]:
    """Whether it succeeds, and what it prints.

    Paths are relative, since on Windows GCC cannot spell letters outside the code page.
    """
    env = SANITIZER_OPTIONS | {"LC_ALL": "C"} | dict.fromkeys(("TMPDIR", "TMP", "TEMP"), os.curdir)
    if os.name == "nt":
        env["PATH"] = f"{os.path.dirname(command[0])};{os.environ.get('PATH', '')}"  # its DLLs
        if not str(folder).isascii():  # it makes TMP absolute
            env["TMP"] = os.environ.get("PUBLIC", os.curdir)
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with machine_faults(), closing(SupervisedProcess(command, env, cwd=folder, **streams)) as child:
        child.watch(lambda used: used.seconds > seconds or used.megabytes > _MEGABYTES)
        output = child.process.communicate()[0].decode(errors="replace")
    if child.limit_exceeded:
        raise OverLimit(c_programs.SLOW_COMPILER(seconds=seconds, limit=_MEGABYTES))
    if child.process.returncode and (child.was_killed or _COMPILERS_FAULT.search(output)):
        raise machine_fault(c_programs.BROKEN_COMPILER(output=shown(output) or child.ending()))
    return child.process.returncode == 0, output


def shown(output: str) -> str:
    return "\n".join(printable(line[:500]) for line in output.expandtabs().splitlines()[:60])


@cache
def knows_c23(compiler: Compiler) -> bool:
    with scratch_folder() as folder:
        (folder / "c23.c").write_text("constexpr int one = 1;\n")
        return run([*compiler, C23, "-fsyntax-only", "c23.c"], folder)[0]
