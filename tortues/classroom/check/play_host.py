"""Runs a student's whole Python program, for ``tortues check --play``::

    python play_host.py SEED PROJECT_FOLDER SCRIPT PLAYERS

It is started for every game, so it imports nothing of tortues.
"""

import os
import random
import re
import runpy
import subprocess
import sys
import time
from collections.abc import Callable

ERROR_PREFIX = "tortues: exception: "
LOAD_ERROR_PREFIX = "tortues: cannot load: "

_CONSOLE_COMMAND = re.compile(r"\W*(cls|clear|pause|sleep|timeout|color|chcp)\b")


def do_nothing(*arguments: object, **options: object) -> int:
    return 0


def disable_pauses_and_console() -> None:
    """Make sleeping and clearing the screen do nothing, for the rest of this process."""
    vars(time)["sleep"] = do_nothing
    vars(os)["system"] = do_nothing
    vars(os)["get_terminal_size"] = lambda *_: os.terminal_size((80, 24))
    success = subprocess.CompletedProcess[str]("", 0)
    vars(subprocess)["run"] = _ignoring_console_commands(subprocess.run, result=success)
    vars(subprocess)["call"] = _ignoring_console_commands(subprocess.call, result=0)


def _ignoring_console_commands(run: Callable[..., object], result: object) -> Callable[..., object]:
    """Like `run`, but a command such as ``cls`` or ``pause`` only returns `result`."""

    def run_or_ignore(args: object, *more: object, **options: object) -> object:
        if _CONSOLE_COMMAND.match(str(args)):
            return result
        return run(args, *more, **options)

    return run_or_ignore


def _vary_with_the_game(seed: int) -> None:
    """Each game has its own time and random numbers, and they are the same in every check."""
    random.seed(seed)
    now = 1_000_000_000.0 + seed

    def leaping_time() -> float:  # so that a loop that waits ends at once
        nonlocal now
        now += 1
        return now

    vars(time)["time"] = leaping_time


def _location(error: BaseException, project: str) -> str:
    """The innermost line in the student's files, such as ``"game.py:12: "``."""
    places = []
    traceback = error.__traceback__
    while traceback:
        places.append((traceback.tb_frame.f_code.co_filename, traceback.tb_lineno))
        traceback = traceback.tb_next
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno or 1))
    for file, line in reversed(places):
        if file.startswith(project):
            return f"{os.path.relpath(file, project)}:{line}: "
    return ""


def main() -> None:
    seed, project, script, players = sys.argv[1:]
    sys.argv[:] = [script, players]
    sys.path[:1] = [os.path.dirname(script), project]
    disable_pauses_and_console()
    _vary_with_the_game(int(seed))
    try:
        runpy.run_path(script, run_name="__main__")
    except Exception as error:
        prefix = LOAD_ERROR_PREFIX if isinstance(error, SyntaxError | ImportError) else ERROR_PREFIX
        message = error.msg if isinstance(error, SyntaxError) else error
        sys.exit(f"\n{prefix}{_location(error, project)}{type(error).__name__}: {message}")


if __name__ == "__main__":
    main()
