"""`Islands.from_position`, and `Islands.copy` with a seed."""

import json
import random

import pytest
from helpers import played, state_of
from hypothesis import given
from hypothesis import strategies as st

from tortues import Animal, Ask, Islands, TortuesError, load, play, save, testing

TWO_HANDS = ["crab seal otter", "monkey lizard pelican"]
THREE_HANDS = [*TWO_HANDS, "octopus toucan penguin"]


def test_texts_and_objects_give_the_same_position():
    crab, seal, otter, monkey, lizard, pelican, _, toucan, _ = Animal
    from_objects = Islands.from_position(
        iter([{otter, crab, seal, monkey}, [pelican, lizard]]),
        disc=monkey,
        touched=[toucan, crab],
        current=1,
        seed=3,
    )
    from_texts = Islands.from_position(
        ["Loutre, crabe 2 monkey", ["pélican", "lizard"]],
        disc="singe",
        touched="toucan,crab",
        current=1,
        seed=3,
    )
    assert state_of(from_texts) == state_of(from_objects)
    assert from_texts.hands == ((crab, seal, otter, monkey), (lizard, pelican))
    assert from_texts.disc is monkey
    assert from_texts.history == ()
    assert from_texts.legal_moves() == (Ask(crab, 0), Ask(toucan, 0))


def test_a_position_may_be_already_won():
    game = Islands.from_position(["crab", "seal otter monkey lizard pelican"], disc="seal")
    assert game.winners == (1,)
    assert game.legal_moves() == ()


@pytest.mark.parametrize(
    ("hands", "options", "message"),
    [
        (["crab seal otter"], {}, "players must be a whole number from 2 to 4"),
        (["1 2", "3 4", "5 6", "7 8", "9"], {}, "players must be a whole number from 2 to 4"),
        ("crab seal", {}, "expected a list"),
        (["crab seal otter", None], {}, "expected a list"),
        (["crab seal otter", "monkey lizard tucan"], {}, "did you mean 'toucan'"),
        (["crab seal otter", "monkey lizard crab"], {}, r"more than once \(crab\)"),
        (["crab seal otter seal", "monkey lizard pelican"], {}, r"more than once \(seal\)"),
        (["crab seal otter", "monkey lizard"], {}, "6 different cards between them, not 5"),
        (["1 2 3", "4 5", "6 7", "8 9"], {}, "8 different cards between them, not 9"),
        (TWO_HANDS, {"disc": "toucan"}, r"nobody holds that one \(toucan\)"),
        (TWO_HANDS, {"disc": 3}, "expected an animal"),
        (TWO_HANDS, {"disc": "crab", "touched": "crab seal"}, "the disc is on that island"),
        (["1 2 3 4 5 6", ""], {}, "ends as soon as one player holds 5 cards"),
        (["1 2 3 4", "5 6 7 8", "", ""], {}, "ends as soon as one player holds 4 cards"),
        (["1 2 3 4 5", "6"], {"touched": "6"}, "ends as soon as one player holds 5 cards"),
        (TWO_HANDS, {"current": 2}, "seat must be a whole number from 0 to 1"),
        (TWO_HANDS, {"current": None}, "seat must be a whole number from 0 to 1"),
        (TWO_HANDS, {"seed": -1}, "seed must be a whole number"),
        (TWO_HANDS, {"manual_rolls": "yes"}, "expected true or false"),
    ],
)
def test_a_wrong_position_is_refused_with_its_cause(hands, options, message):
    with pytest.raises(TortuesError, match=message):
        Islands.from_position(hands, **options)


@given(testing.islands_games(), st.integers(0, 2**64 - 1))
def test_a_copy_with_a_seed_is_the_game_from_the_present_position(game, seed):
    set_up = Islands.from_position(
        game.hands, disc=game.disc, touched=game.touched, current=game.current, seed=seed
    )
    assert state_of(played(game.copy(seed=seed), 10)) == state_of(played(set_up, 10))


def test_a_position_has_the_rolls_of_a_dealt_game_with_its_seed():
    def first_landing(game):
        game.play("roll:8,25>47,25")
        return game.history[0].landing

    landings = [first_landing(Islands.from_position(TWO_HANDS, seed=seed)) for seed in range(5)]
    assert landings == [first_landing(Islands(2, seed)) for seed in range(5)]
    assert len(set(landings)) == 5


@pytest.mark.parametrize("name", ["random", "greedy", "expert"])
@pytest.mark.parametrize("manual_rolls", [False, True])
@pytest.mark.parametrize("touched", ["", "crab penguin"])
def test_built_in_bots_finish_a_game_from_a_position(name, manual_rolls, touched):
    hands = ["crab seal otter", "", "lizard pelican octopus", "toucan monkey"]
    game = Islands.from_position(
        hands, disc="lizard", touched=touched, current=1, seed=1, manual_rolls=manual_rolls
    )
    (winner,) = play(game, [name] * 4).winners
    assert game.history[0].seat == 1
    assert len(game.hands[winner]) == 4


def test_a_view_remembers_that_the_card_under_the_first_disc_is_not_in_the_box():
    game = Islands.from_position(TWO_HANDS, disc="monkey", touched="lizard")
    game.play("ask:lizard@1")
    assert game.disc is Animal.LIZARD
    for seed in range(20):
        assert Animal.MONKEY in game.view(0).sample(random.Random(seed)).hands[1]


def test_a_position_is_saved_in_format_1(tmp_path):
    game = Islands.from_position(THREE_HANDS, disc="otter", touched="seal", current=2, seed=5)
    game.play("ask:seal@0")
    save(game, tmp_path / "game.json")
    fields = json.loads((tmp_path / "game.json").read_bytes())
    assert fields["version"] == 1
    assert fields["position"] == {
        "hands": [hand.split() for hand in THREE_HANDS],
        "disc": "otter",
        "touched": ["seal"],
        "current": 2,
    }
    assert state_of(played(load(tmp_path / "game.json"))) == state_of(played(game))
