"""After a fault of the machine, tortues tries again or reports it. No student is blamed."""

import csv
import errno
import shutil
import sys
from types import SimpleNamespace

import pytest
from helpers import ROOT, needs_compiler, posix_only, python, write

from tortues import tournament

PLAYS_FIRST_MOVE = "def choose(view, rng):\n    return view.legal_moves()[0]\n"
KILLS_ONCE = """
import os
def choose(view, rng):
    if os.path.exists({trap!r}) and len(view.history) > 3:
        os.remove({trap!r})
        os.kill({victim}, 9)
    return view.legal_moves()[0]
"""
RIGHT = ROOT / "tests" / "classroom" / "programs" / "arrays.c"


@posix_only
@pytest.mark.parametrize("victim", ["os.getpid()", "os.getppid()"], ids=["bot", "worker"])
def test_a_game_whose_process_was_killed_is_played_again(folder, victim):
    bots = [write("b.py", KILLS_ONCE.format(victim=victim, trap=str(folder / "trap"))), "greedy"]
    options = {"games": 6, "seed": 1, "jobs": 1, "unconfined": True}  # so that it reaches the trap
    expected = tournament(bots, **options)
    write("trap", "")
    assert tournament(bots, **options) == expected
    assert not (folder / "trap").exists()


def test_a_full_disk_stops_a_tournament_and_keeps_the_finished_games(tortues, folder):
    source = f"""
import os
loads = {str(folder / "loads")!r}
open(loads, "a").write("x")
if os.path.getsize(loads) > 4: raise OSError({errno.ENOSPC}, "No space left on device")
{PLAYS_FIRST_MOVE}"""
    options = "--games=20", "--jobs=1", "--csv=t", "--unconfined"
    run = tortues("tournament", write("b.py", source), "random", *options)
    assert run.status == 2
    assert "a fault of this machine" in run.err
    with open("t", encoding="utf-8-sig") as table:
        rows = list(csv.DictReader(table))
    assert [row["games"] for row in rows] == ["4", "4"]
    assert [row["forfeits"] for row in rows] == ["0", "0"]


@pytest.mark.long
@posix_only
def test_few_descriptors_only_mean_fewer_processes(folder):
    for number in range(12):
        write(f"class/{number}.py", PLAYS_FIRST_MOVE)
    code = """
import resource, tortues
resource.setrlimit(resource.RLIMIT_NOFILE, (24, 24))
print(tortues.tournament(["class"], games=2, jobs=1).failures)
"""
    assert python(code) == "()"


@needs_compiler
def test_a_full_disk_is_not_a_students_crash(tortues, monkeypatch):
    source = "int last_turtle(const int *square, const int *height) { return *(volatile int *)0; }"
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=0))
    run = tortues("check", write("a.c", source), "--rules=squares:5")
    assert run.status == 2
    assert run.out == ""
    assert "no space left" in run.err


def test_a_compiler_that_cannot_run_is_not_a_students_error(tortues, folder, monkeypatch):
    stub = write("my tools/cc.py", "raise SystemExit('no developer tools were found')")
    monkeypatch.setenv("CC", f'"{sys.executable}" "{folder / stub}"')
    run = tortues("check", RIGHT, "--rules=squares:5")
    assert run.status == 2
    assert "does not compile" not in run.err
    assert "the C compiler does not work: no developer tools" in run.err
