"""Learn to beat greedy, with an actor-critic in NumPy: python learn.py [SECONDS]"""

import sys
import time
from typing import NamedTuple

import numpy as np

from tortues import tournament
from tortues.envs.batch import RaceBatch

GAMES = 512
HIDDEN_UNITS = 128
LEARNING_RATE = 1e-3
REPORTS = 30

batch = RaceBatch(GAMES, players=2, opponents=["greedy"], seed=1)
encoding = batch.encoding
rng = np.random.default_rng(0)


class Layer:
    """A matrix of weights, trained with the Adam optimiser."""

    def __init__(self, inputs, outputs, scale):
        self.weights = scale * rng.standard_normal((inputs, outputs), np.float32)
        self.mean = np.zeros_like(self.weights)
        self.mean_square = np.zeros_like(self.weights)

    def update(self, gradient, rate):
        self.mean += 0.1 * (gradient - self.mean)
        self.mean_square += 0.01 * (gradient**2 - self.mean_square)
        self.weights += rate * self.mean / (np.sqrt(self.mean_square) + 1e-3)


hidden_layer = Layer(encoding.size, HIDDEN_UNITS, scale=0.1)
# One output for each action (the actor), and a last one for the position's value (the critic).
output_layer = Layer(HIDDEN_UNITS, encoding.actions + 1, scale=0.01)


class Prediction(NamedTuple):
    inputs: np.ndarray
    hidden: np.ndarray
    probabilities: np.ndarray
    values: np.ndarray


def predict(observations, masks):
    inputs = observations.astype(np.float32)
    hidden = np.maximum(inputs @ hidden_layer.weights, 0)
    outputs = hidden @ output_layer.weights
    # A softmax over the legal actions.
    logits = np.where(masks, outputs[:, :-1], -1e9)
    exponentials = np.exp(logits - logits.max(axis=1, keepdims=True))
    probabilities = exponentials / exponentials.sum(axis=1, keepdims=True)
    return Prediction(inputs, hidden, probabilities, values=outputs[:, -1])


def sample_actions(probabilities):
    """Draw one action for each game, with the Gumbel-max method."""
    return (probabilities / rng.exponential(size=probabilities.shape)).argmax(axis=1)


def learn(prediction, actions, advantages, rate):
    """Make the actions with a positive advantage more probable, and correct the values."""
    errors = np.column_stack([-prediction.probabilities, np.ones(GAMES, np.float32)])
    errors[np.arange(GAMES), actions] += 1
    errors = errors * advantages[:, None]
    hidden_errors = np.where(prediction.hidden > 0, errors @ output_layer.weights.T, 0)
    hidden_layer.update(prediction.inputs.T @ hidden_errors, rate)
    output_layer.update(prediction.hidden.T @ errors, rate)


def train(seconds):
    """Train for this long. At regular intervals, yield the time and the recent win rate."""
    start = time.monotonic()
    recent_wins: list[float] = []
    reports = 0
    before = predict(batch.observations, batch.masks)
    while reports < REPORTS:
        actions = sample_actions(before.probabilities)
        batch.step(actions)
        after = predict(batch.observations, batch.masks)
        rewards = batch.rewards[:, 0]
        advantages = np.where(batch.terminated, rewards, after.values) - before.values
        progress = (time.monotonic() - start) / seconds
        learn(before, actions, advantages, rate=LEARNING_RATE * max(1 - progress, 0))
        before = after

        recent_wins.extend(rewards[batch.terminated] > 0)
        if recent_wins and progress * REPORTS >= reports + 1:
            yield progress * seconds, np.mean(recent_wins)
            recent_wins = []
            reports += 1


def learner(view, rng):
    """The trained policy as a bot: it plays its most probable action."""
    observations = encoding.observe(view)[np.newaxis]
    masks = encoding.mask(view)[np.newaxis]
    return encoding.move(view, predict(observations, masks).probabilities.argmax())


if __name__ == "__main__":
    seconds = float(sys.argv[1]) if len(sys.argv) > 1 else 60
    for elapsed, win_rate in train(seconds):
        print(f"{elapsed:3.0f} s: wins {win_rate:.1%} against greedy")
    result = tournament([learner, "greedy", "expert"], games=int(10 * seconds) + 1, seed=1)
    for row in result.standings:
        print(f"{row.name:8} {row.rate:.1%}")
