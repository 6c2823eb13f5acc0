"""What a check learns from C functions that do not answer."""

import os
import sys

import pytest
from helpers import needs_compiler, the_compiler, write
from student_sources import ONLY_R16, SHORT, C

from tortues.classroom.compiling.compiler_check import sanitizers

pytestmark = needs_compiler


def in_last_turtle(code):
    return write("a.c", C.replace("/* in last_turtle */", code))


@pytest.mark.parametrize("crash", ["abort();", "return 1 / (*height * 0);"])
def test_all_that_was_printed_before_a_crash_is_kept(check, crash):
    code = f'printf("one "); fputs("two ", stderr); printf("three"); {crash} abort();'
    report = check(in_last_turtle(code), SHORT, *ONLY_R16)
    assert report["rules"]["R16"]["example"]["printed"] == ["one two three"]


def sanitizer_flags():
    return sanitizers(the_compiler())


@pytest.mark.long
def test_an_endless_loop_that_prints_is_reported_briefly(check):
    line = "x" * 1000  # on Windows, an unbuffered printf would write it one byte at a time
    code = f'printf("first"); for (;;) puts("{line}");'
    report = check(in_last_turtle(code), SHORT, *ONLY_R16, "--jobs=1")
    assert "endless loop" in report["rules"]["R16"]["example"]["accident"]
    assert len(str(report)) < 10_000


@pytest.mark.long
def test_an_endless_loop_is_reported_with_its_line_and_its_likely_cause(check):
    if sys.platform == "win32" or len(sanitizer_flags()) < 3:
        pytest.skip("it needs a signal, a sanitizer, and variables that are filled")
    path = in_last_turtle("int used[5]; while (used[rand() % 5]) {}")
    report = check(path, SHORT, *ONLY_R16)
    accident = report["rules"]["R16"]["example"]["accident"]
    assert accident.endswith("an endless loop? It was stopped in last_turtle (a.c:30)")
    if sys.platform == "linux" and "gcc" in os.path.realpath(the_compiler().command[0]):
        assert "a.c:30: used may be used before it is given a value" in report["remarks"]
