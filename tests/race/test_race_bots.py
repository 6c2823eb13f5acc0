"""The race's built-in bots."""

import random
from collections import Counter

import pytest
from helpers import needs_c, race_at

from tortues import Race, TortuesError, bot, simulate


def choices(name, game, tries=1):
    return Counter(str(bot(name)(game.view(), random.Random(seed))) for seed in range(tries))


def test_random_picks_a_playable_place_and_then_a_turtle():
    hand = "red+1 red+1 green-1 any-1 yellow-1"
    game = race_at("1:GY 3:BRP", hand, engine="auto", rules="boxed")
    shares = {move: count / 9000 for move, count in choices("random", game, 9000).items()}
    expected = {"red+1": 2 / 3} | {f"any-1:{turtle}": 1 / 9 for turtle in ("blue", "red", "purple")}
    assert shares == pytest.approx(expected, abs=0.02)


@pytest.mark.parametrize("name", ["greedy", pytest.param("expert", marks=needs_c)])
def test_a_win_in_one_move_is_taken(name):
    game = race_at("1:BP 8:G 9:YR", "green+2 yellow+1 red+1 blue+2 green+1", engine="auto")
    assert choices(name, game, 5) == {"green+2": 5}


def test_greedy_takes_the_first_of_equal_moves():
    game = race_at("1:YBRP 9:G", "green+2 green+1", engine="auto")
    assert choices("greedy", game) == {"green+2": 1}


@pytest.mark.parametrize("name", ["random", "greedy", pytest.param("expert", marks=needs_c)])
def test_a_bot_with_no_legal_move_discards(name):
    game = race_at("1:GYBRP", "red-1 red-1 blue-1 green-1 any-1", engine="auto", rules="boxed")
    assert all(move.startswith("discard:") for move in choices(name, game, 5))


@pytest.mark.long
@needs_c
@pytest.mark.parametrize(("rival", "at_least"), [("random", 0.8), ("greedy", 0.65)])
def test_expert_beats_the_others_from_the_second_seat(rules, rival, at_least):
    """Far below the benchmark's figures: it only catches a broken search."""
    result = simulate([rival, "expert"], games=100, rules=rules, seed=1)
    assert result.wins[1] / result.games > at_least


def test_a_bot_needs_its_own_turn_and_a_view():
    with pytest.raises(TortuesError, match="not that seat's turn"):
        bot("random")(Race(2, 0).view(1), random.Random())
    with pytest.raises(TortuesError, match="a game's view"):
        bot("random")(Race(2, 0), random.Random())
    with pytest.raises(TortuesError, match="did you mean 'expert'"):
        bot("exprt")
