"""The boxed rules, one id at a time, on both engines."""

from collections import Counter

import helpers
import pytest
from helpers import COLORS, deck, refused

from tortues import Card, Race, TortuesError


def after(board, move, engine):
    return helpers.after(board, move, engine, "boxed")


def race_at(board, cards="", **options):
    return helpers.race_at(board, cards, rules="boxed", **options)


def moves_with(game, card):
    return [str(move) for move in game.legal_moves() if str(move.card) == card]


def test_B1_the_deck(engine):
    hands = ["red+1 " * 5, "blue+1 " * 5]
    rest = list((deck("boxed") - Counter(map(Card.parse, " ".join(hands).split()))).elements())
    options = {"rules": "boxed", "engine": engine}
    game = Race.from_position("1:GYBRP", "red blue", hands, discards=rest, **options)
    assert len(game.discards) + 10 == 52
    for card in [*deck("boxed"), Card.parse("last-1")]:
        with pytest.raises(TortuesError, match="deck has"):
            Race.from_position("1:GYBRP", "red blue", hands, discards=[*rest, card], **options)
    assert refused(game, "last-1:red") == "B1"


def test_B2_turtles_leave_the_start_alone(engine):
    assert str(Race(2, 5, "boxed", engine).board) == "1:GYBRP"
    assert after("1:GYBRP", "green+1", engine) == "1:YBRP 2:G"


def test_B2_a_stack_comes_apart_on_the_start(engine):
    assert after("1:YR 2:PBG", "purple-1", engine) == "1:GYBRP"
    assert after("1:YR 2:PBG", "blue+1", engine) == "1:YR 2:P 3:BG"


@pytest.mark.parametrize("move", ["red-1", "any-1:red"])
def test_B3_no_moving_back_from_the_start(engine, move):
    game = race_at("1:GYBR 2:P", "red-1 any-1", engine=engine)
    assert refused(game, move) == "B3"
    assert move not in map(str, game.legal_moves())


def test_B4_any_lets_the_player_choose(engine):
    game = race_at("1:GY 3:BRP", "any+1 any-1", engine=engine)
    assert moves_with(game, "any+1") == [f"any+1:{color}" for color in COLORS]
    assert moves_with(game, "any-1") == ["any-1:blue", "any-1:red", "any-1:purple"]
    assert refused(game, "any+1") == "B4"
    assert after("1:GY 3:BRP", "any-1:red", engine) == "1:GY 2:RP 3:B"


def test_B5_last_chooses_on_the_rearmost_square_and_carries(engine):
    game = race_at("2:PGB 5:YR", "last+2", engine=engine)
    assert moves_with(game, "last+2") == ["last+2:green", "last+2:blue", "last+2:purple"]
    assert refused(game, "last+2:red") == "B5"
    assert refused(game, "last+2") == "B5"
    assert after("2:PGB 5:YR", "last+2:green", engine) == "2:P 4:GB 5:YR"


def test_B6_a_player_with_no_legal_move_discards_and_draws(engine):
    game = race_at("1:GYBRP", "red-1 red-1 blue-1 green-1 any-1", engine=engine)
    assert [str(move) for move in game.legal_moves()] == [
        f"discard:{name}-1" for name in ("green", "blue", "red", "any")
    ]
    game.play("discard:blue-1")
    assert str(game.board) == "1:GYBRP"
    assert game.current == 1
    assert len(game.hands[0]) == 5
    assert game.discards == (Card.parse("blue-1"),)
    assert game.history[0].turtle is None


@pytest.mark.parametrize("move", ["discard:red-1", "discard:any-1"])
def test_B6_nobody_else_may_discard(engine, move):
    game = race_at("1:GYBR 2:P", "red-1 red-1 blue-1 green-1 any-1", engine=engine)
    assert refused(game, move) == "B6"


def test_B7_players_who_are_all_on_the_start_share_the_win(engine):
    assert race_at("1:GYB 4:R 10:P", engine=engine, owners="blue green yellow").winners == (0, 1, 2)
    assert race_at("1:GYB 4:R 10:P", engine=engine, owners="blue red yellow").winners == (1,)
