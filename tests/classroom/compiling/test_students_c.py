"""Students' C, as it is really written."""

import sys

import pytest
from helpers import WITHOUT_STACKS, needs_compiler, skip_without_sanitizers, write, write_all
from student_sources import (
    SHORT,
    STARTER,
    C,
    ExpectedFiles,
    in_move,
)

OLD_C = """typedef enum { false, true } bool;
static twice(n) int n; { return later(n) * 2; }
later(n) { return n; }
void quits() { return 1; }
inline int one(void) { return 1; }
"""
GAME = "int main(void) { int s[5] = {0}; return last_turtle(s, s); }\n"
POSIX_NAMES = "int getline, index; bool ready; int random(int low, int high) { return low; }\n"
BUSY_WAIT = """#include <time.h>
void wait_a_while(void) { for (clock_t t = clock(); clock() < t + CLOCKS_PER_SEC;) {} }
"""


def substitutes(headers):
    """The remarks on headers that only Windows has."""
    if sys.platform == "win32":
        return []
    return [f"tortues used a substitute for {headers}"]


RIGHT_IN_C = {
    "unknown library": ExpectedFiles(
        {"a.c": C + "int main(void) { return !initscr(); }"},
        judged=["a.c"],
        remarks=[
            "tortues cannot tell whether the game builds: it uses initscr, "
            "which none of its files defines, but a library might"
        ],
    ),
    "calls main": ExpectedFiles(
        {"a.c": in_move("if (steps == 9) main();") + GAME}, judged=["a.c"], remarks=[]
    ),
    "older C": ExpectedFiles(
        {"a.c": OLD_C + in_move("to += twice(0) * one();")}, judged=["a.c"], remarks=[]
    ),
    "newer C": ExpectedFiles(
        {"a.c": in_move("bool no = false; to += no;")}, judged=["a.c"], remarks=[]
    ),
    "console": ExpectedFiles(
        {
            "a.c": "#include <Windows.h>\n#include <conio.h>\n"
            + in_move('system("pause"); Sleep(900); SetConsoleTextAttribute(0, FOREGROUND_RED);')
        },
        judged=["a.c"],
        remarks=[
            *substitutes("conio.h and windows.h"),
            "calls of Sleep and system did nothing",
        ],
    ),
    "names that only POSIX takes": ExpectedFiles(
        {
            "a.c": in_move("to += random(0, 1) + getline;").replace(
                "#ifndef", POSIX_NAMES + "#ifndef"
            )
        },
        judged=["a.c"],
        remarks=[],
    ),
    "static": ExpectedFiles(
        {"a.c": C.replace("void move_", "static void move_"), "b.c": STARTER},
        judged=["a.c"],
        remarks=["b.c is an untouched starter, and was set aside"],
    ),
    "waits on the clock": ExpectedFiles(
        {"a.c": BUSY_WAIT + in_move("wait_a_while();")}, judged=["a.c"], remarks=[]
    ),
    "more of Windows": ExpectedFiles(
        {
            "a.c": "#include <SDKDDKVer.h>\n#include <windows.h>\n#include <io.h>\n"
            + C
            + GAME.replace("return", "keybd_event(VK_MENU, 0x38, KEYEVENTF_KEYUP, 0); return")
        },
        judged=["a.c"],
        remarks=substitutes("io.h, sdkddkver.h and windows.h"),
    ),
    "headers": ExpectedFiles(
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


@needs_compiler
@pytest.mark.parametrize("submission", RIGHT_IN_C.values(), ids=RIGHT_IN_C)
def test_right_c_passes_whatever_surrounds_it(check, submission):
    report = check(write_all("ana", submission.files), SHORT)
    assert report["error"] is None
    assert report["status"] == 0
    assert len(report["rules"]) == 11
    assert report["files"] == submission.judged
    assert report["remarks"] == submission.remarks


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
    skip_without_sanitizers()
    report = check(write("a.c", C.replace("- height[t];", "- height[t + 1];")), SHORT)
    assert report["memory_error"] == (
        "it went outside an array, in standing (a.c:25), called by last_turtle (a.c:32)"
    )
