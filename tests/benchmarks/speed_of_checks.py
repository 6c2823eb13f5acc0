"""The part of speed.py that times `tortues check`."""

import subprocess
import sys
import time
from pathlib import Path

from timing import report

EXAMPLES = Path(__file__).resolve().parents[2] / "docs" / "examples"
ROUNDS = 3


def milliseconds_to_check(*arguments):
    command = [sys.executable, "-m", "tortues", "check", *arguments, "--jobs", "2"]
    started = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return 1000 * (time.perf_counter() - started)


def referee():
    """A right program on two cores, beside a check of right functions in the same language."""
    functions = Path(__file__).resolve().parents[1] / "classroom" / "programs"
    for language, program, same_language, target in [
        ("C", EXAMPLES / "race.c", functions / "arrays.c", "about 5,000 ms"),
        ("Python", EXAMPLES / "own_class", functions / "stacks.py", "about 20,000 ms"),
    ]:
        played = min(milliseconds_to_check(program, "--play") for _ in range(ROUNDS))
        called = min(milliseconds_to_check(same_language) for _ in range(ROUNDS))
        report(f"check --play / check, in {language}", played, called, target, "ms")
