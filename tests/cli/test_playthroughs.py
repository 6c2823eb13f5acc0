"""Whole games, kept as readable output. To write them again: REGENERATE=1 pytest tests/cli

The wording may change. The moves may not: see the signatures in test_rng.py.
"""

import os
from pathlib import Path

import pytest

GAMES = {
    "course": "race --seed 7",
    "course-french": "race random random --seed 2 --odds --lang fr",
    "boxed": "race random random random random random --rules boxed --seed 1",
    "islands": "islands random random random --seed 9",
}


@pytest.mark.parametrize("name", GAMES)
def test_a_seeds_game_is_told_as_it_always_was(tortues, engine, name):
    arguments = GAMES[name].split()
    run = tortues(*arguments, *(["--engine", engine] if arguments[0] == "race" else []))
    path = Path(__file__).with_name("playthroughs") / f"{name}.txt"
    if os.environ.get("REGENERATE"):
        path.write_bytes(run.out.encode())
    assert (run.status, run.out) == (0, path.read_text(encoding="utf-8"))
