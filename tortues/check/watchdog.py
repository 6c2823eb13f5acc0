"""Run a student's program under limits on time and memory, and say how it ended."""

import json
import mmap
import re
import signal
import subprocess
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError
from contextlib import suppress
from io import BufferedReader
from pathlib import Path
from typing import IO, Any, cast

from tortues.check.harness import FAILURE
from tortues.check.questions import Accident
from tortues.supervisor import child as processes
from tortues.words import Text, checking, printable, short_number

START_SECONDS, CASE_SECONDS = 10.0, 1.0
MAX_MEGABYTES = 1024
_MEAN_MILLISECONDS = 1  # for a case: there are millions, so a pause in each would last for days
_POLL_SECONDS = 0.01
_SANITIZER = re.compile(r"SUMMARY: AddressSanitizer: (.*)|(\S.*: runtime error: .*)")


def watch(
    command: Sequence[str] | str,
    progress: Callable[[], int | None],
    stop: threading.Event,
    *,
    limits: tuple[float, float] = (START_SECONDS, CASE_SECONDS),
    listen: Callable[[IO[bytes]], None] | None = None,
    **options: Any,
) -> Accident:
    """Run a command to its end. The result is what to report if it left cases unanswered.

    `progress` is 0 until the program is ready, must then keep changing, and is None once nothing
    more is wanted of it. `listen` reads its standard output.
    """
    stdout = subprocess.PIPE if listen else subprocess.DEVNULL
    child = processes.start(command, stdout=stdout, stderr=subprocess.PIPE, **options)
    last_words = bytearray()
    readers = [threading.Thread(target=_keep_tail, args=[child.stderr, last_words], daemon=True)]
    if listen:
        readers.append(threading.Thread(target=listen, args=[child.stdout], daemon=True))
    try:
        for reader in readers:
            reader.start()
        accident = _wait(child, progress, stop, limits)
    finally:
        processes.kill(child)
        for reader in readers:
            reader.join(START_SECONDS)
    return accident or Accident(
        _cause_of_end(child.returncode, last_words.decode(errors="replace"))
    )


def _keep_tail(stream: IO[bytes], tail: bytearray) -> None:
    with stream:
        while data := cast(BufferedReader, stream).read1():
            tail += data
            del tail[: -(2**16)]


def _wait(
    child: processes.Child,
    progress: Callable[[], int | None],
    stop: threading.Event,
    limits: tuple[float, float],
) -> Accident | None:
    # Polls are counted, not timed, so that a machine that stalls is not taken for a hang.
    seen, polls, working = 0, 0, 0.0
    while child.poll() is None and (now := progress()) is not None:
        if stop.wait(_POLL_SECONDS):
            raise CancelledError
        seen, polls = (seen, polls + 1) if now == seen else (now, 0)
        limit = limits[seen > 0]
        if polls * _POLL_SECONDS > limit:
            return Accident(checking.HUNG(seconds=short_number(round(limit, 1))), slow=True)
        working += _POLL_SECONDS if seen else 0
        if working > 2 * limit + seen * _MEAN_MILLISECONDS / 1000:
            return Accident(checking.TOO_SLOW(limit=_MEAN_MILLISECONDS), slow=True)
        if _megabytes(child.pid) > MAX_MEGABYTES:
            return Accident(checking.OUT_OF_MEMORY(limit=MAX_MEGABYTES), slow=True)
    return None


def _megabytes(pid: int) -> int:
    """Memory in use, where /proc tells. A limit on address space would break the sanitizers."""
    with suppress(OSError, IndexError):
        return int(Path(f"/proc/{pid}/statm").read_bytes().split()[1]) * mmap.PAGESIZE >> 20
    return 0


def _cause_of_end(status: int, last_words: str) -> Text:
    if FAILURE in last_words:
        with suppress(ValueError, TypeError):
            return Text(*map(printable, json.loads(last_words.rpartition(FAILURE)[2])))
    if found := _SANITIZER.search(last_words):
        return checking.CRASHED(how=printable((found[1] or found[2])[:300]))
    if status < 0:
        return checking.CRASHED(how=signal.strsignal(-status))
    return checking.EXITED_EARLY(status=status)
