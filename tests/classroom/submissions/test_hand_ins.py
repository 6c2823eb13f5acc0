"""Realistic submissions are checked whenever possible, and tortues never guesses between files."""

import re
from typing import NamedTuple

import pytest
from helpers import WITHOUT_STACKS, archive, needs_compiler, program, write, write_all

SHORT = "--rules=squares:5"
ONLY_R16 = ("--skip", "R8", "R12", "R14")  # all is built, but only last_turtle is run
C = program("arrays.c", 5)
PYTHON = program("stacks.py", 5).partition("if __name__")[0]
WRONG = C.replace("if (to > 5) to = 5;", "")
MAIN = "int main(void) { return 0; }\n"
STARTER = """void move_turtle(int s[5], int h[5], int turtle, int steps) { /* Your code. */ }
int last_turtle(const int s[5], const int h[5]) { return -1; }"""
OLD_C = """typedef enum { false, true } bool;
static twice(n) int n; { return later(n) * 2; }
later(n) { return n; }
void quits() { return 1; }
inline int one(void) { return 1; }
"""
POSIX_NAMES = "int getline, index; bool ready; int random(int low, int high) { return low; }\n"
BUSY_WAIT = """#include <time.h>
void wait_a_while(void) { for (clock_t t = clock(); clock() < t + CLOCKS_PER_SEC;) {} }
"""


def in_move(code):
    """The correct C program, with some code added inside move_turtle."""
    return C.replace("/* in move_turtle */", code)


class HandIn(NamedTuple):
    """A student's files, the files that the report should name, and its expected remarks."""

    files: dict[str, str | bytes]
    judged: list[str]
    remarks: list[str]


def remarks_of(report):
    """The remarks, without the compiler's error message, which differs between GCC and Clang."""
    return [re.sub(r"\d+: error: .*\)$", "...)", remark) for remark in report["remarks"]]


SEVERAL_FILES = {
    "copy": HandIn(
        dict.fromkeys(["a.c", "a - Copie.c"], "#include <assert.h>\n" + in_move("assert(steps);")),
        judged=["a.c"],
        remarks=["a - Copie.c is a copy of a.c, and was set aside"],
    ),
    "starter": HandIn(
        {"devoir.c": STARTER, "a.c": C},
        judged=["a.c"],
        remarks=["devoir.c is an untouched starter, and was set aside"],
    ),
    "broken menu": HandIn(
        {"a.c": C, "menu.c": "void menu() { move_turtle(0,0,0,0) }"},
        judged=["a.c"],
        remarks=["menu.c does not compile, but is not needed (menu.c:1:...)"],
    ),
    "two programs": HandIn(
        {"a.c": C, "x.c": MAIN, "y.c": "int z;" + MAIN},
        judged=["a.c"],
        remarks=["not needed, so left out: x.c and y.c"],
    ),
    "included by a broken main": HandIn(
        {"a.c": C, "main.c": '#include "a.c"\nint main( {'},
        judged=["a.c"],
        remarks=["main.c does not compile, but is not needed (main.c:2:...)"],
    ),
    "nested archives": HandIn(
        {"a.tar.gz": archive({"b.zip": archive({"é/a.c": C})}, "tar")},
        judged=["a.tar.gz/b.zip/é/a.c"],
        remarks=[],
    ),
    "a rar beside": HandIn(
        {"a.c": C, "old.rar": "Rar!"},
        judged=["a.c"],
        remarks=["the archive old.rar was not opened: only zip and tar can be read"],
    ),
}


@needs_compiler
@pytest.mark.usefixtures("no_sanitizers")
@pytest.mark.parametrize("hand_in", SEVERAL_FILES.values(), ids=SEVERAL_FILES)
def test_which_files_count(check, hand_in):
    report = check(write_all("ana", hand_in.files), SHORT, *ONLY_R16)
    assert report["files"] == hand_in.judged
    assert remarks_of(report) == hand_in.remarks
    assert report["missing"] == []
    assert report["status"] == 0


WITH_A_MAKEFILE = {"v1.c": WRONG, "v2.c": C, "Makefile": "# not v1.c\njeu: v2.o\n\tcc v2.o"}
CHOSEN_BY_THE_MAKEFILE = "v1.c was set aside, since Makefile builds v2.c"


