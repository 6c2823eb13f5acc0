"""Gymnasium's own checks, and the vector environment against SyncVectorEnv."""

import dataclasses

import pytest
from helpers import needs_c

from tortues import Rules, TortuesError, bot
from tortues.common.drawing import plain_text
from tortues.race.pictures import track_lines
from tortues.race.reference.moves import track_of
from tortues.race.values.pieces import COLORS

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


def ours_and_sync(mode, spec=RACE, **options):
    """Five games in our vector environment, and the same in Gymnasium's SyncVectorEnv."""
    mode = gymnasium.vector.AutoresetMode(mode)
    return (
        gymnasium.make_vec(spec, 5, autoreset_mode=mode, **OPTIONS, **options),
        gymnasium.make_vec(spec, 5, "sync", {"autoreset_mode": mode}, **OPTIONS, **options),
    )


def play_alike(envs, steps=90):
    """Check that the same calls give the same results. Returns the number of truncations."""
    rng = np.random.default_rng(0)
    by_hand = envs[0].autoreset_mode.value == "Disabled"
    truncations = 0
    to_reset = np.zeros(5, bool)
    results = [env.reset(seed=7) for env in envs]
    for step in range(steps):
        assert data_equivalence(*results), step
        if envs[0].render_mode == "ansi":
            assert envs[0].render() == envs[1].render(), step
        if step % 20 == 19:
            to_reset[[0, 3]] = True
        if to_reset.any():
            results = [env.reset(options={"reset_mask": to_reset}) for env in envs]
            to_reset = np.zeros(5, bool)
        else:
            actions = mostly_legal(envs[0].action_masks(), rng)
            results = [env.step(actions) for env in envs]
            _, _, terminated, truncated, _ = results[0]
            truncations += truncated.sum()
            if by_hand:
                to_reset = terminated | truncated
    return truncations


@needs_c
@pytest.mark.parametrize("mode", ["NextStep", "SameStep", "Disabled"])
@pytest.mark.parametrize(
    ("options", "truncates"),
    [
        ({}, False),
        ({"max_episode_steps": 1}, True),
        ({"max_episode_steps": 4, "render_mode": "ansi"}, True),
        ({"max_episode_steps": None, "disable_env_checker": True}, False),
    ],
)
def test_the_vector_environment_behaves_like_sync_vector_env(mode, options, truncates):
    truncations = play_alike(ours_and_sync(mode, **options))
    assert (truncations > 0) == truncates


@needs_c
def test_the_limit_may_come_from_the_spec_and_minus_one_removes_it():
    spec = dataclasses.replace(gymnasium.spec(RACE), max_episode_steps=2)
    assert play_alike(ours_and_sync("NextStep", spec)) > 0
    assert play_alike(ours_and_sync("NextStep", spec, max_episode_steps=-1)) == 0


@needs_c
def test_the_limit_counts_the_learners_steps_and_gives_no_reward():
    envs = gymnasium.make_vec(RACE, 4, max_episode_steps=2)
    envs.reset(seed=1)
    for expected in (False, True, False, False, True):  # the third step only deals
        _, rewards, terminated, truncated, _ = envs.step(envs.action_masks().argmax(axis=1))
        assert truncated.tolist() == [expected] * 4
        assert not terminated.any()
        assert not rewards.any()


@needs_c
@pytest.mark.parametrize("limit", [0, -2, 2.5, "5"])
def test_a_wrong_limit_is_refused(limit):
    with pytest.raises(TortuesError, match="max_episode_steps"):
        gymnasium.make_vec(RACE, 2, max_episode_steps=limit)


@needs_c
def test_without_autoreset_a_game_that_is_over_must_be_reset():
    envs = gymnasium.make_vec(RACE, 2, autoreset_mode="Disabled", max_episode_steps=1)
    envs.reset(seed=1)
    envs.step(envs.action_masks().argmax(axis=1))
    with pytest.raises(TortuesError, match="reset"):
        envs.step(envs.action_masks().argmax(axis=1))


@needs_c
@pytest.mark.parametrize("opponent", ["random", "greedy", "expert"])
def test_the_rendered_board_is_the_observed_one(opponent):
    envs = gymnasium.make_vec(RACE, 2, opponents=[opponent], relative=False, render_mode="ansi")
    field = envs.encoding.fields
    envs.reset()
    games_won = 0
    while games_won < 3:
        observations, _, terminated, _, _ = envs.step(envs.action_masks().argmax(axis=1))
        games_won += terminated.sum()
        for observation, text, won in zip(observations, envs.render(), terminated, strict=True):
            squares = observation[field["squares"]].reshape(5, 10).argmax(axis=1) + 1
            ranks = observation[field["ranks"]].reshape(5, 5).argmax(axis=1)
            by_rank = ranks.argsort()  # R15: in a stack, the better turtle is the lower
            track = track_of(squares[by_rank], [COLORS[n] for n in by_rank], Rules())
            assert text.endswith(plain_text(track_lines(track, Rules(), "en")))
            assert f"the {COLORS[observation[field['turtle']].argmax()]} turtle" in text
            assert text.startswith("Won by") == won


@needs_c
def test_the_human_mode_prints_what_sync_vector_env_prints(capsys):
    printed = []
    for envs in ours_and_sync("NextStep", render_mode="human"):
        envs.reset(seed=1)
        envs.step(np.zeros(5, int))
        assert envs.render() == (None,) * 5
        printed.append(capsys.readouterr().out)
    assert printed[0] == printed[1]
    assert printed[0].count("The agent is player") == 3 * 5


@needs_c
@pytest.mark.filterwarnings("ignore:.*render_mode='rgb_array'")
@pytest.mark.parametrize("render_mode", [None, "rgb_array"])
def test_without_a_known_render_mode_there_are_no_frames(render_mode):
    for envs in ours_and_sync("NextStep", render_mode=render_mode):
        envs.reset(seed=1)
        with pytest.warns(UserWarning, match="needs render_mode"):
            assert envs.render() == (None,) * 5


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


@pytest.mark.parametrize("render_mode", [None, "ansi"])
def test_any_bot_may_be_the_opponent_of_the_single_environment(render_mode):
    views = []

    def mine(view, rng):
        views.append(view)
        return bot("greedy")(view, rng)

    envs = [
        gymnasium.make(RACE, opponents=[each], render_mode=render_mode)
        for each in (mine, bot("greedy"))
    ]
    ours, built_in = (env.reset(seed=3) for env in envs)
    for _ in range(3):
        assert data_equivalence(ours, built_in)
        action = ours[-1]["action_mask"].argmax()
        ours, built_in = (env.step(action) for env in envs)
    assert views
    assert not render_mode or envs[0].render() == envs[1].render()


@needs_c
def test_a_batch_says_where_to_use_another_bot():
    with pytest.raises(TortuesError, match=r"use gymnasium\.make"):
        gymnasium.make_vec(RACE, 2, opponents=[lambda view, rng: view.legal_moves()[0]])
