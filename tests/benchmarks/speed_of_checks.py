"""The parts of speed.py that time `tortues check` and other whole commands.

To compare with another version, build a checkout of it, and name that folder:

    OTHER_CHECKOUT=../other-tortues python tests/benchmarks/speed.py checker
"""

import compileall
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from timing import report

THIS_CHECKOUT = Path(__file__).resolve().parents[2]
EXAMPLES = THIS_CHECKOUT / "docs" / "examples"
PROGRAMS = THIS_CHECKOUT / "tests" / "classroom" / "programs"
ROUNDS = 3

# Runs a command, and prints what it used with all its descendants. The command needs this small
# parent, since a child inherits its parent's peak memory.
MEASURE = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
bytes_per_unit = 1 if sys.platform == "darwin" else 1024
print(1000 * (used.ru_utime + used.ru_stime), used.ru_maxrss * bytes_per_unit / 1024)
"""
STUDENTS_MAIN = """
int main(void) {
    int square[5] = {1, 1, 1, 1, 1}, height[5] = {0, 1, 2, 3, 4};
    move_turtle(square, height, 0, 1);
    printf("Student NUMBER: turtle %d is last.", last_turtle(square, height));
    return 0;
}
"""


def milliseconds_to_run(*arguments):
    """The elapsed time of a `tortues` command on two cores. Raises an error if it fails."""
    command = [sys.executable, "-m", "tortues", *arguments, "--jobs", "2"]
    started = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return 1000 * (time.perf_counter() - started)


def commands():
    """One round of each command, beside the check of one program in C."""
    with tempfile.TemporaryDirectory() as folder:
        students = write_class(folder, students=60, squares=10)
        with_cards = Path(folder, "with_cards.c")
        with_cards.write_text(students[0].read_text() + (PROGRAMS / "cards.c").read_text())
        one_check = min(milliseconds_to_run("check", students[0]) for _ in range(ROUNDS))
        for what, arguments in [
            ("check --whole", ["check", "--whole", with_cards]),
            ("check 6 programs in C", ["check", *students[:6]]),
            ("check 60 programs in C", ["check", *students]),
            ("simulate 100 million games", ["simulate", "--games", "100000000"]),
        ]:
            report(f"{what} / check one", milliseconds_to_run(*arguments), one_check, unit="ms")


def referee():
    """A right program on two cores, beside a check of right functions in the same language."""
    for language, program, same_language, target in [
        ("C", EXAMPLES / "race.c", PROGRAMS / "arrays.c", "about 5,000 ms"),
        ("Python", EXAMPLES / "own_class", PROGRAMS / "stacks.py", "about 20,000 ms"),
    ]:
        played = min(milliseconds_to_run("check", program, "--play") for _ in range(ROUNDS))
        called = min(milliseconds_to_run("check", same_language) for _ in range(ROUNDS))
        report(f"check --play / check, in {language}", played, called, target, "ms")


class Usage(NamedTuple):
    milliseconds: float  # of processor time, user and system, in all the processes
    kilobytes: float  # the peak memory of the largest process


def usage_of_check(checkout, *arguments):
    """Raises an error unless every program passes."""
    compileall.compile_dir(checkout / "tortues", quiet=1)  # as in an installed package
    check = [sys.executable, "-m", "tortues", "check", *arguments]
    output = subprocess.check_output(
        [sys.executable, "-c", MEASURE, *check],
        cwd=checkout,
        env=os.environ | {"PYTHONPATH": str(checkout)},
    )
    return Usage(*map(float, output.split()))


def write_class(folder, students, squares):
    """Right programs in C, each with a `main`, and no two the same. Returns their paths."""
    source = (PROGRAMS / "arrays.c").read_text().replace(" 10", f" {squares}") + STUDENTS_MAIN
    paths = [Path(folder, f"student-{number}.c") for number in range(students)]
    for number, path in enumerate(paths):
        path.write_text(source.replace("NUMBER", str(number)))
    return paths


def checker():
    """The processor time of a check of functions, and how it grows with the class."""
    if other := os.environ.get("OTHER_CHECKOUT"):
        compare_with(Path(other).resolve())
    growth_with_the_class()


def compare_with(other_checkout):
    with tempfile.TemporaryDirectory() as folder:
        students = write_class(folder, students=30, squares=10)
        for what, paths in [
            ("6 programs in C", students[:6]),
            ("30 programs in C", students),
            ("loops.py", [PROGRAMS / "loops.py"]),
            ("stacks.py", [PROGRAMS / "stacks.py"]),
        ]:
            ours = []
            theirs = []
            for _ in range(ROUNDS):
                ours.append(usage_of_check(THIS_CHECKOUT, *paths).milliseconds)
                theirs.append(usage_of_check(other_checkout, *paths).milliseconds)
            report(f"check {what} / other checkout", min(ours), min(theirs), "at most 1", "ms")


def growth_with_the_class():
    """One round, on six squares to keep it short."""
    rules = ["--rules", "course squares:6"]
    with tempfile.TemporaryDirectory() as folder:
        students = write_class(folder, students=600, squares=6)
        few = usage_of_check(THIS_CHECKOUT, *students[:60], *rules)
        many = usage_of_check(THIS_CHECKOUT, *students, *rules)
    what = "check 600 programs in C / 60"
    report(f"{what}, time", many.milliseconds, few.milliseconds, "at most 10", "ms")
    report(f"{what}, peak memory", many.kilobytes, few.kilobytes, "at most 10", "kB")
