"""The field ``program``: whether the student's own main builds, and uses the functions."""

import pytest
from helpers import needs_compiler, write_all
from student_sources import MAIN, ONLY_R16, SHORT, C

pytestmark = [needs_compiler, pytest.mark.usefixtures("no_sanitizers")]

PLAY = "int play(void) { int s[5] = {0}; return last_turtle(s, s); }\n"
GAME = PLAY + "int main(void) { return play(); }\n"
HELPED = "int one(void) { return 1; }\n" + C.replace("/* in last_turtle */", "one();")

# The files beside the right functions, the value of `program`, and a phrase of the remarks.
GAMES = {
    "no main": ({}, "no main", ""),
    "a game": ({"main.c": GAME}, "builds", ""),
    "through another file": ({"main.c": "int main() { play(); }", "p.c": PLAY}, "builds", ""),
    "through a shared helper": ({"a.c": HELPED, "main.c": "int main() { one(); }"}, "builds", ""),
    "beside a broken draft": ({"main.c": GAME, "old.c": "int old("}, "builds", "old.c"),
    "with conio.h": (
        {"main.c": "#include <conio.h>\n" + GAME.replace("play();", "play() + getch();")},
        "builds",
        "",
    ),
    "an error in main": (
        {"main.c": "int main(void) { return oubli; }"},
        "does not build",
        "the game does not build: main.c has an error (main.c:1:",
    ),
    "main is not closed": ({"main.c": "int main( {"}, "does not build", "main.c"),
    "an error beside the functions": (
        {"a.c": C + "int unused(void) { return oubli; }", "main.c": GAME},
        "does not build",
        "a.c has an error",
    ),
    "a function twice": (
        {"a.c": C + "int twice() { return 1; }", "main.c": GAME + "int twice() { return 1; }"},
        "does not build",
        "twice is defined twice",
    ),
    "never called": ({"main.c": PLAY + MAIN}, "does not use them", "main, at main.c:2,"),
    "only a variable of that name": (
        {"main.c": PLAY + "int main(void) { int play = 0; return play; }"},
        "does not use them",
        "never leads to them",
    ),
    "a missing header": ({"main.c": "#include <absent.h>\n" + GAME}, None, "has absent.h"),
    "a missing library": ({"main.c": GAME + "int f() { paint(); }"}, None, "it uses paint"),
    "another system's type": ({"main.c": GAME + "absent_t e;"}, None, "another compiler"),
    "two mains": ({"main.c": GAME, "try.c": MAIN}, None, "main.c and try.c each have a main"),
}


@pytest.mark.parametrize(("files", "program", "phrase"), GAMES.values(), ids=GAMES)
def test_program_says_whether_there_is_a_game(check, files, program, phrase):
    report = check(write_all("ana", {"a.c": C} | files), SHORT, *ONLY_R16)
    assert report["result"] == "ok"
    assert report["program"] == program
    assert phrase in " ".join(report["remarks"])
