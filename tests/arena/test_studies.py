"""Simulations from a position, tables of games, and named entrants."""

import pickle
import random

import pytest
from helpers import needs_c, played, race_at, stall

from tortues import Color, Islands, Race, TortuesError, bot, play, simulate, tournament


def reshuffled():
    return play(Race(5, 0, "boxed"), [stall] * 5, max_turns=31)


STARTS = {
    "deal": lambda: None,
    "race": lambda: played(Race(5, 1, "boxed"), 7),
    "finished": lambda: played(Race(5, 1, "boxed")),
    "view": lambda: played(Race(5, 1, "boxed"), 7).view(3),
    "view after a reshuffle": lambda: reshuffled().view(),
}


@needs_c
@pytest.mark.parametrize("start", STARTS)
def test_the_lanes_and_the_reference_give_the_same_table(start):
    bots = ["greedy", "random", "greedy", "random", "random"]
    options = {"rules": "boxed", "table": True, "games": 40, "seed": 5, "jobs": 1}
    options["start"] = STARTS[start]()
    assert simulate(bots, **options) == simulate(bots, engine="python", **options)


@pytest.mark.parametrize(("game", "game_class"), [("race", Race), ("islands", Islands)])
def test_a_tables_row_is_the_game_of_its_seed(game, game_class):
    result = simulate(["greedy", "random"], games=12, game=game, table=True, max_turns=15, jobs=1)
    for i in range(12):
        row = {name: column[i] for name, column in result.table.items()}
        dealt = game_class(2, result.seed_of(i))
        ended = play(dealt.copy(), ["greedy", "random"], max_turns=15)
        expected = {"seed": dealt.seed, "turns": row["turns"], "finished": ended.over}
        for seat in (0, 1):
            expected[f"win_{seat}"] = 1.0 if seat in ended.winners else 0.0
        if game == "race":
            for seat, turtle in enumerate(dealt.turtles):
                expected[f"turtle_{seat}"] = list(Color).index(turtle)
                expected[f"height_{seat}"] = dealt.board.squares[0].index(turtle)
        assert row == expected
    assert sum(result.table["turns"]) == result.turns
    assert pickle.loads(pickle.dumps(result)) == result


def test_a_table_is_made_only_on_request():
    assert simulate(["random"] * 2, games=1).table is None


def test_a_row_takes_less_than_60_bytes():
    table = simulate(["random"] * 5, games=1, table=True).table
    assert sum(column.itemsize for column in table.values()) < 60


def test_a_table_too_large_for_memory_is_refused():
    with pytest.raises(TortuesError, match=r"needs .* MB"):
        simulate(["random"] * 2, games=10**14, table=True)


def test_pandas_takes_a_table():
    pandas = pytest.importorskip("pandas")
    result = simulate(["random"] * 2, games=50, seed=1, table=True)
    frame = pandas.DataFrame(result.table)
    assert frame.win_0.sum() == result.wins[0]
    assert frame.seed[7] == result.seed_of(7)


def test_turns_count_from_the_start():
    game = race_at("1:YBRP 9:G", "green+1 " * 5, engine="auto")
    result = simulate(["random"] * 2, games=30, start=game)
    assert result.wins == (30, 0)
    assert result.lengths == {1: 30}
    assert game.history == ()


def test_starting_from_a_race_keeps_every_players_turtle():
    table = simulate(["random"] * 2, games=60, seed=1, start=Race(2, 1), table=True).table
    assert len(set(table["turtle_0"])) == 1
    assert len(set(table["turtle_1"])) == 1


def test_starting_from_a_view_deals_the_rivals_turtle_again():
    table = simulate(["random"] * 2, games=60, seed=1, start=Race(2, 1).view(0), table=True).table
    assert len(set(table["turtle_0"])) == 1
    assert len(set(table["turtle_1"])) == 4


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"start": Race(3)}, "3 players need 3 bots"),
        ({"start": Race(2), "rules": "boxed"}, "the start has course"),
        ({"start": "1:GYBRP"}, "a race, or a view"),
        ({"start": Race(2), "game": "islands"}, "start is for the race"),
    ],
)
def test_a_wrong_start_names_the_cause(options, cause):
    with pytest.raises(TortuesError, match=cause):
        simulate(["random"] * 2, games=1, **options)


def test_a_copy_with_a_seed_plays_as_from_position_does(engine):
    game = played(Race(3, 1, engine=engine), 5)
    position = game.board, game.turtles, game.hands
    twin = Race.from_position(*position, discards=game.discards, current=2, seed=9, engine=engine)
    copy = played(game.copy(seed=9))
    played(twin)
    assert copy.history == twin.history
    assert copy.hands == twin.hands
    assert pickle.loads(pickle.dumps(copy)).history == copy.history


def test_a_bots_rng_gives_the_numbers_of_a_standard_generator():
    def check(view, rng):
        twin = random.Random(rng.secret)
        assert pickle.loads(pickle.dumps(rng)).random() == random.Random(rng.secret).random()
        assert rng.gauss(0, 1) == twin.gauss(0, 1)
        assert rng.sample(range(99), 3) == twin.sample(range(99), 3)
        return view.legal_moves()[0]

    assert play(Race(2, 1), [check] * 2).over


def test_entrants_may_be_named():
    result = tournament({"Ada": bot("greedy"), "Bob": lambda view, rng: None}, games=2)
    assert [row.name for row in result.standings] == ["Ada", "Bob"]
    assert [failure.name for failure in result.failures] == ["Bob"]
