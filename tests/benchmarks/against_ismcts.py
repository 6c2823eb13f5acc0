"""The expert against OpenSpiel's IS-MCTS, two players, seats rotated.

python tests/benchmarks/against_ismcts.py [GAMES [FACTOR]] gives IS-MCTS FACTOR times the
expert's time for a move.
"""

import random
import sys
import time

import numpy as np
import pyspiel
from open_spiel.python.algorithms import ismcts, mcts

import tortues.envs.openspiel
from tortues.arena.win_rates import interval

GAME = pyspiel.load_game("tortues_race", {"players": 2})


def match(games, simulations):
    """The expert's wins, and each side's mean time for a move."""
    rng, numpy_rng, expert = random.Random(0), np.random.RandomState(0), tortues.bot("expert")
    evaluator = mcts.RandomRolloutEvaluator(1, numpy_rng)
    searcher = ismcts.ISMCTSBot(GAME, evaluator, 2.0, simulations, random_state=numpy_rng)
    searcher.set_resampler(lambda state, seat: state.resample_from_infostate(seat, rng.random))
    sides = [lambda state: state.action_of(expert(state.view(), rng)), searcher.step]
    wins, seconds = 0, [[], []]
    for number in range(games):
        state, experts_seat = GAME.new_initial_state(), number % 2
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(*rng.choices(*zip(*state.chance_outcomes(), strict=True)))
                continue
            side, started = state.current_player() != experts_seat, time.process_time()
            action = sides[side](state)
            seconds[side].append(time.process_time() - started)
            state.apply_action(action)
        wins += state.returns()[experts_seat] > 0
    return wins, *map(np.mean, seconds)


def main(games=200, factor=50):
    trial = 8
    _, ours, theirs = match(20, trial)
    simulations = max(2, round(trial * factor * ours / theirs))  # with one, it has no move
    wins, ours, theirs = match(games, simulations)
    low, high = interval(wins, games)
    print(
        f"expert wins {wins / games:.1%} ({low:.1%} to {high:.1%}) of {games} games"
        f" at {1000 * ours:.1f} ms a move; IS-MCTS: {simulations} simulations,"
        f" {1000 * theirs:.1f} ms"
    )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
