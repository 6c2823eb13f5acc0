"""Proving that the compiler works, before any student is told that their program does not.

A right program is built exactly as a student's is, and run. If that fails, it is tried with fewer
sanitizers. If it fails with none, the fault is the machine's.
"""

import shutil
import sys
from functools import cache
from pathlib import Path

from tortues.classroom.compiling import compiler
from tortues.classroom.compiling.program import Build, DoesNotCompile
from tortues.classroom.compiling.rewriting import Signature
from tortues.classroom.messages import c_programs
from tortues.classroom.processes.scratch import scratch_folder
from tortues.classroom.submissions.submission_files import SubmissionFiles
from tortues.common.errors import TortuesError
from tortues.common.machine import MachineFault, machine_fault
from tortues.common.messages import Text

Flags = tuple[str, ...]

_SELF_TEST = Path(__file__).with_name("self_test")
_SUM_OF = Signature("sum_of", "int sum_of(const int values[], int count)", True, (1, 0))
# On macOS 26, a program built with the address sanitizer can hang before main.
START_SECONDS = 4

_SANITIZE: Flags = ("-fsanitize=address,undefined", "-fno-sanitize-recover=all")
if sys.platform == "linux":
    # With wide address randomisation, a PIE may be put where the sanitizer keeps its own memory.
    _SANITIZE += ("-fno-pie", "-no-pie")
# Uninitialised variables are filled with a non-zero pattern, so `int n; n++;` fails every time.
_FILL_VARIABLES: Flags = ("-ftrivial-auto-var-init=pattern",)
_BEST_FIRST = (_SANITIZE + _FILL_VARIABLES, _SANITIZE, _FILL_VARIABLES, ())


class _Hangs(TortuesError):
    """The right program did not end."""


def sanitizers(cc: compiler.Compiler) -> Flags:
    """The most flags with which a right program works here. Raises MachineFault if none do."""
    result = _best_flags(cc)
    if isinstance(result, Text):
        raise machine_fault(c_programs.BROKEN_COMPILER(output=result))
    return result


@cache
def _best_flags(cc: compiler.Compiler) -> Flags | Text:
    """Or else why the program failed with no flag. That is kept too, for the rest of a class."""
    sanitizer_hangs = False
    for flags in _BEST_FIRST:
        if sanitizer_hangs and flags == _SANITIZE:
            continue
        try:
            _build_and_run(flags)
            return flags
        except (DoesNotCompile, compiler.OwnCodeRefused) as error:
            cause = Text(error.output, error.output)
        except MachineFault:  # such as a full disk, which says nothing of these flags
            raise
        except TortuesError as error:
            cause, sanitizer_hangs = error.text, isinstance(error, _Hangs)
    return cause


def _build_and_run(flags: Flags) -> None:
    with scratch_folder() as scratch:
        source = scratch / "règles.c"  # compilers differ on a name that is not ASCII
        shutil.copyfile(_SELF_TEST / "student.c", source)
        build = Build(SubmissionFiles([source], scratch / "files"), [_SUM_OF], None)
        program = build.link(_SELF_TEST / "main.c", {}, flags)
        try:
            worked, output = compiler.run([str(program)], scratch, START_SECONDS)
        except compiler.OverLimit:
            raise _Hangs(c_programs.SELF_TEST_HANGS) from None
        if not worked:
            raise TortuesError(compiler.shown(output) or c_programs.SELF_TEST_FAILS)
