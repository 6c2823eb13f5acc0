"""The map and the roll, against cases worked out on paper."""

import math
from itertools import combinations

import pytest

from tortues import Animal, Islands, Roll
from tortues.islands import sea

ALONG_X = Roll((0, 25), (50, 25))


@pytest.mark.parametrize(
    ("roll", "along", "across", "stop"),
    [
        (ALONG_X, 0, 0, (50, 25)),
        (ALONG_X, 1, 0, (67, 25)),  # 34% of 50
        (ALONG_X, -0.5, 1, (41.5, 39)),  # 28% of 50, to the side
        (Roll((0, 25), (100, 25)), 0, -0.5, (100, 11)),  # twice as far, twice the error
        (Roll((0, 10), (30, 50)), 0, 0.5, (24.4, 54.2)),  # 7 along (-0.8, 0.6)
        (Roll((4, 20), (4, 20)), 1, 1, (4, 20)),
    ],
)
def test_where_the_turtle_stops(roll, along, across, stop):
    assert sea.landing(roll, along, across) == stop


@pytest.mark.parametrize(
    ("start", "stop", "animals"),
    [
        # The otter is at (47, 25), radius 6.5. A foot 1.5 aside touches from x = 47 - 6.32.
        ((0, 25), (38.7, 25), "otter"),
        ((0, 25), (38.6, 25), ""),
        # Its rear feet are 6.21 from the otter, and a front foot 8.1 from the pelican...
        ((0, 25), (55, 25), "otter"),
        # ...and 1.3 farther on, 6.87 from the pelican, whose radius is 7.
        ((0, 25), (56.3, 25), "pelican"),
        # Heading east at y = 32: feet at (44, 30.5), 6.26 from the otter, and (40, 33.5), 4.03
        # from the seal.
        ((0, 32), (42, 32), "seal otter"),
        ((4, 20), (4, 20), ""),
    ],
)
def test_which_islands_the_feet_touch(start, stop, animals):
    assert " ".join(map(str, sea.touched(start, stop))) == animals


def test_islands_lie_on_the_map_with_sea_between_them():
    for one, other in combinations(sea.ISLANDS.values(), 2):
        assert math.dist(one.centre, other.centre) > one.radius + other.radius
    for x, y, radius in sea.ISLANDS.values():
        assert 8 < x - radius < x + radius < 100
        assert 0 < y - radius < y + radius < 50


def test_real_rolls_have_the_chances_that_the_bots_count_on():
    rolls = 2000
    for animal, roll in zip(Animal, Islands().legal_moves(), strict=True):
        games = [Islands(2, seed) for seed in range(rolls)]
        for game in games:
            game.play(roll)
        hits = sum(animal in game.history[0].touched for game in games)
        assert hits / rolls == pytest.approx(sea.chance_to_hit(animal), abs=0.04)


def test_the_easiest_island_is_hit_four_times_in_five_and_the_hardest_one_in_three():
    chances = [sea.chance_to_hit(animal) for animal in Animal]
    assert max(chances) == pytest.approx(4 / 5, abs=0.04)
    assert min(chances) == pytest.approx(1 / 3, abs=0.04)


def test_aiming_between_two_neighbours_can_be_the_best_way_to_touch_either():
    def chance_of_either(roll, pair):
        outcomes = sea.outcomes(roll)
        return sum(chance for touched, chance in outcomes.items() if set(touched) & set(pair))

    def gain_from_aiming_between(pair):
        best_direct_aim = max(chance_of_either(sea.aim(animal), pair) for animal in pair)
        return chance_of_either(sea.aim(*pair), pair) - best_direct_aim

    assert any(gain_from_aiming_between(pair) > 0.02 for pair in combinations(Animal, 2))
