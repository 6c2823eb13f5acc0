"""One run from end to end of each command that starts programs. Their other tests are long."""

from helpers import ROOT, needs_compiler

from tortues.verify.referee import whole_program
from tortues.verify.referee.plans import Style

EXAMPLES = ROOT / "docs" / "examples"


@needs_compiler
def test_check_names_the_rule_that_functions_break(tortues):
    run = tortues("check", EXAMPLES / "past_the_finish.c")
    assert run.status == 1
    assert "It breaks R13." in run.out


@needs_compiler
def test_check_plays_a_whole_program(tortues, monkeypatch):
    monkeypatch.setattr(whole_program, "GAMES", dict.fromkeys(Style, 4))
    monkeypatch.setattr(whole_program, "DEALS_PER_TABLE", 0)
    assert "Right in every game played." in tortues("check", EXAMPLES / "race.c", "--play").out


def test_a_tournament_ranks_a_file(tortues):
    run = tortues("tournament", EXAMPLES / "my_greedy.py", "random", "--games=20", "--seed=1")
    assert "1  my_greedy.py" in run.out
