"""How many wrong classes `check_game` and `check_positions` find, for the race and the islands.

    python tests/benchmarks/power_of_the_tests.py

It needs a Unix, and takes a few minutes.
"""

import ast
import random
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from functools import cache, partial
from pathlib import Path

import oracle
from mutants import mutants_of

from tortues.testing import check_game, check_positions

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
RACE = (EXAMPLES / "own_class" / "my_race.py").read_text()
ISLANDS = (EXAMPLES / "my_islands.py").read_text()
ANIMALS = ["crab", "seal", "otter", "monkey", "lizard", "pelican", "octopus", "toucan", "penguin"]


def lines_of(*functions):
    nodes = (node for node in ast.walk(ast.parse(RACE)) if getattr(node, "name", "") in functions)
    return {line for node in nodes for line in range(node.lineno, node.end_lineno + 1)}


def class_in(source, name):
    variables = {}
    exec(source, variables)
    return variables[name]


@cache
def race_games(source):
    return oracle.games_of(partial(oracle.python_turns, class_in(source, "MyRace")))


@cache
def islands_games(source):
    """What the class shows after each of many moves, which are chosen from what it shows."""
    shown = []
    with suppress(Exception), oracle.time_limit(5):
        new_game = class_in(source, "MyIslands")
        for seed in range(150):
            rng, game = random.Random(seed), new_game(2 + seed % 3, seed)
            for _ in range(200):
                shown.append(
                    repr([game.hands, game.disc, game.touched, game.current, game.winners])
                )
                if game.winners:
                    break
                others = [seat for seat in range(len(game.hands)) if seat != game.current]
                if game.touched:
                    game.play(f"ask:{rng.choice(game.touched)}@{rng.choice(others)}")
                else:
                    game.play("landed:" + ",".join(rng.sample(ANIMALS, rng.randrange(3))))
    return shown


def run(check):
    """Whether it fails, and its seconds."""
    start = time.process_time()
    try:
        with oracle.time_limit(60):
            check()
    except AssertionError:
        return True, time.process_time() - start
    return False, time.process_time() - start


def judge(job):
    """The truth about a mutant, and the check's result; or None if it cannot even be loaded."""
    name, source = job
    try:
        new_game = class_in(source, "MyIslands" if name == "islands" else "MyRace")
    except Exception:
        return None
    if name == "islands":
        truth = "same" if islands_games(source) == islands_games(ISLANDS) else "wrong"
        return truth, *run(partial(check_game, new_game, game="islands"))
    truth = oracle.verdict(race_games(source), race_games(RACE))
    if name == "check_game":
        return truth, *run(partial(check_game, new_game))
    return truth, *run(partial(check_positions, new_game.from_position))


def main():
    race = [each for each in mutants_of(RACE) if each.line not in lines_of("from_position")]
    of_rules = lines_of("ranking", "winners", "move_turtle")
    groups = {
        "check_game": (RACE, race),
        "check_positions": (RACE, [each for each in race if each.line in of_rules]),
        "islands": (ISLANDS, mutants_of(ISLANDS)),
    }
    with ProcessPoolExecutor() as pool:
        for name, (original, mutants) in groups.items():
            sources = [original, *(mutant.source for mutant in mutants)]
            right, *results = pool.map(judge, [(name, source) for source in sources])
            judged = [
                (mutant, *result) for mutant, result in zip(mutants, results, strict=True) if result
            ]
            wrong = [failed for _, truth, failed, _ in judged if truth == "wrong"]
            slowest = max(seconds for *_, failed, seconds in judged if failed)
            print(f"{name}: {len(judged)} mutants; it fails {sum(wrong)} of the {len(wrong)} wrong")
            print(f"  pass {right[2]:.1f} s; slowest failure {slowest / right[2]:.2f} of it")
            for mutant, truth, failed, _ in judged:
                if failed != (truth == "wrong"):
                    print(f"  line {mutant.line}, {mutant.change}: {truth}, {failed=}")


if __name__ == "__main__":
    main()
