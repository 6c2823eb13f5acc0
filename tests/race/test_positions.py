"""Races that somebody sets up."""

import pytest
from helpers import state_of

from tortues import Board, Card, Color, Race, TortuesError

HANDS = ["red+1 red+1 blue+1 blue-1 green+2", "yellow+1 yellow+1 purple+1 purple-1 last+1"]
POSITION = {"board": "1:GY 3:B 6:RP", "turtles": ["red", "blue"], "hands": HANDS, "seed": 1}


def test_objects_and_texts_give_the_same_race(engine):
    objects = Race.from_position(
        Board.parse("1:GY 3:B 6:RP"),
        (Color.RED, Color.BLUE),
        [map(Card.parse, hand.split()) for hand in HANDS],
        seed=1,
        engine=engine,
    )
    assert state_of(objects) == state_of(Race.from_position(**POSITION, engine=engine))
    assert " ".join(map(str, objects.hands[0])) == "green+2 blue+1 blue-1 red+1 red+1"


def test_the_rules_are_the_boards_unless_given(engine):
    boxed = POSITION | {"board": Board.parse("1:GYBRP", "boxed"), "engine": engine}
    assert Race.from_position(**boxed).rules == "boxed"
    assert Race.from_position(**boxed, rules="course").rules == "course"


def test_any_seat_may_be_the_one_to_move(engine):
    game = Race.from_position(**POSITION, current=1, engine=engine)
    game.play("last+1")
    assert game.history[0].seat == 1
    assert game.history[0].turtle == Color.YELLOW
    assert game.current == 0


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"turtles": ["red", "red"]}, "cannot both own red"),
        ({"turtles": ["red"]}, "from 2 to 5"),
        ({"turtles": [0, 1]}, "expected a colour"),
        ({"hands": HANDS[:1]}, "need 2 hands"),
        ({"hands": [HANDS[0], "red+1"]}, "seat 1 must have 5 cards"),
        ({"hands": [HANDS[0], [1, 2, 3, 4, 5]]}, "expected a card"),
        ({"discards": ["blue-1"] * 2}, "has 2 of blue-1, but the position has 3"),
        ({"discards": ["red+1"] * 300}, "has 5 of red\\+1"),
        ({"current": 2}, "from 0 to 1"),
        ({"current": -1}, "from 0 to 1"),
        ({"current": True}, "from 0 to 1"),
        ({"board": None}, "expected a board"),
        ({"rules": "boxd"}, "did you mean 'boxed'"),
        ({"seed": 1.0}, "seed"),
    ],
)
def test_an_impossible_position_names_the_cause(engine, change, cause):
    with pytest.raises(TortuesError, match=cause):
        Race.from_position(**POSITION | change, engine=engine)
