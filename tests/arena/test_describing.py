"""`describe` and `svg`, and the manual's backend, which is built on them."""

import json
import runpy
from xml.etree import ElementTree

import pytest
from helpers import ROOT

from tortues import (
    Animal,
    Board,
    Color,
    Islands,
    Race,
    TortuesError,
    TortuesWarning,
    describe,
    odds,
    play,
    svg,
)


@pytest.mark.parametrize("lang", ["en", "fr"])
@pytest.mark.parametrize(("command", "new_game"), [("race", Race), ("islands", Islands)])
def test_the_command_line_prints_the_same(tortues, command, new_game, lang):
    printed = tortues(command, "random", "random", "--seed", "3", "--lang", lang).out
    game = play(new_game(2, seed=3), ["random", "random"])
    words = " ".join(printed.split())
    assert all(" ".join(describe(turn, lang).split()) in words for turn in game.history)
    assert "\n".join(describe(game, lang).splitlines()[:-2]) in printed


def test_names_and_errors():
    assert [describe(Color.RED, "fr"), describe(Animal.OTTER, "FR")] == ["rouge", "loutre"]
    with pytest.raises(TortuesError) as caught:
        Race(2, seed=7).play("blue-1")
    assert "(règle R6)" in describe(caught.value, "fr")


@pytest.mark.parametrize("thing", [Board.parse("1:GYBRP"), Race(2, 7).view(), Islands(2, 7)])
def test_a_picture_is_in_the_language_asked(thing):
    assert "départ" in "".join(ElementTree.fromstring(svg(thing, "fr")).itertext())


def test_a_view_shows_its_own_secrets():
    assert describe(Race(4, seed=7).view()).splitlines()[-2] == "Turtle: red"


@pytest.mark.parametrize(
    "call", [lambda: describe("reddish"), lambda: svg(Color.RED), lambda: svg(Race(), "de")]
)
def test_anything_else_is_refused(call):
    with pytest.raises(TortuesError, match=r"expected a board|unknown language"):
        call()


def test_a_colour_stands_for_its_text_but_keeps_its_order():
    assert odds("1:GYBRP")["red"] == odds("1:GYBRP")[Color.RED]
    assert sorted([Color.PURPLE, Color.BLUE, Color.GREEN]) == ["green", "blue", "purple"]


def test_any_legal_roll_is_in_the_legal_moves():
    moves = Islands(2).legal_moves()
    assert "roll:8,25>40,21" in moves
    assert "roll:60,25>40,21" not in moves
    assert "landed:crab" not in moves


def test_the_rules_of_the_islands_are_printed(tortues):
    printed = tortues("rules", "--game", "islands").out
    assert all(f"**I{number}.**" in printed for number in range(1, 12))


@pytest.mark.parametrize("name", ["race", "islands"])
def test_the_backend_serves_a_game(folder, name):
    backend = type("Backend", (), runpy.run_path(str(ROOT / "docs/examples/backend.py")))
    database = backend.connect(folder / "games.db")
    game_id, tokens = backend.create(database, name, 2)
    start = backend.look(database, tokens[0])
    assert "place 0" in backend.move(database, tokens[1], start["legal_moves"][0], "fr")["error"]
    backend.move(database, tokens[0], start["legal_moves"][0])
    assert backend.take_back(database, tokens[0]) == start

    for turn in range(30):
        public = backend.watch(database, game_id)
        assert "hand" not in json.loads(json.dumps(public))
        if public["over"]:
            break
        token = tokens[public["current"]]
        moves = backend.look(database, token)["legal_moves"]
        assert len(backend.move(database, token, moves[turn % len(moves)])["story"]) == turn + 1
    database.close()


def test_a_person_sees_where_tatoune_has_stopped_before_the_question(tortues):
    printed = tortues("islands", "human", "random", "random", "--seed=7", typed="3\nq\n").out
    after_the_roll = printed.partition("Tatoune touches")[2]
    assert "<@>" in after_the_roll.partition("Whom do you ask")[0]
    assert "Whom do you ask" in after_the_roll


@pytest.mark.parametrize("thing", [Color.RED, Board.parse("1:GY 4:BRP"), *Race(2, 1).legal_moves()])
def test_a_text_is_described_as_the_thing_that_it_stands_for(thing):
    assert describe(str(thing), "fr") == describe(thing, "fr")


def test_a_board_is_drawn_from_its_text():
    assert svg("1:GYBRP") == svg(Board.parse("1:GYBRP"))


def test_a_warning_with_no_message_is_described():
    assert describe(TortuesWarning()) == str(TortuesWarning()) == ""


def test_seats_are_called_by_the_names_given():
    names = ["Zoé", "<Ana>\a"]
    assert "Turn 1: Zoé to move" in describe(Race(2, 1), names=names)
    assert "Tour 1 : à Zoé de jouer" in describe(Islands(2, 1), "fr", names=names)
    assert describe("ask:crab@1", names=names) == "Asks <Ana>\\x07 for the crab."
    assert "<Ana>" in "".join(ElementTree.fromstring(svg(Islands(2, 1), names=names)).itertext())
    ended = describe(play(Race(2, 1), ["random"] * 2), names=names)
    assert "Zoé: " in ended
    assert "player" not in ended
    with pytest.raises(TortuesError, match="no name for seat 1"):
        describe(Islands(2, 1), names=["Zoé"])
