"""The expert against OpenSpiel's IS-MCTS, two players, seats rotated.

python tests/benchmarks/against_ismcts.py [GAMES [FACTOR]] gives IS-MCTS FACTOR times the
expert's time for a move.
"""

import random
import sys
import time
from typing import NamedTuple

import numpy as np
import pyspiel
from open_spiel.python.algorithms import ismcts, mcts

import tortues.envs.openspiel
from tortues.arena.results import interval

GAME = pyspiel.load_game("tortues_race", {"players": 2})


class Result(NamedTuple):
    expert_wins: int
    expert_seconds: float  # the mean for a move
    ismcts_seconds: float


def match(games, simulations):
    rng = random.Random(0)
    numpy_rng = np.random.RandomState(0)
    expert = tortues.bot("expert")
    evaluator = mcts.RandomRolloutEvaluator(1, numpy_rng)
    searcher = ismcts.ISMCTSBot(GAME, evaluator, 2.0, simulations, random_state=numpy_rng)
    searcher.set_resampler(lambda state, seat: state.resample_from_infostate(seat, rng.random))

    wins = 0
    expert_seconds = []
    ismcts_seconds = []
    for number in range(games):
        experts_seat = number % 2
        state = GAME.new_initial_state()
        while not state.is_terminal():
            started = time.process_time()
            if state.is_chance_node():
                outcomes, probabilities = zip(*state.chance_outcomes(), strict=True)
                (action,) = rng.choices(outcomes, probabilities)
            elif state.current_player() == experts_seat:
                action = state.action_of(expert(state.view(), rng))
                expert_seconds.append(time.process_time() - started)
            else:
                action = searcher.step(state)
                ismcts_seconds.append(time.process_time() - started)
            state.apply_action(action)
        if state.returns()[experts_seat] > 0:
            wins += 1
    return Result(wins, np.mean(expert_seconds), np.mean(ismcts_seconds))


def simulations_for(factor):
    """How many simulations take `factor` times as long as the expert's move, from a short trial."""
    trial_simulations = 8
    trial = match(20, trial_simulations)
    simulations = round(trial_simulations * factor * trial.expert_seconds / trial.ismcts_seconds)
    return max(2, simulations)  # with one, IS-MCTS has no move


def main(games=200, factor=50):
    simulations = simulations_for(factor)
    result = match(games, simulations)
    low, high = interval(result.expert_wins, games)
    print(
        f"expert wins {result.expert_wins / games:.1%} ({low:.1%} to {high:.1%}) of {games} games"
        f" at {1000 * result.expert_seconds:.1f} ms a move; IS-MCTS: {simulations} simulations,"
        f" {1000 * result.ismcts_seconds:.1f} ms"
    )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
