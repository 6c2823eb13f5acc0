"""House rules, one option at a time, on both engines."""

from collections import Counter

import pytest
from helpers import COLORS, after, needs_c, played, race_at, refused

from tortues import Board, Card, Race, TortuesError, odds, simulate


def test_H1_a_turtle_backs_alone_and_its_riders_close_up(engine):
    rules = "course carry:forward"
    assert after("2:P 3:GYBR", "yellow-1", engine, rules) == "2:PY 3:GBR"
    assert after("2:P 3:GYBR", "yellow+1", engine, rules) == "2:P 3:G 4:YBR"
    assert after("1:GYBRP", "yellow-1", engine, rules) == "1:GYBRP"
    assert after("1:P 2:RYBG", "red-1", engine, "boxed carry:forward") == "1:RP 2:YBG"


def test_H1_the_riders_have_really_come_down(engine):
    game = race_at("2:P 3:GYBR", "green-1 blue+1", engine=engine, rules="course carry:forward")
    game.play("green-1")
    game.play("green+1")
    game.play("blue+1")
    assert str(game.board) == "2:P 3:Y 4:BRG"


def test_H2_last_moves_the_bottom_of_the_rearmost_stack(engine):
    assert after("2:GYB 5:RP", "last+1", engine, "course last:bottom") == "3:GYB 5:RP"
    assert after("2:GYB 5:RP", "last-1", engine, "course last:bottom") == "1:GYB 5:RP"
    both = "course last:bottom carry:forward tie:top"
    assert after("2:GYB 5:RP", "last-1", engine, both) == "1:G 2:YB 5:RP"
    game = race_at("2:GYB 5:RP", "last+1", engine=engine, rules="course last:bottom")
    assert refused(game, "last+1:green") == "H2"


def test_H3_higher_in_the_stack_is_better(engine):
    game = race_at("1:GY 4:B 10:RP", engine=engine, rules="course tie:top", owners="red purple")
    assert " ".join(map(str, game.board.ranking)) == "purple red blue yellow green"
    assert game.winners == (1,)
    assert race_at("1:GY 4:B 10:RP", engine=engine, rules="course tie:top").winners == (1,)


def test_H3_turtles_that_stand_apart_still_tie(engine):
    game = race_at("1:BYG 10:RP", engine=engine, rules="boxed tie:top")
    assert " ".join(map(str, game.board.ranking)) == "purple red green yellow blue"
    assert game.winners == (0, 1)


def test_H3_last_still_moves_the_top(engine):
    assert after("2:GYB 5:RP", "last+1", engine, "course tie:top") == "2:GY 3:B 5:RP"


@pytest.mark.parametrize("squares", [5, 9, 11, 15])
def test_squares(engine, squares):
    rules = f"course squares:{squares}"
    assert len(Race(2, 0, rules, engine).board.squares) == squares
    game = race_at(f"1:GYB {squares - 1}:RP", "red+2", engine=engine, rules=rules)
    assert not game.over
    game.play("red+2")
    assert str(game.board) == f"1:GYB {squares}:RP"
    assert game.over is True
    with pytest.raises(
        TortuesError, match=f"no square {squares + 1}: they run from 1 to {squares}"
    ):
        Board.parse(f"1:GYB {squares + 1}:RP", rules)


@pytest.mark.parametrize("hand", [1, 4, 8])
def test_hand(engine, hand):
    game = played(Race(5, 0, f"course hand:{hand}", engine), 6)
    assert list(map(len, game.hands)) == [hand] * 5
    with pytest.raises(TortuesError, match=f"must have {hand} cards, not 5"):
        Race.from_position(game.board, "red blue", ["red+1 " * 5] * 2, engine=engine)


def test_start(engine):
    apart, stack = "course start:apart last:choice", "boxed start:stack"
    assert {str(Race(2, seed, apart, engine).board) for seed in range(20)} == {"1:GYBRP"}
    assert after("1:GYBRP", "yellow+1", engine, apart) == "1:GBRP 2:Y"
    assert after("1:GYBRP", "yellow-1", engine, apart) == "1:GYBRP"
    assert after("1:GYBRP", "yellow+1", engine, stack) == "1:G 2:YBRP"
    assert race_at("1:YGBR 10:P", engine=engine, rules=stack).winners == (1,)


