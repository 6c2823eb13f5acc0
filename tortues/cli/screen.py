"""The terminal, or the pipe that stands in for it."""

import errno
import json
import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from importlib import import_module
from typing import TextIO, TypeVar

import rich.console
import rich.text
from rich.cells import cell_len

from tortues.common import files
from tortues.common.drawing import WIDTH, Line, Span, plain_text, wrapped
from tortues.common.errors import TortuesError
from tortues.common.messages import (
    Text,
    joined,
    narration,
    normalized,
    translate,
    unaccented,
    usage,
)

T = TypeVar("T")

_STYLES = {
    "green": "bold color(231) on color(28)",
    "yellow": "bold color(16) on color(220)",
    "blue": "bold color(231) on color(26)",
    "red": "bold color(231) on color(160)",
    "purple": "bold color(231) on color(91)",
    "sea": "color(117) on color(25)",
    "beach": "color(187) on color(230)",
    "island": "color(179) on color(222)",
    "label": "color(16) on color(222)",
    "disc": "bold color(231) on color(94)",
    "turtle": "bold color(231) on color(28)",
    "strong": "bold",
    "faint": "dim",
    "good": "bold green",
    "bad": "bold red",
}
_IN_ASCII = {"─": "-", "█": "#", "«": '"', "»": '"', "œ": "oe", "Œ": "OE"}
_QUIT = ("q", "quit", "quitter", "exit")
_HELP = ("?", "h", "help", "aide")
_CLEAR = "\x1b[H\x1b[2J\x1b[3J"  # the last erases what has scrolled away too
_PROGRESS_AFTER_SECONDS = 0.5
_PROGRESS_EVERY_SECONDS = 0.1


def _is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and stream.isatty()


def _encodable(text: str, stream: TextIO) -> str:
    """The text, with what the stream cannot carry made as near as ASCII allows."""

    def carried(char: str) -> str:
        for attempt in (char, _IN_ASCII.get(char) or unaccented(char)):
            with suppress(UnicodeError):
                attempt.encode(stream.encoding or "utf-8")
                return attempt
        return "?"

    return text if text.isascii() else "".join(map(carried, text))


def _discard_output(stream: TextIO) -> None:
    """For a stream that has failed. Python would flush it on its way out, and exit with 120."""
    with open(os.devnull, "w") as nowhere:
        os.dup2(nowhere.fileno(), stream.fileno())


