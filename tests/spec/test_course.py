"""The course rules, one id at a time, on both engines."""

from collections import Counter

import pytest
from helpers import COLORS, after, deck, played, race_at, refused

from tortues import Board, Card, Race, TortuesError


def test_R1_ten_squares_from_start_to_finish(engine):
    assert len(Race(2, 0, engine=engine).board.squares) == 10
    assert after("1:GYBR 9:P", "purple+1", engine) == "1:GYBR 10:P"
    for board in ("0:G 1:YBRP", "1:GYBR 11:P"):
        with pytest.raises(TortuesError, match="no square"):
            race_at(board, engine=engine)


def test_R2_five_turtles_race_even_with_two_players(engine):
    assert sorted(map(str, Race(2, 0, engine=engine).board.ranking)) == sorted(COLORS)
    assert after("1:GYBRP", "purple+2", engine) == "1:GYBR 3:P"  # nobody owns purple


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_R3_each_player_has_a_different_turtle_and_seat_0_starts(engine, players):
    games = [Race(players, seed, engine=engine) for seed in range(100)]
    assert all(len(set(game.turtles)) == players for game in games)
    assert all(len({game.turtles[seat] for game in games}) == 5 for seat in range(players))
    seats = [turn.seat for turn in played(games[0], players + 1).history]
    assert seats == [*range(players), 0][: len(seats)]


@pytest.mark.parametrize("players", [1, 6])
def test_R3_two_to_five_play(engine, players):
    with pytest.raises(TortuesError, match="from 2 to 5"):
        Race(players, engine=engine)


def test_R3_turtles_are_secret(engine):
    one, other = (
        race_at("1:GYBRP", engine=engine, owners=owners) for owners in ("red blue", "red green")
    )
    assert one.view(0) == other.view(0)


def test_R4_one_stack_on_the_start_in_any_order(engine):
    stacks = {Race(2, seed, engine=engine).board.squares[0] for seed in range(1200)}
    assert {len(stack) for stack in stacks} == {5}
    assert len(stacks) == 120


def test_R5_the_deck(engine):
    """All the cards outside two hands can be the discards, and not one more."""
    hands = ["red+1 " * 5, "blue+1 " * 5]
    rest = list((deck("course") - Counter(map(Card.parse, " ".join(hands).split()))).elements())
    game = Race.from_position("1:GYBRP", "red blue", hands, discards=rest, engine=engine)
    assert len(game.discards) + 10 == 72
    for card in [*deck("course"), Card.parse("any+1")]:
        with pytest.raises(TortuesError, match="deck has"):
            Race.from_position("1:GYBRP", "red blue", hands, discards=[*rest, card], engine=engine)
    assert refused(game, "any+1:red") == "R5"


def test_R6_play_one_then_draw_one(engine):
    game = race_at("1:GYBRP", "red+2 red-1 blue+2 blue-1 last+2", engine=engine, seed=1)
    kept = Counter(game.hands[0]) - Counter([Card.parse("red+2")])
    rival = game.hands[1]
    game.play("red+2")
    assert len(game.hands[0]) == 5
    assert Counter(game.hands[0]) >= kept
    assert game.hands[1] == rival
    assert game.current == 1
    assert game.discards == (Card.parse("red+2"),)


def test_R6_only_a_held_card_and_no_passing(engine):
    game = race_at("1:GYBRP", "red-1", engine=engine)
    assert refused(game, "blue+2") == "R6"
    assert refused(game, "discard:red-1") == "R6"


def test_R6_the_final_turn_has_its_draw(engine):
    game = race_at("1:GYBP 9:R", "red+2", engine=engine)
    game.play("red+2")
    assert game.over
    assert len(game.hands[0]) == 5


def test_R7_the_discards_and_the_card_just_played_become_the_pile(engine):
    hands = ["purple+2 " + "red+1 " * 4, "blue+1 " * 5]
    held = Counter(map(Card.parse, " ".join(hands).split()))
    rest = list((deck("course") - held).elements())
    drawn = Counter()
    for seed in range(2000):
        game = Race.from_position(
            "1:GYBRP", "red blue", hands, discards=rest, seed=seed, engine=engine
        )
        game.play("purple+2")
        assert game.discards == ()
        drawn += Counter(game.hands[0]) - Counter({Card.parse("red+1"): 4})
    assert set(drawn) == set(rest)

    # With the other four in a hand, the only purple+2 to draw is the one just played.
    hands[1] = "purple+2 " * 4 + "blue+1"
    held = Counter(map(Card.parse, " ".join(hands).split()))
    rest = list((deck("course") - held).elements())
    games = [
        Race.from_position("1:GYBRP", "red blue", hands, discards=rest, seed=seed, engine=engine)
        for seed in range(500)
    ]
    for game in games:
        game.play("purple+2")
    assert any(Card.parse("purple+2") in game.hands[0] for game in games)


