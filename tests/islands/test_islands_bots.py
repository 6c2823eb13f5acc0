"""The islands' built-in bots, and the texts of their moves."""

import random
import statistics
from collections import Counter

import pytest
from helpers import islands_at

from tortues import (
    Animal,
    Ask,
    Islands,
    Landed,
    Roll,
    TortuesError,
    bot,
    play,
    simulate,
    tournament,
)
from tortues.islands.pieces import as_move


@pytest.mark.parametrize(
    ("typed", "move", "text"),
    [
        ("ROLL: 4.5, 20 > 47,25", Roll((4.5, 20), (47, 25)), "roll:4.5,20>47,25"),
        ("landed:Phoque, crabe", Landed([Animal.CRAB, Animal.SEAL]), "landed:crab,seal"),
        ("landed:", Landed(), "landed:"),
        ("ask:lezard @ 2", Ask(Animal.LIZARD, 2), "ask:lizard@2"),
        ("ask:6@0", Ask("Pélican", 0), "ask:pelican@0"),
    ],
)
def test_a_move_is_read_leniently_and_written_in_one_form(typed, move, text):
    assert as_move(typed) == move
    assert str(move) == text


def test_a_misspelt_animal_gets_a_hint():
    with pytest.raises(TortuesError, match="did you mean 'toucan'"):
        Animal.parse("tucan")


def test_greedy_goes_for_a_card_that_it_lacks_and_asks_a_rival_with_cards():
    game = islands_at(
        "crab seal otter", "", "lizard pelican octopus", "toucan penguin", disc="lizard"
    )
    aims = {bot("greedy")(game.view(), random.Random(n)).animals[0].value for n in range(200)}
    assert aims == {"monkey", "pelican", "octopus", "toucan", "penguin"}
    game.play("landed:crab,toucan")
    questions = Counter(str(bot("greedy")(game.view(), random.Random(n))) for n in range(50))
    assert set(questions) == {"ask:toucan@2", "ask:toucan@3"}


def test_expert_deduces_a_holder_from_another_players_question():
    game = islands_at(
        "crab seal otter", "monkey lizard pelican", "octopus toucan penguin", current=2
    )
    for move in ("landed:toucan", "ask:toucan@1", "landed:toucan"):
        game.play(move)
    assert bot("expert")(game.view(), random.Random()) == Ask(Animal.TOUCAN, 2)


def test_expert_gives_up_on_cards_that_lie_in_the_box():
    game = islands_at("crab seal otter", "octopus toucan penguin")
    for animal in ("monkey", "lizard", "pelican"):
        for move in (f"landed:{animal}", f"ask:{animal}@1", "landed:"):
            game.play(move)
    (animal,) = bot("expert")(game.view(), random.Random()).animals
    assert animal in game.hands[1]


@pytest.mark.long
def test_expert_wins_most_games_against_two_greedy_bots():
    result = tournament(
        ["expert", "greedy", "greedy"], game="islands", players=3, games=300, seed=1, jobs=1
    )
    best = result.standings[0]
    assert best.name == "expert"
    assert best.rate > 0.65


@pytest.mark.long
@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("name", ["random", "greedy", "expert"])
def test_built_in_bots_never_stall(name, players):
    assert simulate([name] * players, game="islands", games=40, seed=1, jobs=1).unfinished == 0


def test_three_greedy_bots_usually_take_about_a_dozen_turns():
    lengths = simulate(["greedy"] * 3, game="islands", games=500, seed=1, jobs=1).lengths
    assert 10 <= statistics.median(Counter(lengths).elements()) <= 14


def test_bots_that_never_win_a_card_are_stopped():
    def aim_at_the_sea(view, rng):
        return "roll:0,25>10,25"

    game = play(Islands(2, 0), [aim_at_the_sea] * 2, max_turns=50)
    assert not game.over
    assert game.winners == ()
    assert len(game.history) == 50
    result = simulate([aim_at_the_sea] * 2, game="islands", games=3, max_turns=50)
    assert result.unfinished == 3
    assert result.wins == (0, 0)
    assert result.lengths == {50: 3}
