"""The parts of speed.py that measure import time, peak memory and the first call of `odds`."""

import os
import subprocess
import sys
import tempfile
from functools import partial

from timing import ROUNDS, best_rates, repeated, report

from tortues.race.native import batch
from tortues.race.reference import odds as reference_odds
from tortues.race.values.rules import BOXED, COURSE

MICROSECONDS = 1e6  # in a second


def printed_number(code, **environment):
    """The number that some code prints in a new interpreter."""
    env = {**os.environ, **environment}
    return float(subprocess.check_output([sys.executable, "-c", code], env=env))


def import_time(statement, cache):
    """In microseconds. Bytecode is kept in the folder `cache`, as for an installed package."""
    code = f"import time; t = time.perf_counter(); {statement}; print(time.perf_counter() - t)"
    return MICROSECONDS * printed_number(
        code, PYTHONPYCACHEPREFIX=cache, PYTHONDONTWRITEBYTECODE=""
    )


def imports():
    ours = []
    theirs = []
    with tempfile.TemporaryDirectory() as cache:
        for _ in range(3 * ROUNDS):
            ours.append(import_time("from tortues import Islands, Race", cache))
            theirs.append(import_time("import chess", cache))
    report("import both games / import chess", min(ours), min(theirs), "at most 1", "µs")


def peak_kilobytes(games):
    """Measured from a small parent, since a child inherits its parent's peak."""
    code = (
        "import resource, subprocess, sys;"
        f"subprocess.run([sys.executable, '-m', 'tortues', 'simulate', '--games', '{games}'],"
        " stdout=subprocess.DEVNULL, check=True);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    peak = printed_number(code)
    if sys.platform == "darwin":  # macOS counts bytes
        return peak / 1024
    return peak


def memory():
    many = peak_kilobytes(10**8)
    few = peak_kilobytes(10**7)
    report("peak memory, 100 million games / 10 million", many, few, "under 60,000 kB", "kB")


def first_odds():
    for rules in (COURSE, BOXED):
        rates = best_rates(  # `__wrapped__` is the function without its cache
            c=repeated(partial(batch.solved.__wrapped__, rules), times=1),
            python=repeated(partial(reference_odds.solved.__wrapped__, rules), times=1),
        )
        in_c = MICROSECONDS / rates["c"]
        in_python = MICROSECONDS / rates["python"]
        report(f"solving {rules} odds, C / Python", in_c, in_python, "C under 1,000,000 µs", "µs")
