"""The random generators that bots use: their `rng` argument, the `random` module, and NumPy's.

All are seeded again for each move, from the game's seed and the move's number. So a game repeats
with its seed, however many random numbers a bot drew on earlier moves.
"""

import hashlib
import random
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

from tortues.common.game_type import Bot
from tortues.common.rng import bot_word

_SECRET_BITS = 128


def hashed_seed(seed: int, purpose: object) -> int:
    """A new seed for some purpose. Unlike SplitMix64, the hash cannot be inverted to get `seed`."""
    digest = hashlib.blake2b(f"{seed} {purpose}".encode(), digest_size=_SECRET_BITS // 8).digest()
    return int.from_bytes(digest, "little")


class MoveRandom(random.Random):
    """The generator for one move. Its first bits are those of `secret`, which is a hash.

    Seeding a Mersenne Twister costs more than all the rest of a move. So that is put off until a
    bot has drawn many numbers, or asks for the state.
    """

    gauss_next = None  # Random.__init__ would set this, but it would also seed
    _bits_used = 0
    _seeded = False

    def __init__(self, secret: int = 0) -> None:
        self._secret: int | None = secret

    @property
    def secret(self) -> int:
        assert self._secret is not None
        return self._secret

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
        if self._seeded:
            return super().random()
        return MoveRandom.getrandbits(self, 53) / 2**53

    def getrandbits(self, k: int, /) -> int:
        if not self._seeded:
            used = self._bits_used
            if 0 <= k <= _SECRET_BITS - used:
                self._bits_used = used + k
                return (self._secret or self.secret) >> used & (1 << k) - 1
            self.seed(self.secret)
        return super().getrandbits(k)


class GameRandom(MoveRandom):
    """The generator for move number `move` of the game with this `seed`.

    Its first ``getrandbits(32)`` returns the *word*, the random number that the C core uses for
    the same move. That is how a built-in bot makes the same choice in Python and in C.
    """

    __slots__ = ("_game_seed", "_move_number")  # one is made for every move
    word_used = False
    _secret: int | None = None

    # On Python 3.10, Random.__new__ refuses a second positional argument.
    def __init__(self, seed: int = 0, *, move: int = 0) -> None:
        self._game_seed = seed
        self._move_number = move

    @property
    def secret(self) -> int:
        if self._secret is None:
            self._secret = hashed_seed(self._game_seed, self._move_number)
        return self._secret

    def getrandbits(self, k: int, /) -> int:
        if k == 32 and not self.word_used and not self._seeded:
            self.word_used = True
            return bot_word(self._game_seed, self._move_number)
        return MoveRandom.getrandbits(self, k)


def loading_secret(game_seed: int, seat: int) -> int:
    """What seeds the generators while a bot's file is executed, at the start of a game."""
    return hashed_seed(game_seed, f"seat {seat}")


def without_words(bot: Bot) -> Bot:
    """The same function, whose `rng` gives the numbers that it would get in a tournament."""

    def choose(view: Any, rng: Any) -> Any:
        rng.word_used = True
        return bot(view, rng)

    return choose


def with_hashed_seeds(bot: Bot) -> Bot:
    """The same function, with the generators that every entrant has in a tournament.

    The `random` module is seeded too. The function never sees the move's word, from which it
    could work out the game's seed and so the other hands.
    """

    def choose(view: Any, rng: Any) -> Any:
        secret = rng.secret
        with random_module_seeded(secret):
            return bot(view, MoveRandom(secret))

    return choose


# The `random` module has one state for all threads, so only one bot at a time may have it seeded.

_module_lock = threading.Lock()


class _ThreadState(threading.local):
    holds_lock = False


_this_thread = _ThreadState()


def _set_lock_held(held: bool) -> None:
    if held == _this_thread.holds_lock:
        return
    if held:
        _module_lock.acquire()
    else:
        _module_lock.release()
    _this_thread.holds_lock = held


@contextmanager
def _random_module_restored(*, hold_lock: bool) -> Iterator[None]:
    """Run a block with or without the lock. Then put the lock and the generators' states back."""
    held_before = _this_thread.holds_lock
    _set_lock_held(True)
    state = random.getstate()
    state_of_numpy = numpy_state()
    try:
        _set_lock_held(hold_lock)
        yield
    finally:
        _set_lock_held(True)
        random.setstate(state)
        restore_numpy_state(state_of_numpy)
        _set_lock_held(held_before)


def seed_random_module(secret: int) -> None:
    random.seed(secret + 1)  # so that it does not give the same numbers as the bot's `rng`


@contextmanager
def random_module_seeded(secret: int) -> Iterator[None]:
    """Seed the `random` module and NumPy for a bot, and restore their states afterwards."""
    with _random_module_restored(hold_lock=True), NumpySeeded(secret):
        seed_random_module(secret)
        yield


@contextmanager
def random_module_unlocked() -> Iterator[None]:
    """Release the lock for a while, if this thread holds it.

    It does when a bot runs a tournament during its move. The entrants of that tournament may run
    in other threads, which would wait for the lock for ever.
    """
    if _this_thread.holds_lock:
        with _random_module_restored(hold_lock=False):
            yield
    else:
        yield


# Seeds NumPy's global generator for a bot, without importing NumPy for the others.
#
# NumPy imports ``numpy.random`` at its first use, which may be in the middle of a move.


_NAME = "numpy.random"


class NumpySeeded:
    """Inside a ``with`` block, the generator starts from `secret`, whenever it is imported."""

    def __init__(self, secret: int) -> None:
        self._seed = secret % 2**32

    def __enter__(self) -> None:
        if module := sys.modules.get(_NAME):
            module.seed(self._seed)
        else:
            sys.meta_path = [self, *sys.meta_path]  # another thread may be reading the old list

    def __exit__(self, *error: object) -> None:
        if self in sys.meta_path:
            sys.meta_path = [finder for finder in sys.meta_path if finder is not self]

    # The import system calls the next three methods, because this object is in sys.meta_path.

    def find_spec(self, name: str, path: Any = None, target: object = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name == _NAME else None
        if spec:
            self._loader: Any = spec.loader
            spec.loader = self  # type: ignore[assignment]
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        return None  # asks for an ordinary module

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__
        module.__spec__.loader = module.__loader__ = self._loader
        self._loader.exec_module(module)
        module.seed(self._seed)


def numpy_state() -> object:
    """The generator's state, or None if it has not been imported."""
    module = sys.modules.get(_NAME)
    return module.get_state(legacy=False) if module else None


def restore_numpy_state(state: object) -> None:
    module = sys.modules.get(_NAME)
    if module and state:
        module.set_state(state)
    elif module:  # a bot imported it, and the caller must not inherit that bot's seed
        module.seed()
