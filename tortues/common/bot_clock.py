"""Work that tortues does for a bot, and that is not on the bot's clock."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar

Pause = Callable[[], AbstractContextManager[None]]
pause_clock: ContextVar[Pause] = ContextVar("pause_clock", default=nullcontext)
"""Set by whoever is timing a bot."""


@contextmanager
def bot_clock_paused() -> Iterator[None]:
    with pause_clock.get()():
        yield
