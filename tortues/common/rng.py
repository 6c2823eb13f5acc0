"""Chance, as in ``csrc/chance.h``. None of it may change: a seed names one game for good."""

import os
from collections.abc import Sequence
from typing import TypeVar

from tortues.common.errors import whole_number
from tortues.common.messages import problems

T = TypeVar("T")

MASK_32 = 2**32 - 1
MASK_64 = 2**64 - 1


def checked_seed(seed: object) -> int:
    """The seed, or one from the system for None."""
    if type(seed) is int and 0 <= seed <= MASK_64:  # first, since a new game is a hot path
        return seed
    if seed is None:
        return int.from_bytes(os.urandom(8), "little")
    return whole_number(seed, problems.SEED, 0, MASK_64)


def splitmix(seed: int, n: int) -> int:
    """Output number `n`, from 0, of SplitMix64."""
    z = (seed + (n + 1) * 0x9E3779B97F4A7C15) & MASK_64
    z = ((z ^ z >> 30) * 0xBF58476D1CE4E5B9) & MASK_64
    z = ((z ^ z >> 27) * 0x94D049BB133111EB) & MASK_64
    return z ^ z >> 31


def seed_of(seed: int, game: int) -> int:
    """The seed of one game of a series. Mixing twice keeps nearby series unrelated."""
    return splitmix(splitmix(seed, 0), game)


def below(word: int, n: int) -> int:
    """A number below `n`, for `n` up to 256, from the top 24 bits of a word."""
    return (word >> 8) * n >> 24


def leftover(word: int, n: int) -> int:
    """What ``below(word, n)`` leaves of the word, good for one more choice."""
    return ((word >> 8) * n << 8) & MASK_32


def bot_word(seed: int, move_number: int) -> int:
    """A bot's word for a move: a counter through MurmurHash3's finaliser."""
    z = (splitmix(seed, 2) + move_number * 0x9E3779B9) & MASK_32
    z = ((z ^ z >> 16) * 0x85EBCA6B) & MASK_32
    z = ((z ^ z >> 13) * 0xC2B2AE35) & MASK_32
    return z ^ z >> 16


def _rotated(word: int, bits: int) -> int:
    return (word << bits | word >> (32 - bits)) & MASK_32


class Generator:
    """xoshiro128++, seeded through SplitMix64. It deals, draws and rolls."""

    def __init__(self, seed: int) -> None:
        a, b = splitmix(seed, 0), splitmix(seed, 1)
        self.state = (a & MASK_32, a >> 32, b & MASK_32, b >> 32)

    def word(self) -> int:
        s0, s1, s2, s3 = self.state
        result = (_rotated((s0 + s3) & MASK_32, 7) + s0) & MASK_32
        s2 ^= s0
        s3 ^= s1
        self.state = (s0 ^ s3, s1 ^ s2, s2 ^ (s1 << 9) & MASK_32, _rotated(s3, 11))
        return result

    def pick(self, items: Sequence[T]) -> T:
        return items[below(self.word(), len(items))]

    def take(self, items: list[T]) -> T:
        """Remove the k-th item, for a random k."""
        return items.pop(below(self.word(), len(items)))
