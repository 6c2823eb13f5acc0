"""`play`: one game between bots."""

import random
import runpy

import pytest
from helpers import python, stall, state_of, write

from tortues import IllegalMove, Islands, Race, TortuesError, bot, play

FIRST = "def choose(view, rng):\n    return view.legal_moves()[0]\n"


def first(view, rng):
    return view.legal_moves()[0]


def test_a_bot_is_a_name_a_function_or_a_file(folder):
    write("mine.py", FIRST)
    game = play(Race(2, 3), [first, bot("greedy")])
    assert game.over
    assert state_of(play(Race(2, 3), ["mine.py", "greedy"])) == state_of(game)
    assert state_of(play(Race(2, 3), [folder / "mine.py", " Greedy"])) == state_of(game)


def test_a_bot_may_answer_with_a_text_or_a_card():
    bots = [lambda view, rng: str(view.hand[0]), lambda view, rng: view.hand[0]]
    assert play(Race(2, 3), bots).history == play(Race(2, 3), [first] * 2).history


def test_extra_random_draws_change_neither_the_deck_nor_the_next_moves_numbers():
    def recording_bot(numbers, extra):
        def choose(view, rng):
            numbers.append(rng.random())
            for _ in range(extra):
                rng.random()
            return first(view, rng)

        return choose

    numbers = []
    numbers_with_extra_draws = []
    game = play(Race(2, 3), [recording_bot(numbers, 0)] * 2)
    other_game = play(Race(2, 3), [recording_bot(numbers_with_extra_draws, 9)] * 2)
    assert state_of(other_game) == state_of(game)
    assert numbers == numbers_with_extra_draws
    assert len(set(numbers)) == len(game.history)


@pytest.mark.parametrize("as_file", [False, True])
def test_a_bots_rng_can_be_seeded_and_copied_like_any_other(folder, as_file):
    source = """
def choose(view, rng):
    if view.seat == 0:
        rng.seed(5)
        assert rng.getrandbits(32) == 2675342405  # as from random.Random(5)
    else:
        twin = type(rng)()
        twin.setstate(rng.getstate())
        assert twin.getrandbits(32) == rng.getrandbits(32)
    return view.legal_moves()[0]
"""
    path = write("b.py", source)
    assert play(Race(2, 3), [path if as_file else runpy.run_path(path)["choose"]] * 2).over


def test_a_file_draws_the_same_numbers_whatever_it_imports_and_wherever_it_runs(folder):
    source = """
def choose(view, rng):
    moves = view.legal_moves()
    return moves[(rng.getrandbits(32) + rng.getrandbits(200)) % len(moves)]
"""
    bots = [write("a.py", source), write("b.py", f"import os{source}"), "confined:a.py"]
    assert len({play(Race(2, 3), [path] * 2).history for path in bots}) == 1


def test_a_file_that_uses_the_random_module_repeats_and_leaves_it_as_it_was(folder):
    write("b.py", "import random\ndef choose(view, rng): return random.choice(view.legal_moves())")
    state = random.getstate()
    assert play(Race(2, 3), ["b.py"] * 2).history == play(Race(2, 3), ["b.py"] * 2).history
    assert random.getstate() == state


@pytest.mark.parametrize("encoding", ["utf-8-sig", "latin-1", "utf-16"])
def test_a_file_in_any_editors_encoding(folder, encoding):
    write("é t.py", f"# Zoé\n{FIRST}".replace("\n", "\r\n"), encoding)
    assert play(Race(2, 3), ["é t.py", "random"]).over


def test_a_stalling_race_is_stopped_with_no_winner():
    game = play(Race(5, 0, "boxed"), [stall] * 5, max_turns=300)
    assert len(game.history) == 300
    assert not game.over
    assert game.winners == ()


def test_an_illegal_choice_names_the_player():
    with pytest.raises(IllegalMove, match=r"player 2's bot: it played 'any\+1:red'.*R5"):
        play(Race(2, 3), [first, lambda view, rng: "any+1:red"])


@pytest.mark.parametrize(
    ("bots", "cause"),
    [
        (["random"], "2 players need 2 bots"),
        ("random", "expected a list"),
        (["random", 7], "expected a bot"),
        (["random", "gready"], "did you mean 'greedy'"),
        (["random", "absent.py"], "no such file"),
        (["random", "."], "none of its files defines choose"),
        (["random", "empty.py"], "does not define choose"),
    ],
)
def test_wrong_bots_name_the_cause(folder, bots, cause):
    write("empty.py", "")
    with pytest.raises(TortuesError, match=cause):
        play(Race(2, 3), bots)


def test_each_file_can_pickle_its_own_class(folder):
    source = """
import pickle
class Memory: pass
def choose(view, rng):
    assert type(pickle.loads(pickle.dumps(Memory()))) is Memory
    return view.legal_moves()[0]
"""
    assert play(Race(3, 1), [write("a.py", source), write("b.py", source), "a.py"]).over


def test_functions_and_built_in_bots_load_nothing_of_the_classroom():
    code = """
import sys
from tortues import Race, play, simulate
from tortues.cli import main
play(Race(2, 1), [lambda view, rng: view.legal_moves()[0], "greedy"])
simulate(["random"] * 2, games=2, game="islands", jobs=2)
main(["race", "random", "random"])
main(["simulate", "--games=2"])
print([name for name in sys.modules if name.startswith("tortues.classroom")])
"""
    assert python(code).splitlines()[-1] == "[]"


def test_a_bots_rng_is_even_and_repeats_past_its_first_bits():
    def numbers():
        drawn = []

        def choose(view, rng):
            drawn.extend(rng.randrange(4) for _ in range(100))  # far more than 128 bits
            return first(view, rng)

        play(Race(2, 3), [choose, choose])
        return drawn

    drawn = numbers()
    assert drawn == numbers()
    assert all(0.2 < drawn.count(n) / len(drawn) < 0.3 for n in range(4))


def test_a_helper_may_have_the_name_of_a_package_that_plain_bots_import(folder):
    write("operator.py", "PLACE = -1")
    write("a.py", "import operator\ndef choose(view, rng): return view.hand[operator.PLACE]")
    game = play(Race(2, 3), ["a.py", "random"], max_turns=1)
    assert game.history[0].move.card == Race(2, 3).hands[0][-1]


@pytest.mark.parametrize("game_class", [Race, Islands])
def test_play_returns_at_a_seat_with_no_bot(game_class):
    game = game_class(3, 1)
    seats = ["greedy", None, "random"]
    while not play(game, seats).over:
        assert game.current == 1
        game.play(game.legal_moves()[len(game.history) % len(game.legal_moves())])
    assert {turn.seat for turn in game.history} == {0, 1, 2}
