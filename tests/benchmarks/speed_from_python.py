"""The parts of speed.py that time calls made from Python, one at a time."""

import random

import pyspiel
from timing import best_rates, dealt_euchre, race_after, repeated, report, simulation

import tortues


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


def reading_bot(view, rng):
    """It reads the fields that most bots read, and does not use `rng`."""
    view.hand, view.board  # noqa: B018
    return view.legal_moves()[0]


def random_bot(view, rng):
    return rng.choice(view.legal_moves())


def python_loops():
    tic_tac_toe = pyspiel.load_game("tic_tac_toe")
    choice = random.Random(0).choice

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

    rates = best_rates(
        ours=ours,
        theirs=theirs,
        reading=simulation(2000, bots=[reading_bot] * 4),
        random=simulation(2000, bots=[random_bot] * 4),
    )
    report("simulate, Python bots / tic_tac_toe", rates["reading"], rates["theirs"], "0.25")
    report("the same, if they use rng", rates["random"], rates["theirs"])
    report("legal_moves() and play() / tic_tac_toe", rates["ours"], rates["theirs"], "1")


def copies():
    race = race_after(9)
    euchre = euchre_after(9, random.Random(0))
    rates = best_rates(ours=repeated(race.copy, 100_000), theirs=repeated(euchre.clone, 100_000))
    report("copy() / euchre's clone()", rates["ours"], rates["theirs"], "0.25")
