"""The PettingZoo environments, against the real package."""

import copy
import pickle
import random
from functools import partial
from typing import NamedTuple

import pytest
from helpers import HOUSE_RULES, islands_at, race_at, stall, state_of

from tortues import IllegalMove, Race, TortuesError

np = pytest.importorskip("numpy")
suite = pytest.importorskip("pettingzoo.test")
envs = pytest.importorskip("tortues.envs.pettingzoo")

ALL = [partial(envs.race_env, n, rules) for n in (2, 3, 4, 5) for rules in ("course", "boxed")]
ALL += [partial(envs.race_env, 3, rules) for rules in HOUSE_RULES]
ALL += [partial(envs.islands_env, n) for n in (2, 3, 4)]
EVERY_SIZE = pytest.mark.parametrize("new", ALL, ids=lambda new: f"{new.func.__name__}{new.args}")


class Episode(NamedTuple):
    observations: list[bytes]
    rewards: dict[str, float]  # each agent's last


def run(env, steps=10**6):
    """Take random legal actions."""
    rng = random.Random(0)
    episode = Episode(observations=[], rewards={})
    for agent in env.agent_iter(steps):
        observation, reward, terminated, truncated, _ = env.last()
        episode.observations.append(observation["observation"].tobytes())
        episode.rewards[agent] = reward
        if terminated or truncated:
            env.step(None)
        else:
            env.step(rng.choice(np.flatnonzero(observation["action_mask"])))
    return episode


@EVERY_SIZE
@pytest.mark.filterwarnings("ignore:Observation space for each agent probably")
def test_pettingzoos_own_tests(new):
    suite.api_test(new(render_mode="ansi"), num_cycles=200)
    suite.seed_test(new)
    assert new().possible_agents == [f"player_{seat}" for seat in range(new.args[0])]


@EVERY_SIZE
def test_copies_go_on_identically_and_the_winner_is_paid(new):
    env = new()
    env.reset(seed=1)
    run(env, 3)
    deep_copy = copy.deepcopy(env)
    unpickled = pickle.loads(pickle.dumps(env))
    episode = run(env)
    assert run(deep_copy) == episode
    assert run(unpickled) == episode
    assert episode.rewards[f"player_{env.game.winners[0]}"] == 1
    assert sum(episode.rewards.values()) == pytest.approx(0)


def test_a_seed_deals_the_librarys_game_and_fixes_the_next_ones():
    one, other = envs.race_env(3), envs.race_env(3)
    for env in (one, other):
        env.reset(seed=np.int64(7))
        assert state_of(env.game) == state_of(Race(3, 7))
        env.reset()
    assert one.game.seed == other.game.seed
    assert one.game.seed != 7


def test_a_race_observation_field_by_field():
    env = envs.race_env(2)
    env.reset()
    env.game = race_at("1:GY 3:B 6:RP", "red+2 red+2", engine="auto", owners="blue purple")
    env.step([str(move) for move in env.moves("player_0")].index("red+2"))
    vector = env.observe("player_1")["observation"]
    turtle, squares, ranks, hand, discards, seat, current, played = np.split(
        vector, np.cumsum([5, 50, 25, 20, 20, 2, 2])
    )
    assert turtle.tolist() == [0, 0, 0, 0, 1]
    assert (squares.reshape(5, 10).argmax(axis=1) + 1).tolist() == [1, 1, 3, 8, 8]
    assert ranks.reshape(5, 5).argmax(axis=1).tolist() == [3, 4, 2, 0, 1]
    assert hand[1] == 2  # green+1
    assert hand[4] == 3  # yellow+1
    assert hand.sum() == 5
    assert np.flatnonzero(discards).tolist() == [9]  # red+2
    assert seat.tolist() == [0, 1]
    assert current.tolist() == [1, 0]
    assert np.argwhere(played.reshape(2, 5, 3)).tolist() == [[1, 3, 0]]
    assert not env.observe("player_0")["action_mask"].any()


def test_an_islands_observation_field_by_field():
    env = envs.islands_env(3)
    env.reset()
    env.game = islands_at("crab seal otter", "monkey lizard pelican", "octopus toucan penguin")
    for move in ("landed:toucan", "ask:toucan@2", "landed:crab,toucan"):
        env.game.play(move)
    observation = env.observe("player_1")
    hand, disc, touched, sizes, seat, current, may_hold, asked = np.split(
        observation["observation"], np.cumsum([9, 9, 9, 3, 3, 3, 36])
    )
    assert np.flatnonzero(hand).tolist() == [3, 4, 5]  # monkey, lizard, pelican
    assert np.flatnonzero(disc).tolist() == [7]  # toucan
    assert np.flatnonzero(touched).tolist() == [0]  # crab
    assert sizes.tolist() == [3, 2, 4]
    assert seat.tolist() == [0, 1, 0]
    assert current.tolist() == [1, 0, 0]
    assert may_hold.reshape(4, 9)[:, 7].tolist() == [0, 0, 1, 0]
    assert np.argwhere(asked.reshape(3, 9)).tolist() == [[2, 7]]
    allowed = [str(env.moves("player_1")[n]) for n in np.flatnonzero(observation["action_mask"])]
    assert allowed == ["ask:crab@2", "ask:crab@0"]


def test_actions_keep_their_numbers():
    def action_count(env):
        return env.action_space("player_0").n

    assert action_count(envs.race_env()) == 18
    # Coloured cards, `last` and `any` cards with a choice of turtle, and discards.
    assert action_count(envs.race_env(4, "boxed")) == 15 + 10 + 10 + 6
    # Rolls at an island, rolls between two, and questions to two rivals.
    assert action_count(envs.islands_env(3)) == 9 + 11 + 9 * 2


def test_a_wrong_action_raises_and_changes_nothing():
    env = envs.race_env(2)
    with pytest.raises(TortuesError, match="reset"):
        env.step(0)
    env.reset(seed=1)
    with pytest.raises(IllegalMove):
        env.step(env.observe("player_0")["action_mask"].argmin())
    for action in (-1, 18, None, 1.0):
        with pytest.raises(TortuesError, match="action"):
            env.step(action)
    assert env.game.history == ()
    assert env.agent_selection == "player_0"


def test_a_stalling_game_is_cut_off_at_2000_turns():
    env = envs.race_env(5, "boxed")
    env.reset(seed=0)
    while not env.truncations["player_0"]:
        env.step(env.moves("player_0").index(stall(env.game.view(), None)))
    assert len(env.game.history) == 2000
    assert not any(env.terminations.values())
    assert set(run(env).rewards.values()) == {0}
    assert env.agents == []


def test_rendering_shows_the_board():
    for env, word in (
        (envs.race_env(render_mode="ansi"), "Purple"),
        (envs.islands_env(render_mode="ansi"), "crab"),
    ):
        env.reset()
        assert word in env.render()


@pytest.mark.parametrize("name", ["race_env", "islands_env"])
def test_pettingzoos_render_test(name, capsys):
    suite.render_test(getattr(envs, name))
    assert "Turn 2: player" in capsys.readouterr().out
