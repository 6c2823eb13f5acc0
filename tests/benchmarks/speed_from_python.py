"""The parts of speed.py that time calls made from Python, one at a time."""

import random

import pyspiel
from timing import best_rates, dealt_euchre, race_after, repeated, report


def euchre_after(moves, rng):
    state = dealt_euchre(rng)
    for _ in range(moves):
        state.apply_action(state.legal_actions()[-1])
    return state


def samples():
    rng = random.Random(0)
    view = race_after(6).view()
    euchre = euchre_after(6, rng)
    seat = euchre.current_player()
    sampler = pyspiel.UniformProbabilitySampler(0.0, 1.0)
    rates = best_rates(
        ours=repeated(lambda: view.sample(rng), 20_000),
        theirs=repeated(lambda: euchre.resample_from_infostate(seat, sampler), 20_000),
    )
    report("view.sample / resample_from_infostate", rates["ours"], rates["theirs"], "1")


def copies():
    race = race_after(9)
    euchre = euchre_after(9, random.Random(0))
    rates = best_rates(ours=repeated(race.copy, 100_000), theirs=repeated(euchre.clone, 100_000))
    report("copy() / euchre's clone()", rates["ours"], rates["theirs"], "0.25")
