"""What a human sees at a prompt: the last round, help, hints and the history."""

import re
from itertools import product

import pytest
from helpers import HOUSE_RULES, islands_at, needs_c, race_at

from tortues import Animal, Islands, Race, load, play, save
from tortues.common.drawing import plain_text
from tortues.common.messages import translate
from tortues.islands import sea
from tortues.islands.pictures import Trip, map_lines
from tortues.islands.pieces import name_of, number_of

LANGUAGES = pytest.mark.parametrize("language", ["en", "fr"])
ANSWERS = "1\n2\n3\n4\n5\n6\n7\n8\n9\n" * 300  # every prompt accepts one of these
TERMINAL_HEIGHT = 24
FIRST_PROMPT = re.compile(r".*\(\? (for help|: aide)")


def resumed(tortues, game, *options, typed):
    """Go on with a game in which every seat is a human."""
    save(game, "game.json", seats=["human"] * game.players)
    return tortues("replay", "game.json", "--resume", *options, typed=typed)


def answer_to_first_prompt(printed):
    """The lines between the first prompt and the second."""
    lines = printed.splitlines()
    first, second, *_ = [n for n, line in enumerate(lines) if FIRST_PROMPT.match(line)]
    return lines[first + 1 : second]


def race_of_four_turns():
    hands = ["red+2 " * 5, "last+1 " * 5, "green-1 " + "green+1 " * 4]
    game = Race.from_position("1:GYRB 3:P", "red blue green", hands, seed=1)
    for move in ("red+2", "last+1", "green-1", "red+2"):
        game.play(move)
    return game


FOUR_TURNS = [
    "Player 1: red+2, red from 1 to 3 with blue, onto purple.",
    "Player 2: last+1, yellow from 1 to 2.",
    "Player 3: green-1, green stays on the start.",
    "Player 1: red+2, red from 3 to 5 with blue.",
]


def test_a_race_repeats_the_last_round_above_the_hand(tortues):
    printed = resumed(tortues, race_of_four_turns(), typed="q\n").out
    _heading, *lines = printed.split("Turn 5")[1].splitlines()
    assert lines[:4] == [*FOUR_TURNS[1:], "Turtle: blue"]


@pytest.mark.parametrize("word", ["history", "Historique"])
def test_the_history_of_a_race_has_every_turn(tortues, word):
    printed = resumed(tortues, race_of_four_turns(), typed=f"{word}\nq\n").out
    assert answer_to_first_prompt(printed) == [f" {n}. {t}" for n, t in enumerate(FOUR_TURNS, 1)]


def test_the_history_of_the_islands_has_one_line_for_each_turn(tortues):
    game = islands_at("crab seal otter", "monkey lizard pelican")
    moves = "landed:monkey ask:monkey@1 landed:monkey landed: landed:toucan ask:toucan@0"
    for move in moves.split():
        game.play(move)
    assert resumed(tortues, game, typed="history\nq\n").out.splitlines()[-5:-1] == [
        " 1. Player 1 touched the monkey, and asked Player 2 for it: yes.",
        " 2. Player 2 touched only the monkey, under the disc.",
        " 3. Player 1 touched no island.",
        " 4. Player 2 touched the toucan, and asked Player 1 for it: no.",
    ]


def test_the_last_round_of_the_islands_gives_the_aim_of_a_miss(tortues):
    game = Islands(2, 1)
    game.play("roll:8,25>15,25")  # far from every island
    assert "Player 1 touched no island. Aim: 15,25." in resumed(tortues, game, typed="q\n").out


@pytest.mark.parametrize("game", ["race", "islands"])
def test_the_history_may_be_empty(tortues, game):
    printed = tortues(game, "human", "random", typed="history\nq\n").out
    assert answer_to_first_prompt(printed) == ["Nobody has played yet."]


@LANGUAGES
@pytest.mark.parametrize(
    "command",
    [
        "race human greedy greedy greedy greedy --odds",
        "race human greedy greedy greedy greedy --odds --rules boxed",
        "islands human greedy random expert",
    ],
)
def test_the_position_is_on_the_screen_at_every_turn(tortues, command, language):
    printed = tortues(*command.split(), "--seed=3", "--lang", language, typed=ANSWERS).out
    lines = printed.splitlines()
    turns = [n for n, line in enumerate(lines) if re.match(r"── T.* (Player|Joueur) 1 ", line)]
    assert len(turns) > 3
    for turn in turns:
        prompt = next(n for n in range(turn, len(lines)) if FIRST_PROMPT.match(lines[n]))
        if command.startswith("race"):  # a blank line is above the track, and above the heading
            top = [n for n in range(turn) if not lines[n]][-2] + 1
        else:
            top = [n for n in range(turn) if re.search(r"[/#] +1 crab", lines[n])][-1] - 1
        assert prompt - top < TERMINAL_HEIGHT


@LANGUAGES
@pytest.mark.parametrize("rules", ["course", "boxed", *HOUSE_RULES])
def test_the_help_of_a_race_fits_the_screen(tortues, rules, language):
    run = tortues("race", "human", "random", "--rules", rules, "--lang", language, typed="?\nq\n")
    assert 5 < len(answer_to_first_prompt(run.out)) < TERMINAL_HEIGHT


