"""The random numbers must never change: a seed gives the same game in every release."""

import hashlib
from collections import Counter

import pytest

from tortues import Islands, Race, play, simulate
from tortues.common import rng


def test_splitmix64_gives_its_published_outputs():
    assert rng.splitmix(0, 0) == 0xE220A8397B1DCDAF
    assert [rng.splitmix(1234567, n) for n in range(3)] == [
        6457827717110365317,
        3203168211198807973,
        9817491932198370423,
    ]


def test_xoshiro128_plus_plus_gives_its_published_outputs():
    generator = rng.Generator(0)
    generator.state = (1, 2, 3, 4)
    expected = [641, 1573767, 3222811527, 3517856514, 836907274, 4247214768]
    assert [generator.word() for _ in expected] == expected


def test_the_state_is_the_halves_of_two_splitmix_outputs():
    assert rng.Generator(0).state == (0x7B1DCDAF, 0xE220A839, 0xA1B965F4, 0x6E789E6A)


def test_a_bots_word_is_murmur3s_finaliser_of_a_counter():
    key = rng.splitmix(7, 2) % 2**32
    step = 0x9E3779B9
    # MurmurHash3's finaliser is known to map 1 to 0x514E28B7. Find the move whose counter is 1.
    move_at_one = (1 - key) * pow(step, -1, 2**32) % 2**32
    assert rng.bot_word(7, move_at_one) == 0x514E28B7


@pytest.mark.parametrize("n", [1, 5, 72])
def test_below_spreads_words_evenly(n):
    assert rng.below(0, n) == 0
    assert rng.below(2**32 - 1, n) == n - 1
    counts = Counter(rng.below(word, n) for word in range(0, 2**32, 2**16))
    assert max(counts.values()) - min(counts.values()) <= 1


def test_nearby_seeds_give_unrelated_series():
    seeds = {rng.seed_of(seed, game) for seed in range(100) for game in range(100)}
    assert len(seeds) == 100 * 100


def signature(games):
    """Play the games with random bots, and return a checksum of all that happened."""
    digest = hashlib.sha256()
    for game in games:
        play(game, ["random"] * game.players)
        moves = [str(turn.move) for turn in game.history]
        hands = [list(map(str, hand)) for hand in game.hands]
        digest.update(repr(((moves, hands), game.winners)).encode())
    return digest.hexdigest()[:16]


# These values come from the first release. Never update them.


@pytest.mark.parametrize(
    ("rules", "pinned"), [("course", "8d3c050635db1e83"), ("boxed", "e3197777808d3828")]
)
def test_the_races_signature(engine, rules, pinned):
    seeds = [*range(50), 2**63, 2**64 - 1]
    games = [Race(players, seed, rules, engine) for players in (2, 3, 4, 5) for seed in seeds]
    assert signature(games) == pinned


def test_the_islands_signature():
    games = [Islands(players, seed) for players in (2, 3, 4) for seed in range(20)]
    assert signature(games) == "f27d79c47b165d74"


def test_a_simulations_seeds():
    assert simulate(["random"] * 2, games=2, seed=7).seed_of(1) == 11984929618412882174
