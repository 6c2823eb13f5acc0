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
def test_the_lanes_and_the_reference_give_one_table(start):
    bots, options = ["greedy", "random"] * 2 + ["random"], {"rules": "boxed", "table": True}
    options |= {"games": 40, "seed": 5, "start": STARTS[start](), "jobs": 1}
    assert simulate(bots, **options) == simulate(bots, engine="python", **options)


@pytest.mark.parametrize(("game", "new"), [("race", Race), ("islands", Islands)])
def test_a_tables_row_is_the_game_of_its_seed(game, new):
    result = simulate(["greedy", "random"], games=12, game=game, table=True, max_turns=15, jobs=1)
    for i in range(12):
        row = {name: column[i] for name, column in result.table.items()}
        dealt = new(2, result.seed_of(i))
        ended = play(dealt.copy(), ["greedy", "random"], max_turns=15)
        expected = {"seed": dealt.seed, "turns": row["turns"], "finished": ended.over}
        expected |= {f"win_{seat}": seat in ended.winners for seat in (0, 1)}
        for seat, turtle in enumerate(dealt.turtles if game == "race" else ()):
            expected[f"turtle_{seat}"] = list(Color).index(turtle)
            expected[f"height_{seat}"] = dealt.board.squares[0].index(turtle)
        assert row == expected
    assert sum(result.table["turns"]) == result.turns
    assert pickle.loads(pickle.dumps(result)) == result


def test_a_table_is_compact_and_only_made_if_it_is_asked_for_and_fits():
    assert simulate(["random"] * 2, games=1).table is None
    table = simulate(["random"] * 5, games=1, table=True).table
    assert sum(column.itemsize for column in table.values()) < 60
    with pytest.raises(TortuesError, match=r"needs .* MB"):
        simulate(["random"] * 2, games=10**14, table=True)


def test_pandas_takes_a_table():
    pandas = pytest.importorskip("pandas")
    result = simulate(["random"] * 2, games=50, seed=1, table=True)
    frame = pandas.DataFrame(result.table)
    assert (frame.win_0.sum(), frame.seed[7]) == (result.wins[0], result.seed_of(7))


def test_turns_count_from_the_start():
    game = race_at("1:YBRP 9:G", "green+1 " * 5, engine="auto")
    result = simulate(["random"] * 2, games=30, start=game)
    assert (result.wins, result.lengths, game.history) == ((30, 0), {1: 30}, ())


def test_a_view_has_its_secrets_drawn_afresh():
    game = Race(2, 1)
    for start, rivals in (game, 1), (game.view(0), 4):
        table = simulate(["random"] * 2, games=60, seed=1, start=start, table=True).table
        assert (len(set(table["turtle_0"])), len(set(table["turtle_1"]))) == (1, rivals)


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


def test_a_copy_with_a_seed_is_from_position(engine):
    game = played(Race(3, 1, engine=engine), 5)
    position = game.board, game.turtles, game.hands
    twin = Race.from_position(*position, discards=game.discards, current=2, seed=9, engine=engine)
    copy = played(game.copy(seed=9))
    assert (copy.history, copy.hands) == (played(twin).history, twin.hands)
    assert pickle.loads(pickle.dumps(copy)).history == copy.history


def test_a_bots_chance_is_pythons_own_from_its_first_use():
    def check(view, rng):
        twin = random.Random(rng.secret)
        assert pickle.loads(pickle.dumps(rng)).random() == random.Random(rng.secret).random()
        assert (rng.gauss(0, 1), rng.sample(range(99), 3)) == (
            twin.gauss(0, 1),
            twin.sample(range(99), 3),
        )
        return view.legal_moves()[0]

    assert play(Race(2, 1), [check] * 2).over


def test_entrants_may_be_named():
    result = tournament({"Ada": bot("greedy"), "Bob": lambda view, rng: None}, games=2)
    assert [row.name for row in (*result.standings, *result.failures)] == ["Ada", "Bob", "Bob"]
