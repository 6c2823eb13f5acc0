"""`testing.check_positions`: every move of every arrangement, for a game of any shape."""

import textwrap
from functools import partial

import pytest
from faulty_races import BEST, FAULTS, RIGHT_SOURCE, class_in
from helpers import replaced
from hypothesis import HealthCheck, given, settings

from tortues import Race, Rules, testing
from tortues.testing import check_positions

SHORT = "course squares:5"


def short(source):
    return class_in(replaced(source, "= 1, 10", "= 1, 5"))


def failure(from_position, **options):
    with pytest.raises(AssertionError) as caught:
        check_positions(from_position, **options)
    return str(caught.value)


def paste(message, **names):
    exec(textwrap.dedent(message.partition("with no seed:\n")[2]), names)


@pytest.mark.parametrize("rules", [SHORT, "boxed squares:5"])
def test_both_engines_pass(rules, engine):
    result = check_positions(partial(Race.from_position, engine=engine), rules=rules, strict=True)
    assert set(result.not_checked) - {"R4", "R5", "B1"} == {"R2", "R3", "R6", "R7", "R18"}


@pytest.mark.long
def test_both_engines_are_proved_on_every_move_of_every_board(engine):
    result = check_positions(partial(Race.from_position, engine=engine), exhaustive=True)
    assert result.boards == 154_440  # 9 * 10 * 11 * 12 * 13
    assert result.moves >= 18 * result.boards


def test_every_unfinished_board_is_set_up():
    boards = set()

    def from_position(board, turtles, hands):
        boards.add(board)
        return Race.from_position(board, turtles, hands)

    result = check_positions(from_position, rules=SHORT)
    assert len(boards) == result.boards == 4 * 5 * 6 * 7 * 8


@pytest.mark.long
def test_both_engines_pass_under_drawn_rule_sets(engine):
    @settings(max_examples=3, suppress_health_check=list(HealthCheck))
    @given(testing.rule_sets())
    def passes(rules):
        rules = Rules(rules, squares=min(rules.squares, 6))
        result = check_positions(partial(Race.from_position, engine=engine), rules=rules)
        assert "R8" not in result.not_checked

    passes()


def test_every_arrangement_is_asked_every_card():
    asked = set()

    class Spy(Race):
        def play(self, move):
            board = self.board
            turtle = board.turtle_moved(move)
            shape = tuple(map(len, board.squares))
            asked.add((shape, board.ranking.index(turtle), move.card.steps, move.card.kind))
            super().play(move)

    check_positions(Spy.from_position, rules=SHORT)
    assert len(asked) == 56 * 6 * 3  # five turtles on four squares; five colours and last


OF_POSITIONS = [name for name in FAULTS if FAULTS[name].rule not in ("R3", "R4", "R5", "R6", "R7")]


@pytest.mark.parametrize("name", OF_POSITIONS)
def test_a_fault_is_named_and_its_pasted_test_fails_until_it_is_mended(name):
    wrong = short(FAULTS[name].source)
    message = failure(wrong.from_position, rules=SHORT)
    assert message.split()[0] == FAULTS[name].rule
    with pytest.raises((AssertionError, KeyError, ValueError)):
        paste(message, MyRace=wrong)
    paste(message, MyRace=short(RIGHT_SOURCE))


@pytest.mark.parametrize(
    ("old", "new", "rule"),
    [
        ("+= moving", "+= moving[::-1] if origin == 4 and len(moving) == 5 else moving", "R9"),
        (BEST, f"{BEST} if set(self.turtles) - set(self.stacks[1]) else self.turtles[0]", "R15"),
    ],
    ids=["five leave the last square but one", "owners on the start"],
)
def test_a_fault_of_one_rare_position_is_found(old, new, rule):
    wrong = short(replaced(RIGHT_SOURCE, old, new))
    assert failure(wrong.from_position, rules=SHORT).startswith(rule)


def test_every_forced_discard_is_asked():
    class NoDiscards(Race):
        def play(self, move):
            if not move.discard:
                super().play(move)

    assert failure(NoDiscards.from_position, rules="boxed squares:5").startswith("B6")


def test_illegal_moves_are_offered_only_to_a_strict_game():
    from_position = short(RIGHT_SOURCE).from_position
    message = failure(from_position, rules=SHORT, strict=True)
    with pytest.raises(AssertionError):
        paste(message, MyRace=short(RIGHT_SOURCE))
    paste(message, MyRace=Race)
    result = check_positions(Race.from_position, rules="boxed squares:5")
    assert "strict=True" in result.not_checked["B3"]


def test_a_rule_may_be_skipped():
    wrong = short(FAULTS["the top of the finish wins"].source)
    result = check_positions(wrong.from_position, rules=SHORT, skip=["R15"])
    assert result.not_checked["R15"] == "skipped"
