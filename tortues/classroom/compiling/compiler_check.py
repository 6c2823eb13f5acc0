"""Tests that the compiler works, before any student is told that their program does not.

The correct program in self_test/ is built exactly as a student's is, and run. If that fails, it is
tried again with fewer sanitizers. If it also fails with none, the machine is at fault.
"""

import os
import sys
from functools import cache
from pathlib import Path

from tortues.classroom.compiling import compiler
from tortues.classroom.compiling.build import Build, DoesNotCompile
from tortues.classroom.compiling.rewriting import ARRAY, INT, Signature
from tortues.classroom.messages import c_programs, running
from tortues.classroom.processes.scratch import scratch_folder
from tortues.classroom.submissions.submission_files import SubmissionFiles
from tortues.common.errors import TortuesError
from tortues.common.machine import MachineFault, machine_fault
from tortues.common.messages import Text, printable

Flags = tuple[str, ...]

_SELF_TEST = Path(__file__).with_name("self_test")
_SUM_OF = Signature(
    name="sum_of",
    text="int sum_of(const int values[], int count)",
    returns=True,
    parameters=(ARRAY, INT),
)
# On macOS 26, a program built with the address sanitizer can hang before main.
START_SECONDS = 4

_SANITIZE: Flags = ("-fsanitize=address,undefined", "-fsanitize-recover=address,undefined")
if sys.platform == "linux":
    # With wide address randomisation, a position-independent program may be loaded at an address
    # that the sanitizer needs.
    _SANITIZE += ("-fno-pie", "-no-pie")
# Uninitialised variables are filled with a non-zero pattern, so `int n; n++;` fails every time.
_FILL_VARIABLES: Flags = ("-ftrivial-auto-var-init=pattern",)
_BEST_FIRST = (_SANITIZE + _FILL_VARIABLES, _SANITIZE, _FILL_VARIABLES, ())


class _Hangs(TortuesError):
    """The test program did not end."""


def sanitizers(cc: compiler.Compiler) -> Flags:
    """The strictest sanitizer flags that work here. Raises MachineFault if nothing can be built."""
    result = _best_flags(cc)
    if isinstance(result, Text):
        raise machine_fault(c_programs.BROKEN_COMPILER(output=result))
    return result


def finds_memory_errors(flags: Flags) -> bool:
    return any("address" in flag for flag in flags)


@cache
def _best_flags(cc: compiler.Compiler) -> Flags | Text:
    """The first flags that work, or else the reason why the last attempt failed.

    A failure is returned and not raised, so that it is cached for the other students too.
    """
    sanitizer_hangs = False
    for flags in _BEST_FIRST:
        if sanitizer_hangs and flags == _SANITIZE:
            continue
        try:
            _build_and_run(cc, flags)
            return flags
        except (DoesNotCompile, compiler.BrokenCompiler) as error:
            cause = Text(error.output, error.output)
        except MachineFault:  # such as a full disk, which says nothing of these flags
            raise
        except TortuesError as error:
            cause = error.text
            sanitizer_hangs = isinstance(error, _Hangs)
    return cause


def _build_and_run(cc: compiler.Compiler, flags: Flags) -> None:
    with scratch_folder() as scratch:
        if sys.platform == "linux" and os.statvfs(scratch).f_flag & os.ST_NOEXEC:
            raise machine_fault(running.NOEXEC(folder=printable(scratch.parent)))
        # Compilers differ on a name that is not ASCII.
        name = "règles.c" if sys.getfilesystemencoding() == "utf-8" else "rules.c"
        submission = SubmissionFiles({name: _SELF_TEST / "student.c"}, scratch / "files")
        build = Build(submission, [_SUM_OF], cc)
        program = build.link(_SELF_TEST / "main.c", macros={}, sanitizers=flags)
        sandbox = cc.sandbox_for(program).inside(scratch)
        try:
            result = compiler.run([str(program)], sandbox, scratch, START_SECONDS)
        except compiler.OverLimit:
            raise _Hangs(c_programs.SELF_TEST_HANGS) from None
        if not result.succeeded:
            raise TortuesError(compiler.excerpt(result.output) or c_programs.SELF_TEST_FAILS)
