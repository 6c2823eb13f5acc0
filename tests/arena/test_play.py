"""One game between bots."""

import random

import pytest
from helpers import stall, state_of, write

from tortues import IllegalMove, Race, TortuesError, bot, play

FIRST = "def choose(view, rng):\n    return view.legal_moves()[0]\n"


def first(view, rng):
    return view.legal_moves()[0]


def test_a_bot_is_a_name_a_function_or_a_file(folder):
    write("mine.py", FIRST)
    games = [
        play(Race(2, 3), bots)
        for bots in ([first, bot("greedy")], ["mine.py", "greedy"], [folder / "mine.py", " Greedy"])
    ]
    assert games[0].over
    assert state_of(games[0]) == state_of(games[1]) == state_of(games[2])


def test_a_bot_may_answer_with_a_text_or_a_card():
    bots = [lambda view, rng: str(view.hand[0]), lambda view, rng: view.hand[0]]
    assert play(Race(2, 3), bots).history == play(Race(2, 3), [first] * 2).history


def test_a_bots_chance_disturbs_neither_the_deck_nor_its_next_move():
    def noting(numbers, extra):
        def choose(view, rng):
            numbers.append(rng.random())
            for _ in range(extra):
                rng.random()
            return first(view, rng)

        return choose

    thrifty, wasteful = [], []
    game = play(Race(2, 3), [noting(thrifty, 0)] * 2)
    assert state_of(play(Race(2, 3), [noting(wasteful, 9)] * 2)) == state_of(game)
    assert thrifty == wasteful
    assert len(set(thrifty)) == len(game.history)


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
    assert (len(game.history), game.over, game.winners) == (300, False, ())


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
        (["random", "."], "must end in .py"),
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
