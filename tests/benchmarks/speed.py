"""Speed and memory, each as a ratio within this run: python tests/benchmarks/speed.py [PART ...]

Every figure is the best of several rounds, with the two sides of a ratio taking turns.
It needs the dev extra, a POSIX system for the memory, and pgx for its one line.
"""

import platform
import sys

import speed_from_python
import speed_in_c
import speed_of_bots
import speed_of_calls
import speed_of_checks
import speed_of_envs
import startup_and_memory
from timing import print_header

from tortues.race import native

PARTS = [
    speed_in_c.simulations,
    speed_in_c.paths,
    speed_in_c.tables,
    speed_from_python.samples,
    speed_of_bots.boards,
    speed_of_bots.python_loops,
    speed_of_bots.games_in_python,
    speed_from_python.copies,
    speed_of_calls.every_call,
    speed_of_envs.environments,
    speed_of_envs.batches,
    speed_of_checks.commands,
    speed_of_checks.referee,
    speed_of_checks.checker,
    startup_and_memory.imports,
    startup_and_memory.memory,
    startup_and_memory.first_odds,
]


def main(names):
    print(f"{platform.python_implementation()} {platform.python_version()}, {native.best_path()}")
    print_header()
    for part in PARTS:
        if not names or part.__name__ in names:
            part()


if __name__ == "__main__":
    main(sys.argv[1:])