@needs_compiler
@pytest.mark.usefixtures("no_sanitizers")
def test_a_makefile_chooses_between_two_versions(check):
    report = check(write_all("ana", WITH_A_MAKEFILE), SHORT)
    assert report["status"] == 0
    assert len(report["rules"]) == 11
    assert CHOSEN_BY_THE_MAKEFILE in report["remarks"]


@needs_compiler
@pytest.mark.usefixtures("no_sanitizers")
def test_nothing_is_taken_from_the_version_that_a_makefile_leaves_out(check):
    report = check(write_all("ana", WITH_A_MAKEFILE), SHORT, *ONLY_R16)
    assert report["files"] == ["v2.c"]
    assert not any(remark.startswith("v2.c is a copy") for remark in report["remarks"])


RIGHT_IN_C = {
    "unknown library": HandIn(
        {"a.c": C + "int main(void) { return !initscr(); }"}, judged=["a.c"], remarks=[]
    ),
    "calls main": HandIn(
        {"a.c": in_move("if (steps == 9) main();") + MAIN}, judged=["a.c"], remarks=[]
    ),
    "older C": HandIn(
        {"a.c": OLD_C + in_move("to += twice(0) * one();")}, judged=["a.c"], remarks=[]
    ),
    "newer C": HandIn({"a.c": in_move("bool no = false; to += no;")}, judged=["a.c"], remarks=[]),
    "console": HandIn(
        {
            "a.c": "#include <Windows.h>\n#include <conio.h>\n"
            + in_move('system("pause"); Sleep(900); SetConsoleTextAttribute(0, FOREGROUND_RED);')
        },
        judged=["a.c"],
        remarks=[
            "tortues used a substitute for conio.h and windows.h",
            "calls of Sleep and system did nothing",
        ],
    ),
    "names that only POSIX takes": HandIn(
        {
            "a.c": in_move("to += random(0, 1) + getline;").replace(
                "#ifndef", POSIX_NAMES + "#ifndef"
            )
        },
        judged=["a.c"],
        remarks=[],
    ),
    "static": HandIn(
        {"a.c": C.replace("void move_", "static void move_"), "b.c": STARTER},
        judged=["a.c"],
        remarks=["b.c is an untouched starter, and was set aside"],
    ),
    "waits on the clock": HandIn(
        {"a.c": BUSY_WAIT + in_move("wait_a_while();")}, judged=["a.c"], remarks=[]
    ),
    "more of Windows": HandIn(
        {
            "a.c": "#include <SDKDDKVer.h>\n#include <windows.h>\n#include <io.h>\n"
            + C
            + "int main(void) { keybd_event(VK_MENU, 0x38, KEYEVENTF_KEYUP, 0); }"
        },
        judged=["a.c"],
        remarks=["tortues used a substitute for io.h, sdkddkver.h and windows.h"],
    ),
    "headers": HandIn(
        {
            "src/a.c": '#include <jeu.h>\n#include "..\\Inc\\FIN.h"\n'
            + C.replace("= 5;", "= end + zero;"),
            "src/b.c": '#include "jeu.h"\nint end = FIN;\n',
            "inc/jeu.h": '// é\n#include "fin.h"\nint end, zero;'.encode("utf-16"),
            "inc/fin.h": "#define FIN 5",
        },
        judged=["inc/jeu.h", "src/a.c", "src/b.c"],
        remarks=[],
    ),
}
ASKS_UNTIL_ANSWERED = (
    "while True:\n    try:\n        n = int(input())\n        break\n    except:\n        pass\n"
)
RIGHT_IN_PYTHON = {
    "several files": HandIn(
        {
            "rules.py": "from track import END\n" + PYTHON.replace("steps, 5)", "steps, END)"),
            "track.py": f"{ASKS_UNTIL_ANSWERED}END = int(open('end.txt').read())",
            "end.txt": "5",
            "main.py": "import rules\nwhile True: pass",
            "env/pyvenv.cfg": "",
            "env/lib/other.py": "def move_turtle(): pass",
        },
        judged=["rules.py"],
        remarks=[
            "track.py was loaded in part"
            " (line 3: it read standard input, and waits for the keyboard)"
        ],
    ),
    "console": HandIn(
        {"a.py": f"import os, time, pygame_\nos.get_terminal_size()\ntime.sleep(99)\n{PYTHON}"},
        judged=["a.py"],
        remarks=[
            "a.py was loaded in part (line 1: ModuleNotFoundError: No module named 'pygame_')"
        ],
    ),
}


