"""House rules at the command line: the game, and the hand-out."""

import json
import re

import pytest
from helpers import HOUSE_RULES
from hypothesis import given

from tortues import testing
from tortues.race.handout import handout
from tortues.race.reference.legality import rules_in_force

LANGUAGES = pytest.mark.parametrize("language", ["en", "fr"])


def ids_in(text):
    return re.findall(r"^\*\*(\w+)\.\*\*", text, re.MULTILINE)


def text_of_rule(text, rule):
    return text.split(f"**{rule}.**")[1].split("**")[0]


@LANGUAGES
@pytest.mark.parametrize("rules", HOUSE_RULES)
def test_a_game_fits_80_columns_and_is_saved_with_its_rules(tortues, folder, rules, language):
    seats = ["human", "random", "random"]
    options = ["--rules", rules, "--seed", 1, "--open", "--save", "g.json", "--lang", language]
    run = tortues("race", *seats, *options, typed="1\n" * 500)
    assert run.status == 0
    assert max(map(len, run.out.splitlines())) < 80
    assert json.loads((folder / "g.json").read_text(encoding="utf-8"))["rules"] == rules
    assert tortues("replay", "g.json", "--lang", language).out[-200:] == run.out[-200:]


def test_a_win_on_top_of_the_stack_names_its_rule(tortues):
    printed = "".join(
        tortues("race", "--rules", "tie:top", "--seed", seed).out for seed in range(9)
    )
    assert "(H3)" in printed
    assert "(R15)" not in printed


@LANGUAGES
def test_the_hand_out_has_only_the_rules_in_force(tortues, language):
    def ids(rules):
        return set(ids_in(tortues("rules", "--rules", rules, "--lang", language).out))

    course = {f"R{n}" for n in range(1, 19)}
    assert ids("course") == course
    assert ids("boxed") == course - {"R4", "R5", "R12", "R16"} | {f"B{n}" for n in range(1, 8)}
    house = "carry:forward last:bottom tie:top any+1:1"
    assert ids(house) == course - {"R10", "R15", "R16"} | {"H1", "H2", "H3", "B4"}
    assert ids("color-1:0 last+2:0 last+1:0 last-1:0") == course - {"R10", "R12", "R16"}


@pytest.mark.parametrize(
    ("language", "sentences"),
    [
        (
            "en",
            [
                "twelve squares long",
                "finish (12)",
                "A hand is four cards",
                "66 cards: three +2",
                "; four +1 for 'any'",
            ],
        ),
        (
            "fr",
            [
                "douze cases",
                "l'arrivée (12)",
                "compte quatre cartes",
                "66 cartes : trois +2",
                " ; quatre +1 'joker'",
            ],
        ),
    ],
)
def test_the_hand_out_states_the_numbers_in_force(tortues, language, sentences):
    out = tortues("rules", "--rules", "squares:12 hand:4 color+2:3 any+1:4", "--lang", language).out
    text = " ".join(out.split())
    for sentence in sentences:
        assert sentence in text


def test_the_example_of_a_rule_is_drawn_with_that_rule(tortues):
    out = tortues("rules", "--rules", "squares:5 carry:forward").out
    _, board_after_move = text_of_rule(out, "H1").split("After:\n", 1)
    assert board_after_move.splitlines()[:3] == [
        "Purple         Blue",
        " Red   Yellow Green",
        "──1─── ──2─── ──3─── ──4─── ──5───",
    ]


@given(testing.rule_sets())
def test_every_rule_set_has_a_hand_out(rules):
    for language in ("en", "fr"):
        text = handout(rules, language)
        assert sorted(ids_in(text)) == sorted(rules_in_force(rules))
        assert max(map(len, text.splitlines())) < 80
        assert "{" not in text
