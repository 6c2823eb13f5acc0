"""A standard input for a student's Python code, which must not wait for a person."""

import io
import sys
from collections.abc import Callable

from tortues.common.tracebacks import InputRequested


class NoKeyboard(io.RawIOBase):
    """Replaces ``sys.stdin``, so that code that waits for the keyboard is stopped.

    The first `allowed_reads` reads find no input, and any further read raises `InputRequested`. The
    count starts again whenever `current_case` returns a new value.
    """

    def __init__(
        self, allowed_reads: int = 0, current_case: Callable[[], object] = lambda: None
    ) -> None:
        self.reads = 0
        self._allowed_reads = allowed_reads
        self._current_case = current_case
        self._counted_case = current_case()
        sys.stdin = io.TextIOWrapper(io.BufferedReader(self))

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: object) -> int:
        case = self._current_case()
        if case != self._counted_case:
            self._counted_case = case
            self.reads = 0
        self.reads += 1
        if self.reads > self._allowed_reads:
            raise InputRequested
        return 0

    def fileno(self) -> int:
        return 0
