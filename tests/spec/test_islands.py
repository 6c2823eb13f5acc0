"""D'île en île, one rule at a time."""

import math

import pytest
from helpers import islands_at, played, refused

from tortues import Animal, Ask, Islands, Landed, Roll, TortuesError
from tortues.islands import sea

THREE_HANDS = ("crab seal otter", "monkey lizard pelican", "octopus toucan penguin")


def take_turn(game, *moves):
    for move in moves:
        game.play(move)
    return game


def names(hand):
    return " ".join(map(str, hand))


def test_I1_two_to_four_players_and_nine_islands():
    assert len(Animal) == 9
    assert set(sea.ISLANDS) == set(Animal)
    for players in (1, 5):
        with pytest.raises(TortuesError, match="from 2 to 4"):
            Islands(players)


@pytest.mark.parametrize(("players", "each"), [(2, 3), (3, 3), (4, 2)])
def test_I2_the_deal(players, each):
    games = [Islands(players, seed) for seed in range(100)]
    for game in games:
        assert [len(hand) for hand in game.hands] == [each] * players
        assert len(set(sum(game.hands, ()))) == each * players
    assert {animal for game in games for animal in game.hands[-1]} == set(Animal)


def test_I2_hands_and_the_box_are_secret():
    one = islands_at("crab seal otter", "monkey lizard pelican")
    other = islands_at("crab seal otter", "octopus toucan penguin")
    assert one.view(0) == other.view(0)


def test_I3_seat_0_starts_and_turns_go_round():
    game = take_turn(Islands(4, 0, manual_rolls=True), *["landed:"] * 5)
    assert [turn.seat for turn in game.history] == [0, 1, 2, 3, 0]


@pytest.mark.parametrize("start", [(0, 10), (8, 40), (3.25, 17.5)])
def test_I4_a_roll_starts_anywhere_in_the_start_zone(start):
    (turn,) = take_turn(Islands(2, 0), Roll(start, (47, 25))).history
    assert turn.touched == sea.touched(start, turn.landing)


@pytest.mark.parametrize(
    "roll",
    [
        Roll((8.1, 25), (47, 25)),
        Roll((4, 9), (47, 25)),
        Roll((4, 25), (101, 25)),
        Roll((math.nan, 25), (47, 25)),
        Roll((4, 25), (47, math.inf)),
        Roll((4, 25), (10**400, 25)),
        "roll:4,25>nan,25",
        Landed(["crab"]),
    ],
)
def test_I4_any_other_roll_is_illegal(roll):
    assert refused(Islands(2, 0), roll) == "I4"


def test_I4_only_where_the_turtle_stops_counts():
    assert sea.touched((8, 25), (88, 29)) == (Animal.PENGUIN,)  # across otter and pelican


def test_I5_no_island_ends_the_turn():
    game = take_turn(islands_at(*THREE_HANDS), "landed:")
    assert game.current == 1
    assert game.touched == ()


def test_I5_off_the_board_touches_nothing():
    """Its rear feet, near (56.4, 47.9), are on the lizard's island in both cases."""
    assert sea.touched((8, 10), (59, 50)) == (Animal.LIZARD,)
    assert sea.touched((8, 10), (59, 50.1)) == ()


def test_I6_ask_another_player_for_a_touched_animal():
    game = islands_at(*THREE_HANDS)
    assert refused(game, "ask:monkey@1") == "I6"
    game.play("landed:monkey,toucan")
    expected = ["ask:monkey@1", "ask:monkey@2", "ask:toucan@1", "ask:toucan@2"]
    assert [str(move) for move in game.legal_moves()] == expected
    for move in ("ask:lizard@1", "ask:monkey@0", "ask:monkey@3", "ask:monkey@-1", "landed:"):
        assert refused(game, move) == "I6"


def test_I7_a_wrong_guess_ends_the_turn():
    game = take_turn(islands_at(*THREE_HANDS), "landed:monkey", "ask:monkey@2")
    assert tuple(map(names, game.hands)) == THREE_HANDS
    assert game.current == 1
    assert game.disc is None
    assert game.history[-1].given is False


def test_I8_a_right_guess_wins_the_card_and_moves_the_disc():
    game = take_turn(islands_at(*THREE_HANDS), "landed:monkey", "ask:monkey@1")
    assert list(map(names, game.hands[:2])) == ["crab seal otter monkey", "lizard pelican"]
    assert game.current == 1
    assert game.disc == Animal.MONKEY
    assert game.history[-1].given is True


def test_I9_nobody_may_ask_for_the_animal_under_the_disc():
    assert Islands(3, 0).disc is None
    game = take_turn(islands_at(*THREE_HANDS, disc="monkey"), "landed:monkey,otter")
    assert game.touched == (Animal.OTTER,)
    assert refused(game, "ask:monkey@1") == "I9"


def test_I9_touching_only_the_discs_island_ends_the_turn():
    game = take_turn(islands_at(*THREE_HANDS, disc="monkey"), "landed:monkey")
    assert game.current == 1
    assert game.disc == Animal.MONKEY


@pytest.mark.parametrize(
    "hands",
    [
        ("crab seal otter lizard", "monkey pelican"),
        ("crab seal otter lizard", "monkey pelican", "octopus toucan penguin"),
        ("crab seal otter", "monkey", "lizard pelican", "octopus toucan"),
    ],
)
def test_I10_five_cards_win_or_four_among_four_players(hands):
    game = islands_at(*hands)
    assert not game.over
    take_turn(game, "landed:monkey", "ask:monkey@1")
    assert game.over
    assert game.winners == (0,)
    assert game.legal_moves() == ()
    assert refused(game, "landed:") == "I10"


def test_I10_a_card_won_can_be_lost_again():
    game = take_turn(islands_at(*THREE_HANDS), "landed:monkey", "ask:monkey@1")
    take_turn(game, "landed:toucan", "ask:toucan@2", "landed:monkey", "ask:monkey@0")
    assert names(game.hands[0]) == "crab seal otter"


def test_I11_rolls_questions_and_answers_are_public():
    game = played(Islands(3, 1), 12)
    assert any(isinstance(turn.move, Ask) for turn in game.history)
    assert all(game.view(seat).history == game.history for seat in range(3))


def test_I11_ones_own_card_and_a_player_with_none():
    game = islands_at("crab seal otter", "", "lizard pelican octopus", "toucan penguin")
    take_turn(game, "landed:crab", "ask:crab@1")
    assert game.history[-1].given is False
    assert game.current == 1
    take_turn(game, "landed:crab", "ask:crab@0")
    assert names(game.hands[1]) == "crab"
