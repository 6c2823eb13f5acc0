"""The race's built-in bots."""

import math
import random
import re
import runpy
from collections import Counter

import pytest
from helpers import COLORS, HOUSE_RULES, ROOT, needs_c, played, race_at
from hypothesis import Phase, example, given, reject, settings
from hypothesis import strategies as st

from tortues import Move, Race, Rules, TortuesError, bot, simulate
from tortues.testing import rule_sets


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


@pytest.mark.parametrize("name", ["greedy", pytest.param("expert", marks=needs_c)])
@pytest.mark.parametrize(
    ("board", "hand", "expected"),
    [
        ("1:YBRP 9:G", "green+2 green+1", "green+1"),
        ("1:BP 9:YRG", "green+2 red+1 red+2 green+1 green+1", "green+1"),
    ],
)
def test_of_moves_that_all_win_a_bot_takes_the_last_turtle_and_the_lowest_value(
    name, board, hand, expected
):
    game = race_at(board, hand, engine="auto", owners="green blue")
    assert choices(name, game) == {expected: 1}


def quick_expert(view, rng):
    """With one playout, most of its choices are ties."""
    return bot("expert", playouts=1)(view, rng)


def wins_by_colour(player, rules, players, games):
    table = simulate([player] * players, games=games, rules=rules, seed=1, table=True).table
    wins = Counter()
    for seat in range(players):
        for turtle, share in zip(table[f"turtle_{seat}"], table[f"win_{seat}"], strict=True):
            wins[turtle] += share
    return [wins[turtle] for turtle in range(5)]


@needs_c
@pytest.mark.parametrize(
    ("player", "games"),
    [
        ("random", 20_000),
        ("greedy", 20_000),
        pytest.param(quick_expert, 300, marks=pytest.mark.long, id="expert"),
    ],
)
@settings(max_examples=4, phases=[Phase.explicit, Phase.generate])
@given(rule_sets(), st.integers(2, 5))
@example(Rules("course"), 4)
@example(Rules("boxed"), 4)
@example(Rules("boxed squares:5 hand:2 color-1:5 tie:top"), 2)  # many discards
def test_no_bot_favours_a_colour(player, games, rules, players):
    try:
        wins = wins_by_colour(player, rules, players, games)
    except TortuesError:  # too few cards for these players, or a race that never ends
        reject()
    fair = sum(wins) / 5
    assert wins == pytest.approx([fair] * 5, abs=5 * math.sqrt(fair))


def with_next_colours(text):
    """Green becomes yellow, yellow becomes blue, and so on round to green."""
    following = dict(zip(COLORS, [*COLORS[1:], COLORS[0]], strict=True))
    following |= dict(zip("GYBRP", "YBRPG", strict=True))
    return re.sub("|".join(following), lambda match: following[match[0]], str(text))


@pytest.mark.parametrize("rules", ["course", "boxed", "boxed hand:2 color-1:5", *HOUSE_RULES])
def test_greedy_plays_the_same_move_in_other_colours_and_so_does_the_manuals(rules):
    my_greedy = runpy.run_path(str(ROOT / "docs/examples/my_greedy.py"))["choose"]
    for seed in range(150):
        game = played(Race(2, seed, rules), moves=seed % 5, seed=seed)
        if game.over:
            continue
        recoloured = Race.from_position(
            with_next_colours(game.board),
            map(with_next_colours, game.turtles),
            [map(with_next_colours, hand) for hand in game.hands],
            current=game.current,
            rules=rules,
        )
        (move,) = choices("greedy", game)
        assert choices("greedy", recoloured) == {with_next_colours(move): 1}
        assert my_greedy(game.view(), None) == Move.parse(move)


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
