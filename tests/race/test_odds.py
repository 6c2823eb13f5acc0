"""Exact odds."""

import math
import random
from collections import Counter
from functools import cache

import pytest
from helpers import deck, needs_c
from hypothesis import given, settings
from hypothesis import strategies as st

from tortues import Board, Color, Rules, TortuesError, odds, testing
from tortues.race import native
from tortues.race.reference import moves as reference
from tortues.race.reference.odds import odds as reference_odds
from tortues.race.reference.shapes import all_shapes
from tortues.race.values.pieces import COLORS
from tortues.race.values.rules import as_rules


def test_the_start_stack_has_the_odds_that_a_separate_program_found():
    board = Board.parse("1:PBGRY")
    expected = [0.158677, 0.184767, 0.203383, 0.220273, 0.232901]
    assert [odds(board)[turtle] for turtle in board.squares[0]] == pytest.approx(expected, abs=5e-7)


def test_the_boxed_start_favours_nobody():
    assert list(odds(Board.parse("1:GYBRP", "boxed")).values()) == pytest.approx(
        [0.2] * 5, abs=1e-9
    )


def test_a_finished_board_is_certain():
    assert odds("1:GYP 10:RB") == {turtle: float(turtle is Color.RED) for turtle in Color}


def test_a_value_that_is_not_a_board_is_refused():
    with pytest.raises(TortuesError, match="expected a board"):
        odds(None)


@pytest.mark.long
@needs_c
def test_c_and_the_reference_agree_on_every_shape(rules):
    rules = as_rules(rules)
    for shape in all_shapes(rules):
        track = reference.track_of(shape, COLORS, rules)
        assert list(odds(Board(track, rules)).values()) == pytest.approx(
            reference_odds(track, rules), abs=1e-11
        )


@pytest.mark.long
@needs_c
@settings(max_examples=20)
@given(testing.rule_sets())
def test_c_and_the_reference_agree_under_house_rules(rules):
    rules = Rules(rules, squares=5 + rules.squares % 2)  # the reference is slow on a long track
    for shape in all_shapes(rules):
        track = reference.track_of(shape, COLORS, rules)
        assert list(odds(Board(track, rules)).values()) == pytest.approx(
            reference_odds(track, rules), abs=1e-11
        )


def move_weights(board):
    """Each move that a turn may make, and its weight."""
    cards = cards_of(board.rules)
    rules = as_rules(board.rules)
    ways = {card: reference.moves_of_card(board.squares, card, rules) for card in cards}
    return {move: cards[card] / len(moves) for card, moves in ways.items() for move in moves}


cards_of = cache(deck)
RULES = st.sampled_from(["course", "boxed"]) | (
    testing.rule_sets() if native.BUILT else st.nothing()
)


@given(RULES.flatmap(testing.boards))
def test_odds_are_the_mean_of_the_odds_after_one_turn(board):
    weights = move_weights(board)
    for turtle, chance in odds(board).items():
        total = sum(weight * odds(board.after(move))[turtle] for move, weight in weights.items())
        assert chance == pytest.approx(total / sum(weights.values()), abs=1e-12)
    assert sum(odds(board).values()) == pytest.approx(1, abs=1e-11)


@pytest.mark.long
def test_odds_agree_with_sampling(rules):
    start = Board.parse("1:G 6:YB 7:P 8:R", rules)
    rng = random.Random(1)
    races = 3000
    firsts = Counter()
    for _ in range(races):
        board = start
        while not board.finished:
            weights = move_weights(board)
            board = board.after(*rng.choices(list(weights), weights.values()))
        firsts[board.ranking[0]] += 1
    for turtle, chance in odds(start).items():
        deviation = math.sqrt(races * chance * (1 - chance))
        assert abs(firsts[turtle] - races * chance) < 4 * deviation + 1
