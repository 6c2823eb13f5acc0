"""`simulate`: the fast paths in C play exactly the same games as `play` does."""

import json
import math
import os
from collections import Counter
from functools import cache

import pytest
from helpers import HOUSE_RULES, needs_c, race_at, write
from hypothesis import given, settings
from hypothesis import strategies as st

from tortues import Islands, Race, Simulation, TortuesError, bot, play, simulate, testing
from tortues.arena.results import interval
from tortues.common.game_type import Totals
from tortues.common.rng import seed_of
from tortues.race import native
from tortues.race.values.rules import most_players

PLAYERS = pytest.mark.parametrize("players", [2, 3, 4, 5])


@pytest.fixture(params=native.PATHS)
def path(request):
    """Each way in which the C core can play a batch, if this processor supports it."""
    if not native.BUILT:
        pytest.skip("the C core was not built")
    if native.PATHS.index(request.param) > native.PATHS.index(native.best_path()):
        pytest.skip("this machine cannot run that path")
    return request.param


def one_at_a_time(bots, rules, seed, games, max_turns=2000):
    """What `native.play_batch` should return, from games played through the public interface."""
    return _cached_totals(tuple(bots), rules, seed, games, max_turns)


@cache
def _cached_totals(bots, rules, seed, games, max_turns):
    wins = [0] * len(bots)
    unfinished = 0
    lengths = Counter()
    for number in games:
        game = play(Race(len(bots), seed_of(seed, number), rules), bots, max_turns=max_turns)
        for seat in game.winners:
            wins[seat] += 60 // len(game.winners)
        if not game.over:
            unfinished += 1
        lengths[len(game.history)] += 1
    return Totals(wins, unfinished, lengths)


@PLAYERS
def test_each_path_plays_the_games_that_play_does(path, rules, players):
    bots = ("random", "greedy", "random", "random", "greedy")[:players]
    batch = bots, rules, 2**64 - 1, range(3, 3 + 64 + 7)
    assert native.play_batch(*batch, 2000, path) == one_at_a_time(*batch)


@PLAYERS
@pytest.mark.parametrize("games", [1, 63, 64, 65, 513, 2_011])
def test_lanes_agree_with_one_by_one_for_any_batch_size(path, rules, players, games):
    batch = ["random"] * players, rules, 5, range(games), 2000
    assert native.play_batch(*batch, path) == native.play_batch(*batch, "one by one")


@pytest.mark.parametrize(
    ("rules", "players", "seed", "first", "pile"),
    [("course", 5, 47028, 21952, 47), ("boxed", 5, 0, 0, 27), ("boxed", 2, 0, 0, 42)],
)
def test_games_that_outlast_the_pile(path, rules, players, seed, first, pile):
    batch = ["random"] * players, rules, seed, range(first, first + 64)
    expected = one_at_a_time(*batch)
    assert max(expected.lengths) > pile + 1
    assert native.play_batch(*batch, 2000, path) == expected


def test_a_game_too_long_for_its_lane_is_finished_by_itself(path, rules):
    batch = ["random"] * 4, rules, 1, range(128)
    expected = one_at_a_time(*batch)
    for lane_turns in (2, 20):
        assert native.play_batch(*batch, 2000, path, lane_turns) == expected


@pytest.mark.parametrize("max_turns", [0, 1, 18])
def test_games_are_stopped_at_max_turns(path, max_turns):
    batch = ["random"] * 3, "course", 1, range(70), max_turns
    assert native.play_batch(*batch, path) == one_at_a_time(*batch)


@needs_c
@pytest.mark.parametrize(
    ("bots", "games"),
    [
        (["greedy", "random", "greedy"], 60),
        (["greedy"] * 5, 30),
        (["expert", "greedy", "random"], 4),
    ],
)
def test_the_bots_in_c_choose_as_they_do_from_python(rules, bots, games):
    batch = bots, rules, 9, range(games)
    assert native.play_batch(*batch, 2000) == one_at_a_time(*batch)


@needs_c
@settings(max_examples=60)
@given(
    testing.rule_sets(),
    st.lists(st.sampled_from(["random", "greedy"]), min_size=2, max_size=5),
    st.integers(0, 2**64 - 1),
)
def test_every_path_plays_the_same_games_under_house_rules(rules, bots, seed):
    batch = bots[: most_players(rules)], str(rules), seed, range(300), 150
    expected = native.play_batch(*batch, "one by one")
    for path in native.PATHS[1:]:
        assert native.play_batch(*batch, path, lane_turns=150) == expected


@needs_c
@settings(max_examples=30)
@given(testing.rule_sets())
def test_the_bots_in_c_choose_as_they_do_from_python_under_house_rules(rules):
    batch = ["greedy", "random"], str(rules), 9, range(3), 100
    assert native.play_batch(*batch) == one_at_a_time(*batch)


@needs_c
@pytest.mark.parametrize("rules", HOUSE_RULES)
def test_the_expert_plays_house_rules_alike_in_c_and_from_python(rules):
    batch = ["expert", "random"], rules, 9, range(2), 100
    assert native.play_batch(*batch) == one_at_a_time(*batch)


