"""The process in which a tournament runs a bot from a file.

It reads pickled requests and answers each with one line of JSON, so that nothing a bot sends is
ever unpickled.
"""

import io
import json
import os
import pickle
import random
import sys
from itertools import count
from typing import Any, NoReturn

from tortues.arena.bots import BotFile, MoveRandom, move_text
from tortues.description import Bot
from tortues.supervisor.child import exit_with_parent
from tortues.supervisor.loading import failure_of
from tortues.words import problems

# A pickler only refers to what it has sent before, such as cards and the history, which halves the
# cost of a move. Both sides start a new one now and then, to let go of old games.
REQUESTS_PER_PICKLER = 200


class _ReadInput(BaseException):
    """Not an Exception, so that a bot's own ``except Exception`` lets it through."""


class _NoInput(io.RawIOBase):
    was_read = False

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: object) -> NoReturn:
        self.was_read = True
        raise _ReadInput

    def fileno(self) -> int:
        return 0


class _Host:
    file: BotFile
    choose: Bot
    input: _NoInput

    def load(self, secret: int, file: BotFile) -> str:
        self.file = file
        self.input = _NoInput()
        sys.stdin = io.TextIOWrapper(io.BufferedReader(self.input))
        random.seed(secret + 1)
        self.choose = self.file.load()
        return ""

    def move(self, secret: int, view: Any) -> str:
        random.seed(secret + 1)
        return move_text(self.choose(view, MoveRandom(secret)))

    def answer(self, request: str, *arguments: Any) -> dict[str, Any]:
        try:
            reply: dict[str, Any] = {"move": getattr(self, request)(*arguments)}
        except BaseException as error:
            cause = problems.READ_INPUT if isinstance(error, _ReadInput) else None
            return {"failure": failure_of(error, self.file.path, cause)}
        return {"failure": problems.READ_INPUT} if self.input.was_read else reply


def main() -> None:
    exit_with_parent()
    # The pipes move out of the way of whatever the bot prints or reads.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    sys.stdout = sys.stderr = os.fdopen(nowhere, "w", encoding="utf-8", errors="replace")

    host = _Host()
    for received in count():
        if received % REQUESTS_PER_PICKLER == 0:
            unpickler = pickle.Unpickler(requests)
        if not requests.peek(1):
            return
        replies.write(json.dumps(host.answer(*unpickler.load())).encode() + b"\n")
        replies.flush()
