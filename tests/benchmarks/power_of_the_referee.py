"""How many wrong programs `tortues check --play` finds, and what it costs each of them.

    python tests/benchmarks/power_of_the_referee.py [--only c17 py3 ...]

It needs a Unix and `cc`, and takes about a quarter of an hour on two processors.
"""

import argparse
import json
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import oracle
from mutants import Mutant, mutants_of

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
SOURCES = {"c": EXAMPLES / "race.c", "py": EXAMPLES / "own_class" / "my_race.py"}
MUTANTS = {"c": 155, "py": 20}


class Result(NamedTuple):
    name: str
    mutant: Mutant
    truth: str
    plays_whole_games: bool
    takes_a_move: bool
    report: dict
    seconds: float

    @property
    def has_a_mark(self):
        return not self.report["error"] and not self.report["obstacle"]

    @property
    def lost(self):
        broken = [rule for rule, verdict in self.report["rules"].items() if not verdict["passed"]]
        return [*broken, *(f"({rule})" for rule in self.report["not_checked"])]

    def __str__(self):
        marked = " ".join(self.lost) if self.has_a_mark else "no mark"
        memory = ", memory" if self.report["memory"] == "error" else ""
        where = f"{self.name}, line {self.mutant.line}, {self.mutant.change}"
        return f"{where}: {self.truth}; {marked or 'passes'}{memory}; {self.seconds:.1f} s"


def oracle_games(language, source, folder):
    """None if it does not compile."""
    if language == "py":
        variables = {}

        def new_game(players, seed):
            if not variables:
                exec(source, variables)
            return variables["MyRace"](players, seed)

        return oracle.games_of(partial(oracle.python_turns, new_game))
    seeded = source.replace("time(NULL)", 'atoi(getenv("SEED"))').replace(
        "int player_count = argc", "setvbuf(stdout, NULL, _IOLBF, 0); int player_count = argc"
    )
    command = ["cc", "-w", "-x", "c", "-", "-o", folder / "race"]
    if subprocess.run(command, input=seeded.encode(), stderr=subprocess.DEVNULL).returncode:
        return None
    return oracle.games_of(partial(oracle.c_turns, folder / "race"))


@cache
def original_games(language):
    with tempfile.TemporaryDirectory() as folder:
        return oracle_games(language, SOURCES[language].read_text(), Path(folder))


def processor_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def judge(job):
    language, name, mutant = job
    with tempfile.TemporaryDirectory() as scratch:
        games = oracle_games(language, mutant.source, Path(scratch))
        if games is None:
            return None
        work = Path(scratch, "work")
        work.mkdir()
        (work / SOURCES[language].name).write_text(mutant.source)
        if language == "py":
            shutil.copy(SOURCES["py"].with_name("main.py"), work)
        before = processor_seconds()
        command = [sys.executable, "-m", "tortues", "check", work, "--play", "--json", "--jobs=1"]
        report = json.loads(subprocess.run(command, capture_output=True).stdout)
        seconds = processor_seconds() - before
    truth = oracle.verdict(games, original_games(language))
    plays_whole_games = all(game[-1] for game in games)
    takes_a_move = any(map(oracle.shows_a_turn, games))
    return Result(name, mutant, truth, plays_whole_games, takes_a_move, report, seconds)


def summarize(results, originals):
    wrong = [result for result in results if result.truth == "wrong"]
    survivors = [result.name for result in wrong if result.report["passed"]]
    same = [result for result in results if result.truth == "same"]
    harmed = [result.name for result in same if result.lost or not result.has_a_mark]
    lost = [len(each.lost) for each in wrong if each.plays_whole_games and each.has_a_mark]
    ratios = [each.seconds / originals[each.name.rstrip("0123456789")].seconds for each in wrong]
    print(f"\n{len(results)} mutants: {len(wrong)} wrong, {len(same)} that play the same games")
    unmarked = [result for result in wrong if not result.has_a_mark]
    print(f"wrong, and caught: {len(wrong) - len(unmarked) - len(survivors)}")
    print(f"wrong, and pass: {survivors}")
    print(f"wrong, and get no mark: {len(unmarked)}")
    print(f"  although they take a move: {[each.name for each in unmarked if each.takes_a_move]}")
    print(f"the same games, yet lose a rule: {harmed}")
    print(f"rules lost by the {len(lost)} that play whole games: median {statistics.median(lost)},")
    print(f"  at most 3 for {sum(count <= 3 for count in lost) / len(lost):.0%}")
    print(f"processor time over a right program's: median {statistics.median(ratios):.2f},")
    print(f"  at most {max(ratios):.2f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", help="the names of some mutants")
    only = parser.parse_args().only
    jobs = []
    for language, path in SOURCES.items():
        source = path.read_text()
        jobs.append((language, language, Mutant(0, "the original", source)))
        chosen = mutants_of(source, is_c=language == "c")[: MUTANTS[language]]
        jobs += [(language, f"{language}{n}", mutant) for n, mutant in enumerate(chosen)]
    results = {}
    with ProcessPoolExecutor() as pool:
        for result in pool.map(judge, [job for job in jobs if not only or job[1] in only]):
            if result:
                print(result, flush=True)
                results[result.name] = result
    if not only:
        originals = {language: results.pop(language) for language in SOURCES}
        summarize(list(results.values()), originals)


if __name__ == "__main__":
    main()
