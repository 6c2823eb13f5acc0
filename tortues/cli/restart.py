"""Gives a bot's sets the same order in a single game as in a tournament.

The order of a set of strings depends on a seed that Python takes when it starts. A tournament's
processes have the seed 0. A single game runs its bots in this process, so that `print` and
`breakpoint` work in them, and so this process must start again with that seed.
"""

import os
import signal
import sys


def restart_with_fixed_hash_seed() -> None:
    """Run the same command line again in place of this process, unless the seed is already 0."""
    if os.environ.get("PYTHONHASHSEED") == "0":
        return
    command = [sys.executable, *sys.orig_argv[1:]]
    environment = os.environ | {"PYTHONHASHSEED": "0"}
    if os.name == "nt":  # there, `execve` returns to the shell before the new process ends
        import subprocess  # slow to import

        signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the new process to handle
        sys.exit(subprocess.call(command, env=environment))
    os.execve(sys.executable, command, environment)
