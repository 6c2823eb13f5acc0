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
def test_a_seed_prints_the_recorded_game(tortues, engine, name):
    arguments = GAMES[name].split()
    if arguments[0] == "race":
        arguments += ["--engine", engine]
    run = tortues(*arguments)
    path = Path(__file__).with_name("playthroughs") / f"{name}.txt"
    if os.environ.get("REGENERATE"):
        path.write_bytes(run.out.encode())
    assert run.status == 0
    assert run.out == path.read_text(encoding="utf-8")
