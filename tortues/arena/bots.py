"""Finding bots, loading them from files, and giving them their chance."""

import hashlib
import os
import random
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from typing import Any, NamedTuple

from tortues import files
from tortues.catalog import MOVE_CLASSES, game_seen_in
from tortues.description import Bot, Setup
from tortues.errors import TortuesError, as_list, expected, one_of
from tortues.supervisor import loading
from tortues.words import folded, problems, quoted

BotLike = Bot | str | os.PathLike[str]
NAMES = ("random", "greedy", "expert")


@dataclass(frozen=True)
class BuiltIn:
    """A built-in bot, which plays either game."""

    name: str

    def __call__(self, view: Any, rng: random.Random) -> Any:
        choose = game_seen_in(view).bots[self.name]
        if not view.legal_moves():
            raise TortuesError(problems.NOT_ITS_TURN)
        return choose(view, rng)

    def __repr__(self) -> str:
        return f"bot({self.name!r})"


def bot(name: str) -> Bot:
    """A built-in bot as a function ``(view, rng) -> move``: "random", "greedy" or "expert"."""
    return BuiltIn(one_of(name, problems.BOT, NAMES))


class BotFile(NamedTuple):
    """A bot's source, which can travel to another process or machine."""

    path: str
    source: bytes

    def load(self) -> Bot:
        """Execute the module afresh."""
        module = loading.load(self.path, self.source)
        choose = vars(module).get("choose")
        if not callable(choose):
            raise TortuesError(problems.NO_CHOOSE)

        def in_its_module(view: Any, rng: random.Random) -> Any:
            loading.enter(module)
            return choose(view, rng)

        return in_its_module


def resolve(given: object) -> Bot | BotFile:
    """What a name, a path or a function stands for. No code is run."""
    if callable(given):
        return given
    if not isinstance(given, str | os.PathLike):
        raise expected(problems.A_BOT, given)
    if isinstance(given, str) and (folded(given) in NAMES or not is_path(given)):
        return bot(given)
    path = files.as_path(given)
    if path.suffix.lower() != ".py":
        raise files.cannot_read(path, problems.NOT_PYTHON)
    return BotFile(str(path), files.read_bytes(path))


def is_path(text: str) -> bool:
    """Whether a text is meant as a file's path, and not as a misspelt name."""
    return text.lower().endswith(".py") or os.path.exists(text)


def resolve_all(bots: object, setup: Setup[Any]) -> list[Bot | BotFile]:
    resolved = [resolve(given) for given in as_list(bots)]
    for one in resolved:
        if isinstance(one, BuiltIn):
            setup.require_bot(one.name)
    return resolved


def move_text(move: object) -> str:
    """The text of what a bot returned."""
    if not isinstance(move, MOVE_CLASSES):
        raise TortuesError(problems.NOT_A_MOVE(value=quoted(move)))
    return str(move)


def one_way(seed: int, purpose: object) -> int:
    """A number that depends on the seed but, unlike SplitMix64's, does not give it away."""
    digest = hashlib.blake2b(f"{seed} {purpose}".encode(), digest_size=16).digest()
    return int.from_bytes(digest, "little")


class MoveRandom(random.Random):
    """A bot's chance for one move. Its first ``getrandbits(32)`` is the word that C would use."""

    def __init__(self, secret: int = 0, *, word: int | None = None) -> None:
        super().__init__(secret)
        self.secret = secret
        self.word = word

    def getrandbits(self, k: int, /) -> int:
        if k == 32 and self.word is not None:
            word, self.word = self.word, None
            return word
        return super().getrandbits(k)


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
def global_random(secret: int) -> Iterator[None]:
    """Seed the `random` module for a bot that uses it, and put it back as it was."""
    with _guard_held(True):
        random.seed(secret + 1)
        yield


def global_random_lent() -> AbstractContextManager[None]:
    """If a bot starts a tournament, that one's bots need the module, perhaps in other threads."""
    return _guard_held(False) if getattr(_this_thread, "holds", False) else nullcontext()
