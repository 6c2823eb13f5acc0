"""`Screen`: all the command's input and output, on a terminal or through pipes."""

import errno
import json
import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from importlib import import_module
from typing import TextIO

import rich.console
import rich.text
from rich.cells import cell_len

from tortues.cli import messages
from tortues.common import files
from tortues.common.drawing import WIDTH, Line, Span, plain_text, wrapped
from tortues.common.errors import TortuesError
from tortues.common.messages import Text, normalized, problems, translate, unaccented

# The style of a Span, in rich's notation.
_STYLES = {
    "green": "bold color(231) on color(28)",
    "yellow": "bold color(16) on color(220)",
    "blue": "bold color(231) on color(26)",
    "red": "bold color(231) on color(160)",
    "purple": "bold color(231) on color(91)",
    "sea": "color(117) on color(25)",
    "beach": "color(187) on color(230)",
    "shore": "bold color(222) on color(25)",
    "touched": "bold color(16) on color(120)",
    "label": "color(16) on color(222)",
    "disc": "bold color(231) on color(94)",
    "turtle": "bold color(231) on color(28)",
    "strong": "bold",
    "faint": "dim",
    "good": "bold green",
    "bad": "bold red",
}
_ASCII_SUBSTITUTES = {"─": "-", "█": "#", "«": '"', "»": '"', "œ": "oe", "Œ": "OE"}
_BLANK_LINE: Line = []
_QUIT = ("q", "quit", "quitter", "exit")
_CLEAR = "\x1b[H\x1b[2J\x1b[3J"  # clears the screen and the scrollback
_LONGEST_ANSWER = 4096  # in bytes
_SECONDS_TO_READ = 0.7  # longer than a keyboard waits before it repeats a key
_PROGRESS_AFTER_SECONDS = 0.5  # quick work shows no progress bar
_PROGRESS_EVERY_SECONDS = 0.1


class Quit(KeyboardInterrupt):
    """The user typed "quit" at a prompt. Unless it is caught, it has the effect of Ctrl-C."""


def _is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and stream.isatty()


def _encodable(text: str, stream: TextIO) -> str:
    """Replace each character that the stream's encoding lacks with the nearest ASCII."""
    if text.isascii():
        return text
    encoding = stream.encoding or "utf-8"
    return "".join(_encodable_character(char, encoding) for char in text)


def _encodable_character(char: str, encoding: str) -> str:
    substitute = _ASCII_SUBSTITUTES.get(char) or unaccented(char)
    for candidate in (char, substitute):
        with suppress(UnicodeError):
            candidate.encode(encoding)
            return candidate
    return "?"


def _discard_output(stream: TextIO) -> None:
    """Redirect a broken stream to the null device.

    Otherwise Python would fail to flush it at exit, and change the exit status to 120.
    """
    with open(os.devnull, "w") as null_device:
        os.dup2(null_device.fileno(), stream.fileno())


