"""Starts the command again when it needs a setting that Python takes only as it starts."""

import os
import signal
import sys
from collections.abc import Mapping


def restart_with_fixed_hash_seed() -> None:
    """Give a bot's sets of strings the same order in a single game as in a tournament.

    A single game runs its bots in this process, so that `print` and `breakpoint` work in them.
    """
    if os.environ.get("PYTHONHASHSEED") != "0":
        _restart({"PYTHONHASHSEED": "0"})


def restart_with_utf8_file_names() -> None:
    """Under a locale such as plain ASCII, Python could not write a student's règles.c."""
    if sys.getfilesystemencoding() != "utf-8" and os.environ.get("PYTHONUTF8") != "1":
        _restart({"PYTHONUTF8": "1", "PYTHONIOENCODING": sys.stdout.encoding})


def _restart(variables: Mapping[str, str]) -> None:
    command = [sys.executable, *sys.orig_argv[1:]]
    environment = {**os.environ, **variables}
    if os.name == "nt":  # there, `execve` returns to the shell before the new process ends
        import subprocess  # slow to import

        signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the new process to handle
        sys.exit(subprocess.call(command, env=environment))
    os.execve(sys.executable, command, environment)
