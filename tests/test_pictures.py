"""Boards and games draw themselves in a notebook."""

import re
from xml.etree import ElementTree

from helpers import islands_at, played, race_at

from tortues import Board, Islands, Race
from tortues.common.drawing import document, label

SVG = "{http://www.w3.org/2000/svg}"


def texts(svg):
    return [text.text for text in ElementTree.fromstring(svg).iter(f"{SVG}text")]


def test_turtles_are_drawn_on_their_squares_from_the_bottom_up():
    root = ElementTree.fromstring(Board.parse("1:GY 3:B 6:RP")._repr_svg_())
    x = {}
    y = {}  # grows downwards
    for turtle in root.iter(f"{SVG}g"):
        letter = turtle.find(f"{SVG}text").text
        position = re.match(r"translate\((?P<x>\S+) (?P<y>\S+)\)", turtle.get("transform"))
        x[letter] = float(position["x"])
        y[letter] = float(position["y"])
    assert x["G"] == x["Y"]
    assert x["R"] == x["P"]
    assert x["G"] < x["B"] < x["R"]
    assert y["G"] == y["B"] == y["R"]
    assert y["Y"] == y["P"]
    assert y["Y"] < y["G"]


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


def test_markup_in_a_label_is_escaped():
    assert texts(document("<&>", 9, 9, [label("</text>&", 0, 0, 1)])) == ["</text>&"]


def test_a_picture_has_the_squares_in_force():
    shown = texts(Board.parse("1:GYBR 15:P", "course squares:15")._repr_svg_())
    assert {"1 start", "10", "14", "15 finish"} < set(shown)
