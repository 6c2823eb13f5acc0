"""`analyse`, and the samples of hidden state from which its playouts start."""

import math
import random
from collections import Counter
from itertools import combinations

import pytest
from helpers import deck, needs_c, played, race_at, stall

from tortues import Color, Islands, Move, Race, TortuesError, analyse, bot, play
from tortues.race import native
from tortues.race.game import engine_class

SMALL = "hand:2 color+2:0 color+1:1 color-1:1 last+2:0 last+1:3 last-1:0"


def assert_uniform(counts, ways):
    """Each outcome occurs in proportion to its number of ways, within five standard deviations."""
    assert set(counts) == set(ways)
    for outcome, count in counts.items():
        expected = counts.total() * ways[outcome] / ways.total()
        assert abs(count - expected) < 5 * math.sqrt(expected)


def test_samples_are_uniform_on_a_small_deck():
    game = played(Race(3, 4, SMALL), 2)
    rng = random.Random(0)
    view = game.view(0)
    unseen = list((deck(game.rules) - Counter(view.hand + view.discards)).elements())
    samples = [view.sample(rng) for _ in range(4000)]
    for seat in (1, 2):
        assert_uniform(
            Counter(sample.hands[seat] for sample in samples), Counter(combinations(unseen, 2))
        )
    assert_uniform(Counter(s.turtles[1] for s in samples), Counter(set(Color) - {view.turtle}))


def test_samples_after_a_discard_are_uniform_among_the_hands_that_allow_it():
    hands = ["green-1 red-1", "blue+1 last+1"]
    game = Race.from_position("1:GYBRP", "green red", hands, rules=f"{SMALL} back:illegal")
    game.play("discard:red-1")
    view = game.view(1)
    rng = random.Random(0)
    unseen = list((deck(game.rules) - Counter(view.hand + view.discards)).elements())
    ways = Counter(
        tuple(sorted([kept, drawn], key=unseen.index))
        for n, kept in enumerate(unseen)
        for drawn in unseen[:n] + unseen[n + 1 :]
        if kept.steps < 0
    )
    assert_uniform(Counter(view.sample(rng).hands[0] for _ in range(1500)), ways)


@needs_c
def test_c_and_python_draw_the_same_sample(rules):
    view = played(Race(4, 2, rules), 6).view(1)
    for seed in range(30):
        in_c = view._sampled(seed, engine_class("c"))
        in_python = view._sampled(seed, engine_class("python"))
        assert in_c.turtles == in_python.turtles
        assert in_c.hands == in_python.hands
        assert played(in_c).history == played(in_python).history


def test_a_sample_keeps_the_turtles_that_are_given():
    view = race_at("1:GYBRP", engine="auto", owners="green red blue").view(0)
    rng = random.Random(0)
    samples = {view.sample(rng, turtles=[None, None, "red"]).turtles for _ in range(99)}
    assert {turtles[0] for turtles in samples} == {Color.GREEN}
    assert {turtles[2] for turtles in samples} == {Color.RED}
    assert len(samples) == 3
    for turtles in (["red", None, None], [None, "green", None], [None]):
        with pytest.raises(TortuesError):
            view.sample(rng, turtles=turtles)


@needs_c
@pytest.mark.parametrize("bots", [None, ["random", "greedy"]])
def test_a_sure_win_and_a_sure_loss(bots):
    game = race_at("1:G 2:BRP 9:Y", "yellow+1", engine="c", owners="yellow green")
    assert analyse(game.view(), bots=bots).wins[Move.parse("yellow+1")] == 1
    game = race_at("1:G 2:BRP 9:Y", "yellow+1", engine="c")
    found = analyse(game.view(), bots=bots, playouts=700, seed=1)
    assert found.wins[Move.parse("yellow+1")] == 0
    assert found.playouts == 700
    assert tuple(found.wins) == game.legal_moves()
    assert found.wins[found.best] > 0


@needs_c
def test_the_shares_are_those_of_samples_played_out():
    view = played(Race(2, 3, "squares:6"), 3).view()
    rng = random.Random(0)
    found = analyse(view, bots=["random"] * 2, playouts=20_000, seed=1)
    wins = 0
    for _ in range(1500):
        game = view.sample(rng)
        game.play(found.best)
        if view.seat in play(game, ["random"] * 2).winners:
            wins += 1
    assert wins / 1500 == pytest.approx(found.wins[found.best], abs=0.05)


@needs_c
@pytest.mark.parametrize("observed", [None, []], ids=["given bots", "expert's model"])
def test_every_code_path_gives_the_same_result(rules, observed):
    view = played(Race(3, 2, rules), 4).view()
    bots = ["greedy", "random", "greedy"]
    expected = native.search(view, bots, 1, 600, observed=observed, path="one by one")
    assert expected.turns > 0
    for path in native.PATHS[1:]:
        assert native.search(view, bots, 1, 600, observed=observed, path=path) == expected


@needs_c
def test_the_expert_plays_the_best_move_and_infers_its_opponents_turtle():
    game = play(Race(2, 5), ["greedy"] * 2, max_turns=6)
    found = analyse(game.view(), seed=random.Random(1).getrandbits(32))
    assert bot("expert")(game.view(), random.Random(1)) == found.best
    assert max(found.turtles[1], key=found.turtles[1].get) == game.turtles[1]
    assert [sum(chances.values()) for chances in found.turtles] == pytest.approx([1, 1])
    assert play(game, [bot("expert", playouts=8)] * 2).over


@needs_c
def test_a_view_is_analysed_after_the_pile_has_run_out():
    view = play(Race(5, 0, "boxed"), [stall] * 5, max_turns=31).view()
    assert tuple(analyse(view, bots=["random"] * 5, playouts=50).wins) == view.legal_moves()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: analyse(Islands().view()), "a race's view"),
        (lambda: analyse(Race(2).view(1)), "not that seat's turn"),
        (lambda: analyse(Race(2).view(), playouts=0), "playouts must be"),
        (lambda: bot("greedy", playouts=5), "only expert"),
        (lambda: play(Islands(2), [bot("expert", playouts=5)] * 2), "for the race"),
        (lambda: Race().view().sample(None), "random.Random"),
    ],
)
def test_a_wrong_call_names_the_cause(call, cause):
    with pytest.raises(TortuesError, match=cause):
        call()
