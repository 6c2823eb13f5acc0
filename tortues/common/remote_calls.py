"""Calling functions in a child Python process, over its standard input and output.

The parent starts `child_command()` and wraps its pipes in a `Connection`. The child runs `serve`.
A call is the pickle of ``(function, arguments)``, and a reply is that of ``(kind, value)``.

Unlike with `multiprocessing`, the child never imports the parent's script, so that script needs no
``if __name__ == "__main__"``. This module imports little, because every bot's process loads it.
"""

import itertools
import os
import pickle
import queue
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import BufferedReader
from pathlib import Path
from typing import IO, Any, NamedTuple, NoReturn

from tortues.common.bot_clock import pause_clock

# A pickler sends only a reference to an object that it has sent before, such as a card or a turn.
# That halves the cost of a move. Both sides start a new one now and then, to free old games.
_CALLS_PER_PICKLER = 200
_SECONDS_TO_CLEAN_UP = 1

# The kinds of reply. Any number of pauses may come before the return or the exception.
# A pause says that a bot's clock stops (True) or restarts (False). See `bot_clock`.
_RETURN = 0
_RAISE = 1
_PAUSE = 2

_Call = tuple[Callable[..., Any], tuple[Any, ...]]


# The parent's side


def child_command(*, exit_with_parent: bool = False) -> list[str]:
    """The command that starts a child. For `exit_with_parent`, see `serve`."""
    package_file = str(Path(__file__).parents[1] / "__init__.py")
    statements = [
        "import sys, importlib.util as util",
        # The working folder is taken off the path, or a student's random.py would be imported.
        "sys.path[:] = filter(None, sys.path)",
        # A confined child may not list the folder that holds the package, as an import would.
        f"spec = util.spec_from_file_location('tortues', {package_file!a})",
        "sys.modules['tortues'] = package = util.module_from_spec(spec)",
        "spec.loader.exec_module(package)",
        f"from {__name__} import serve",
        f"serve(exit_with_parent={exit_with_parent})",
    ]
    return [sys.executable, "-Bc", "; ".join(statements)]


class NoReply(Exception):
    """The child has ended, or has sent something that is not a reply."""


class Reply(NamedTuple):
    """What a function returned or raised in the child."""

    value: Any
    raised: bool

    def result(self) -> Any:
        if self.raised:
            raise self.value
        return self.value


class _PlainDataUnpickler(pickle.Unpickler):
    """Reads numbers, strings, tuples and the like, but no class or function."""

    def find_class(self, module: str, name: str) -> NoReturn:
        raise pickle.UnpicklingError(name)


class Connection:
    """The pipes to one child. Unless it is `trusted`, its replies may hold only plain data."""

    def __init__(self, calls: IO[bytes], replies: IO[bytes], *, trusted: bool) -> None:
        self._calls = calls
        self._replies = replies
        self._unpickler_class = pickle.Unpickler if trusted else _PlainDataUnpickler
        self._calls_sent = 0

    def call(
        self,
        function: Callable[..., Any],
        arguments: tuple[Any, ...],
        on_pause: Callable[[bool], None] = lambda paused: None,
    ) -> Reply:
        """Call a function and wait. `on_pause` is told when the child stops or restarts its clock.

        :raises NoReply: if the child is lost.
        """
        if self._calls_sent % _CALLS_PER_PICKLER == 0:
            self._pickler = pickle.Pickler(self._calls)
        self._calls_sent += 1
        try:
            self._pickler.dump((function, arguments))
            self._calls.flush()
            while True:
                kind, value = self._unpickler_class(self._replies).load()
                if kind != _PAUSE:
                    return Reply(value, raised=kind == _RAISE)
                on_pause(value)
        except (OSError, EOFError, ValueError, TypeError, pickle.UnpicklingError):
            raise NoReply from None


# The child's side


def serve(*, exit_with_parent: bool) -> None:
    """The child's main function: answer calls until the parent closes the pipe.

    With `exit_with_parent`, the child exits soon after the pipe closes, even in the middle of a
    call. That takes a second thread, and is for a child that nothing else supervises.
    """
    call_pipe, reply_pipe = _take_standard_streams()

    def reply(kind: int, value: object) -> None:
        reply_pipe.write(pickle.dumps((kind, value)))
        reply_pipe.flush()

    @contextmanager
    def paused() -> Iterator[None]:
        reply(_PAUSE, True)
        try:
            yield
        finally:
            reply(_PAUSE, False)

    pause_clock.set(paused)
    calls = _read_calls(call_pipe)
    if exit_with_parent:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle
        calls = _read_in_thread_then_exit(calls)
    for function, arguments in calls:
        try:
            reply(_RETURN, function(*arguments))
        except Exception as error:
            reply(_RAISE, error)


def _take_standard_streams() -> tuple[BufferedReader, IO[bytes]]:
    """Move both pipes to new descriptors, where `print` and `input` cannot disturb them."""
    call_pipe = os.fdopen(os.dup(0), "rb")
    reply_pipe = os.fdopen(os.dup(1), "wb")
    null = os.open(os.devnull, os.O_RDWR)
    os.dup2(null, 0)
    os.dup2(null, 1)
    sys.stdout = sys.stderr = os.fdopen(null, "w", encoding="utf-8", errors="replace")
    return call_pipe, reply_pipe


def _read_calls(pipe: BufferedReader) -> Iterator[_Call]:
    for received in itertools.count():
        if received % _CALLS_PER_PICKLER == 0:
            unpickler = pickle.Unpickler(pipe)
        if not pipe.peek(1):  # the parent has closed the pipe, or has died
            return
        yield unpickler.load()


def _read_in_thread_then_exit(calls: Iterator[_Call]) -> Iterator[_Call]:
    """The same calls, read by a thread that ends the whole process when there are no more."""
    received: queue.SimpleQueue[_Call | None] = queue.SimpleQueue()

    def read() -> None:
        try:
            for call in calls:
                received.put(call)
            received.put(None)
            time.sleep(_SECONDS_TO_CLEAN_UP)  # an idle child has exited by then
        finally:
            os._exit(1)

    threading.Thread(target=read, daemon=True).start()
    while call := received.get():
        yield call