class Screen:
    """Prints results on standard output and messages on standard error, and asks questions."""

    def __init__(self, language: str) -> None:
        self.language = language
        self._out = sys.stdout
        self._err = sys.stderr
        self.terminal = _is_terminal(self._out)
        self._output_closed = self._out is None
        self._console = rich.console.Console(file=self._out, force_terminal=self.terminal)
        self._colour = self.terminal and not os.environ.get("NO_COLOR")

    def translate(self, text: object) -> str:
        return translate(text, self.language)

    # Standard output

    def write(self, text: str) -> None:
        """Print text as it is, with no wrapping and no newline added."""
        if self._output_closed:
            return
        with self._writing():
            self._out.write(_encodable(text, self._out))
            self._out.flush()

    @contextmanager
    def _writing(self) -> Iterator[None]:
        """Handle a failure to write. After a closed pipe, the command still writes its files."""
        try:
            yield
        except OSError as error:
            self._output_closed = True
            _discard_output(self._out)
            if error.errno not in (errno.EPIPE, errno.EINVAL):  # Windows says EINVAL
                output = self.translate(messages.STANDARD_OUTPUT)
                raise files.cannot_write(output, files.cause_of(error)) from None

    def show(self, lines: Iterable[Line]) -> None:
        """Print styled lines, in colour if the output is a terminal."""
        for line in lines:
            if self._colour and not self._output_closed:
                self._show_in_colour(line)
            else:
                self.write(plain_text([line]) + "\n")

    def _show_in_colour(self, line: Line) -> None:
        spans = [(_encodable(span.text, self._out), _STYLES.get(span.style, "")) for span in line]
        with self._writing():
            self._console.print(rich.text.Text.assemble(*spans), soft_wrap=True)

    def say(self, text: object = "", style: str = "") -> None:
        """Translate, wrap and print a paragraph. With no text, print a blank line."""
        lines = wrapped(self.translate(text), style)
        self.show(lines or [_BLANK_LINE])

    def heading(self, text: Text) -> None:
        """Print a title inside a horizontal line."""
        title = f" {self.translate(text)} "
        left = "──"
        right = "─" * (WIDTH - len(left) - cell_len(title))
        self.show([_BLANK_LINE, [Span(left, "faint"), Span(title, "strong"), Span(right, "faint")]])

    def json(self, value: object) -> None:
        self.write(json.dumps(value, indent=2) + "\n")

    def pause(self, seconds: float) -> None:
        if seconds and not self._output_closed:
            time.sleep(seconds)

    # The keyboard

    @property
    def interactive(self) -> bool:
        return self.terminal and _is_terminal(sys.stdin)

    def clear(self) -> None:
        if self._console.is_dumb_terminal or self._console.legacy_windows:
            self.write("\n" * self._console.height)
        else:
            self.write(_CLEAR)

    def ask(self, prompt: Text, *, drop_early_answers: bool = False) -> str:
        """Ask a question, and return the answer. The answer "quit" raises `Quit`.

        An early answer was typed before anybody could read the question, like one Enter too many.
        """
        asked_at = time.monotonic()
        answer = self._read_answer(prompt)
        while drop_early_answers and time.monotonic() < asked_at + _SECONDS_TO_READ:
            asked_at = time.monotonic()  # so that a key that is held down never counts
            answer = self._read_line_after("")
        if normalized(answer) in _QUIT:
            raise Quit
        return answer

    def refuse(self, error: TortuesError) -> None:
        """Say why an answer is not accepted."""
        complaint = self.translate(error.text.capitalized())
        self.message(plain_text(wrapped(complaint)))

    def _read_answer(self, prompt: Text) -> str:
        paragraphs = self.translate(prompt).splitlines()
        *first_lines, last_line = [line for text in paragraphs for line in wrapped(text)]
        self.show(first_lines)
        return self._read_line_after(plain_text([last_line]) + " ")

    def _read_line_after(self, prompt: str) -> str:
        line = ""
        try:
            line = self._input(prompt)
        finally:
            newline_was_echoed = self.interactive and line != ""
            if not newline_was_echoed:
                self.write("\n")
        if not line:
            raise TortuesError(messages.INPUT_ENDED)
        return line.strip()

    def _input(self, prompt: str) -> str:
        """Print a prompt, and read a line with its newline. Return "" at the end of the input."""
        if not self.interactive:
            self.write(prompt)
            return _read_line()
        with suppress(ImportError):
            import_module("readline")  # importing it gives input() line editing
        try:
            with redirect_stdout(self._out):
                return input(_encodable(prompt, self._out)) + "\n"
        except EOFError:
            return ""
        except UnicodeError:
            return "\N{REPLACEMENT CHARACTER}\n"

    # Standard error

    def message(self, text: object) -> None:
        """Translate and print a message that is not part of the results."""
        if self._err is None:
            return
        with self._writing_messages():
            self._err.write(_encodable(self.translate(text), self._err) + "\n")
            self._err.flush()

    def problem(self, cause: object) -> None:
        """Print an error or a warning, after "tortues: "."""
        self.message(problems.WITH_CONTEXT(place="tortues", cause=cause))

    @contextmanager
    def _writing_messages(self) -> Iterator[None]:
        """Ignore a failure to write, so that the work goes on if the terminal has closed."""
        try:
            yield
        except OSError:
            _discard_output(self._err)

    @contextmanager
    def progress(self) -> Iterator[Callable[[int, int], None]]:
        """Give a function ``advance(done, total)``. On a terminal, it draws a progress bar."""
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
        # With auto_refresh, another thread would draw, and a closed terminal would fail there.
        bar = progress.Progress(*columns, console=console, transient=True, auto_refresh=False)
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
    """Read one line from a pipe or a file. Return "" at the end of the input."""
    if sys.stdin is None:
        return ""
    return files.decoded(sys.stdin.buffer.readline(_LONGEST_ANSWER))
