"""Ctrl-C, SIGTERM and SIGHUP. All three raise KeyboardInterrupt, so that clean-up code runs."""

import signal
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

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
