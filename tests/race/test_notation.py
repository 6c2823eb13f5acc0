"""Colours, cards, moves and boards, and their texts."""

import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tortues import Board, Card, Color, IllegalMove, Move, Race, Rules, TortuesError, testing

RULES = st.sampled_from(["course", "boxed"])


@pytest.mark.parametrize(
    ("kind", "typed", "text"),
    [
        (Color, " VERTE ", "green"),
        (Color, "Violet", "purple"),
        (Card, "Rouge +2", "red+2"),
        (Card, "dernière \N{MINUS SIGN}1", "last-1"),
        (Card, "DERNIERE\N{NO-BREAK SPACE}+ 1", "last+1"),
        (Card, "verte+1", "green+1"),
        (Move, "joker -1 : bleue", "any-1:blue"),
        (Move, "Défausse: jaune-1", "discard:yellow-1"),
        (Board, " 6 : rp  1:gy 3:B", "1:GY 3:B 6:RP"),
        (Board, "1: vert, jaune 3: bleu 6: rouge violet", "1:GY 3:B 6:RP"),
    ],
)
def test_parsing_forgives(kind, typed, text):
    assert str(kind.parse(typed)) == text


@pytest.mark.parametrize(
    ("kind", "typed", "cause"),
    [
        (Color, "gren", "did you mean 'green'"),
        (Color, 3, "expected a colour"),
        (Card, "red2", "which way"),
        (Card, "red+3", "no deck has"),
        (Card, "any+2", "no deck has"),
        (Card, "rde+1", "did you mean 'red'"),
        (Move, "red+1:blue", "no turtle is chosen"),
        (Move, "any+1:", "unknown colour"),
        (Board, "", "expected a board"),
        (Board, "1:GYBR", "purple is not on the board"),
        (Board, "1:GYBRP 2:G", "green is on the board twice"),
        (Board, "1:GY 1:BRP", "square 1 is given twice"),
        (Board, "1:GYBRP 2:", "lists no turtle"),
        (Board, "1:VJBR 2:V", "vert or violet"),
    ],
)
def test_what_cannot_be_read_names_the_cause(kind, typed, cause):
    with pytest.raises(TortuesError, match=cause) as caught:
        kind.parse(typed)
    assert not isinstance(caught.value, IllegalMove)


@given(st.sampled_from([Color, Card, Move, Board]), st.text("redlastGYBRP:+-12 é\0"))
def test_any_text_is_read_or_refused(kind, text):
    try:
        value = kind.parse(text)
    except TortuesError as error:
        assert str(error).isprintable()
    else:
        assert kind.parse(str(value)) == value


@given(
    st.sampled_from(Color)
    | RULES.flatmap(testing.cards)
    | RULES.flatmap(lambda rules: testing.moves(rules=rules))
    | RULES.flatmap(lambda rules: testing.boards(rules, finished=None))
)
def test_values_are_equal_to_their_copies_and_all_but_a_board_to_their_text(value):
    for duplicate in (eval(repr(value)), pickle.loads(pickle.dumps(value))):
        assert duplicate == value
        assert hash(duplicate) == hash(value)
    if not isinstance(value, Board):
        assert {value: 1}[str(value)] == {str(value): 1}[value] == 1


def test_text_finds_a_piece_wherever_it_is(engine):
    game = Race.from_position("1:GYBRP", "red blue", ["red+2 " * 5, "blue+1 " * 5], engine=engine)
    game.play("red+2")
    assert "red+2" in game.discards
    assert game.history[0].move == "red+2"
    assert game.hands[1].count("blue+1") == 5
    assert game.rules == Rules("course") != Rules("boxed") == "boxed"


def test_a_huge_number_is_no_move():
    for move in (10**5000, [10**5000]):
        with pytest.raises(TortuesError, match="expected a move"):
            Race(moves=[move])


def test_fields():
    card, move = Card.parse("red+2"), Move.parse("any-1:green")
    assert card.kind == "color"
    assert card.color == Color.RED
    assert card.steps == 2
    assert move.card.kind == "any"
    assert move.card.color is None
    assert move.chosen == Color.GREEN
    assert move.discard is False
    assert Move.parse("discard:red-1").discard is True
    for value, name in ((card, "steps"), (move, "chosen"), (Board.parse("1:GYBRP"), "rules")):
        with pytest.raises(AttributeError):
            setattr(value, name, None)


def test_a_board():
    board = Board.parse("1:YG 3:B 6:RP")
    assert board.squares[:3] == ((Color.YELLOW, Color.GREEN), (), (Color.BLUE,))
    assert board.square_of(Color.PURPLE) == 6
    assert board.square_of("bleu") == 3
    assert board.finished is False
    assert board.turtle_moved("last+1") is Color.GREEN
    assert board.after(Card.parse("last+2")) == Board.parse("1:Y 3:BG 6:RP")


def test_a_boxed_board_has_one_order_on_the_start():
    board = Board.parse("1:PYG 3:RB", "boxed")
    assert str(board) == "1:GYP 3:RB"
    assert [str(turtle)[0] for turtle in board.ranking] == list("rbgyp")
    assert board != Board.parse("1:GYP 3:RB")
    assert board.after("discard:green-1") == board
    assert board.turtle_moved("discard:green-1") is None


def test_a_finished_board_takes_no_move():
    with pytest.raises(IllegalMove, match="R14"):
        Board.parse("1:GYBR 10:P").after("red+1")
