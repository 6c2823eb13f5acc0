"""The review, on positions whose best move is certain."""

from collections import Counter

import pytest
from helpers import needs_c, race_at

from tortues import Move, Race, play
from tortues.race import analysis as review_module
from tortues.race.analysis import review

pytestmark = needs_c


def review_of_one_move(game, move):
    return review(game, [Move.parse(move)], range(game.players))


def win_or_lose(rules="course", **options):
    """Green wins at once with green+2. With yellow+1, whoever owns a turtle above green wins."""
    cards = "green+2 yellow+1 yellow+1 yellow+1 yellow+1"
    return race_at("8:G 9:YBRP", cards, engine="auto", rules=rules, **options)


def test_a_certain_loss_in_place_of_a_certain_win_is_reported(rules):
    (mistake,) = review_of_one_move(win_or_lose(rules), "yellow+1")
    assert (mistake.turn, mistake.seat) == (1, 0)
    assert (str(mistake.played), mistake.played_chance) == ("yellow+1", 0)
    assert (str(mistake.best), mistake.best_chance) == ("green+2", 1)


def test_the_best_move_is_not_reported(rules):
    assert review_of_one_move(win_or_lose(rules), "green+2") == []


@pytest.mark.parametrize("move", ["green+1", "green+2"])
def test_one_of_two_winning_moves_is_not_reported(move):
    game = race_at("1:YBRP 9:G", "green+1 green+2 red+2 red+2 red+2", engine="auto")
    assert review_of_one_move(game, move) == []


@pytest.mark.parametrize("rival", ["yellow", "blue"])
def test_a_move_is_judged_without_the_rivals_secret(rival):
    """After yellow+1, green wins unless the rival owns yellow, which is one turtle in four."""
    cards = "green+2 yellow+1 yellow+1 yellow+1 yellow+1"
    game = race_at("1:BRP 8:G 9:Y", cards, engine="auto", owners=f"green {rival}")
    (mistake,) = review_of_one_move(game, "yellow+1")
    assert mistake.played_chance == pytest.approx(3 / 4, abs=0.03)
    assert mistake.best_chance == 1


def test_the_review_does_not_depend_on_hidden_cards_or_on_the_seed():
    hand = "green+2 green-1 red+1 blue+2 last+1"
    one = Race.from_position("2:YB 5:GR 6:P", "green red", [hand, "red+2 " * 5], seed=1)
    other = Race.from_position("2:YB 5:GR 6:P", "green blue", [hand, "yellow+1 " * 5], seed=2)
    assert review_of_one_move(one, "green-1") == review_of_one_move(other, "green-1") != []


def test_the_luckiest_of_equal_moves_is_not_called_better(monkeypatch):
    """Four moves are equal by symmetry. With few playouts, one always seems well ahead."""
    monkeypatch.setattr(review_module, "_PLAYOUTS_TO_PICK", 16)
    monkeypatch.setattr(review_module, "_PLAYOUTS_PER_MEASUREMENT", 16)
    hands = ["yellow+1 blue+1 red+1 purple+1", "green+1 " * 4]
    game = Race.from_position("1:GYBRP", "green red", hands, rules="boxed hand:4")
    for move in game.legal_moves():
        assert review_of_one_move(game, str(move)) == []


def test_each_seat_asked_for_gets_its_three_largest_losses_at_most():
    moves = [turn.move for turn in play(Race(3, 4, "boxed"), ["random"] * 3).history]
    start = Race(3, 4, "boxed")
    mistakes = review(start, moves, [0, 2])
    per_seat = Counter(mistake.seat for mistake in mistakes)
    assert set(per_seat) == {0, 2}
    assert max(per_seat.values()) == 3
    losses = [mistake.loss for mistake in mistakes]
    assert losses == sorted(losses, reverse=True)
    assert all(mistake.played == moves[mistake.turn - 1] for mistake in mistakes)
    assert start.history == ()