def test_only_a_start_stack_is_drawn(engine):
    for base, same_draws in ("course", "boxed start:stack"), ("boxed", "start:apart last:choice"):
        assert Race(5, 3, same_draws, engine).turtles == Race(5, 3, base, engine).turtles
    assert Race(5, 3, "boxed start:stack", engine).board.ranking == Race(5, 3).board.ranking


def test_back(engine):
    cards = "red-1 red-1 blue-1 green-1 last-1"
    game = race_at("1:GYBR 2:P", cards, engine=engine, rules="course back:illegal")
    assert refused(game, "red-1") == "B3"
    assert refused(game, "last-1") == "B3"
    assert [str(move) for move in game.legal_moves()] == [
        f"discard:{name}-1" for name in ("green", "blue", "red", "last")
    ]
    game = race_at("1:GYBRP", "any-1", engine=engine, rules="boxed back:nothing")
    assert refused(game, "discard:any-1") == "R6"
    assert after("1:GYBRP", "any-1:red", engine, "boxed back:nothing") == "1:GYBRP"


def test_a_move_names_its_turtle_for_any_and_for_a_last_that_leaves_the_choice(engine):
    def moves(rules):
        game = race_at("2:GY 3:BRP", "last-1 any+1", engine=engine, rules=f"hand:2 any+1:1 {rules}")
        return [str(move) for move in game.legal_moves()]

    anys = [f"any+1:{color}" for color in COLORS]
    assert moves("last:top") == moves("last:bottom") == ["last-1", *anys]
    assert moves("last:choice") == ["last-1:green", "last-1:yellow", *anys]


def test_the_deck(engine):
    rules = "hand:2 color+2:0 color+1:1 color-1:0 last+2:0 last+1:0 last-1:1 any+1:3 any-1:2"
    game = played(Race(5, 1, rules, engine), 1)  # the one card of the pile has been drawn
    cards = [f"{color}+1" for color in COLORS] + ["last-1"] + ["any+1"] * 3 + ["any-1"] * 2
    assert Counter(sum(game.hands, game.discards)) == Counter(map(Card.parse, cards))
    assert refused(game, "red+2") == "R5"
    assert refused(Race(2, 0, "boxed squares:12", engine), "last-1:red") == "B1"


def test_a_deal_must_leave_a_card_in_the_pile(engine):
    rules = "course hand:8 color+2:0 color+1:2 color-1:2"  # 32 cards
    assert Race(3, 0, rules, engine).players == 3
    with pytest.raises(TortuesError, match=r"no card in the pile.* at least 33, .* has 32"):
        Race(4, 0, rules, engine)


# From separate programs: the mean length between four random bots, and the start stack's odds.
FIGURES = {
    "course squares:12 hand:4": (24.24, [0.167727, 0.189080, 0.203563, 0.215796, 0.223835]),
    "course last:bottom tie:top": (15.98, [0.172723, 0.188541, 0.197297, 0.203383, 0.238057]),
    "course back:illegal carry:forward": (17.63, [0.158573, 0.184517, 0.20314, 0.220491, 0.233279]),
}


@pytest.mark.parametrize("rules", FIGURES)
def test_the_odds_of_the_start_stack(rules):
    board = Board.parse("1:PBGRY", rules)
    chances = [odds(board)[turtle] for turtle in board.squares[0]]
    assert chances == pytest.approx(FIGURES[rules][1], abs=5e-7)


@needs_c
@pytest.mark.parametrize("rules", FIGURES)
def test_the_mean_length(rules):
    result = simulate(["random"] * 4, games=2_000_000, rules=rules, seed=1)
    assert result.turns / result.games == pytest.approx(FIGURES[rules][0], abs=0.02)
