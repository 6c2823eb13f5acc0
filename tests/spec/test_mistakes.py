"""Mistakes that public implementations of the race have made."""

from collections import Counter

from helpers import after, deck, race_at, refused, stall

from tortues import Card, Race


def test_passing_the_finish_is_no_error_and_the_bottom_turtle_wins(engine):
    game = race_at("1:GYP 9:RB", "red+2", engine=engine, owners="blue red")
    game.play("red+2")
    assert str(game.board) == "1:GYP 10:RB"
    assert game.winners == (1,)


def test_an_owned_turtle_on_an_unowned_one_wins(engine):
    assert race_at("1:YBP 10:GR", engine=engine, owners="yellow red").winners == (1,)


def test_the_race_ends_though_no_owned_turtle_has_finished(engine):
    game = race_at("2:Y 3:BP 5:R 10:G", engine=engine, owners="yellow blue")
    assert game.over is True
    assert game.winners == (1,)


def test_back_from_the_start_does_not_climb_to_the_top(engine):
    assert after("1:GYBRP", "yellow-1", engine) == "1:GYBRP"
    assert refused(race_at("1:GYBRP", "yellow-1", engine=engine, rules="boxed"), "yellow-1") == "B3"


def test_backing_onto_the_start_is_legal(engine):
    assert after("1:GYP 2:RB", "red-1", engine) == "1:GYPRB"
    assert after("1:GYP 2:RB", "red-1", engine, "boxed") == "1:GYBRP"


def test_a_turtle_on_the_start_is_the_last(engine):
    game = race_at("1:R 2:B 4:GYP", "last+1", engine=engine, rules="boxed")
    assert refused(game, "last+1:blue") == "B5"


def test_playing_one_twin_keeps_the_other(engine):
    for seed in range(10):
        game = race_at("1:GYBRP", "red+1 red+1 blue+2 blue+2 blue+2", engine=engine, seed=seed)
        game.play("red+1")
        assert Card.parse("red+1") in game.hands[0]


def test_five_players_outlast_the_pile_and_no_card_vanishes(engine, rules):
    """The pile is empty just before each reshuffle, so every card is then in sight."""
    game = Race(5, 4, rules, engine)
    pile = deck(rules).total() - 25
    for turn in range(1, 2 * pile + 2):
        game.play(stall(game.view(), None))
        assert [len(hand) for hand in game.hands] == [5] * 5
        if turn in (pile, 2 * pile + 1):
            assert Counter(sum(game.hands, game.discards)) == deck(rules)
        if game.over:
            break
    assert len(game.history) > pile + 1


def test_the_history_is_empty_before_the_first_move(engine):
    game = Race(2, 0, engine=engine)
    assert game.history == ()
    assert game.view().history == ()
