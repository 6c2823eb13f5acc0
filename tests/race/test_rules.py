"""A rule set as an immutable value, and its text."""

import copy
import gc
import pickle
from itertools import islice, product

import pytest
from helpers import needs_c, played
from hypothesis import given

from tortues import (
    Board,
    Race,
    Rules,
    TortuesError,
    load,
    odds,
    play,
    save,
    simulate,
    testing,
    tournament,
)
from tortues.race.native.binding import c_rules, ffi, lib

ENDLESS = "course squares:15 color+2:0 color+1:0 color-1:15 last+2:40 last+1:0 last-1:0"


def test_what_is_not_given_comes_from_the_base():
    rules = Rules("course", squares=12, last="bottom", deck={"color+2": 3, "any+1": 4})
    assert str(rules) == "course squares:12 last:bottom color+2:3 any+1:4"
    assert rules.squares == 12
    assert rules.hand == 5
    assert rules.start == "stack"
    assert rules.back == "nothing"
    assert rules.carry == "both"
    assert rules.last == "bottom"
    assert rules.tie == "bottom"
    assert dict(rules.deck) == {
        "color+2": 3, "color+1": 5, "color-1": 2,
        "last+2": 5, "last+1": 5, "last-1": 2,
        "any+1": 4, "any-1": 0,
    }  # fmt: skip
    assert str(Rules(rules, squares=10, deck={"any+1": 0})) == "course last:bottom color+2:3"
    assert Rules() == Rules("course")
    assert Rules() != Rules("boxed")


def test_the_text_starts_from_the_nearer_base_and_from_course_on_a_tie():
    boxed = "start:apart back:illegal last:choice color+2:1 last+2:2 last+1:3 last-1:0 any+1:5"
    assert str(Rules(f"course {boxed} any-1:2")) == "boxed"
    assert str(Rules(f"course {boxed}")) == "boxed any-1:0"
    tie = "course start:apart back:illegal last:choice color+2:1 any-1:1"
    assert str(Rules(tie)) == tie


@given(testing.rule_sets())
def test_a_rule_set_is_a_value(rules):
    for duplicate in (
        Rules.parse(str(rules)),
        pickle.loads(pickle.dumps(rules)),
        copy.deepcopy(rules),
        eval(repr(rules)),
    ):
        assert duplicate == rules
        assert hash(duplicate) == hash(rules)
    assert not set(",=") & set(str(rules))


def test_a_rule_set_is_immutable():
    with pytest.raises(AttributeError):
        Rules().squares = 12
    with pytest.raises(TypeError):
        Rules().deck["any+1"] = 1


@pytest.mark.parametrize(
    "text",
    [
        "LAST=Bottom, color+2=3,Squares=12 COURSE",
        "squares : 12  last : bottom  colour +2 : 3",
        "course\tsquares:12\nlast:bottom color+2:3,",
    ],
)
def test_parsing_is_forgiving(text):
    assert str(Rules.parse(text)) == "course squares:12 last:bottom color+2:3"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "expected rules such as"),
        (12, "expected rules such as"),
        ("cours", "did you mean 'course'"),
        ("course boxed", "both course and boxed"),
        ("course size:12", "no option 'size': choose from squares, hand, start"),
        ("course any+2:1", r"no option 'any\+2'"),
        ("course squares", "squares needs a value, as in squares:10"),
        ("course squares:4", "squares must be a whole number from 5 to 15, not 4"),
        ("course squares:16", "from 5 to 15, not 16"),
        ("course squares:twelve", "from 5 to 15, not 'twelve'"),
        ("course hand:0", "from 1 to 8, not 0"),
        ("course hand:9", "from 1 to 8, not 9"),
        ("course last+1:-1", "from 0 to 127, not -1"),
        ("course last:first", "last must be top, bottom or choice, not 'first'"),
        ("course hand:4 HAND=4", "hand is given twice"),
        ("course start:apart", "no top or bottom: use last:choice or start:stack"),
        ("boxed last:bottom", "start:apart cannot go with last:bottom"),
        ("course last+1:61", "128 cards, and at most 127"),
        ("course color+2:0 color+1:0 last-1:5", "add up to 0, and must add up to more than zero"),
        ("course hand:\x1b[2J", r"not '\\x1b\[2j'"),
    ],
)
def test_a_wrong_text_names_the_cause_and_what_is_allowed(text, cause):
    with pytest.raises(TortuesError, match=cause):
        Rules.parse(text)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"squares": 12.0}, "whole number"),
        ({"hand": True}, "whole number"),
        ({"tie": 1}, "tie must be bottom or top"),
        ({"deck": ["red+1"]}, "a mapping"),
        ({"deck": {"red+1": 1}}, r"choose from color\+2"),
        ({"deck": {"squares": 12}}, "no option 'squares'"),
        ({"deck": {"any+1": 1, "ANY+1": 2}}, "given twice"),
    ],
)
def test_a_wrong_argument_names_the_cause(options, cause):
    with pytest.raises(TortuesError, match=cause):
        Rules(**options)


