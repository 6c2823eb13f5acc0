"""The Hypothesis strategies that users get."""

import pytest
from hypothesis import Phase, find, given, seed, settings
from hypothesis import strategies as st

from tortues import Race, testing


def simplest(strategy, condition=lambda value: True):
    return find(strategy, condition)


def examples(strategy, random_seed):
    """The examples that one run with Hypothesis's default settings generates."""
    generated = []

    @seed(random_seed)
    @settings(max_examples=100, phases=[Phase.generate])
    @given(strategy)
    def collect(example):
        generated.append(example)

    collect()
    return generated


def was_reshuffled(game):
    return len(game.discards) < len(game.history)


def test_strategies_shrink_to_small_readable_cases():
    assert str(simplest(testing.boards())) == "1:GYBRP"
    assert str(simplest(testing.boards(finished=True))) == "1:GYBR 10:P"
    assert str(simplest(testing.cards())) == "green+1"
    assert str(simplest(testing.moves())) == "green+1"
    race = simplest(testing.races(), lambda game: len(game.history) >= 2)
    assert race.players == 2
    assert race.seed == 0
    assert race.rules == "course"
    assert len(race.history) == 2


def test_moves_include_discards():
    move = simplest(testing.moves(rules="boxed"), lambda move: move.discard)
    assert move.card.steps == -1


def test_islands_games_include_a_card_being_won():
    game = simplest(testing.islands_games(), lambda game: game.disc is not None)
    assert game.history[-1].given


def test_rule_sets_shrink_to_course_and_vary_every_option():
    assert str(simplest(testing.rule_sets())) == "course"
    seen = " ".join(map(str, examples(testing.rule_sets(), 0)))
    for option in [
        "squares:",
        "hand:",
        "start:",
        "back:",
        "carry:",
        "last:b",
        "last:c",
        "tie:",
        "color+2:",
        "last-1:",
        "any",
    ]:
        assert option in seen


@pytest.mark.parametrize("run", range(3))
def test_a_default_run_of_dealt_races_reaches_the_rare_rules(run):
    games = examples(testing.races(), run)
    assert {game.rules for game in games} == {"course", "boxed"}
    assert any(game.rules == "course" and was_reshuffled(game) for game in games)
    assert any(turn.move.discard for game in games for turn in game.history)
    for game in games:
        again = Race(game.players, game.seed, game.rules)
        for turn in game.history:
            again.play(turn.move)
        assert again.hands == game.hands
        assert len(game.history) <= 60


@given(testing.rule_sets().flatmap(testing.boards), st.data())
def test_a_boards_moves_are_allowed_on_it(board, data):
    assert board.turtle_moved(data.draw(testing.moves(board))) is not None


@given(testing.races(players=3, rules="boxed") | testing.islands_games(players=3))
def test_games_are_in_progress(game):
    assert game.players == 3
    assert not game.over
