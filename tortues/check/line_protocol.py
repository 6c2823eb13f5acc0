"""A program in any language, asked one line at a time."""

import errno
import os
import re
import shlex
import struct
import tempfile
import threading
from collections.abc import Iterator
from typing import IO

from tortues import files
from tortues.check.limits import CASE_SECONDS, START_SECONDS, Limits
from tortues.check.questions import (
    ANSWER_SIZE,
    LAST,
    MOVE,
    Accident,
    Answers,
    Missing,
    Questions,
)
from tortues.errors import TortuesError
from tortues.words import checking, printable, quoted

_ANSWER = b"= "  # any other line is the program's own business


def request_lines(questions: Questions) -> Iterator[bytes]:
    boards = struct.iter_unpack("10b", questions.boards)
    cases = zip(boards, struct.iter_unpack("6b", questions.arguments), strict=True)
    for board, arguments in cases:
        if questions.function == MOVE:
            numbers = board + arguments[:2]
        elif questions.function == LAST:
            numbers = board
        else:
            numbers = board + arguments[: 1 + arguments[0]]
        yield questions.function.encode() + b" %d" * len(numbers) % numbers + b"\n"


class _Listener:
    """Gathers the answers, up to the first that makes no sense."""

    def __init__(self, questions: Questions) -> None:
        self.size, self.wanted = ANSWER_SIZE[questions.function], questions.size
        self.answers: list[bytes] = []
        self.nonsense: bytes | None = None

    def __call__(self, output: IO[bytes]) -> bool:
        """Whether nothing more is wanted of the program."""
        pack = struct.Struct(f"{self.size}b").pack
        for line in iter(lambda: output.readline(4096), b""):
            if not line.startswith(_ANSWER):
                continue
            words = line.split()[1:]
            try:
                self.answers.append(pack(*map(int, words)))
            except (ValueError, struct.error):
                if len(words) != self.size or not re.fullmatch(rb"=( +-?\d+)+\s*", line):
                    self.nonsense = line.strip()
                    return True
                self.answers.append(pack(*(max(-128, min(int(w), 127)) for w in words)))
            if len(self.answers) == self.wanted:
                return True
        return False


class Command:
    def __init__(self, command: str, stop: threading.Event) -> None:
        self.text, self.stop = command, stop
        self.start_seconds = START_SECONDS
        try:
            self.command = command if os.name == "nt" else shlex.split(command)
        except ValueError as error:
            raise self._cannot_run(str(error)) from None
        if not command.strip():
            raise self._cannot_run(checking.EMPTY_COMMAND)

    def _cannot_run(self, cause: object) -> TortuesError:
        return TortuesError(checking.CANNOT_RUN(command=printable(self.text), cause=cause))

    def __call__(self, questions: Questions) -> Answers:
        answers, accident = self._run(questions)
        done = len(answers) // ANSWER_SIZE[questions.function]
        if accident and accident.costly and accident.proves_a_fault and done + 1 < questions.size:
            # Its answers may be held in a buffer. Only that case alone shows whether it hangs.
            _, alone = self._run(questions.part(done, done + 1))
            accident = alone or Accident(checking.UNFLUSHED, costly=True, proves_a_fault=False)
        return answers, accident

    def _run(self, questions: Questions) -> Answers:
        listener = _Listener(questions)
        limits = Limits(listener.answers.__len__, self.stop, start_seconds=self.start_seconds)
        with tempfile.TemporaryFile() as requests:
            requests.writelines(request_lines(questions))
            requests.seek(0)
            try:
                accident = limits.run(self.command, listen=listener, stdin=requests)
            except OSError as error:
                if error.errno not in (errno.ENOENT, errno.EACCES, errno.ENOEXEC, errno.ENOTDIR):
                    raise
                raise self._cannot_run(files.cause_of(error)) from None
        # Now that its start-up time is known, a hang in a first case need not take so long.
        if listener.answers or accident.costly:
            self.start_seconds = min(START_SECONDS, CASE_SECONDS + 4 * limits.ready_after)

        if listener.nonsense == _ANSWER + b"missing" and not listener.answers:
            raise Missing
        if listener.nonsense is not None:
            accident = Accident(checking.BAD_LINE(line=quoted(files.decoded(listener.nonsense))))
        elif not listener.answers:
            accident = accident._replace(cause=checking.NO_ANSWER(cause=accident.cause))
        complete = len(listener.answers) == questions.size
        return b"".join(listener.answers), None if complete else accident
