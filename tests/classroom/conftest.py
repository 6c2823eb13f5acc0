"""Fixtures that edit the right programs in ``programs/``, and check them."""

import json
import re
import sys

import pytest
from helpers import program, replaced, write


@pytest.fixture(autouse=True)
def less_patience(monkeypatch):
    """Shorten the time limit. That is safe on a busy machine: waiting for a CPU is not counted."""
    monkeypatch.setattr(
        "tortues.classroom.check.limits.CASE_SECONDS", 3 if sys.platform == "win32" else 1
    )


@pytest.fixture
def edited(folder):
    """Write one of the right programs, with some pairs of old and new text replaced."""

    def edit(name, *pairs, to=None, encoding="utf-8"):
        source = "".join(program(part) for part in name.split("+"))
        return write(to or name.split("+")[0], replaced(source, *pairs), encoding)

    return edit


@pytest.fixture
def check(tortues):
    """The JSON report, with the exit status and the list of broken rules added."""

    def run(*arguments):
        result = tortues("check", *arguments, "--json")
        report = json.loads(result.out)
        broken = [rule for rule, verdict in report["rules"].items() if not verdict["passed"]]
        return report | {"status": result.status, "broken": broken}

    return run


@pytest.fixture
def no_sanitizers(monkeypatch):
    """Saves time in tests of verdicts, whose programs stay inside their arrays.

    A check starts its program some 25 times, and most of a start goes to the address sanitizer.
    """
    monkeypatch.setattr("tortues.classroom.check.student_functions.sanitizers", lambda _: ())


def shortened(source):
    """A program for ten squares, made into one for six."""
    shorter = {"10": "6", "50": "30", "9": "5"}
    # A number before "]" or ":" is part of a slice, and not a square.
    return re.sub(r"(?<=[ =])(10|50|9)\b(?![]:])", lambda found: shorter[found[0]], source)


@pytest.fixture
def on_six_squares(check):
    """Check an edited program on a short track, where a fault shows as well and much sooner."""

    def run(name, *pairs, rules="course", as_command=False, to=None, encoding="utf-8"):
        path = write(to or name, shortened(replaced(program(name), *pairs)), encoding)
        given = ["--command", f'"{sys.executable}" {path}'] if as_command else [path]
        return check(*given, "--rules", f"{rules} squares:6")

    return run
