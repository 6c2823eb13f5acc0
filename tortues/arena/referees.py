"""Processes that play a tournament's games, so that the GIL does not hold it to one core.

Unlike multiprocessing's, they never import the caller's script.
"""

import os
import pickle
import subprocess
import sys
import threading
from concurrent.futures import CancelledError
from contextlib import closing, suppress
from queue import SimpleQueue

from tortues.arena.matches import Outcome, Work, play_work
from tortues.arena.process_pool import MAX_IDLE, ProcessPool
from tortues.supervisor import child as processes


class Referees:
    """One referee for each thread that calls `play`."""

    def __init__(self, jobs: int) -> None:
        self._max_idle = max(4, MAX_IDLE // jobs)
        self._children: dict[int, processes.Child] = {}
        self._lock = threading.Lock()
        self._closed = False

    def play(self, work: Work) -> list[Outcome]:
        thread = threading.get_ident()
        with self._lock:
            if self._closed:
                raise CancelledError
            if thread not in self._children:
                command = [*processes.python_running(__name__), str(self._max_idle)]
                pipe = subprocess.PIPE
                self._children[thread] = processes.start(command, stdin=pipe, stdout=pipe)
            child = self._children[thread]
        assert child.stdin and child.stdout
        pickle.dump(work, child.stdin)
        child.stdin.flush()
        reply: list[Outcome] | Exception = pickle.load(child.stdout)
        if isinstance(reply, Exception):
            raise reply
        return reply

    def close(self) -> None:
        """The end of its input tells a referee to end its bots and leave."""
        with self._lock:
            self._closed = True
        for child in self._children.values():
            assert child.stdin
            with suppress(OSError):
                child.stdin.close()
        for child in self._children.values():
            assert child.stdout
            child.wait()
            child.stdout.close()


def main() -> None:
    requests: SimpleQueue[Work] = SimpleQueue()

    def serve(pool: ProcessPool) -> None:
        while True:
            work = requests.get()
            try:
                reply = pickle.dumps(play_work(work, pool))
            except Exception as error:
                reply = pickle.dumps(error)
            sys.stdout.buffer.write(reply)
            sys.stdout.buffer.flush()

    # This thread only listens, so it sees the end of input even in the middle of a game.
    with closing(ProcessPool(int(sys.argv[1]))) as pool, suppress(EOFError):
        threading.Thread(target=serve, args=[pool], daemon=True).start()
        while True:
            requests.put(pickle.load(sys.stdin.buffer))
    os._exit(0)  # without waiting for the game