@pytest.mark.parametrize(
    ("command", "phrases"),
    [
        ("race", ["takes along the turtles above", "top of the rearmost", "the one underneath"]),
        ("race --rules=boxed", ["no stack on the start", "'any' card", "picks on the rearmost"]),
        ("race --rules=tie:top", ["the one on top does"]),
        ("islands", ["Hold 5 cards to win", "under the disc cannot be asked for"]),
    ],
)
def test_help_explains_the_rules_in_force(tortues, command, phrases):
    printed = tortues(*command.split(), "human", "random", typed="?\nq\n").out
    text = " ".join(answer_to_first_prompt(printed))
    for phrase in [*phrases, "Type hint", "history"]:
        assert phrase in text


def test_the_question_shows_how_many_cards_each_rival_holds(tortues):
    game = islands_at("crab seal", "otter monkey lizard", "pelican octopus toucan", "")
    game.play("landed:otter")
    assert resumed(tortues, game, typed="q\n").out.splitlines()[-2:] == [
        "[2] Player 2: 3 cards  [3] Player 3: 3 cards  [4] Player 4: no cards",
        "Whom do you ask for the otter (2, 3, 4)? ",
    ]


@needs_c
@pytest.mark.parametrize("word", ["hint", "Indice", "conseil"])
def test_a_hint_finds_the_move_that_wins_and_plays_nothing(tortues, word):
    game = race_at("1:BRP 8:G 9:Y", "yellow+1 green+2 red+2 red+2 red+2", engine="auto")
    printed = resumed(tortues, game, typed=f"{word}\nq\n").out
    assert answer_to_first_prompt(printed) == [
        "The expert would play [1] green+2. Chance to win: about 100%."
    ]
    assert load("game.json").history == ()


@needs_c
@pytest.mark.parametrize("seed", range(4))
def test_a_hint_is_what_the_expert_plays_in_that_seat(tortues, seed):
    move = play(Race(3, seed), ["expert"] * 3, max_turns=1).history[0].move
    assert f"] {move}." in resumed(tortues, Race(3, seed), typed="hint\nq\n").out


def test_without_c_a_hint_says_what_is_missing_and_the_game_goes_on(tortues, monkeypatch):
    monkeypatch.setattr("tortues.race.native.binding.BUILT", False)
    run = resumed(tortues, Race(2, 1), typed="hint\n1\nq\n")
    assert "needs the C core" in run.err
    assert len(load("game.json").history) == 1


def test_a_hint_in_the_islands_keeps_to_the_animal_that_was_chosen(tortues):
    """Player 3 was seen to win the crab. The seal must be with Player 2, who is about to win."""
    game = islands_at("crab otter monkey", "seal lizard pelican", "octopus toucan penguin")
    moves = "landed:seal ask:seal@2 landed: landed:crab ask:crab@0 landed: "
    moves += "landed:octopus ask:octopus@2 landed: landed:crab,seal"
    for move in moves.split():
        game.play(move)
    printed = resumed(tortues, game, typed="hint\ncrab\nhint\nq\n").out
    assert re.findall("would ask (.*)", printed) == [
        "Player 2 for the seal.",
        "Player 3 for the crab.",
    ]


def test_a_hint_for_a_roll_can_be_typed_as_it_is_given(tortues):
    expected = play(Islands(3, 5), ["expert"] * 3, max_turns=1).history[0].move
    (hint,) = answer_to_first_prompt(resumed(tortues, Islands(3, 5), typed="hint\nq\n").out)
    resumed(tortues, Islands(3, 5), typed=" ".join(re.findall("[1-9]", hint)) + "\n")
    assert load("game.json").history[0].move == expected


@LANGUAGES
def test_nothing_covers_a_name_or_the_disc_on_the_shorter_map(language):
    labels = [f"{number_of(animal)} {translate(name_of(animal), language)}" for animal in Animal]
    for x, y, disc in product(range(28, 100, 3), range(2, 50, 4), Animal):
        text = plain_text(
            map_lines(Trip((8, 25), (x, y), sea.touched((8, 25), (x, y))), disc, language)
        )
        assert [label for label in [*labels, "(O)", "<@>"] if label not in text] == []


@pytest.mark.parametrize("touched", [(), ("crab",), ("otter", "pelican")])
def test_the_map_marks_each_island_that_is_touched_and_no_other(touched):
    trip = Trip((8, 25), (55, 23), tuple(map(Animal, touched)))
    text = plain_text(map_lines(trip, None, "en"))
    assert re.findall(r"# +\d (\w+) +#", text) == list(touched)
    assert len(re.findall(r"/ +\d \w+ +\\", text)) == 9 - len(touched)
    assert bool(re.search(r"# +<@> +#", text)) == bool(touched)


@pytest.mark.parametrize("first_seat", ["human", "greedy"])
def test_the_map_is_printed_once_a_turn(tortues, first_seat):
    typed = "".join(f"{island}\n" for island in range(1, 10)) * 99
    out = tortues("islands", first_seat, "greedy", "--seed=3", typed=typed).out
    _, *turns = out.partition("── The end")[0].split("── Turn")
    assert {len(re.findall(r"^start", turn, re.MULTILINE)) for turn in turns} == {1}
    assert (" touched the " in out) == (first_seat == "human")
