"""Pausing a bot's clock while tortues does slow work for it, such as building a table of odds.

The code that times a bot sets `pause_clock`. The slow code runs ``with bot_clock_paused():``, which
does nothing if no bot is being timed.
"""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar

Pause = Callable[[], AbstractContextManager[None]]
pause_clock: ContextVar[Pause] = ContextVar("pause_clock", default=nullcontext)


@contextmanager
def bot_clock_paused() -> Iterator[None]:
    pause = pause_clock.get()
    with pause():
        yield
