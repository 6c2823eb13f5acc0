"""Speed and memory, each as a ratio within this run: python tests/benchmarks/speed.py

Every figure is the best of several rounds, with the two sides of a ratio taking turns.
It needs the dev extra, and a POSIX system for the memory.
"""

import os
import platform
import random
import subprocess
import sys
import tempfile
import time

import numpy as np
import pyspiel
from pettingzoo.classic import tictactoe_v3

import tortues
from tortues.envs.pettingzoo import race_env
from tortues.race import native
from tortues.race.native import search
from tortues.race.reference import odds as chances
from tortues.race.values.rules import BOXED, COURSE

ROUNDS = 7
RANDOM = ["random"] * 4


def best_rates(**contenders):
    """Each contender returns how much it did. The result is its best amount a second."""
    best = dict.fromkeys(contenders, 0.0)
    for _ in range(ROUNDS):
        for name, work in contenders.items():
            started = time.perf_counter()
            best[name] = max(best[name], work() / (time.perf_counter() - started))
    return best


def report(what, ours, theirs, target="", unit="/s"):
    print(f"{what:<46}{ours:>13,.0f}{theirs:>13,.0f} {unit:<3}{ours / theirs:>9,.2f}x  {target}")


def dealt_euchre(rng):
    state = pyspiel.load_game("euchre").new_initial_state()
    while state.is_chance_node():
        state.apply_action(rng.choice(state.legal_actions()))
    return state


def euchre_rollouts():
    """Decisions in OpenSpiel's C++ rollouts. One simulation evaluates the root, and stops."""
    rng, rollouts = random.Random(0), 2000
    deals = [dealt_euchre(rng) for _ in range(40)]
    decisions = 0
    for state in [deal.clone() for deal in deals for _ in range(100)]:
        while not state.is_terminal():
            decisions += not state.is_chance_node()
            state.apply_action(rng.choice(state.legal_actions()))
    evaluator = pyspiel.RandomRolloutEvaluator(rollouts, 1)
    searcher = pyspiel.MCTSBot(deals[0].get_game(), evaluator, 2.0, 1, 100, False, 1, False)

    def work():
        assert all(searcher.mcts_search(deal).explore_count == 1 for deal in deals)
        return rollouts * decisions / 100

    return work


def simulation(games, rules="course", **options):
    return lambda: tortues.simulate(RANDOM, games=games, rules=rules, seed=1, **options).turns


def one_path(path, rules):
    def work():
        games = range(2**18 if path == "one by one" else 2**20)
        lengths = native.play_batch(RANDOM, rules, 1, games, 2000, path)[2]
        return sum(length * count for length, count in lengths.items())

    return work


def simulations():
    paths = native.PATHS[: native.PATHS.index(native.best_path()) + 1]
    rates = best_rates(
        euchre=euchre_rollouts(),
        course=simulation(10**7, jobs=1),
        threads=simulation(2 * 10**7, jobs=2),
        boxed=simulation(3 * 10**6, "boxed", jobs=1),
        reference=simulation(300, engine="python"),
        **{
            f"{rules}, {path}": one_path(path, rules)
            for rules in ("course", "boxed")
            for path in paths
        },
    )
    report("course, one thread / euchre", rates["course"], rates["euchre"], "40 (AVX2: 20)")
    report("boxed, one thread / euchre", rates["boxed"], rates["euchre"], "10")
    report("two threads / one", rates["threads"], rates["course"], "1.8")
    report("course, one thread / the reference engine", rates["course"], rates["reference"])
    for name in rates:
        if "," in name:
            report(f"  {name} / euchre", rates[name], rates["euchre"])


def python_loops():
    tic_tac_toe, choice = pyspiel.load_game("tic_tac_toe"), random.Random(0).choice

    def ours():
        moves = 0
        for seed in range(10_000):
            game = tortues.Race(4, seed)
            while not game.over:
                game.play(choice(game.legal_moves()))
                moves += 1
        return moves

    def theirs():
        moves = 0
        for _ in range(20_000):
            state = tic_tac_toe.new_initial_state()
            while not state.is_terminal():
                state.apply_action(choice(state.legal_actions()))
                moves += 1
        return moves

    rates = best_rates(ours=ours, theirs=theirs)
    report("legal_moves() and play() / tic_tac_toe", rates["ours"], rates["theirs"], "1")


def copies():
    race, euchre = (
        tortues.play(tortues.Race(4, 7), RANDOM, max_turns=9),
        dealt_euchre(random.Random(0)),
    )
    for _ in range(9):
        euchre.apply_action(euchre.legal_actions()[-1])

    def repeated(copy):
        return lambda: sum(copy() is not None for _ in range(100_000))

    rates = best_rates(ours=repeated(race.copy), theirs=repeated(euchre.clone))
    report("copy() / euchre's clone()", rates["ours"], rates["theirs"], "0.25")


def environments():
    def steps_of(env):
        def work():
            steps, choice = 0, random.Random(0).choice
            for seed in range(200):
                env.reset(seed=seed)
                for _ in env.agent_iter():
                    observation, _, over, cut_off, _ = env.last()
                    legal = np.flatnonzero(observation["action_mask"])
                    env.step(None if over or cut_off else choice(legal))
                    steps += 1
            return steps

        return work

    rates = best_rates(ours=steps_of(race_env()), theirs=steps_of(tictactoe_v3.env()))
    report("race_env steps / tictactoe_v3", rates["ours"], rates["theirs"], "2")


def printed_number(code, **environment):
    env = {**os.environ, **environment}
    return float(subprocess.check_output([sys.executable, "-c", code], env=env))


def imports():
    code = "import time; t = time.perf_counter(); import {}; print(time.perf_counter() - t)"
    with tempfile.TemporaryDirectory() as cache:  # both from bytecode, as once installed
        compiled = {"PYTHONPYCACHEPREFIX": cache, "PYTHONDONTWRITEBYTECODE": ""}
        rounds = [
            [printed_number(code.format(name), **compiled) for name in ("tortues", "chess")]
            for _ in range(3 * ROUNDS)
        ]
    ours, theirs = (1e6 * min(times) for times in zip(*rounds, strict=True))
    report("import tortues / import chess", ours, theirs, "at most 1", "µs")


def memory():
    """Measured from a small parent, since a child inherits its parent's peak."""
    code = (
        "import resource, subprocess, sys;"
        "subprocess.run([sys.executable, '-m', 'tortues', 'simulate', '--games', '{}'],"
        " stdout=subprocess.DEVNULL, check=True);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    kilobyte = 1024 if sys.platform == "darwin" else 1
    many, few = (printed_number(code.format(games)) / kilobyte for games in (10**8, 10**7))
    report("peak memory, 100 million games / 10 million", many, few, "under 60,000 kB", "kB")


def first_odds():
    for rules in (COURSE, BOXED):
        rates = best_rates(
            c=lambda rules=rules: bool(search.solved.__wrapped__(rules)),
            python=lambda rules=rules: bool(chances.solved.__wrapped__(rules)),
        )
        times = 1e6 / rates["c"], 1e6 / rates["python"]
        report(f"solving {rules} odds, C / Python", *times, "C under 1,000,000 µs", "µs")


if __name__ == "__main__":
    print(f"{platform.python_implementation()} {platform.python_version()}, {native.best_path()}")
    print(f"{'':<46}{'tortues':>13}{'other':>13}{'ratio':>14}  target")
    for benchmark in (simulations, python_loops, copies, environments, imports, memory, first_odds):
        benchmark()
