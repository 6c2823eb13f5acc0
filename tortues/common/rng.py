"""Random number generators, which give the same numbers as those of the C core.

Their output must never change, because a seed gives the same game in every release. In this
module, a "word" is a random 32-bit integer.
"""

from collections.abc import Sequence
from functools import lru_cache
from os import urandom
from typing import TypeVar

from tortues.common.errors import whole_number
from tortues.common.messages import problems

T = TypeVar("T")

MASK_32 = 2**32 - 1
MASK_64 = 2**64 - 1


def checked_seed(seed: object) -> int:
    """Check a user's seed. For None, take a new one from the operating system."""
    if type(seed) is int and 0 <= seed <= MASK_64:  # the usual case, which must be fast
        return seed
    if seed is None:
        return int.from_bytes(urandom(8), "little")
    return whole_number(seed, problems.SEED, 0, MASK_64)


def splitmix(seed: int, n: int) -> int:
    """Output number `n`, counted from 0, of the SplitMix64 generator."""
    z = (seed + (n + 1) * 0x9E3779B97F4A7C15) & MASK_64
    z = ((z ^ (z >> 30)) * 0xBF58476D1CE4E5B9) & MASK_64
    z = ((z ^ (z >> 27)) * 0x94D049BB133111EB) & MASK_64
    return z ^ (z >> 31)


def seed_of(seed: int, game: int) -> int:
    """The seed of game number `game` of a run. Mixing twice keeps nearby seeds unrelated."""
    return splitmix(splitmix(seed, 0), game)


def below(word: int, n: int) -> int:
    """Scale the top 24 bits of a word to a number from 0 to ``n - 1``. `n` is at most 256."""
    return ((word >> 8) * n) >> 24


def leftover(word: int, n: int) -> int:
    """A word made of the bits that ``below(word, n)`` did not use, for one more choice."""
    return (((word >> 8) * n) << 8) & MASK_32


@lru_cache(16)
def _bot_key(seed: int) -> int:
    return splitmix(seed, 2)


def bot_word(seed: int, move_number: int) -> int:
    """The word that a built-in bot uses for one move: MurmurHash3's finaliser of a counter."""
    z = (_bot_key(seed) + move_number * 0x9E3779B9) & MASK_32
    z = ((z ^ (z >> 16)) * 0x85EBCA6B) & MASK_32
    z = ((z ^ (z >> 13)) * 0xC2B2AE35) & MASK_32
    return z ^ (z >> 16)


class Generator:
    """The xoshiro128++ generator, seeded by SplitMix64. Games use it to deal, draw and roll."""

    def __init__(self, seed: int) -> None:
        first = splitmix(seed, 0)
        second = splitmix(seed, 1)
        self.state = (first & MASK_32, first >> 32, second & MASK_32, second >> 32)

    def word(self) -> int:
        """Return the next 32 random bits."""
        s0, s1, s2, s3 = self.state
        total = (s0 + s3) & MASK_32
        s2 ^= s0
        s3 ^= s1
        self.state = (s0 ^ s3, s1 ^ s2, s2 ^ ((s1 << 9) & MASK_32), (s3 << 11 | s3 >> 21) & MASK_32)
        return ((total << 7 | total >> 25) + s0) & MASK_32

    def copy(self) -> "Generator":
        other = object.__new__(Generator)
        other.state = self.state
        return other

    def pick(self, items: Sequence[T]) -> T:
        """Return a random item."""
        return items[below(self.word(), len(items))]

    def take(self, items: list[T]) -> T:
        """Remove a random item from the list, and return it."""
        return items.pop(below(self.word(), len(items)))
