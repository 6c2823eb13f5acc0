"""Learn to beat greedy, with an actor-critic in NumPy: python learn.py [SECONDS]"""

import sys
import time

import numpy as np

from tortues import tournament
from tortues.envs.batch import RaceBatch

GAMES, HIDDEN = 512, 128
batch = RaceBatch(GAMES, players=2, opponents=["greedy"], seed=1)
encoding, rng = batch.encoding, np.random.default_rng(0)
# One hidden layer. The outputs are a score for each action, and last the position's value.
weights = [
    0.1 * rng.standard_normal((encoding.size, HIDDEN), np.float32),
    0.01 * rng.standard_normal((HIDDEN, encoding.actions + 1), np.float32),
]
moments = [[np.zeros_like(layer), np.zeros_like(layer)] for layer in weights]


def forward(observations, masks):
    inputs = observations.astype(np.float32)
    hidden = np.maximum(inputs @ weights[0], 0)
    outputs = hidden @ weights[1]
    scores = np.where(masks, outputs[:, :-1], -1e9)
    chances = np.exp(scores - scores.max(axis=1, keepdims=True))
    return inputs, hidden, chances / chances.sum(axis=1, keepdims=True), outputs[:, -1]


def improve(inputs, hidden, errors, rate):
    """One step of Adam, from the errors of the outputs."""
    gradients = inputs.T @ (errors @ weights[1].T * (hidden > 0)), hidden.T @ errors
    for layer, gradient, (mean, square) in zip(weights, gradients, moments, strict=True):
        mean += 0.1 * (gradient - mean)
        square += 0.01 * (gradient**2 - square)
        layer += rate * mean / (np.sqrt(square) + 1e-3)


def train(seconds):
    """Yields the time and the recent win rate, thirty times."""
    start, results, reports = time.monotonic(), [], 1
    now = forward(batch.observations, batch.masks)
    while reports <= 30:
        inputs, hidden, chances, values = now
        actions = (chances / rng.exponential(size=chances.shape)).argmax(axis=1)
        batch.step(actions)
        now = forward(batch.observations, batch.masks)
        advantages = np.where(batch.terminated, batch.rewards[:, 0], now[3]) - values
        errors = np.column_stack([-chances, np.ones(GAMES, np.float32)])
        errors[np.arange(GAMES), actions] += 1
        spent = (time.monotonic() - start) / seconds
        improve(inputs, hidden, errors * advantages[:, None], 1e-3 * max(1 - spent, 0))
        results.extend(batch.rewards[batch.terminated, 0] > 0)
        if spent * 30 >= reports and results:
            yield spent * seconds, np.mean(results)
            results, reports = [], reports + 1


def learner(view, rng):
    chances = forward(encoding.observe(view)[None], encoding.mask(view)[None])[2]
    return encoding.move(view, chances.argmax())


if __name__ == "__main__":
    seconds = float(sys.argv[1]) if sys.argv[1:] else 60
    for spent, rate in train(seconds):
        print(f"{spent:3.0f} s: wins {rate:.1%} against greedy")
    result = tournament([learner, "greedy", "expert"], games=int(10 * seconds) + 1, seed=1)
    for row in result.standings:
        print(f"{row.name:8} {row.rate:.1%}")
