"""Speed and memory, each as a ratio within this run: python tests/benchmarks/speed.py [PART ...]

Every figure is the best of several rounds, with the two sides of a ratio taking turns.
It needs the dev extra, a POSIX system for the memory, and pgx for its one line.
"""

import copy
import importlib.util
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
from tortues.envs.batch import RaceBatch
from tortues.envs.pettingzoo import race_env
from tortues.race import native
from tortues.race.native import odds_table
from tortues.race.reference import odds as chances
from tortues.race.values.rules import BOXED, COURSE

ROUNDS = 7
RANDOM, GREEDY = ["random"] * 4, ["greedy"] * 4
HOUSE = "course squares:12 hand:4 last:bottom"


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


def simulation(games, rules="course", bots=RANDOM, **options):
    return lambda: tortues.simulate(bots, games=games, rules=rules, seed=1, **options).turns


def one_path(path, rules, bots):
    def work():
        games = range(2**14 if path == "one by one" else 2**19)
        lengths = native.play_batch(bots, rules, 1, games, 2000, path)[2]
        return sum(length * count for length, count in lengths.items())

    return work


def simulations():
    view = tortues.play(tortues.Race(4, 7), RANDOM, max_turns=6).view()
    targets = {
        "random, course": (simulation(4 * 10**6, jobs=1), "70 (AVX2: 45)"),
        "random, boxed": (simulation(10**6, "boxed", jobs=1), "10"),
        "random, house rules": (simulation(10**6, HOUSE, jobs=1), "25"),
        "greedy, course": (simulation(10**6, bots=GREEDY, jobs=1), "20"),
        "greedy, boxed": (simulation(10**6, "boxed", GREEDY, jobs=1), "8"),
        "analyse": (lambda: tortues.analyse(view, bots=RANDOM, playouts=10_000)._turns, "15"),
    }
    rates = best_rates(
        euchre=euchre_rollouts(),
        threads=simulation(8 * 10**6, jobs=2),
        reference=simulation(100, engine="python"),
        **{name: work for name, (work, _) in targets.items()},
    )
    for name, (_, target) in targets.items():
        report(f"{name} / euchre", rates[name], rates["euchre"], target)
    report("two threads / one", rates["threads"], rates["random, course"], "1.8")
    report("one thread / the reference engine", rates["random, course"], rates["reference"])


def paths():
    usable = native.PATHS[: native.PATHS.index(native.best_path()) + 1]
    work = {
        f"{bots[0]}, {path}": one_path(path, "course", bots)
        for bots in (RANDOM, GREEDY)
        for path in usable
    }
    rates = best_rates(euchre=euchre_rollouts(), **work)
    for name in work:
        report(f"{name} / euchre", rates[name], rates["euchre"])


def tables():
    rates = best_rates(plain=simulation(10**7, jobs=1), table=simulation(10**7, jobs=1, table=True))
    report("ten million games / the same with a table", rates["plain"], rates["table"], "at most 2")


def samples():
    view, rng = tortues.play(tortues.Race(4, 7), RANDOM, max_turns=6).view(), random.Random(0)
    euchre, sampler = dealt_euchre(rng), pyspiel.UniformProbabilitySampler(0.0, 1.0)
    for _ in range(6):
        euchre.apply_action(euchre.legal_actions()[-1])
    seat = euchre.current_player()
    rates = best_rates(
        ours=lambda: sum(view.sample(rng) is not None for _ in range(20_000)),
        theirs=lambda: sum(
            euchre.resample_from_infostate(seat, sampler) is not None for _ in range(20_000)
        ),
    )
    report("view.sample / resample_from_infostate", rates["ours"], rates["theirs"], "1")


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

    def reader(view, rng):
        view.hand, view.board  # noqa: B018
        return view.legal_moves()[0]

    def gambler(view, rng):
        return rng.choice(view.legal_moves())

    bots = {bot.__name__: simulation(2000, bots=[bot] * 4) for bot in (reader, gambler)}
    rates = best_rates(ours=ours, theirs=theirs, **bots)
    report("simulate, Python bots / tic_tac_toe", rates["reader"], rates["theirs"], "0.25")
    report("the same, if they use rng", rates["gambler"], rates["theirs"])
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


def replayed(games, steps, **options):
    """Steps of a batch, with legal actions that were chosen beforehand."""
    start, rng, actions = RaceBatch(games, seed=1, **options), np.random.default_rng(0), []
    batch = copy.copy(start)
    for _ in range(steps):
        actions.append((batch.masks * (1 + rng.random(batch.masks.shape))).argmax(axis=1))
        batch.step(actions[-1])
    copies = [copy.copy(start) for _ in range(ROUNDS)]

    def work():
        batch = copies.pop()
        for step in actions:
            batch.step(step)
        return games * steps

    return work


def pgx_steps(games=4096, steps=10):
    """Backgammon is Pgx's race with chance. Its steps make observations and masks too."""
    import jax
    import pgx

    env, keys = pgx.make("backgammon"), jax.random.split(jax.random.key(0), games)
    step = jax.jit(jax.vmap(lambda s, key: env.step(s, s.legal_action_mask.argmax(), key)))
    start = step(jax.jit(jax.vmap(env.init))(keys), keys)

    def work():
        state = start
        for _ in range(steps):
            state = step(state, keys)
        jax.block_until_ready(state)
        return games * steps

    return work


def batches():
    rates = best_rates(
        euchre=euchre_rollouts(),
        alone=replayed(4096, 100),
        greedy=replayed(4096, 50, opponents=["greedy"]),
        large=replayed(40_960, 30),
        **({"pgx": pgx_steps()} if importlib.util.find_spec("pgx") else {}),
    )
    report("RaceBatch steps / euchre", rates["alone"], rates["euchre"], "1")
    report("the same against greedy", rates["greedy"], rates["euchre"], "0.33")
    report("the same with ten times the games / 4,096", rates["large"], rates["alone"], "0.67")
    if "pgx" in rates:
        report("RaceBatch steps / Pgx's backgammon", rates["alone"], rates["pgx"])


def printed_number(code, **environment):
    env = {**os.environ, **environment}
    return float(subprocess.check_output([sys.executable, "-c", code], env=env))


def imports():
    code = "import time; t = time.perf_counter(); {}; print(time.perf_counter() - t)"
    statements = "from tortues import Islands, Race", "import chess"
    with tempfile.TemporaryDirectory() as cache:  # both from bytecode, as once installed
        compiled = {"PYTHONPYCACHEPREFIX": cache, "PYTHONDONTWRITEBYTECODE": ""}
        rounds = [
            [printed_number(code.format(name), **compiled) for name in statements]
            for _ in range(3 * ROUNDS)
        ]
    ours, theirs = (1e6 * min(times) for times in zip(*rounds, strict=True))
    report("import both games / import chess", ours, theirs, "at most 1", "µs")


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
            c=lambda rules=rules: bool(odds_table.solved.__wrapped__(rules)),
            python=lambda rules=rules: bool(chances.solved.__wrapped__(rules)),
        )
        times = 1e6 / rates["c"], 1e6 / rates["python"]
        report(f"solving {rules} odds, C / Python", *times, "C under 1,000,000 µs", "µs")


if __name__ == "__main__":
    print(f"{platform.python_implementation()} {platform.python_version()}, {native.best_path()}")
    print(f"{'':<46}{'tortues':>13}{'other':>13}{'ratio':>14}  target")
    parts = simulations, paths, tables, samples, python_loops, copies, environments, batches
    for part in (*parts, imports, memory, first_odds):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()
