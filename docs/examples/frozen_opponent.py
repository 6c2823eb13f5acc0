"""Train against a frozen policy of your own: python frozen_opponent.py"""

import copy

import numpy as np

from tortues.envs.batch import RaceBatch, RaceEncoding

GAMES = 64
LEARNING_RATE = 1e-3
rng = np.random.default_rng(0)


class Policy:
    """A linear policy. With no training, it plays at random."""

    def __init__(self, encoding):
        self.weights = np.zeros((encoding.size, encoding.actions), np.float32)

    def probabilities(self, observations, masks):
        logits = np.where(masks, observations @ self.weights, -np.inf)
        exponentials = np.exp(logits - logits.max(axis=1, keepdims=True))
        return exponentials / exponentials.sum(axis=1, keepdims=True)

    def __call__(self, observations, masks):
        """Draw one legal action for each row, with the Gumbel-max method."""
        probabilities = self.probabilities(observations, masks)
        return (probabilities / rng.exponential(size=masks.shape)).argmax(axis=1)

    def gradients(self, observations, masks, actions):
        """For each row, the change of weights that makes its action more probable."""
        errors = -self.probabilities(observations, masks)
        errors[np.arange(len(actions)), actions] += 1
        return observations[:, :, np.newaxis] * errors[:, np.newaxis, :]


def train(learner, frozen, steps):
    """Train `learner` with REINFORCE. Returns its win rate in the last 1,000 games."""
    batch = RaceBatch(GAMES, players=2, seed=1)  # no `opponents`: this loop plays both seats
    games = np.arange(GAMES)
    seats = games % 2  # the learner moves first in half of the games
    gradients = np.zeros((GAMES, *learner.weights.shape), np.float32)
    wins: list[float] = []
    for _ in range(steps):
        mine = batch.current == seats
        observations, masks = batch.observations[mine], batch.masks[mine]
        actions = frozen(batch.observations, batch.masks)
        actions[mine] = learner(observations, masks)
        gradients[mine] += learner.gradients(observations, masks, actions[mine])
        batch.step(actions)

        # Either seat's move can end a game, so read the learner's column after every step.
        rewards = batch.rewards[games, seats]
        ended = batch.terminated | batch.truncated
        learner.weights += LEARNING_RATE * np.tensordot(rewards[ended], gradients[ended], axes=1)
        gradients[ended] = 0
        wins.extend(rewards[ended] > 0)
    return float(np.mean(wins[-1000:]))


if __name__ == "__main__":
    learner = Policy(RaceEncoding(players=2))
    for generation in range(1, 4):
        frozen = copy.deepcopy(learner)
        win_rate = train(learner, frozen, steps=4000)
        print(f"generation {generation} wins {win_rate:.0%} against generation {generation - 1}")
