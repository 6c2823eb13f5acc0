"""Boards and games draw themselves in a notebook."""

from xml.etree import ElementTree

from helpers import islands_at, played, race_at

from tortues import Board, Islands, Race
from tortues.common.drawing import document, label

SVG = "{http://www.w3.org/2000/svg}"


def texts(svg):
    return [text.text for text in ElementTree.fromstring(svg).iter(f"{SVG}text")]


def test_turtles_are_drawn_on_their_squares_from_the_bottom_up():
    root = ElementTree.fromstring(Board.parse("1:GY 3:B 6:RP")._repr_svg_())
    at = {
        turtle.find(f"{SVG}text").text: tuple(
            map(float, turtle.get("transform")[10:].split(")")[0].split())
        )
        for turtle in root.iter(f"{SVG}g")
    }
    assert at["G"][0] == at["Y"][0] < at["B"][0] < at["R"][0] == at["P"][0]
    assert at["G"][1] == at["B"][1] == at["R"][1] > at["Y"][1] == at["P"][1]


def test_a_picture_keeps_the_secrets_of_a_game_in_progress():
    races = [
        race_at("1:GYBRP", engine="auto", owners=owners) for owners in ("red blue", "green red")
    ]
    assert races[0]._repr_svg_() == races[1]._repr_svg_()
    hands = "crab seal otter", "monkey lizard pelican"
    assert islands_at(*hands)._repr_svg_() == islands_at(*hands[::-1])._repr_svg_()


def test_a_finished_game_names_its_winner():
    for game in (played(Race(3, 1)), played(Islands(3, 1))):
        assert f"Won by player {game.winners[0] + 1}" in texts(game._repr_svg_())


def test_text_stays_text():
    assert texts(document("<&>", 9, 9, [label("</text>&", 0, 0, 1)])) == ["</text>&"]


def test_a_picture_has_the_squares_in_force():
    shown = texts(Board.parse("1:GYBR 15:P", "course squares:15")._repr_svg_())
    assert {"1 start", "10", "14", "15 finish"} < set(shown)
