"""Checks of Python files, and of commands that speak the line protocol."""

import shlex
import sys

import pytest
from helpers import program, write

# Edits that rename the other two functions, so that only last_turtle is checked.
ONLY_LAST = ("def move_turtle", "def avancer", "def race_winner", "def gagnant")
LAST = "    return worst_first(square, height)[0]"


def command(path):
    return shlex.join([sys.executable, path]).replace("'", '"')


def test_a_right_python_file_passes(check):
    source = "print('Bonjour')\n" + program("stacks.py", 5)
    report = check(write("a.py", source), "--rules=squares:5")
    assert report["status"] == 0
    assert len(report["rules"]) == 11


def test_a_game_that_starts_on_import_is_no_fault(on_six_squares):
    unguarded = ("import sys", "name = input('Nom ? é')\nprint(name)")
    report = on_six_squares("stacks.py", *ONLY_LAST, *unguarded, encoding="latin-1")
    assert report["rules"]["R16"]["passed"]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("    return square[5]", "line 21: IndexError"),
        ("    sys.exit(0)", "line 21: it exited"),
        ("    return int(input())", "line 21: EOFError"),
        ("    return 'green'", "'green' in place of a whole number"),
        ("    while True: pass", "endless loop"),
    ],
)
def test_a_python_accident_fails_its_rule(on_six_squares, body, cause):
    report = on_six_squares("stacks.py", *ONLY_LAST, LAST, body)
    assert report["status"] == 1
    assert report["broken"] == ["R16"]
    assert cause in report["rules"]["R16"]["example"]["accident"]


def test_a_python_file_that_cannot_be_loaded(check):
    report = check(write("devoir.py", "\ndef move_turtle(:"), "--rules=squares:5")
    assert report["status"] == 2
    assert "line 2: SyntaxError" in report["error"]


@pytest.mark.long
def test_a_command_is_checked_through_the_protocol(on_six_squares):
    edits = (
        "min(square[turtle] + steps, 10)", "square[turtle] + steps",
        "    for line in sys.stdin:", "    print('Bonjour')\n    for line in sys.stdin:",
        'print("=", race_winner(square, height, rest[1:], rest[0]))', 'print("= missing")',
    )  # fmt: skip
    report = on_six_squares("stacks.py", *edits, as_command=True)
    assert report["broken"] == ["R13"]
    assert report["missing"] == ["race_winner"]
    assert report["rules"]["R16"] == {
        "passed": True,
        "cases": 15_120,
        "failures": 0,
        "example": None,
    }


@pytest.mark.parametrize(
    ("source", "cause"),
    [("print('= maybe')", "breaks the protocol"), ("", "an answer is a line that starts")],
)
def test_a_command_that_does_not_answer_fails(check, source, cause):
    report = check("--command", command(write("mute.py", source)), "--rules=squares:5")
    assert report["status"] == 1
    assert cause in report["rules"]["R8"]["example"]["accident"]


def test_a_command_that_cannot_be_run(check):
    assert check("--command", "no-such-program", "--rules=squares:5")["status"] == 2


def printed_by_last_turtle(check, body):
    loading = "import os\nfrom sys import stderr as err\nprint('loading')\n"
    source = f"{loading}def last_turtle(square, height): {body}"
    report = check(write("a.py", source), "--rules=squares:5")
    return report["rules"]["R16"]["example"]["printed"]


def test_what_a_function_prints_on_both_streams_is_kept(check):
    body = "print('é', end=' '); print(1, file=err); os._exit(0)"
    assert printed_by_last_turtle(check, body) == ["é 1"]


def test_only_the_start_of_a_long_output_is_kept(check):
    (line,) = printed_by_last_turtle(check, "print('a' + 'b' * 2**21, 'end'); os._exit(0)")
    assert line.startswith("abbb")
    assert "end" not in line
