"""What simulate and tournament print and write."""

import csv
import json
import re
from dataclasses import asdict
from pathlib import Path

import pytest
from helpers import write

from tortues import simulate, tournament
from tortues.classroom.report_files import csv_bytes

CHATTY = (
    "print('hello')\ndef choose(view, rng):\n    print('hmm')\n    return view.legal_moves()[0]"
)


def read_csv(path, delimiter=","):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, delimiter=delimiter))


@pytest.mark.parametrize("game", ["race", "islands"])
def test_simulate_prints_the_librarys_result_as_json(tortues, game):
    bots = [write("b.py", CHATTY), "greedy"]
    printed = json.loads(
        tortues("simulate", *bots, "--game", game, "--games", 9, "--seed", 2**64 - 1, "--json").out
    )
    expected = simulate(bots, game=game, games=9, seed=int(printed["seed"]), jobs=1)
    assert printed["wins"] == list(expected.wins)
    assert printed["turns"] == expected.turns
    assert {int(n): count for n, count in printed["lengths"].items()} == expected.lengths


@pytest.mark.parametrize("games", ["1", "1,500"])
def test_simulate_shows_rates_intervals_and_a_histogram_of_all_the_games(tortues, games):
    out = tortues("simulate", "greedy", "random", "--games", games, "--seed", 1).out
    result = simulate(["greedy", "random"], games=int(games.replace(",", "")), seed=1)
    assert re.search(rf"1  greedy +{result.wins[0] / result.games:.1%}  [\d.]+% to [\d.]+%", out)
    shares = re.findall(r"^ *[-\d]+ +([\d.]+)%", out, re.MULTILINE)
    assert sum(map(float, shares)) == pytest.approx(100, abs=1)


def test_a_tournament_as_a_table_as_json_and_as_a_spreadsheet(tortues):
    write("class/=cmd.py", CHATTY)
    write("class/bad.py", "\n1 / 0")
    options = ["--games", 8, "--seed", 1, "--timeout", 30, "--jobs", 1]
    call = ["tournament", "class", "greedy", *options]
    expected = tournament(["class", "greedy"], games=8, seed=1, timeout=30, jobs=1)

    run = tortues(*call, "--json", "--csv", "table.csv")
    assert json.loads(run.out)["standings"] == [asdict(row) for row in expected.standings]
    header, *rows = read_csv("table.csv")
    assert header[:8] == ["name", "games", "wins", "rate", "low", "high", "forfeits", "rank"]
    assert header[8:] == ["student", "number", "remark"]
    names = [name for name, *_ in rows]
    assert names == [standing.name.replace("=", "'=") for standing in expected.standings]

    run = tortues(*call)
    assert run.status == 0
    assert "hmm" not in run.out + run.err
    assert re.search(r"3  bad.py +0.0%  0.0% to 49.0% +8 +8", run.out)
    assert "bad.py, first forfeit: line 2: ZeroDivisionError" in run.err


def test_the_command_shown_for_a_forfeit_repeats_it(tortues):
    write(
        "b.py",
        "def choose(view, rng):\n    assert rng.random() < 0.97, len(view.history)\n"
        "    return view.legal_moves()[0]",
    )
    err = tortues("tournament", "b.py", "random", "--games", 30, "--seed", 1, "--timeout", 30).err
    cause, command = re.search(r"forfeit: (.*)\nTo repeat it: tortues (.*)", err).groups()
    assert tortues(*command.split()).err.endswith(f"b.py: {cause}\n")


def test_wildcards_are_expanded_for_shells_that_do_not(tortues):
    write("a.py", CHATTY)
    write("b.py", CHATTY)
    run = tortues("tournament", "*.py", "--games=2", "--timeout=30", "--jobs=1", "--json")
    printed = json.loads(run.out)
    assert {row["name"] for row in printed["standings"]} == {"a.py", "b.py"}


def test_a_spreadsheet_keeps_names_as_text_and_numbers_as_numbers(folder):
    names = ["=1+1", "+33", "-x", "@x", " =x", "007", "2024-01-03", "1e5"]
    plain = ['Zoé; "Z", etc', "01_ana.py"]
    write("t.csv", csv_bytes([[*names, *plain, "a\n=b", 0.25, 100]], "fr"))
    expected = [*(f"'{name}" for name in names), *plain, "a\\n=b", "0,25", "100"]
    assert read_csv("t.csv", ";") == [expected]
    assert Path("t.csv").read_bytes().startswith(b"\xef\xbb\xbf")


def test_a_report_never_replaces_somebodys_program(tortues):
    write("ana.c", "/* my work */")
    run = tortues("check", "--csv", "ana.c", "bob.c")
    assert run.status == 2
    assert Path("ana.c").read_text() == "/* my work */"
