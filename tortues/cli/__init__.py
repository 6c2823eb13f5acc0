"""The ``tortues`` command. Nothing else in the package prints."""

import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from importlib import import_module
from typing import Any

from tortues.cli import arguments
from tortues.cli.screen import Screen
from tortues.cli.signals import Terminated, termination_raises
from tortues.common.errors import TortuesError, TortuesWarning
from tortues.common.messages import failures, printable, problems, usage

BAD_INPUT, INTERRUPTED = 2, 130

# Each command's module and function. A module is imported only if it is called.
_COMMANDS = {
    "race": ("games", "play"),
    "islands": ("games", "play"),
    "replay": ("games", "replay"),
    "simulate": ("simulations", "simulate"),
    "tournament": ("tournaments", "tournament"),
    "check": ("checks", "check"),
    "rules": ("handouts", "rules"),
}


@contextmanager
def _own_warnings(screen: Screen) -> Iterator[None]:
    """They are messages, in the user's language."""
    usual = warnings.showwarning

    def show(message: Warning | str, *where: Any) -> None:
        if isinstance(message, TortuesWarning):
            screen.message(problems.IN_PLACE(place="tortues", cause=message.args[0]))
        else:
            usual(message, *where)

    with warnings.catch_warnings():
        warnings.simplefilter("always", TortuesWarning)
        warnings.showwarning = show  # type: ignore[assignment]
        yield


@termination_raises()
def main(argv: Sequence[str] | None = None) -> int:
    """Run one command, and return its exit status."""
    screen = Screen(arguments.locale_language())
    try:
        options = arguments.parse(sys.argv[1:] if argv is None else argv, screen)
        if options is None:
            return 0
        module, function = _COMMANDS[options.name]
        command = getattr(import_module(f"{__name__}.{module}"), function)
        with redirect_stdout(sys.stderr), _own_warnings(screen):  # what a bot prints is no result
            return int(command(options, screen))
    except TortuesError as error:
        screen.message(problems.IN_PLACE(place="tortues", cause=error.text))
        return BAD_INPUT
    except OSError as error:  # whatever could name a file has done so already
        cause = failures.MACHINE(cause=printable(error.strerror or error))
        screen.message(problems.IN_PLACE(place="tortues", cause=cause))
        return BAD_INPUT
    except Terminated as terminated:
        return 128 + terminated.signal_number
    except KeyboardInterrupt:
        screen.message(usage.INTERRUPTED)
        return INTERRUPTED
