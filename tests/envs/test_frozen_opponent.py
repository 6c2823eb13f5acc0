"""The manual's example of training against a frozen policy."""

import importlib

import pytest
from helpers import ROOT, needs_c

pytest.importorskip("numpy")


@needs_c
def test_the_learner_beats_a_frozen_policy(monkeypatch):
    """With the rewards of the wrong seat, it wins about half of its games."""
    monkeypatch.syspath_prepend(ROOT / "docs" / "examples")
    example = importlib.import_module("frozen_opponent")
    learner = example.Policy(example.RaceEncoding(players=2))

    def first_legal(observations, masks):
        return masks.argmax(axis=1)

    assert example.train(learner, frozen=first_legal, steps=4000) > 0.62
