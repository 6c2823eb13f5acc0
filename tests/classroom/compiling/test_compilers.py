"""Every compiler gives the same verdicts, and a student is never blamed for its faults."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from helpers import (
    TORTUES,
    archive,
    english,
    linux_only,
    needs_compiler,
    posix_only,
    program,
    the_compiler,
    write,
    write_all,
)

from tortues.classroom.compiling import compiler, compiler_check

pytestmark = needs_compiler

SHORT = "--rules=squares:5"
RIGHT = program("arrays.c", 5)


def in_move(code):
    """The correct program, with some code added inside move_turtle."""
    return RIGHT.replace("/* in move_turtle */", code)


@pytest.fixture
def faulty_compiler(folder, monkeypatch):
    """A function that sets CC to a script, which runs some `code` and then the real compiler.

    The code may read `sanitized` and `links`, and may change the list of `arguments`.
    """
    real_compiler = the_compiler().command
    bin_folder = Path(real_compiler[0]).resolve().parent
    installation = bin_folder.parent  # CC must name it, or the sandbox hides it from the script

    def install(code):
        script = f"""import subprocess, sys
script, installation, *arguments = sys.argv
sanitized = any("address" in word for word in arguments)
links = "-lm" in arguments
{code}
sys.exit(subprocess.call([*{real_compiler!r}, *arguments]))
"""
        path = folder / write("cc.py", script)
        monkeypatch.setenv("CC", f'"{sys.executable}" -S "{path}" "{installation}"')

    return install


def test_a_function_may_be_in_a_header_whose_name_has_an_accent(check):
    write_all("ana", {"règles.h": RIGHT, "jeu.c": '#include "règles.h"\n'})
    assert check("ana", SHORT)["result"] == "ok"


def test_a_name_with_an_accent_stays_readable(check):
    write("règles.h", "#define FINISH 5")
    source = '#include "règles.h"\n' + in_move("if (steps > FINISH); to += 0;")
    report = check(write("règles.c", source), SHORT)
    assert report["status"] == 0
    assert report["files"] == ["règles.c"]
    assert "règles.c:12: this ; ends the statement before its body" in report["remarks"]


def test_auto_and_static_assert_mean_what_they_do_in_c23(check):
    code = 'static_assert(sizeof(int) > 1, ""); auto half = 0.5; to = from + 2 * half * steps;'
    assert check(write("a.c", in_move(code)), SHORT)["status"] == 0


def test_auto_before_a_type_is_still_a_storage_class(check):
    assert check(write("a.c", in_move("auto int none = 0; to += none;")), SHORT)["status"] == 0


def test_constexpr_works_or_else_the_compiler_is_blamed(check):
    head = "#include <windows.h>\nconstexpr int N = 5;\nint unused[N];\n"
    source = head + in_move('bool pause = N; if (pause) system("pause"), GetStdHandle(0);')
    report = check(write("a.c", source), SHORT)
    if compiler.knows_c23(the_compiler()):
        assert report["result"] == "ok"
    else:
        assert report["result"] == "not checked"
        assert "a fault of this machine: a.c uses constexpr" in report["error"]


@pytest.mark.long
def test_a_compiler_that_has_no_option_for_c23_still_names_the_error(check, faulty_compiler):
    faulty_compiler("if '-std=gnu2x' in arguments: sys.exit('cc: error: unrecognized option')")
    report = check(write("a.c", in_move("to += oubli + autre;")), SHORT)
    assert "oubli" in report["error"]


def test_an_error_in_c23_code_is_not_blamed_on_constexpr(check):
    if not compiler.knows_c23(the_compiler()):
        pytest.skip("this compiler is older than C23")
    report = check(write("a.c", "constexpr int N = 5;\n" + in_move("to += oubli;")), SHORT)
    assert "oubli" in report["error"]
    assert "constexpr" not in report["error"]


@pytest.mark.long
def test_sanitizers_that_do_not_link_are_left_out(check, faulty_compiler):
    faulty_compiler("if sanitized and links: sys.exit('undefined symbol: __asan_report_load4')")
    assert check(write("a.c", RIGHT), SHORT)["result"] == "ok"


@pytest.mark.long
def test_sanitizers_that_hang_before_main_are_left_out(check, faulty_compiler, monkeypatch):
    monkeypatch.setattr(compiler_check, "START_SECONDS", 1)
    hang = "__attribute__((constructor)) void f(void) { for (;;) {} }"
    faulty_compiler(f"""if sanitized and links:
    with open("hang.c", "w") as file: file.write({hang!r})
    arguments.append("hang.c")""")
    assert check(write("a.c", RIGHT), SHORT)["result"] == "ok"


@pytest.mark.long
def test_a_compiler_that_refuses_a_correct_program_is_blamed(check, faulty_compiler):
    faulty_compiler("if '-S' in arguments: sys.exit('error: invalid escape sequence')")
    report = check(write("a.c", RIGHT), SHORT)
    assert report["result"] == "not checked"
    assert report["error"].startswith("a fault of this machine: the C compiler does not work")
    assert "invalid escape sequence" in report["error"]


@posix_only
@pytest.mark.parametrize("call", [("check", "ana.zip", SHORT), ("race", "bot.c", "random")])
def test_c_is_built_under_a_strict_ascii_locale(folder, call):
    write("ana.zip", archive({"Zoé/règles.c": RIGHT}))
    write("bot.c", '#include "tortues_bot.h"\nint choose(const tortues_view *view) { return 0; }')
    env = english(LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0")
    run = subprocess.run([*TORTUES, *call], env=env, capture_output=True)
    assert run.returncode == 0, run.stderr
    assert run.stdout.isascii()


@posix_only
def test_what_apples_compiler_says_of_its_cache_is_not_the_students_error(check, monkeypatch):
    noise = "cc: error: couldn't create cache file '/var/folders/T/xcrun_db-x' (errno=Operation)"
    real = the_compiler().command[0]
    script = Path(write("tools/cc", f'#!/bin/sh\necho "{noise}" >&2\nexec {real} "$@"\n'))
    script.chmod(0o755)
    monkeypatch.setenv("CC", f"{script.resolve()} -I{Path(real).resolve().parent.parent}/lib")
    report = check(write("ana/a.c", "int last_turtle(int *s, int *h) { return oops; }"))
    assert "oops" in report["error"]
    assert "cache" not in report["error"]


@linux_only
def test_a_temporary_folder_that_is_noexec_is_named(check, monkeypatch):
    monkeypatch.setenv("CC", f"{the_compiler().command[0]} -DNOT_YET_TESTED")
    real = os.statvfs
    monkeypatch.setattr(
        os, "statvfs", lambda path: os.statvfs_result((*real(path)[:8], os.ST_NOEXEC, 255))
    )
    report = check(write("a.c", "int last_turtle(int *s, int *h) { return 0; }"))
    assert f"{os.path.realpath(tempfile.gettempdir())}, which is mounted noexec" in report["error"]
