"""The parts of speed.py that time the reinforcement-learning environments."""

import copy
import importlib.util
import random

import numpy as np
from pettingzoo.classic import tictactoe_v3
from timing import ROUNDS, best_rates, euchre_rollouts, report

from tortues.envs.batch import RaceBatch
from tortues.envs.pettingzoo import race_env


def pettingzoo_steps(env):
    """A workload that counts the steps of 200 random games."""

    def work():
        choice = random.Random(0).choice
        steps = 0
        for seed in range(200):
            env.reset(seed=seed)
            for _ in env.agent_iter():
                observation, _, terminated, truncated, _ = env.last()
                legal = np.flatnonzero(observation["action_mask"])
                env.step(None if terminated or truncated else choice(legal))
                steps += 1
        return steps

    return work


def environments():
    rates = best_rates(
        ours=pettingzoo_steps(race_env()), theirs=pettingzoo_steps(tictactoe_v3.env())
    )
    report("race_env steps / tictactoe_v3", rates["ours"], rates["theirs"], "2")


def batch_steps(games, steps, **options):
    """A workload that counts a batch's steps. The actions are chosen before the timing starts."""
    rng = np.random.default_rng(0)
    start = RaceBatch(games, seed=1, **options)
    rehearsal = copy.copy(start)
    actions_by_step = []
    for _ in range(steps):
        scores = np.where(rehearsal.masks, 1 + rng.random(rehearsal.masks.shape), 0)
        actions = scores.argmax(axis=1)
        rehearsal.step(actions)
        actions_by_step.append(actions)
    one_for_each_round = [copy.copy(start) for _ in range(ROUNDS)]

    def work():
        batch = one_for_each_round.pop()
        for actions in actions_by_step:
            batch.step(actions)
        return games * steps

    return work


def pgx_steps(games=4096, steps=10):
    """Backgammon is Pgx's race with chance. Its steps make observations and masks too."""
    import jax
    import pgx

    env = pgx.make("backgammon")
    keys = jax.random.split(jax.random.key(0), games)

    def take_first_action(state, key):
        return env.step(state, state.legal_action_mask.argmax(), key)

    step = jax.jit(jax.vmap(take_first_action))
    start = step(jax.jit(jax.vmap(env.init))(keys), keys)  # the first call compiles

    def work():
        state = start
        for _ in range(steps):
            state = step(state, keys)
        jax.block_until_ready(state)
        return games * steps

    return work


def batches():
    workloads = {
        "euchre": euchre_rollouts(),
        "alone": batch_steps(4096, 100),
        "greedy": batch_steps(4096, 50, opponents=["greedy"]),
        "large": batch_steps(40_960, 30),
    }
    if importlib.util.find_spec("pgx"):
        workloads["pgx"] = pgx_steps()
    rates = best_rates(**workloads)
    report("RaceBatch steps / euchre", rates["alone"], rates["euchre"], "3")
    report("the same against greedy", rates["greedy"], rates["euchre"], "1.5")
    report("the same with ten times the games / 4,096", rates["large"], rates["alone"], "0.67")
    if "pgx" in rates:
        report("RaceBatch steps / Pgx's backgammon", rates["alone"], rates["pgx"])
