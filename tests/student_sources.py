"""Pieces of students' programs, for a track of five squares."""

import re
from typing import NamedTuple

from helpers import program

SHORT = "--rules=squares:5"
ONLY_R16 = ("--skip", "R8", "R12", "R14")  # all is built, but only last_turtle is run
C = program("arrays.c", 5)
PYTHON = program("stacks.py", 5).partition("if __name__")[0]
WRONG = C.replace("if (to > 5) to = 5;", "")
MAIN = "int main(void) { return 0; }\n"
STARTER = """void move_turtle(int s[5], int h[5], int turtle, int steps) { /* Your code. */ }
int last_turtle(const int s[5], const int h[5]) { return -1; }"""


def in_move(code):
    """The correct C program, with some code added inside move_turtle."""
    return C.replace("/* in move_turtle */", code)


class ExpectedFiles(NamedTuple):
    """A student's files, the files that the report should name, and its expected remarks."""

    files: dict[str, str | bytes]
    judged: list[str]
    remarks: list[str]


def remarks_of(report):
    """The remarks, without the compiler's error message, which differs between GCC and Clang."""
    return [re.sub(r"\d+: error: .*\)$", "...)", remark) for remark in report["remarks"]]
