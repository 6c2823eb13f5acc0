"""What a student's Python finds in place of the terminal, the clock and the seed."""

import os
import random
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

_SEED = 1
_CONSOLE_COMMAND = re.compile(r"\W*(cls|clear|pause|sleep|timeout|color|chcp)\b")


def _nothing(*arguments: object, **options: object) -> int:
    return 0


def install() -> None:
    """For good, in a child."""
    vars(time)["sleep"] = vars(os)["system"] = vars(random)["seed"] = _nothing
    vars(os)["get_terminal_size"] = lambda *_: os.terminal_size((80, 24))
    vars(subprocess)["run"] = _but_on_the_console(
        subprocess.run, subprocess.CompletedProcess("", 0)
    )
    vars(subprocess)["call"] = _but_on_the_console(subprocess.call, 0)


def _but_on_the_console(run: Callable[..., object], done: object) -> Callable[..., object]:
    def instead(args: object, *more: object, **options: object) -> object:
        return done if _CONSOLE_COMMAND.match(str(args)) else run(args, *more, **options)

    return instead


@contextmanager
def no_reseeding() -> Iterator[None]:
    """Chance starts from a fixed seed, so that a verdict repeats, and then runs on."""
    stream, seed, state = random.Random(_SEED), random.Random.seed, random.getstate()
    random.setstate(random.Random(stream.getrandbits(64)).getstate())
    changes: list[tuple[Any, Any]] = [
        (random, _nothing),
        (random.Random, lambda self, *_, **__: seed(self, stream.getrandbits(64))),
    ]
    if numpy := sys.modules.get("numpy.random"):
        numpy.seed(_SEED)
        changes.append((numpy, _nothing))
    originals = [(owner, owner.seed) for owner, _ in changes]
    try:
        for owner, instead in changes:
            owner.seed = instead
        yield
    finally:
        for owner, original in originals:
            owner.seed = original
        random.setstate(state)
