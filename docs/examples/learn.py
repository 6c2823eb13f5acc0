"""Learn to beat a random player, with REINFORCE on a small table."""

import numpy as np

from tortues.envs.pettingzoo import race_env

env, rng = race_env(players=2), np.random.default_rng(0)
# How much the learner likes a card, by its own turtle's rank, the rank of the turtle moved,
# whether the two share a square, and the card's value.
weights = np.zeros((5, 5, 2, 3))


def features(observation):
    """For each of the 18 actions, its place in the table."""
    own = observation[:5].argmax()
    squares = observation[5:55].reshape(5, 10).argmax(axis=1)
    ranks = observation[55:80].reshape(5, 5).argmax(axis=1)
    moved = np.repeat([0, 1, 2, 3, 4, ranks.argmax()], 3)
    return ranks[own], ranks[moved], 1 * (squares[moved] == squares[own]), np.arange(18) % 3


def episode(seed, learning_rate):
    """Play one game against a random player, and return whether the learner won."""
    env.reset(seed=seed)
    learner, gradient = f"player_{seed % 2}", np.zeros_like(weights)
    while not env.terminations[learner]:
        seen = env.last()[0]
        if env.agent_selection == learner:
            places = features(seen["observation"])
            chances = np.exp(weights[places]) * seen["action_mask"]
            chances /= chances.sum()
            action = rng.choice(18, p=chances)
            np.add.at(gradient, places, (np.arange(18) == action) - chances)
        else:
            action = rng.choice(18, p=seen["observation"][80:98] / 5)  # a card of its hand
        env.step(action)
    weights[:] += learning_rate * env.rewards[learner] * gradient
    return env.rewards[learner] > 0


for seed in range(12_000):
    episode(seed, learning_rate=0.1)
wins = [episode(seed, learning_rate=0) for seed in range(12_000, 16_000)]
print(f"wins {np.mean(wins):.0%} of {len(wins)} new games")
