"""The parts of speed.py that time what a bot written in Python does."""

import random
import runpy
from pathlib import Path

import pyspiel
from open_spiel.python import games  # noqa: F401 (it registers the games written in Python)
from timing import best_rates, report, simulation

import tortues
import tortues.envs.openspiel

MY_GREEDY = Path(__file__).parents[2] / "docs" / "examples" / "my_greedy.py"


def races(count, engine="auto"):
    """A workload: a loop of legal_moves() and play()."""
    choice = random.Random(0).choice

    def work():
        moves = 0
        for seed in range(count):
            game = tortues.Race(4, seed, engine=engine)
            while not game.over:
                game.play(choice(game.legal_moves()))
                moves += 1
        return moves

    return work


def openspiel_games(name, count):
    """A workload: the same loop over a game with no chance."""
    game, choice = pyspiel.load_game(name), random.Random(0).choice

    def work():
        moves = 0
        for _ in range(count):
            state = game.new_initial_state()
            while not state.is_terminal():
                state.apply_action(choice(state.legal_actions()))
                moves += 1
        return moves

    return work


def openspiel_games_with_chance(name, count):
    """It counts the decisions, but takes the time of the chance nodes too."""
    game, rng = pyspiel.load_game(name), random.Random(0)

    def work():
        decisions = 0
        for _ in range(count):
            state = game.new_initial_state()
            while not state.is_terminal():
                if state.is_chance_node():
                    state.apply_action(*rng.choices(*zip(*state.chance_outcomes(), strict=True)))
                else:
                    state.apply_action(rng.choice(state.legal_actions()))
                    decisions += 1
        return decisions

    return work


def boards():
    """Each operation on positions from many games, so that no cache can help."""
    rng = random.Random(0)
    ours, theirs = [], []
    for seed in range(3000):
        race = tortues.Race(4, seed)
        while not race.over:
            ours.append((race.board, rng.choice(race.legal_moves())))
            race.play(ours[-1][1])
        state = pyspiel.load_game("tic_tac_toe").new_initial_state()
        while not state.is_terminal():
            theirs.append((state, rng.choice(state.legal_actions())))
            state = state.child(theirs[-1][1])
    odds = tortues.odds
    rates = best_rates(
        after=lambda: sum(1 for board, move in ours if board.after(move)),
        odds=lambda: sum(1 for board, _ in ours if odds(board)),
        child=lambda: sum(1 for state, action in theirs if state.child(action)),
    )
    report("board.after(move) / tic_tac_toe's child()", rates["after"], rates["child"], "0.8")
    report("odds(board) / the same", rates["odds"], rates["child"], "0.6")


def choosing_at_random(view, rng):
    return rng.choice(view.legal_moves())


def python_loops():
    def built_in_greedy():
        played = (tortues.play(tortues.Race(4, seed), ["greedy"] * 4) for seed in range(300))
        return sum(len(game._moves) for game in played)

    rates = best_rates(
        theirs=openspiel_games("tic_tac_toe", 10_000),
        loop=races(4000),
        file=simulation(300, bots=[MY_GREEDY] * 4, jobs=1),
        function=simulation(300, bots=[runpy.run_path(MY_GREEDY)["choose"]] * 4),
        built_in=built_in_greedy,
        random=simulation(1000, bots=[choosing_at_random] * 4),
    )
    report("simulate, my_greedy.py / tic_tac_toe", rates["file"], rates["theirs"], "0.07")
    report("the same, given as a function", rates["function"], rates["theirs"], "0.07")
    report("play, the built-in greedy", rates["built_in"], rates["theirs"], "0.07")
    report("simulate, a bot that calls rng.choice", rates["random"], rates["theirs"], "0.15")
    report("legal_moves() and play() / tic_tac_toe", rates["loop"], rates["theirs"], "1.1")


def games_in_python():
    rates = best_rates(
        engine=races(300, "python"),
        tic_tac_toe=openspiel_games("python_tic_tac_toe", 600),
        adapter=openspiel_games_with_chance("tortues_race", 100),
        dominoes=openspiel_games_with_chance("python_block_dominoes", 200),
    )
    report("the Python engine / python_tic_tac_toe", rates["engine"], rates["tic_tac_toe"], "1.2")
    report("tortues_race / python_block_dominoes", rates["adapter"], rates["dominoes"], "1")
