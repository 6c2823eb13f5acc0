"""The command that a tournament prints for a forfeit gives the same error."""

import subprocess
import sys

import pytest
from helpers import english, write_all

from tortues import tournament

GOES_THROUGH_A_SET = """
from words import WORDS
def choose(view, rng):
    raise KeyError("".join(WORDS))
"""


@pytest.mark.parametrize("path", ["bot.py", "src/bot.py"])
def test_a_bot_that_goes_through_a_set_of_strings(folder, path):
    write_all("class/ana", {path: GOES_THROUGH_A_SET, "words.py": "WORDS = set('abcdefghijkl')"})
    (failure,) = tournament(["class", "random"], games=2, timeout=30, jobs=1).failures
    run = subprocess.run(
        [sys.executable, "-m", "tortues", "race", *failure.seats, "--seed", str(failure.seed)],
        env=english(PYTHONHASHSEED="1"),
        capture_output=True,
        text=True,
    )
    assert "KeyError" in failure.message
    assert failure.message in run.stderr
