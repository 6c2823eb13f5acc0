"""The prompts that a human player sees, and saved games that were edited by hand."""

import json
import re

import pytest
from helpers import played, write

from tortues import Ask, Islands, Race, TortuesError, load, play, save


@pytest.mark.parametrize("word", ["?", "help", "Aide"])
@pytest.mark.parametrize("game", ["race", "islands"])
def test_help_is_not_a_move_and_says_how_to_quit(tortues, game, word):
    run = tortues(game, "humain", "random", "--lang=fr", typed=f"{word}\nq\n")
    assert "Tapez le numéro" in run.out
    assert "Tapez q" in " ".join(run.out.split())
    assert run.status == 130
    assert run.err == "Interrompu.\n"


def test_the_prompt_shows_the_hand_once(tortues):
    hands = ["red+1 red+1 blue-1 last+1 green+2", "yellow+1 " * 5]
    save(Race.from_position("1:GB 3:YRP", "red blue", hands, rules="boxed"), "game.json")
    out = tortues("replay", "game.json", "--resume", "human", "random", typed="q\n").out
    hand = " ".join(out[out.index("Hand:") : out.index("Your move")].split())
    assert hand == "Hand: [1] green+2 (blue-1) [2] red+1 x2 last+1: [3] green [4] blue"


def test_the_last_rounds_questions_are_on_the_screen_with_the_prompt(tortues):
    game = play(Islands(4, 2), ["greedy"] * 4, max_turns=8)
    save(game, "game.json")
    out = tortues("replay", "game.json", "--resume", "human", *["random"] * 3, typed="q\n").out
    rolls = [n for n, turn in enumerate(game.history) if not isinstance(turn.move, Ask)]
    last_three_turns = game.history[rolls[-3] :]
    questions = [turn for turn in last_three_turns if isinstance(turn.move, Ask)]
    assert questions
    last_screen = out.splitlines()[-24:]
    for turn in questions:
        asker, rival = f"Player {turn.seat + 1}", f"Player {turn.move.seat + 1}"
        answer = "yes" if turn.given else "no"
        recap = f"{asker} touched .*{turn.move.animal}.*, and asked {rival} for .*: {answer}"
        assert any(re.match(recap, line) for line in last_screen)


def test_an_earlier_game_is_kept_beside_the_new_one(tortues, folder):
    for seed in (1, 2):
        save(played(Race(2, seed), 3), "game.json")
        assert f"kept as game.{seed}.json" in tortues("race", "--save=game.json").err
    assert [load(f"game.{seed}.json").seed for seed in (1, 2)] == [1, 2]

    finished = (folder / "game.json").read_bytes()
    assert "kept as game.3.json" in tortues("race", "--save=game.json").err
    assert (folder / "game.3.json").read_bytes() == finished


def edited(game, **changes):
    """Save a game, replace some of the file's fields, and return its path."""
    save(game, "game.json")
    with open("game.json", encoding="utf-8") as file:
        return write("game.json", json.dumps(json.load(file) | changes))


@pytest.mark.parametrize(
    "position",
    [
        {
            "hands": [
                ["crab", "seal", "otter", "monkey"],
                ["lizard", "pelican", "octopus", "toucan"],
                [],
                [],
            ]
        },
        {
            "hands": [
                ["crab", "seal", "otter", "monkey", "lizard"],
                ["pelican", "octopus", "toucan"],
                [],
                [],
            ]
        },
        {
            "hands": [
                ["crab", "seal", "otter", "monkey"],
                ["lizard", "pelican"],
                ["octopus", "toucan"],
                [],
            ],
            "touched": ["crab"],
        },
    ],
)
def test_a_position_past_the_end_is_refused(folder, position):
    with pytest.raises(TortuesError, match="as soon as one player holds 4 cards"):
        load(edited(Islands(4, 1), position=position))


def test_a_landing_that_its_roll_could_not_make_is_kept_with_a_warning(tortues):
    game = Islands(2, 1)
    game.play("roll:8,25>88,29")
    path = edited(game, moves=["roll:8,25>20,25"])
    with pytest.warns(UserWarning, match="move 1 could not have stopped"):
        assert load(path).history[0].landing == game.history[0].landing
    assert "le coup 1 n'a pas pu" in tortues("replay", path, "--lang=fr").err


@pytest.mark.filterwarnings("error")
def test_the_landings_of_deleted_moves_are_dropped(folder):
    game = played(Islands(2, 1))
    path = edited(game, moves=[str(turn.move) for turn in game.history[:-9]])
    assert load(path).history == game.history[:-9]
