"""The ``tortues`` command: `main` reads the arguments and runs one subcommand.

Nothing outside this package prints.
"""

import os
import signal
import sys
import warnings
from argparse import Namespace
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stdout
from importlib import import_module
from typing import Any

from tortues.cli import arguments, messages
from tortues.cli.screen import Screen
from tortues.cli.signals import Terminated, termination_raises
from tortues.common.errors import TortuesError, TortuesWarning
from tortues.common.messages import printable, problems
from tortues.common.tracebacks import UserCodeError

# Exit statuses
BAD_INPUT = 2
INTERRUPTED = 130
_KILLED_BY_SIGNAL = 128  # plus the signal's number, as shells do

# The function of each subcommand, as "module:function". Only the module that is needed is imported.
_COMMANDS = {
    "race": "games:play",
    "islands": "games:play",
    "replay": "games:replay",
    "simulate": "simulations:simulate",
    "tournament": "tournaments:tournament",
    "check": "checks:check",
    "rules": "games:rules",
}


@contextmanager
def _warnings_as_messages(screen: Screen) -> Iterator[None]:
    """Print each `TortuesWarning` as a message in the user's language."""
    default_show = warnings.showwarning

    def show(message: Warning | str, *location: Any) -> None:
        if isinstance(message, TortuesWarning):
            screen.problem(message.args[0])
        else:
            default_show(message, *location)

    with warnings.catch_warnings():
        warnings.simplefilter("always", TortuesWarning)
        warnings.showwarning = show  # type: ignore[assignment]
        yield


def _run(options: Namespace, screen: Screen) -> int:
    module_name, function_name = _COMMANDS[options.name].split(":")
    module = import_module(f"tortues.cli.{module_name}")
    command = getattr(module, function_name)
    # What a bot prints goes to standard error, so that it does not mix with the results.
    with redirect_stdout(sys.stderr), _warnings_as_messages(screen):
        return int(command(options, screen))


def _seats_a_bot_from_a_file(options: Namespace) -> bool:
    seats = [seat for name in ("seats", "bots", "resume") for seat in vars(options).get(name) or ()]
    return any(seat.lower().endswith(".py") or os.path.exists(seat) for seat in seats)


@termination_raises()
def main(argv: Sequence[str] | None = None) -> int:
    """Run one command, and return its exit status."""
    owns_the_process = argv is None
    if argv is None:
        argv = sys.argv[1:]
    screen = Screen(arguments.locale_language())
    try:
        options = arguments.parse(argv, screen)
        if options is None:
            return 0
        if owns_the_process and _seats_a_bot_from_a_file(options):
            restart_with_fixed_hash_seed()
        if owns_the_process and options.name in ("check", "tournament"):
            restart_with_utf8_file_names()
        return _run(options, screen)
    except TortuesError as error:
        if isinstance(error, UserCodeError) and error.traceback:
            screen.message(error.traceback)
        screen.problem(error.text)
        return BAD_INPUT
    except OSError as error:  # an error about a particular file is a TortuesError by now
        screen.problem(problems.MACHINE(cause=printable(error.strerror or error)))
        return BAD_INPUT
    except Terminated as terminated:
        return _KILLED_BY_SIGNAL + terminated.signal_number
    except KeyboardInterrupt:
        screen.message(messages.INTERRUPTED)
        return INTERRUPTED


# Starts the command again when it needs a setting that Python takes only as it starts.


def restart_with_fixed_hash_seed() -> None:
    """Give a bot's sets of cards and strings the same order here as in a tournament.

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