@needs_compiler
@pytest.mark.parametrize("hand_in", RIGHT_IN_C.values(), ids=RIGHT_IN_C)
def test_right_c_passes_whatever_surrounds_it(check, hand_in):
    report = check(write_all("ana", hand_in.files), SHORT)
    assert report["error"] is None
    assert report["status"] == 0
    assert len(report["rules"]) == 11
    assert report["files"] == hand_in.judged
    assert report["remarks"] == hand_in.remarks


@pytest.mark.parametrize("hand_in", RIGHT_IN_PYTHON.values(), ids=RIGHT_IN_PYTHON)
def test_right_python_passes_whatever_surrounds_it(check, hand_in):
    report = check(write_all("ana", hand_in.files), SHORT, *WITHOUT_STACKS)
    assert report["error"] is None
    assert report["status"] == 0
    assert list(report["rules"]) == ["R1", "R8", "R12", "R13", "R14", "R16"]
    assert report["files"] == hand_in.judged
    assert report["remarks"] == hand_in.remarks


@pytest.mark.parametrize(
    "files",
    [
        pytest.param({"a.c": C, "b.c": WRONG}, marks=needs_compiler),
        pytest.param({"a.c": C, "b.c": WRONG + "oops("}, marks=needs_compiler),
        pytest.param({"a.c": C, "b.c": WRONG, "Makefile": "jeu:\n\tcc *.c"}, marks=needs_compiler),
        pytest.param(
            {"a.c": C, "b.c": C.replace("5 * square", "6 * square")}, marks=needs_compiler
        ),
        {"a.py": PYTHON, "b.py": PYTHON.replace("< 1", "< 2")},
    ],
)
def test_two_versions_get_no_verdict(check, files):
    report = check(write_all("ana", files), SHORT)
    assert report["status"] == 2
    assert report["result"] == "no verdict"
    assert report["rules"] == {}
    first_version, second_version, *_ = files
    assert f"{first_version}:" in report["error"]
    assert f"{second_version}:" in report["error"]


@needs_compiler
@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"a.c": in_move("helper();")}, "it uses helper, which none of its files defines"),
        (
            {"a.c": in_move("helper();"), "b.c": "int helper() { return x; }"},
            "b.c does not compile",
        ),
        ({"a.c": C.replace("int standing(", "int standing((")}, "a.c does not compile"),
    ],
)
def test_what_the_functions_need_must_build(check, files, cause):
    report = check(write_all("ana", files), SHORT)
    assert report["status"] == 2
    assert report["result"] == "not built"
    assert cause in report["error"]
    assert "tortues-" not in report["error"]


def test_a_function_is_not_blamed_for_what_could_not_be_loaded(check):
    source = "END = int(input())\n" + PYTHON.replace("steps, 5)", "steps, END)")
    report = check(write("a.py", source), SHORT)
    assert report["status"] == 2
    assert "line 1" in report["error"]


@needs_compiler
@pytest.mark.parametrize(
    ("old", "new", "phrases"),
    [
        ("there = 0;", "there;", ["a.c:", "there may be used before it is given a value"]),
        ("return last;", "if (last) return last;", ["a.c:", "last_turtle can end without"]),
        (
            "/* in last_turtle */",
            "while (getchar() != 10) {}",
            ["a.c:30: it waits for the keyboard"],
        ),
        (
            "last_turtle(const int square[5]",
            "last_turtle(const char square[5]",
            [
                "expected: int last_turtle(const int square[5],",
                "found:    int last_turtle(const char",
            ],
        ),
    ],
)
def test_a_common_mistake_is_explained(tortues, old, new, phrases):
    run = tortues("check", write("a.c", C.replace(old, new)), SHORT, *WITHOUT_STACKS)
    for phrase in phrases:
        assert phrase in run.out
    assert "endless" not in run.out


@needs_compiler
def test_a_sanitizer_error_is_explained_with_its_call_stack(check):
    report = check(write("a.c", C.replace("- height[t];", "- height[t + 1];")), SHORT)
    accident = report["rules"]["R16"]["example"]["accident"]
    if accident is None:
        pytest.skip("this compiler has no sanitizers")
    assert accident == (
        "it crashed: it went outside an array, in standing (a.c:25), called by last_turtle (a.c:32)"
    )


@needs_compiler
def test_a_single_file_is_checked_alone_even_if_it_names_another(check):
    write("old.c", WRONG)
    report = check(write("a.c", f'/* better than "old.c" */\n{C}'), SHORT)
    assert report["status"] == 0
    assert report["files"] == ["a.c"]
