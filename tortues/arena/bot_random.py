"""A bot's chance, and the move that it returns."""

import hashlib
import random
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any

from tortues.arena.catalog import MOVE_CLASSES
from tortues.common.errors import TortuesError
from tortues.common.messages import arena_errors, quoted
from tortues.common.rng import bot_word


def move_text(move: object) -> str:
    """The text of what a bot returned."""
    if not isinstance(move, MOVE_CLASSES):
        raise TortuesError(arena_errors.NOT_A_MOVE(value=quoted(move)))
    return str(move)


def hashed_seed(seed: int, purpose: object) -> int:
    """A number that depends on the seed but, unlike SplitMix64's, does not give it away."""
    digest = hashlib.blake2b(f"{seed} {purpose}".encode(), digest_size=16).digest()
    return int.from_bytes(digest, "little")


class MoveRandom(random.Random):
    """A bot's chance for one move. Its first ``getrandbits(32)`` is the `word` that C would use.

    Seeding costs more than the rest of a move, so it waits for the first use.
    """

    gauss_next = None
    word: int | None = None
    _seeded = False

    def __init__(self, secret: int = 0) -> None:
        self.secret = secret

    def seed(self, *arguments: Any, **options: Any) -> None:
        self._seeded = True
        super().seed(*arguments, **options)

    def setstate(self, state: tuple[Any, ...]) -> None:
        self._seeded = True
        super().setstate(state)

    def getstate(self) -> tuple[Any, ...]:
        if not self._seeded:
            self.seed(self.secret)
        return super().getstate()

    def random(self) -> float:
        if not self._seeded:
            self.seed(self.secret)
        return super().random()

    def getrandbits(self, k: int, /) -> int:
        if k == 32 and (word := self.word) is not None:
            self.word = None
            return word
        if not self._seeded:
            self.seed(self.secret)
        return super().getrandbits(k)


class GameRandom(MoveRandom):
    """The same, made from a game's seed and the move's number."""

    _word_used = False

    # On Python 3.10, Random.__new__ refuses a second positional argument.
    def __init__(self, seed: int = 0, *, move: int = 0) -> None:
        self._move = seed, move

    @property
    def secret(self) -> int:  # type: ignore[override]
        return hashed_seed(*self._move)

    @property
    def word(self) -> int | None:
        return None if self._word_used else bot_word(*self._move)

    @word.setter
    def word(self, value: int | None) -> None:
        self._word_used = True


_guard = threading.Lock()  # of the `random` module, while it is seeded for a bot
_this_thread = threading.local()


@contextmanager
def _guard_held(wanted: bool) -> Iterator[None]:
    """Take the guard or let it go, and afterwards put it and the `random` module back."""

    def hold(held: bool) -> None:
        if held != getattr(_this_thread, "holds", False):
            _guard.acquire() if held else _guard.release()
            _this_thread.holds = held

    before = getattr(_this_thread, "holds", False)
    hold(True)
    state = random.getstate()
    try:
        hold(wanted)
        yield
    finally:
        hold(True)
        random.setstate(state)
        hold(before)


@contextmanager
def random_module_seeded(secret: int) -> Iterator[None]:
    """Seed the `random` module for a bot that uses it, and put it back as it was."""
    with _guard_held(True):
        random.seed(secret + 1)
        yield


def random_module_unlocked() -> AbstractContextManager[None]:
    """If a bot starts a tournament, that one's bots need the module, perhaps in other threads."""
    return _guard_held(False) if getattr(_this_thread, "holds", False) else nullcontext()
