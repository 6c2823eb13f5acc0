"""A small tournament at tables of two also prints each entrant's wins against each rival."""

import re

import pytest
from helpers import write
from rich.cells import cell_len

from tortues import tournament

OPTIONS = ["--seed=1", "--timeout=30", "--jobs=1"]


def second_table(out):
    """Its title, and its lines without the headings."""
    _heading, _standings, title, table = out.split("\n\n")
    return title, table.splitlines()[1:]


def test_each_cell_is_the_rows_win_rate_against_the_column(tortues):
    bots = [write("crashes.py", "1 / 0"), "random", "greedy"]
    result = tournament(bots, games=100, seed=1, timeout=30, jobs=1, table=True)
    table = result.table
    games = list(zip(table["bot_0"], table["bot_1"], table["win_0"], strict=True))
    games += zip(table["bot_1"], table["bot_0"], table["win_1"], strict=True)

    title, lines = second_table(tortues("tournament", *bots, "--games=100", *OPTIONS).out)
    assert title.endswith("Games per pair: 50")
    names = ["greedy", "random", "crashes.py"]
    for letter, name, line in zip("ABC", names, lines, strict=True):
        cells = []
        for rival in names:
            wins = sum(win for bot, other, win in games if (bot, other) == (name, rival))
            cells.append("-" if rival == name else f"{wins / 50:.0%}")
        assert line.split() == [letter, name, *cells]
    assert lines[-1].split() == ["C", "crashes.py", "0%", "0%", "-"]


def test_a_pair_that_never_met_has_no_rate(tortues):
    """On one deal, each of eight entrants meets only two rivals."""
    _title, lines = second_table(tortues("tournament", *["random"] * 8, "--games=4", *OPTIONS).out)
    assert [line.count("%") for line in lines] == [2] * 8
    assert [line.count("-") for line in lines] == [6] * 8


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("name", ["a_long_name" * 5, "亀" * 30])
def test_eight_entrants_fit_in_80_columns(tortues, language, name):
    bots = [write(f"{name}.py", "1 / 0"), "greedy", *["random"] * 6]
    run = tortues("tournament", *bots, "--games=32", "--lang", language, *OPTIONS)
    title, lines = second_table(run.out)
    assert re.search(r": 4 (to|à) 6$", title)
    assert len(lines) == 8
    assert max(cell_len(line) for line in [title, *lines]) <= 80


@pytest.mark.parametrize(("entrants", "players"), [(2, 2), (9, 2), (4, 3)])
def test_other_tournaments_print_only_the_standings(tortues, entrants, players):
    run = tortues("tournament", *["random"] * entrants, "--games=4", "--players", players, *OPTIONS)
    _heading, standings = run.out.split("\n\n")
    assert len(standings.splitlines()) == 1 + entrants
