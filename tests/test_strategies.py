"""The Hypothesis strategies that users get."""

from hypothesis import find, given
from hypothesis import strategies as st

from tortues import testing


def simplest(strategy, condition=lambda value: True):
    return find(strategy, condition)


def test_they_shrink_to_small_readable_cases():
    assert str(simplest(testing.boards())) == "1:GYBRP"
    assert str(simplest(testing.boards(finished=True))) == "1:GYBR 10:P"
    assert str(simplest(testing.cards())) == str(simplest(testing.moves())) == "green+1"
    race = simplest(testing.races(), lambda game: len(game.history) >= 2)
    assert (race.players, race.seed, race.rules, len(race.history)) == (2, 0, "course", 2)


def test_they_reach_the_corners():
    assert simplest(testing.moves(rules="boxed"), lambda move: move.discard).card.steps == -1
    assert simplest(testing.islands_games(), lambda game: game.disc is not None).history[-1].given


@given(st.sampled_from(["course", "boxed"]).flatmap(testing.boards), st.data())
def test_a_boards_moves_are_allowed_on_it(board, data):
    assert board.turtle_moved(data.draw(testing.moves(board))) is not None


@given(testing.races(players=3, rules="boxed") | testing.islands_games(players=3))
def test_games_are_in_progress(game):
    assert (game.players, game.over) == (3, False)
