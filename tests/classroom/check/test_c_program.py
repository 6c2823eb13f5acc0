"""What a check learns from C functions that do not answer."""

import os
import sys

import pytest
from helpers import needs_compiler, the_compiler, write
from student_sources import ONLY_R16, SHORT, C

from tortues.classroom.check.functions.c_functions import CFunctions
from tortues.classroom.compiling.compiler_check import sanitizers

pytestmark = needs_compiler


def in_last_turtle(code):
    return write("a.c", C.replace("/* in last_turtle */", code))


@pytest.fixture
def output(folder, monkeypatch):
    """The file to which the functions print."""
    run = CFunctions._run
    path = folder / "output"
    monkeypatch.setattr(CFunctions, "_run", lambda *arguments, **_: run(*arguments[:5], path))
    return path


@pytest.mark.parametrize("crash", ["abort();", "return square[5];", "return 1 / (*height * 0);"])
def test_all_that_was_printed_before_a_crash_is_kept(check, output, crash):
    code = f'printf("one "); fputs("two ", stderr); printf("three"); {crash} abort();'
    if "abort" not in crash and "-fsanitize=address,undefined" not in sanitizer_flags():
        pytest.skip("this compiler has no sanitizers")
    check(in_last_turtle(code), SHORT, *ONLY_R16, "--jobs=1")
    assert output.read_text() == "one two three"


def sanitizer_flags():
    return sanitizers(the_compiler())


@pytest.mark.long
def test_only_the_first_megabyte_of_output_is_kept(check, output):
    line = "x" * 1000  # on Windows, an unbuffered printf would write it one byte at a time
    code = f'printf("first"); for (;;) puts("{line}");'
    report = check(in_last_turtle(code), SHORT, *ONLY_R16, "--jobs=1")
    assert "endless loop" in report["rules"]["R16"]["example"]["accident"]
    assert output.read_bytes().startswith(b"first")
    assert output.stat().st_size == 2**20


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
