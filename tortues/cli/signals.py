"""Ctrl-C, SIGTERM and SIGHUP. All three raise KeyboardInterrupt, so that clean-up code runs."""

import signal
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from tortues.cli.screen import Screen
from tortues.common.errors import TortuesError
from tortues.common.messages import Text

_TERMINATION_SIGNALS = [
    getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)
]


class Terminated(KeyboardInterrupt):
    """SIGTERM or SIGHUP was received."""

    def __init__(self, signal_number: int) -> None:
        super().__init__(signal_number)
        self.signal_number = signal_number


@contextmanager
def _handling(numbers: Iterable[int], handler: Callable[[int, object], None]) -> Iterator[None]:
    """Install a handler for these signals, until the end of the block."""
    previous = {number: signal.signal(number, handler) for number in numbers}
    try:
        yield
    finally:
        for number, old_handler in previous.items():
            signal.signal(number, old_handler)


@contextmanager
def termination_raises() -> Iterator[None]:
    """Turn the first SIGTERM or SIGHUP into `Terminated`, unless the caller ignores them (nohup).

    A terminal that closes sends SIGHUP twice, and the second must not interrupt the clean-up.
    """
    raised = False

    def raise_once(number: int, frame: object) -> None:
        nonlocal raised
        if not raised:
            raised = True
            raise Terminated(number)

    unhandled = [n for n in _TERMINATION_SIGNALS if signal.getsignal(n) == signal.SIG_DFL]
    with _handling(unhandled, raise_once):
        yield


@contextmanager
def interrupts_deferred() -> Iterator[None]:
    """Let a short piece of work finish. A signal that arrives meanwhile takes effect after it."""
    received: list[int] = []

    def remember(number: int, frame: object) -> None:
        received.append(number)

    with _handling([signal.SIGINT, *_TERMINATION_SIGNALS], remember):
        yield
    if received:
        signal.raise_signal(received[0])


# Writing a command's results so that one that fails does not lose the others.


Writer = Callable[[], Text | None]
"""It may return a note to show."""


def write_then_show(writers: Iterable[Writer], show: Callable[[], None], screen: Screen) -> bool:
    """Call each of the `writers`, which write files, and then `show`, which prints.

    A failure is reported at the end, and does not stop the others. Returns whether all succeeded.
    """
    errors = []
    notes = []

    def attempt(output: Writer) -> None:
        try:
            if note := output():
                notes.append(note)
        except TortuesError as error:
            errors.append(error)

    with interrupts_deferred():
        for write in writers:
            attempt(write)
    attempt(show)
    for note in notes:
        screen.message(note)
    for error in errors:
        screen.problem(error.text)
    return not errors
