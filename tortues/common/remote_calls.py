"""The child's side of `calls`. It imports little, since every bot starts one."""

import os
import pickle
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from typing import IO

from tortues.common.bot_clock import pause_clock

# A pickler only refers to what it has sent before, such as cards and the history, which halves the
# cost of a move. Both sides start a new one now and then, to let go of old games.
CALLS_PER_PICKLER = 200
RETURN, RAISE, PAUSE = range(3)


def _reply(replies: IO[bytes], kind: int, value: object) -> None:
    replies.write(pickle.dumps((kind, value)))
    replies.flush()


def serve() -> None:
    """The child's whole life."""
    # The pipes move out of the way of whatever a guest prints or reads.
    calls, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    sys.stdout = sys.stderr = os.fdopen(nowhere, "w", encoding="utf-8", errors="replace")

    @contextmanager
    def paused() -> Iterator[None]:
        _reply(replies, PAUSE, True)
        try:
            yield
        finally:
            _reply(replies, PAUSE, False)

    pause_clock.set(paused)
    for received in count():
        if received % CALLS_PER_PICKLER == 0:
            unpickler = pickle.Unpickler(calls)
        if not calls.peek(1):
            return
        function, arguments = unpickler.load()
        try:
            _reply(replies, RETURN, function(*arguments))
        except Exception as error:
            _reply(replies, RAISE, error)
