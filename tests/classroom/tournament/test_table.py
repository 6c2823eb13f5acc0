"""``tournament(..., table=True)`` has a row for each game."""

import pickle
from collections import Counter

import pytest
from helpers import write

from tortues import Islands, Race, TortuesError, play, tournament
from tortues.classroom.tournament import matches
from tortues.common.machine import MachineFault

AT_RANDOM = "def choose(view, rng): return rng.choice(view.legal_moves())"


def rows(result):
    columns = result.table
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def broken(view, rng):
    raise RuntimeError


def test_there_is_a_table_only_if_it_is_asked_for():
    assert tournament(["greedy", "random"], games=2, jobs=1).table is None
    table = tournament(["greedy", "random"], games=2, jobs=1, table=True).table
    assert list(table) == ["seed", "bot_0", "bot_1", "win_0", "win_1", "forfeit_0", "forfeit_1"]


@pytest.mark.parametrize(("game", "new_game"), [("race", Race), ("islands", Islands)])
def test_each_row_repeats_its_game(folder, game, new_game):
    bots = [write("b.py", AT_RANDOM), "greedy", "random"]
    result = tournament(bots, games=8, game=game, seed=1, timeout=30, jobs=1, table=True)
    assert len(rows(result)) == 12
    for row in rows(result):
        (winner,) = play(new_game(2, seed=row["seed"]), [row["bot_0"], row["bot_1"]]).winners
        assert row[f"win_{winner}"] == 1
        assert row[f"win_{1 - winner}"] == 0


def test_the_rows_add_up_to_the_standings():
    bots = ["greedy", "random", "random", broken]
    result = tournament(bots, games=36, players=3, seed=1, jobs=1, table=True)
    games, wins, forfeits = Counter(), Counter(), Counter()
    for row in rows(result):
        for seat in range(3):
            name = row[f"bot_{seat}"]
            games[name] += 1
            wins[name] += row[f"win_{seat}"]
            forfeits[name] += row[f"forfeit_{seat}"]
    assert forfeits["broken"] == 36
    assert wins["broken"] == 0
    for standing in result.standings:
        assert games[standing.name] == standing.games
        assert wins[standing.name] == standing.wins
        assert forfeits[standing.name] == standing.forfeits


def test_a_shared_win_is_split():
    options = {"rules": "boxed squares=5", "games": 400, "seed": 1, "jobs": 1}
    result = tournament(["random", "random"], table=True, **options)
    shared = [row for row in rows(result) if row["win_0"] == row["win_1"] == 0.5]
    assert shared
    game = play(Race(2, seed=shared[0]["seed"], rules=options["rules"]), ["random", "random"])
    assert game.winners == (0, 1)


def test_nobody_wins_an_unfinished_game():
    table = tournament(["greedy", "random"], games=2, max_turns=1, jobs=1, table=True).table
    assert [*table["win_0"], *table["win_1"]] == [0, 0, 0, 0]
    assert not any([*table["forfeit_0"], *table["forfeit_1"]])


def test_the_table_is_the_same_for_any_number_of_jobs_and_can_be_pickled():
    one, two = (
        tournament(["greedy", "random"], games=200, seed=1, jobs=jobs, table=True)
        for jobs in (1, 2)
    )
    assert one == two
    assert pickle.loads(pickle.dumps(one)) == one


def test_a_stopped_tournament_has_only_the_rows_of_its_finished_games(monkeypatch):
    play_match = matches._play_match

    def fail_on_the_third_deal(batch, match, pool):
        if match.deal == 2:
            raise MachineFault("no memory")
        return play_match(batch, match, pool)

    monkeypatch.setattr(matches, "_play_match", fail_on_the_third_deal)
    with pytest.raises(TortuesError) as caught:
        tournament([broken, "random"], games=10, jobs=1, table=True)
    assert len(rows(caught.value.result)) == 4


def test_pandas_takes_the_table():
    pandas = pytest.importorskip("pandas")
    result = tournament(["greedy", "random"], games=20, seed=1, jobs=1, table=True)
    frame = pandas.DataFrame(result.table)
    assert frame.to_dict("records") == rows(result)
    assert frame["seed"].dtype == "uint64"
    assert frame["forfeit_0"].dtype == bool


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"games": 10**15, "table": True}, "MB are free"), ({"games": 2, "table": "no"}, "true")],
)
def test_a_table_that_cannot_be_made_is_refused_before_any_game(options, cause):
    with pytest.raises(TortuesError, match=cause):
        tournament(["greedy", "random"], **options)
