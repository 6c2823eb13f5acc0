"""Fixtures that edit the right programs in ``programs/``, and check them."""

import json
import re
import shutil
import sys
from pathlib import Path

import pytest
from helpers import program, replaced, write

from tortues.classroom.check.functions import c_harness, loading
from tortues.classroom.compiling import compiler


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
    monkeypatch.setattr("tortues.classroom.check.functions.c_functions.sanitizers", lambda _: ())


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


# The parameters of the functions that a check calls, and the names that the programs keep private.
PARAMETERS = {
    "void move_turtle": "int *square, int *height, int turtle, int steps",
    "int last_turtle": "const int *square, const int *height",
    "int race_winner": "const int *square, const int *height, const int *owned, int players",
    "int deal_game": "int players, int *square, int *height, int *owned, int (*hands)[HAND],"
    " int *pile",
    "void draw_card": "int *hand, int place, int *pile, int *left, int *discards, int *discarded",
}
PRIVATE_NAMES = ["standing", "shuffle", "COPIES"]
CHOSEN_VERSION = """
#include <stdlib.h>
static int chosen(void) {
    static int number = -1;
    if (number < 0) number = atoi(getenv("VERSION"));
    return number;
}
"""


def all_in_one(versions):
    """One C program that acts as the version whose number is in the variable VERSION."""
    names = [head.split()[1] for head in PARAMETERS] + PRIVATE_NAMES
    parts = [CHOSEN_VERSION]
    for number, source in enumerate(versions):
        if "define BOXED" in source:
            parts.append("#undef BOXED")
        parts.append(re.sub(rf"\b({'|'.join(names)})\b", rf"\1_{number}", source))
    for head in PARAMETERS:
        parts += dispatcher(head, versions)
    return "\n".join(parts) + "\n"


def dispatcher(head, versions):
    """The lines of a C function that calls the chosen version's, if any version has it."""
    result, name = head.split()
    parameters = PARAMETERS[head]
    arguments = ", ".join(re.findall(r"([a-z]+)(?:,|\)|$)", parameters))
    cases = []
    for number, source in enumerate(versions):
        if name in source:
            call = f"{name}_{number}({arguments});"
            statement = f"{call} return;" if result == "void" else f"return {call}"
            cases.append(f"case {number}: {statement}")
    if not cases:
        return []
    return [f"{head}({parameters}) {{ switch (chosen()) {{", *cases, "default: abort(); } }"]


@pytest.fixture(scope="session")
def finished_builds():
    """For each source and options: the analysis of the source, and the program."""
    return {}


@pytest.fixture
def check_version(check, finished_builds, tmp_path_factory, monkeypatch):
    """Check one of many versions of a C program, which are all compiled together, once."""
    link = c_harness.link_with_harness

    def run(versions, name, *options):
        source = all_in_one(list(versions.values()))
        key = source, options

        def link_and_keep(build, rules, flags):
            kept = Path(shutil.copy(link(build, rules, flags), tmp_path_factory.mktemp("build")))
            finished_builds[key] = build, kept
            return kept

        with monkeypatch.context() as patch:
            if key in finished_builds:
                build, kept = finished_builds[key]
                patch.setattr(loading, "Build", lambda *_: build)
                patch.setattr(c_harness, "link_with_harness", lambda *_: kept)
                # These would run the compiler in the build's folder, which is gone.
                patch.setattr(build, "main_status", lambda: None)
                patch.setattr(build, "remark_on_unset_arrays", lambda: None)
            else:
                patch.setattr(c_harness, "link_with_harness", link_and_keep)
            patch.setitem(compiler.SANITIZER_OPTIONS, "VERSION", str(list(versions).index(name)))
            return check(write("versions.c", source), *options)

    return run


@pytest.fixture
def version_on_six_squares(check_version):
    """Check arrays.c with the edits that have this name in a table."""

    def run(edits, name, rules="course"):
        right = program("arrays.c")
        versions = {key: shortened(replaced(right, *pairs)) for key, pairs in edits.items()}
        return check_version(versions, name, "--rules", f"{rules} squares:6")

    return run