def test_functions_take_rules_or_their_text_and_keep_the_text(folder):
    rules = Rules(squares=12, tie="top")
    text = "course squares:12 tie:top"
    game = played(Race(3, 1, rules), 9)
    save(game, "game.json")
    board = Board.parse("1:GYBR 11:P", rules)
    moved = Race.from_position(Board.parse("1:GYBRP"), game.turtles, game.hands, rules=rules)
    for thing in game, game.view(), game.board, load("game.json"), board, moved, eval(repr(board)):
        assert type(thing.rules) is str
        assert thing.rules == text
    assert load("game.json").history == game.history
    for run in simulate, tournament:
        options = {"bots": ["greedy", "random"], "games": 10, "seed": 1, "jobs": 1}
        result = run(**options, rules=rules)
        assert result == run(**options, rules=text)
        assert result != run(**options)


@pytest.mark.parametrize(
    "call",
    [
        lambda: odds(Board.parse("1:GYBRP", ENDLESS)),
        lambda: play(Race(2, 0, ENDLESS), ["greedy", "random"]),
        lambda: simulate(["greedy", "random"], games=2, rules=ENDLESS),
        lambda: tournament(["greedy", "random"], games=2, rules=ENDLESS),
    ],
)
def test_odds_refuse_a_deck_whose_races_hardly_ever_end(call):
    with pytest.raises(TortuesError, match="hardly ever end"):
        call()


def test_random_bots_may_play_such_a_deck():
    assert simulate(["random"] * 2, games=3, rules=ENDLESS, max_turns=500).unfinished == 3


@needs_c
@pytest.mark.parametrize(
    "wrong",
    [
        {"squares": 4},
        {"squares": 16},
        {"hand": 0},
        {"hand": 9},
        {"start": 1},
        {"deck": b""},
        {"deck": b"\xff"},
    ],
)
def test_c_itself_refuses_to_deal_under_impossible_rules(wrong):
    rules = ffi.new("tt_rules *", c_rules("course")[0])
    for field, value in wrong.items():
        setattr(rules, field, value.ljust(21, b"\0") if field == "deck" else value)
    assert lib.tt_start(ffi.new("tt_game *"), rules, 2, 0) == lib.TT_ILLEGAL


def test_trying_many_rule_sets_does_not_fill_the_caches():
    texts = (
        f"boxed squares:5 hand:2 any+1:{a} last+1:{b}" for a, b in product(range(30), repeat=2)
    )

    def kept_after(count):
        for text in islice(texts, count):
            game = Race(2, 0, text)
            game.view().board.after(game.legal_moves()[0])
        gc.collect()
        return sum(isinstance(thing, Rules) for thing in gc.get_objects())

    kept = kept_after(600)
    assert kept < 900
    assert kept_after(300) == kept
