"""`testing.check_game`, for the islands."""

from functools import partial

import pytest
from helpers import ROOT, replaced

from tortues import Islands
from tortues.testing import check_game

SOURCE = (ROOT / "docs" / "examples" / "my_islands.py").read_text(encoding="utf-8")
ENDS_TURN = "if not self.touched:"
FAULTS = {
    "I2": ("(2, 4) if", "(1, 4) if"),
    "I3": ("current + 1", "current - 1"),
    "I5": (ENDS_TURN, "if not self.touched and details:"),
    "I6": ('details.split(",")', 'details.split(",")[:1]'),
    "I7": (
        "            self.touched = []\n        if",
        "                self.touched = []\n        if",
    ),
    "I8": ("self.disc = animal", "pass"),
    "I9": ('("", self.disc)', '("",)'),
    "I10": ("(3, 5)", "(3, 6)"),
}


def edited(*pairs):
    variables = {}
    exec(replaced(SOURCE, *pairs), variables)
    return variables["MyIslands"]


def failure(new_game, **options):
    with pytest.raises(AssertionError) as caught:
        check_game(new_game, **{"game": "islands", "examples": 20, **options})
    return str(caught.value)


def test_our_game_passes_strictly():
    game = partial(Islands, manual_rolls=True)
    result = check_game(game, game="islands", strict=True, examples=10)
    assert list(result.not_checked) == ["I4"]


def test_the_manuals_class_passes_but_is_not_strict():
    assert list(check_game(edited(), game="islands", examples=20).not_checked) == ["I4"]
    assert "must then raise" in " ".join(failure(edited(), strict=True).split())


@pytest.mark.parametrize("rule", FAULTS)
def test_a_fault_is_named_and_its_pasted_call_fails_until_it_is_mended(rule):
    wrong = edited(*FAULTS[rule])
    message = failure(wrong)
    assert message.split()[0] == rule
    call = message.splitlines()[-1].removeprefix("To repeat it: ")
    assert eval(call, {"check_game": failure, "MyIslands": wrong}) == message
    assert eval(call, {"check_game": check_game, "MyIslands": edited()})


def test_a_deal_that_never_changes_breaks_i2():
    assert failure(edited("Random(seed)", "Random(1)")).startswith("I2")


def test_a_skipped_rule_hides_no_other_fault():
    assert failure(edited(*FAULTS["I3"], *FAULTS["I9"]), skip=["I3"]).startswith("I9")
