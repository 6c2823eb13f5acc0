"""The ``tortues`` command. Nothing else in the package prints."""

import signal
import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from importlib import import_module
from typing import Any

from tortues.cli import arguments
from tortues.cli.screen import Screen
from tortues.errors import TortuesError, TortuesWarning
from tortues.words import printable, problems, running, usage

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


class _Terminated(KeyboardInterrupt):
    """A signal other than Ctrl-C's. Its argument is the signal's number."""


def _terminate(number: int, frame: object) -> None:
    raise _Terminated(number)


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


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command, and return its exit status."""
    screen = Screen(arguments.locale_language())
    # Being ended politely must unwind like Ctrl-C, or child processes would be left behind.
    endings = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    handled = [ending for ending in endings if signal.getsignal(ending) == signal.SIG_DFL]
    for ending in handled:
        signal.signal(ending, _terminate)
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
        cause = running.MACHINE(cause=printable(error.strerror or error))
        screen.message(problems.IN_PLACE(place="tortues", cause=cause))
        return BAD_INPUT
    except _Terminated as terminated:
        return 128 + int(terminated.args[0])
    except KeyboardInterrupt:
        screen.message(usage.INTERRUPTED)
        return INTERRUPTED
    finally:
        for ending in handled:
            signal.signal(ending, signal.SIG_DFL)
