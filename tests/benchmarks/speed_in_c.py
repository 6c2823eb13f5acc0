"""The parts of speed.py that time whole games played in C."""

from timing import GREEDY, RANDOM, best_rates, euchre_rollouts, race_after, report, simulation

import tortues
from tortues.race import native

HOUSE = "course squares:12 hand:4 last:bottom"


def simulations():
    view = race_after(6).view()
    workloads = {
        "random, course": simulation(4 * 10**6, jobs=1),
        "random, boxed": simulation(10**6, "boxed", jobs=1),
        "random, house rules": simulation(10**6, HOUSE, jobs=1),
        "greedy, course": simulation(10**6, bots=GREEDY, jobs=1),
        "greedy, boxed": simulation(10**6, "boxed", GREEDY, jobs=1),
        "analyse": lambda: tortues.analyse(view, bots=RANDOM, playouts=10_000)._turns,
    }
    targets = {
        "random, course": "70 (AVX2: 45)",
        "random, boxed": "10",
        "random, house rules": "25",
        "greedy, course": "20",
        "greedy, boxed": "8",
        "analyse": "15",
    }
    rates = best_rates(
        euchre=euchre_rollouts(),
        threads=simulation(8 * 10**6, jobs=2),
        reference=simulation(100, engine="python"),
        **workloads,
    )
    for name in workloads:
        report(f"{name} / euchre", rates[name], rates["euchre"], targets[name])
    report("two threads / one", rates["threads"], rates["random, course"], "1.8")
    report("one thread / the reference engine", rates["random, course"], rates["reference"])


def one_path(path, rules, bots):
    """A workload that counts the turns played by one code path, such as AVX2."""

    def work():
        games = range(2**14 if path == "one by one" else 2**19)
        lengths = native.play_batch(bots, rules, 1, games, 2000, path).lengths
        return sum(length * count for length, count in lengths.items())

    return work


def paths():
    """Each code path that this processor can run."""
    usable = native.PATHS[: native.PATHS.index(native.best_path()) + 1]
    workloads = {
        f"{bots[0]}, {path}": one_path(path, "course", bots)
        for bots in (RANDOM, GREEDY)
        for path in usable
    }
    rates = best_rates(euchre=euchre_rollouts(), **workloads)
    for name in workloads:
        report(f"{name} / euchre", rates[name], rates["euchre"])


def tables():
    rates = best_rates(plain=simulation(10**7, jobs=1), table=simulation(10**7, jobs=1, table=True))
    report("ten million games / the same with a table", rates["plain"], rates["table"], "at most 2")
