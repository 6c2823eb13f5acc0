"""``testing.check_functions``, as a user calls it from their own tests."""

import random
from functools import partial

import pytest
from helpers import program, python

from tortues import TortuesError
from tortues.testing import check_functions

# A deck of twelve cards, as in cards.py.
SMALL = "squares:5 hand:2 color+2:0 color+1:2 color-1:0 last+2:0 last+1:2 last-1:0"


def last_turtle(square, height, from_the_top=True):
    def standing(turtle):
        return square[turtle], -height[turtle] if from_the_top else height[turtle]

    return min(range(5), key=standing)


@pytest.fixture
def cards():
    """The names that cards.py defines."""
    names = {"__name__": "cards"}
    exec(program("cards.py"), names)
    return names


def test_a_right_function_passes():
    check_functions(last_turtle=last_turtle, rules="squares:6")


def test_a_wrong_function_fails_with_its_rule():
    with pytest.raises(AssertionError, match="It breaks R16"):
        check_functions(last_turtle=partial(last_turtle, from_the_top=False), rules="squares:6")


def test_at_least_one_function_is_needed():
    with pytest.raises(TortuesError, match="at least one function"):
        check_functions()


def test_a_right_deal_and_draw_pass_and_leave_the_callers_generator_alone(cards):
    state = random.getstate()
    check_functions(deal_game=cards["deal_game"], draw_card=cards["draw_card"], rules=SMALL)
    assert random.getstate() == state


def test_a_draw_that_does_nothing_fails(cards):
    with pytest.raises(AssertionError, match="It breaks R6"):
        check_functions(deal_game=cards["deal_game"], draw_card=lambda *_: None, rules=SMALL)


def test_the_check_loads_nothing_of_the_classroom():
    modules = python("import sys, tortues.testing; print(*sys.modules)")
    assert "tortues.classroom" not in modules


def test_a_list_that_changes_its_length_is_named():
    def move_turtle(square, height, turtle, steps):
        square.append(height.pop())  # there are still ten numbers in all

    with pytest.raises(AssertionError, match="must keep five items each"):
        check_functions(move_turtle=move_turtle, rules="squares:5")


def test_an_answer_too_large_for_a_byte_is_wrong():
    with pytest.raises(AssertionError, match="It breaks R16"):
        check_functions(last_turtle=lambda *board: last_turtle(*board) + 256, rules="squares:5")


def test_each_call_gets_its_own_lists():
    def race_winner(square, height, owned, players):
        assert len(owned) == players
        ranks = [(-square[turtle], height[turtle]) for turtle in owned]
        winner = ranks.index(min(ranks)) if 5 in square else -1
        for argument in (square, height, owned):
            argument.clear()
        return winner

    check_functions(race_winner=race_winner, rules="squares:5")