@pytest.mark.parametrize(
    ("move", "expected"),
    [("yellow+2", "1:GBRP 6:Y"), ("yellow+1", "1:GBRP 5:Y"), ("yellow-1", "1:GBRP 3:Y")],
)
def test_R8_a_card_moves_its_turtle_whoever_owns_it(engine, move, expected):
    assert after("1:GBRP 4:Y", move, engine) == expected


def test_R9_forward_carries_those_above_and_leaves_those_beneath(engine):
    assert after("3:GYBRP", "blue+2", engine) == "3:GY 5:BRP"
    assert after("1:PRBYG", "red+1", engine) == "1:P 2:RBYG"


def test_R10_back_carries_in_the_same_way(engine):
    assert after("3:GYBRP", "blue-1", engine) == "2:BRP 3:GY"


def test_R11_arrivals_go_on_top(engine):
    assert after("2:GYB 4:RP", "yellow+2", engine) == "2:G 4:RPYB"
    assert after("1:PB 2:GRY", "red-1", engine) == "1:PBRY 2:G"


@pytest.mark.parametrize("move", ["green-1", "blue-1", "last-1"])
def test_R12_back_from_the_start_changes_nothing(engine, move):
    assert after("1:GYBR 5:P", move, engine) == "1:GYBR 5:P"


def test_R13_a_turtle_stops_on_the_finish(engine):
    assert after("1:GY 9:BRP", "red+2", engine) == "1:GY 9:B 10:RP"


def test_R14_any_turtle_ends_the_race(engine):
    game = race_at("1:GYBR 8:P", "purple+1 purple+2", engine=engine)
    short = game.copy()
    short.play("purple+1")
    assert short.over is False
    assert short.winners == ()
    game.play("purple+2")
    assert game.over is True
    assert game.legal_moves() == ()
    assert refused(game, game.hands[1][0]) == "R14"


def test_R15_farther_is_better_and_then_lower(engine):
    ranking = Board.parse("1:GY 3:B 6:RP").ranking
    assert [str(turtle) for turtle in ranking] == ["red", "purple", "blue", "green", "yellow"]
    assert race_at("1:BR 4:YG 10:P", engine=engine, owners="green yellow").winners == (1,)
    assert race_at("1:BR 4:Y 5:G 10:P", engine=engine, owners="green yellow").winners == (0,)


def test_R16_last_moves_the_top_of_the_rearmost_stack(engine):
    assert after("2:YPG 5:BR", "last+2", engine) == "2:YP 4:G 5:BR"
    assert after("2:YPG 5:BR", "last-1", engine) == "1:G 2:YP 5:BR"
    assert refused(race_at("2:YPG 5:BR", "last+1", engine=engine), "last+1:yellow") == "R16"


def test_R17_the_best_owned_turtle_wins(engine):
    game = race_at("1:G 2:Y 3:B 4:R 10:P", engine=engine, owners="green blue yellow")
    assert game.winners == (1,)


def test_R18_a_turn_shows_the_turtle_the_hand_and_the_track(engine, tortues):
    game = Race(2, 3)
    out = tortues("race", "random", "random", "--seed", 3, "--engine", engine).out
    first_turn = out.split("Turn 1:")[1].split("Turn 2:")[0]
    assert f"Turtle: {game.turtles[0]}\n" in first_turn
    assert f"Hand: {'  '.join(map(str, game.hands[0]))}\n" in first_turn
    assert all(color.capitalize() in first_turn for color in COLORS)


@pytest.mark.parametrize(("options", "shown"), [([], False), (["--open"], True)])
def test_R18_a_human_sees_only_their_own_unless_the_game_is_open(engine, tortues, options, shown):
    out = tortues("race", "random", "human", "--seed", 3, "--engine", engine, *options).out
    bots_turn, humans_turn = out.split("Turn 2:")
    assert ("Turtle:" in bots_turn) == shown
    assert ("Hand:" in bots_turn) == shown
    assert f"Turtle: {Race(2, 3).turtles[1]}\n" in humans_turn
