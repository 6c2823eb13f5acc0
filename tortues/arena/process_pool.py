"""Bots from files, each in a process of its own and under a clock."""

import json
import math
import pickle
import subprocess
import threading
import time
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from typing import Any

from tortues.arena.bot_process import REQUESTS_PER_PICKLER
from tortues.arena.bots import BotFile
from tortues.supervisor import child as processes
from tortues.words import Text, printable, problems, short_number

START_SECONDS = 10.0
STRIKES_TO_DROP = 3
MAX_IDLE = 64  # processes kept for a later game
_MAX_REPLY = 2**16


class Forfeit(Exception):
    """A bot has lost its seat for the rest of a game."""

    def __init__(self, cause: Text, strikes: int = 0) -> None:
        super().__init__(cause, strikes)
        self.cause = cause
        self.strikes = strikes  # what it counts towards being dropped


class BotProcess:
    def __init__(self, file: BotFile) -> None:
        pipe = subprocess.PIPE
        self.child = processes.start(
            processes.python_running("tortues.arena.bot_process"), stdin=pipe, stdout=pipe
        )
        self.sent = 0
        self.file = file
        self.deadline = math.inf
        self.healthy = True
        assert self.child.stdin and self.child.stdout
        self.requests, self.replies = self.child.stdin, self.child.stdout
        self.pickler = pickle.Pickler(self.requests)

    def load(self, secret: int, timeout: float) -> None:
        seconds = max(START_SECONDS, timeout)
        # A bot that never loads would cost this long wait in every game, so once is enough.
        self._ask(("load", secret, self.file), seconds, problems.SLOW_START, STRIKES_TO_DROP)

    def move(self, secret: int, view: Any, timeout: float) -> str:
        return self._ask(("move", secret, view), timeout, problems.TOO_SLOW, 1)

    def _ask(self, request: object, seconds: float, too_slow: Text, strikes: int) -> str:
        line = b""
        self.healthy = False
        self.deadline = time.monotonic() + seconds
        with suppress(OSError):  # a dead child gives no line
            self.pickler.dump(request)
            self.sent += 1
            if self.sent % REQUESTS_PER_PICKLER == 0:
                self.pickler = pickle.Pickler(self.requests)
            self.requests.flush()
            line = self.replies.readline(_MAX_REPLY)
        late, self.deadline = time.monotonic() > self.deadline, math.inf
        if late:
            raise Forfeit(too_slow(seconds=short_number(seconds)), strikes)
        try:
            reply = json.loads(line)
        except ValueError:
            raise Forfeit(problems.EXITED) from None
        self.healthy = True
        if "failure" in reply:
            raise Forfeit(Text(*map(printable, reply["failure"])))
        return str(reply["move"])

    def close(self) -> None:
        processes.kill(self.child)
        for pipe in (self.requests, self.replies):
            with suppress(OSError):
                pipe.close()


class ProcessPool:
    """The processes of one tournament. Threads borrow them, and a watchdog ends the late ones.

    Ending the child is the one portable way to interrupt a read from its pipe.
    """

    def __init__(self, max_idle: int = MAX_IDLE) -> None:
        self._max_idle = max_idle
        self._idle: list[BotProcess] = []
        self._busy: set[BotProcess] = set()
        self._lock = threading.Lock()
        self.closed = threading.Event()
        self._watchdog = threading.Thread(target=self._watch, daemon=True)
        self._watchdog.start()

    def _watch(self) -> None:
        while not self.closed.wait(0.02):
            with self._lock:
                for process in self._busy:
                    if process.deadline < time.monotonic():
                        processes.kill(process.child)

    @contextmanager
    def borrow(self, file: BotFile) -> Iterator[BotProcess]:
        with self._lock:
            if self.closed.is_set():
                raise CancelledError
            place = next((i for i, idle in enumerate(self._idle) if idle.file == file), None)
            process = BotProcess(file) if place is None else self._idle.pop(place)
            self._busy.add(process)
        try:
            yield process
        finally:
            with self._lock:
                self._busy.remove(process)
                if process.healthy and not self.closed.is_set():
                    self._idle.append(process)
                else:
                    process.close()
                if len(self._idle) > self._max_idle:
                    self._idle.pop(0).close()

    def close(self) -> None:
        with self._lock:
            self.closed.set()
            for process in self._busy:
                processes.kill(process.child)  # the thread that borrowed it closes its pipes
            while self._idle:
                self._idle.pop().close()
        self._watchdog.join()