class Screen:
    def __init__(self, language: str) -> None:
        self.language = language
        self._out, self._err = sys.stdout, sys.stderr
        self.terminal = _is_terminal(self._out)
        self.unread = self._out is None  # nobody is listening any more
        self._console = rich.console.Console(file=self._out, force_terminal=self.terminal)
        self._colour = self.terminal and not os.environ.get("NO_COLOR")

    def translate(self, text: object) -> str:
        return translate(text, self.language)

    # Results

    def write(self, text: str) -> None:
        if self.unread:
            return
        with self._writing():
            self._out.write(_encodable(text, self._out))
            self._out.flush()

    @contextmanager
    def _writing(self) -> Iterator[None]:
        """A closed pipe is no error: the command goes on, for its files and its exit status."""
        try:
            yield
        except OSError as error:
            self.unread = True
            _discard_output(self._out)
            if error.errno not in (errno.EPIPE, errno.EINVAL):  # Windows says EINVAL
                output = self.translate(usage.STANDARD_OUTPUT)
                raise files.cannot_write(output, files.cause_of(error)) from None

    def show(self, lines: Iterable[Line]) -> None:
        for line in lines:
            if self._colour and not self.unread:
                spans = [(_encodable(t, self._out), _STYLES.get(style, "")) for t, style in line]
                with self._writing():
                    self._console.print(rich.text.Text.assemble(*spans), soft_wrap=True)
            else:
                self.write(plain_text([line]) + "\n")

    def say(self, text: object = "", style: str = "") -> None:
        self.show(wrapped(self.translate(text), style) or [[]])

    def heading(self, text: Text) -> None:
        title = f" {self.translate(text)} "
        rule = "─" * (WIDTH - 2 - cell_len(title))
        self.show([[], [Span("──", "faint"), Span(title, "strong"), Span(rule, "faint")]])

    def json(self, value: object) -> None:
        self.write(json.dumps(value, indent=2) + "\n")

    def pause(self, seconds: float) -> None:
        if seconds and not self.unread:
            time.sleep(seconds)

    # People at the keyboard

    @property
    def interactive(self) -> bool:
        return self.terminal and _is_terminal(sys.stdin)

    def clear(self) -> None:
        if self._console.is_dumb_terminal or self._console.legacy_windows:
            self.write("\n" * self._console.height)
        else:
            self.write(_CLEAR)

    def ask(self, prompt: Text, read: Callable[[str], T], advice: Text | None = None) -> T:
        """Ask until `read` takes the answer."""
        while True:
            *above, last = wrapped(self.translate(prompt))
            self.show(above)
            line = ""
            try:
                line = self._read_after(plain_text([last]) + " ")
            finally:
                if not (self.interactive and line):  # no echo has ended the prompt's line
                    self.write("\n")
            if not line:
                raise TortuesError(usage.INPUT_ENDED)
            if normalized(line) in _QUIT:
                raise KeyboardInterrupt
            if normalized(line) in _HELP:
                self.say(joined(filter(None, [advice, narration.HOW_TO_QUIT]), " "))
                continue
            try:
                return read(line.strip())
            except TortuesError as error:
                self.message(plain_text(wrapped(self.translate(error.text.capitalized()))))

    def _read_after(self, prompt: str) -> str:
        """At a terminal, with line editing: readline's, or on Windows the console's own."""
        if not self.interactive:
            self.write(prompt)
            return _read_line()
        with suppress(ImportError):
            import_module("readline")
        try:
            with redirect_stdout(self._out):
                return input(_encodable(prompt, self._out)) + "\n"
        except EOFError:
            return ""
        except UnicodeError:
            return "\N{REPLACEMENT CHARACTER}\n"

    # Messages

    def message(self, text: object) -> None:
        if self._err is None:
            return
        with self._writing_messages():
            self._err.write(_encodable(self.translate(text), self._err) + "\n")
            self._err.flush()

    @contextmanager
    def _writing_messages(self) -> Iterator[None]:
        """The work goes on if the terminal has closed."""
        try:
            yield
        except OSError:
            _discard_output(self._err)

    @contextmanager
    def progress(self) -> Iterator[Callable[[int, int], None]]:
        """A bar on a terminal, once the work has proved long."""
        if not _is_terminal(self._err):
            yield lambda done, total: None
            return
        from rich import progress  # slow to import

        columns = (
            progress.BarColumn(),
            progress.TaskProgressColumn(),
            progress.TimeRemainingColumn(),
        )
        console = rich.console.Console(file=self._err)
        bar = progress.Progress(*columns, console=console, transient=True, auto_refresh=False)
        # Only this thread draws the bar, so that a terminal that has closed is noticed here.
        task = bar.add_task("")
        next_drawing = time.monotonic() + _PROGRESS_AFTER_SECONDS

        def advance(done: int, total: int) -> None:
            nonlocal next_drawing
            if time.monotonic() >= next_drawing:
                next_drawing = time.monotonic() + _PROGRESS_EVERY_SECONDS
                with self._writing_messages():
                    bar.start()
                    bar.update(task, completed=done, total=total, refresh=True)

        try:
            yield advance
        finally:
            with self._writing_messages():
                bar.stop()


def _read_line() -> str:
    """One line in whatever encoding, or "" at the end of input."""
    if sys.stdin is None:
        return ""
    return files.decoded(sys.stdin.buffer.readline(2**12))
