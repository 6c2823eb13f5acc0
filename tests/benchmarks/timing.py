"""What the parts of speed.py share: the timer, the report, and the baseline.

A *workload* is a function that does some work and returns how much, such as a number of moves.
"""

import random
import time

import pyspiel

import tortues

ROUNDS = 7
RANDOM = ["random"] * 4
GREEDY = ["greedy"] * 4


def best_rates(**workloads):
    """Run the workloads in turn, ROUNDS times. Returns each one's best amount of work a second."""
    best = dict.fromkeys(workloads, 0.0)
    for _ in range(ROUNDS):
        for name, work in workloads.items():
            started = time.perf_counter()
            amount = work()
            seconds = time.perf_counter() - started
            best[name] = max(best[name], amount / seconds)
    return best


def print_header():
    print(f"{'':<46}{'tortues':>13}{'other':>13}{'ratio':>14}  target")


def report(what, ours, theirs, target="", unit="/s"):
    print(f"{what:<46}{ours:>13,.0f}{theirs:>13,.0f} {unit:<3}{ours / theirs:>9,.2f}x  {target}")


def repeated(function, times):
    """A workload that counts calls."""

    def work():
        for _ in range(times):
            function()
        return times

    return work


def simulation(games, rules="course", bots=RANDOM, **options):
    """A workload that counts the turns played by `simulate`."""
    return lambda: tortues.simulate(bots, games=games, rules=rules, seed=1, **options).turns


def race_after(turns):
    return tortues.play(tortues.Race(4, 7), RANDOM, max_turns=turns)


def dealt_euchre(rng):
    state = pyspiel.load_game("euchre").new_initial_state()
    while state.is_chance_node():
        state.apply_action(rng.choice(state.legal_actions()))
    return state


def euchre_rollouts():
    """The baseline: a workload that counts the decisions in OpenSpiel's C++ rollouts of euchre."""
    rng = random.Random(0)
    rollouts = 2000
    deals = [dealt_euchre(rng) for _ in range(40)]
    # OpenSpiel does not count the decisions, so they are estimated here.
    decisions = rollouts * sum(_mean_decisions(deal, rng) for deal in deals)
    evaluator = pyspiel.RandomRolloutEvaluator(rollouts, 1)
    # A search of one simulation evaluates the root, and stops.
    searcher = pyspiel.MCTSBot(deals[0].get_game(), evaluator, 2.0, 1, 100, False, 1, False)

    def work():
        for deal in deals:
            root = searcher.mcts_search(deal)
            assert root.explore_count == 1
        return decisions

    return work


def _mean_decisions(deal, rng, games=100):
    decisions = 0
    for _ in range(games):
        state = deal.clone()
        while not state.is_terminal():
            if not state.is_chance_node():
                decisions += 1
            state.apply_action(rng.choice(state.legal_actions()))
    return decisions / games
