"""Gymnasium's own checks, and the vector environment against SyncVectorEnv."""

import pytest
from helpers import needs_c

gymnasium = pytest.importorskip("gymnasium")
import numpy as np  # noqa: E402
from gymnasium.utils.env_checker import check_env, data_equivalence  # noqa: E402

import tortues.envs.gymnasium  # noqa: E402, F401

RACE = "tortues/Race-v0"
OPTIONS = {"opponents": ("greedy", "random"), "rules": "boxed squares:6"}


def mostly_legal(masks, rng):
    """A random action for each game. One time in ten, it is chosen without regard to the mask."""
    ignore_mask = rng.random((len(masks), 1)) < 0.1
    candidates = np.logical_or(masks, ignore_mask)
    scores = np.where(candidates, 1 + rng.random(masks.shape), 0)
    return scores.argmax(axis=1)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("options", [{}, OPTIONS])
def test_check_env(options):
    check_env(gymnasium.make(RACE, **options).unwrapped)


def test_an_illegal_action_loses():
    env = gymnasium.make(RACE)
    seen, info = env.reset(seed=1)
    assert info["action_mask"].tolist() == env.unwrapped.action_masks().tolist()
    last, reward, terminated, truncated, info = env.step(info["action_mask"].argmin())
    assert last.tolist() == seen.tolist()
    assert reward == -1
    assert terminated
    assert not truncated
    assert "not among the legal ones" in info["illegal"]


@needs_c
def test_without_c_the_environment_is_the_same(monkeypatch):
    rng = np.random.default_rng(0)
    in_c = gymnasium.make(RACE, **OPTIONS)
    with monkeypatch.context() as patch:
        patch.setattr("tortues.race.native.BUILT", False)
        in_python = gymnasium.make(RACE, **OPTIONS)
    for seed in (3, None, None, None, None, 4, None):
        observation, info = in_c.reset(seed=seed)
        assert data_equivalence(in_python.reset(seed=seed), (observation, info))
        ended = False
        while not ended:
            (action,) = mostly_legal(np.array([info["action_mask"]]), rng)
            result = in_c.step(action)
            assert data_equivalence(in_python.step(action), result)
            _, _, terminated, truncated, info = result
            ended = terminated or truncated


@needs_c
@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
def test_the_vector_environment_behaves_like_sync_vector_env(mode):
    mode = gymnasium.vector.AutoresetMode(mode)
    rng = np.random.default_rng(0)
    envs = (
        gymnasium.make_vec(RACE, 5, autoreset_mode=mode, **OPTIONS),
        gymnasium.make_vec(RACE, 5, "sync", {"autoreset_mode": mode}, **OPTIONS),
    )
    results = [env.reset(seed=7) for env in envs]
    for step in range(90):
        assert data_equivalence(*results), step
        if step % 20 == 19:
            which = np.array([True, False, False, True, False])
            results = [env.reset(options={"reset_mask": which}) for env in envs]
        else:
            actions = mostly_legal(envs[0].action_masks(), rng)
            results = [env.step(actions) for env in envs]


@needs_c
@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
def test_episodes_are_recorded(mode):
    inner = gymnasium.make_vec(RACE, 8, autoreset_mode=mode)
    env = gymnasium.wrappers.vector.RecordEpisodeStatistics(inner)
    env.reset(seed=1)
    for _ in range(60):
        env.step(inner.action_masks().argmax(axis=1))
    assert set(env.return_queue) == {-1, 1}
    assert min(env.length_queue) > 1
