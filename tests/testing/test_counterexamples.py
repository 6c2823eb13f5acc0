"""A game that Hypothesis prints can be pasted into a test, and is then the same game."""

import random
from types import SimpleNamespace

import pytest
from helpers import HOUSE_RULES, played, state_of
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from tortues import Islands, Race, testing


def counterexample(strategy, is_wrong):
    """Run a property that fails. Return the game that it failed on, and the printed code's game."""
    failed_on = []

    @settings(database=None, derandomize=True, max_examples=500, phases=[Phase.generate])
    @given(strategy)
    def holds(game):
        if is_wrong(game):
            failed_on.append(game.copy())
            played(game, 1)  # what the test does to the game must not change what is printed
            raise AssertionError

    with pytest.raises(AssertionError) as caught:
        holds()
    # Python 3.10 has no notes of its own, but Hypothesis sets this attribute there too.
    report = caught.value.__notes__[0]
    code = report[report.index("holds(") :]
    pasted = eval(code, {"holds": lambda game: game, "Race": Race, "Islands": Islands})
    return failed_on[-1], pasted


def has_moves(game):
    return len(game.history) >= 3


def sampled_and_played(game):
    return played(game.view().sample(random.Random(1)), 3)


CASES = {
    "new race": (testing.races(), lambda game: not game.history),
    "reshuffled": (testing.races(), lambda game: len(game.discards) < len(game.history)),
    "discard": (testing.races(), lambda game: any(turn.move.discard for turn in game.history)),
    "house rules": (testing.races(rules=HOUSE_RULES[1]), has_moves),
    "python engine": (testing.races(engine="python"), has_moves),
    "race from a position": (
        testing.races(rules="boxed").filter(has_moves).map(sampled_and_played),
        has_moves,
    ),
    "finished race": (testing.races().map(played), has_moves),
    "islands before a roll": (testing.islands_games(), lambda game: game.disc and not game.touched),
    "islands before a question": (testing.islands_games(), lambda game: game.disc and game.touched),
    "islands from a position": (
        testing.islands_games().filter(lambda game: game.disc).map(sampled_and_played),
        has_moves,
    ),
    "manual rolls": (
        st.builds(Islands, manual_rolls=st.just(True), seed=st.just(1)).map(played),
        has_moves,
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_the_printed_code_rebuilds_the_game_and_its_later_draws(case):
    game, pasted = counterexample(*CASES[case])
    assert state_of(pasted) == state_of(game)
    assert pasted.view() == game.view()
    if isinstance(game, Race):
        assert pasted.engine == game.engine
    assert state_of(played(pasted)) == state_of(played(game))


@pytest.mark.parametrize("game_class", [Race, Islands])
def test_another_pretty_printer_such_as_ipythons_gets_the_summary(game_class):
    game = played(game_class(2, seed=1), 2)
    printed = []
    game._repr_pretty_(SimpleNamespace(text=printed.append), False)
    assert printed == [repr(game)]