def test_results_are_equal_whatever_the_engine_the_jobs_or_the_kind_of_bot(rules):
    def wrapped(view, rng):
        return bot("random")(view, rng)

    options = {"games": 150, "seed": 3, "rules": rules}
    expected = simulate(["random"] * 3, engine="python", **options)
    assert simulate(["random"] * 3, jobs=1, **options) == expected
    assert simulate(["random"] * 3, jobs=5, **options) == expected
    assert simulate(["random", wrapped, "random"], **options) == expected


@pytest.mark.parametrize(("game", "game_class"), [("race", Race), ("islands", Islands)])
def test_game_i_is_the_game_of_its_seed(game, game_class):
    bots = ["greedy", "random"]
    result = simulate(bots, games=20, game=game)
    winners = Counter(play(game_class(2, result.seed_of(i)), bots).winners for i in range(20))
    assert result.wins == (winners[0,], winners[1,])
    assert simulate(bots, games=20, game=game, seed=result.seed, jobs=1) == result
    assert result.games == 20
    assert sum(result.lengths.values()) == 20
    assert sum(length * count for length, count in result.lengths.items()) == result.turns


@needs_c
def test_a_shared_win_is_split():
    result = simulate(["random"] * 2, games=100_001, rules="boxed", seed=0)
    assert sum(result.wins) == 100_001
    batches = (native.play_batch(["random"] * 2, "boxed", n, range(10**4), 2000) for n in range(99))
    half_a_win = 30  # wins are in sixtieths
    assert any(wins[0] % 60 == half_a_win for wins, _, _ in batches)


@needs_c
def test_the_length_of_a_race_is_what_a_separate_program_found():
    result = simulate(["random"] * 4, games=4_000_000, seed=1)
    mean = result.turns / result.games
    variance = sum(count * (n - mean) ** 2 for n, count in result.lengths.items()) / result.games
    assert mean == pytest.approx(18.245, abs=0.012)
    assert math.sqrt(variance) == pytest.approx(5.44, abs=0.012)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"games": 0}, "games must be"),
        ({"games": 1e3}, "games must be"),
        ({"jobs": 0}, "jobs must be"),
        ({"max_turns": -1}, "max_turns must be"),
        ({"game": "island"}, "did you mean 'islands'"),
        ({"game": "islands", "rules": "boxed"}, "one set of rules"),
        ({"game": "islands", "engine": "c"}, "no C engine"),
    ],
)
def test_wrong_options_name_the_cause(options, cause):
    with pytest.raises(TortuesError, match=cause):
        simulate(["random"] * 2, **{"games": 5} | options)


def test_wilsons_interval():
    assert interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)


@pytest.mark.parametrize("game", ["race", "islands"])
def test_files_are_played_in_other_processes_with_the_same_result(folder, capsys, game):
    source = """
import os, random
print(os.getpid())
def choose(view, rng): return random.choice(view.legal_moves())
"""
    bots = [write("b.py", source), "greedy"]
    options = {"games": 12, "seed": 1, "game": game}
    expected = simulate(bots, jobs=1, **options)
    assert capsys.readouterr().out.split() == [str(os.getpid())] * 12
    assert simulate(bots, jobs=2, **options) == expected
    printed = capsys.readouterr().out.split()
    assert len(printed) == 12
    assert str(os.getpid()) not in printed


def test_a_bots_own_error_comes_back_from_another_process(folder):
    source = (
        "def choose(view, rng): return view.hand[0] if rng.random() < 0.99 else {}[rng.random()]"
    )
    errors = []
    for jobs in (1, 2):
        with pytest.raises(KeyError) as caught:
            simulate([write("b.py", source), "random"], games=200, seed=1, jobs=jobs)
        errors.append(caught.value.args)
    assert errors[0] == errors[1]


@needs_c
def test_greedy_is_exact_in_the_lanes_even_where_its_odds_almost_tie(path):
    """Far behind on a long track, a turtle's odds are near the tolerance within which moves tie."""
    game = race_at("1:G 2:Y 3:B 12:R 13:P", engine="c", rules="squares:15", owners="green yellow")
    batch = ["greedy"] * 2, game.rules, 1, range(2000), 2000
    start = game._engine
    expected = native.play_batch(*batch, "one by one", start=start)
    assert native.play_batch(*batch, path, start=start) == expected


def test_rates_count_unfinished_games_and_intervals_are_wilsons():
    result = Simulation(games=100, turns=0, wins=(50, 10, 0), unfinished=40, lengths={}, seed=0)
    assert result.rates == (0.5, 0.1, 0)
    # The roots in p of (rate - p)**2 == 1.96**2 * p * (1 - p) / 100.
    expected = [(0.4038, 0.5962), (0.0552, 0.1744), (0, 0.0370)]
    assert list(result.intervals) == [pytest.approx(ends, abs=1e-4) for ends in expected]


def test_rates_and_intervals_equal_those_of_the_command_line(tortues):
    run = tortues("simulate", "greedy", "random", "random", "--games", 300, "--seed", 4, "--json")
    printed = json.loads(run.out)
    result = simulate(["greedy", "random", "random"], games=300, seed=4)
    assert tuple(printed["rates"]) == result.rates
    assert tuple(map(tuple, printed["intervals"])) == result.intervals
