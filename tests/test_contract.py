"""What both games promise, whatever their rules."""

import copy
import dataclasses
import gc
import json
import pickle
import random
import types
from functools import partial

import pytest
from helpers import HOUSE_RULES, needs_c, played, state_of
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from tortues import (
    IllegalMove,
    Islands,
    Race,
    Rules,
    TortuesError,
    describe,
    dumps,
    load,
    loads,
    play,
    save,
    svg,
)
from tortues.verify.referee.steering import slowest_move

GAMES = [
    pytest.param(partial(Race, engine="c"), id="course-c", marks=needs_c),
    pytest.param(partial(Race, engine="python"), id="course-python"),
    pytest.param(partial(Race, rules="boxed", engine="c"), id="boxed-c", marks=needs_c),
    pytest.param(partial(Race, rules="boxed", engine="python"), id="boxed-python"),
    pytest.param(partial(Race, rules=HOUSE_RULES[1], engine="c"), id="house-c", marks=needs_c),
    pytest.param(partial(Race, rules=HOUSE_RULES[1], engine="python"), id="house-python"),
    pytest.param(Islands, id="islands"),
    pytest.param(partial(Islands, manual_rolls=True), id="islands-manual"),
]


def through_pickle(value):
    return pickle.loads(pickle.dumps(value))


def reachable_from(root):
    """Every object that `root` refers to, directly or not, except through classes and modules."""
    found = {}
    to_visit = [root]
    while to_visit:
        value = to_visit.pop()
        if id(value) not in found and not isinstance(value, type | types.ModuleType):
            found[id(value)] = value
            to_visit += gc.get_referents(value)
    return list(found.values())


@pytest.fixture(params=GAMES)
def new_game(request):
    """The constructor of each kind of game in turn."""
    return request.param


@pytest.fixture
def game(new_game):
    """A game in progress."""
    game = played(new_game(players=3, seed=11), 5)
    assert not game.over
    return game


def test_a_new_game(new_game):
    game = new_game(players=3, seed=7)
    assert game.players == 3
    assert game.seed == 7
    assert game.current == 0
    assert len(game.hands) == 3
    assert not game.over
    assert game.winners == ()
    assert game.history == ()


def test_a_seed_gives_one_game_and_no_seed_a_new_one(new_game):
    first = played(new_game())
    assert state_of(played(new_game(seed=first.seed))) == state_of(first)
    assert new_game().seed != first.seed


@pytest.mark.parametrize("seed", [0, 2**64 - 1])
def test_the_first_and_the_last_seed(new_game, seed):
    assert played(new_game(seed=seed)).over


@pytest.mark.parametrize("option", ["seed", "players"])
@pytest.mark.parametrize(
    "value", [-1, 2**64, 10**5000, True, 3.0, "3", b"3", [3]], ids=lambda v: type(v).__name__
)
def test_a_bad_number_is_refused(new_game, option, value):
    with pytest.raises(TortuesError, match="must be a whole number") as caught:
        new_game(**{option: value})
    assert isinstance(caught.value, ValueError)


def test_legal_moves_are_distinct_and_can_be_played_by_their_text(new_game):
    game = new_game(players=3, seed=2)
    while not game.over:
        moves = game.legal_moves()
        assert isinstance(moves, tuple)
        assert moves
        assert len(set(moves)) == len(moves)
        for move in moves:
            other = game.copy()
            other.play(str(move).upper())
            assert other.history[-1].seat == game.current
            assert other.history[-1].move == move
        played(game, 1, seed=len(game.history))
    assert game.legal_moves() == ()
    assert set(game.winners) <= {0, 1, 2}
    with pytest.raises(IllegalMove, match="the game is over"):
        game.play(game.history[-1].move)


@pytest.mark.parametrize("value", [None, 0, -1, 2**70, True, 1.5, "", "fly", b"red+1", object()])
def test_a_value_that_is_not_a_move_changes_nothing(game, value):
    before = state_of(game)
    with pytest.raises(TortuesError):
        game.play(value)
    assert state_of(game) == before


def test_a_move_of_the_other_game_is_refused(game):
    other = Islands() if isinstance(game, Race) else Race()
    with pytest.raises(TortuesError, match=r"expected a (move|card)"):
        game.play(other.legal_moves()[0])


@pytest.mark.parametrize(
    "duplicate",
    [lambda game: game.copy(), copy.copy, copy.deepcopy, through_pickle],
)
def test_a_copy_is_independent_and_goes_on_identically(game, duplicate):
    before = state_of(game)
    other = duplicate(game)
    played(other)
    assert state_of(game) == before
    assert state_of(played(game)) == state_of(other)


def test_a_copy_with_a_seed_starts_at_the_present_position(game):
    before = state_of(game)
    other = game.copy(seed=0)
    assert state_of(other) == before | {"seed": 0, "history": ()}
    assert state_of(played(other)) == state_of(played(game.copy(seed=0)))
    assert state_of(game) == before
    assert played(game).copy(seed=1).winners == game.winners


@pytest.mark.parametrize("seed", [-1, 2**64, True, "3"])
def test_a_copy_refuses_a_bad_seed(game, seed):
    with pytest.raises(TortuesError, match="seed must be a whole number"):
        game.copy(seed=seed)


def test_a_copy_with_a_seed_can_be_saved_and_pickled(game, tmp_path):
    other = played(game.copy(seed=8), 3)
    save(other, tmp_path / "game.json")
    duplicates = [load(tmp_path / "game.json"), through_pickle(other)]
    played(other)
    for duplicate in duplicates:
        assert state_of(played(duplicate)) == state_of(other)


@pytest.mark.parametrize("name", ["random", "greedy"])
def test_a_resumed_game_goes_on_the_same(new_game, name, tmp_path):
    whole = play(new_game(players=3, seed=5), [name] * 3)
    save(play(new_game(players=3, seed=5), [name] * 3, max_turns=3), tmp_path / "game.json")
    assert state_of(play(load(tmp_path / "game.json"), [name] * 3)) == state_of(whole)


def test_a_sampled_game_can_be_saved(game, tmp_path):
    sample = played(game.view().sample(random.Random(1)), 3)
    save(sample, tmp_path / "game.json")
    assert state_of(played(load(tmp_path / "game.json"))) == state_of(played(sample))


def test_a_view_shows_what_one_seat_knows(game):
    assert game.view() == game.view(game.current)
    assert through_pickle(game.view()) == game.view()
    for seat in range(3):
        view = game.view(seat)
        assert view.seat == seat
        assert view.players == 3
        assert view.current == game.current
        assert view.hand == game.hands[seat]
        assert view.history == game.history
        if seat == game.current:
            assert view.legal_moves() == game.legal_moves()
        else:
            assert view.legal_moves() == ()
    for seat in (-1, 3, True, "0"):
        with pytest.raises(TortuesError, match="seat"):
            game.view(seat)


def test_views_and_history_are_frozen(game):
    view = game.view()
    before = copy.deepcopy(game.view())
    played(game)
    assert view == before
    for frozen in (view, view.history[0]):
        with pytest.raises(dataclasses.FrozenInstanceError):
            frozen.seat = 1


def test_a_view_has_no_way_back_to_the_game_or_its_seed(new_game):
    game = played(new_game(players=3, seed=987654321987), 5)
    reachable = reachable_from(game.view())
    assert not any(value is game for value in reachable)
    assert game.seed not in [value for value in reachable if type(value) is int]


def test_a_sample_starts_at_the_present_position(game):
    view = game.view()
    sample = view.sample(random.Random(0))
    assert type(sample) is type(game)
    assert sample.history == ()
    assert sample.current == game.current
    assert sample.hands[view.seat] == view.hand
    assert sample.legal_moves() == view.legal_moves()
    assert played(sample).over


def test_reprs_summarise_the_state(game):
    assert f"players=3 moves=5 current={game.current}" in repr(game)
    assert f"seat={game.current}" in repr(game.view())
    assert f"winners={played(game).winners}" in repr(game)


def test_an_illegal_move_survives_pickling(game):
    with pytest.raises(IllegalMove) as caught:
        played(game).play(game.history[0].move)
    other = through_pickle(caught.value)
    assert str(other) == str(caught.value)
    assert other.rule == caught.value.rule
    assert other.text == caught.value.text


def long_game(new_game, seed, turns):
    """It passes through rolls, or stalls so as to pass through a reshuffle."""
    game = new_game(players=4, seed=seed)
    rng = random.Random(seed)
    while not game.over and len(game.history) < turns:
        if isinstance(game, Race):
            game.play(slowest_move(game.board.squares, game.legal_moves(), Rules(game.rules)))
        else:
            game.play(rng.choice(game.legal_moves()))
    return game


FEW_EXAMPLES = settings(max_examples=8, suppress_health_check=list(HealthCheck))


@FEW_EXAMPLES
@given(st.integers(0, 2**64 - 1), st.lists(st.integers(1, 40), min_size=1, max_size=3))
def test_undo_and_loads_give_back_the_same_game(new_game, seed, depths):
    game = long_game(new_game, seed, 70)
    whole, moves = game.copy(), [turn.move for turn in game.history]
    last_view = game.view()
    for depth in depths:
        kept = max(0, len(moves) - depth)
        assert [game.undo() for _ in moves[kept:]] == moves[kept:][::-1]
        assert state_of(game) == state_of(new_game(players=4, seed=seed, moves=moves[:kept]))
        for same in (loads(dumps(game)), game):
            for move in moves[kept:]:
                same.play(move)
            assert (same.hands, same.history) == (whole.hands, whole.history)
    assert last_view.history == whole.history


def test_another_move_after_undo_has_its_own_history(game):
    game.view().history  # noqa: B018 (so that it is cached)
    first = game.undo()
    other = next(move for move in game.legal_moves() if move != first)
    game.play(other)
    assert game.history[-1].move == game.view().history[-1].move == other


def test_there_is_nothing_to_undo_at_the_start(new_game):
    with pytest.raises(TortuesError, match="no move to take back"):
        new_game(players=2).undo()


def test_an_illegal_first_move_is_named(new_game):
    with pytest.raises(TortuesError, match="move 1"):
        new_game(players=2, moves=["nonsense"])


def test_a_move_out_of_turn_is_refused(game):
    move, before = game.legal_moves()[0], state_of(game)
    with pytest.raises(IllegalMove, match="it is the turn of seat"):
        game.play(move, seat=(game.current + 1) % 3)
    assert state_of(game) == before
    game.play(move, seat=game.current)
    assert game.history[-1].move == move


def test_in_takes_what_play_takes(game):
    for move in game.legal_moves():
        assert str(move).upper() in game.legal_moves()
        assert str(move) in game.view().legal_moves()
        assert f"{move:>40}" == str(move).rjust(40)
    for card in game.view().hand:
        assert describe(card, "fr") in game.view().hand
        assert str(card) in game.hands[game.current]
    assert "nonsense" not in game.legal_moves()
    assert None not in game.view().hand


def shown(game):
    public = [describe(game), describe(game, "fr"), svg(game), game._repr_svg_()]
    return [repr(game), f"{game}", *public, json.dumps(game.view().to_dict(private=False))]


@FEW_EXAMPLES
@given(st.integers(0, 2**64 - 1), st.integers(0, 6), st.randoms(use_true_random=True))
def test_nothing_public_depends_on_a_secret(new_game, seed, turns, rng):
    game = long_game(new_game, seed, turns)
    assume(not game.over)
    assert shown(game.view(0).sample(rng)) == shown(game.view(1).sample(rng))
    assert seed < 10**9 or str(seed) not in str(shown(game))


def test_a_view_says_who_has_won(new_game):
    game = new_game(players=3, seed=1)
    assert (game.view().over, game.view().winners, getattr(game.view(), "turtles", None)) == (
        False,
        (),
        None,
    )
    view = play(game, ["random"] * 3).view(1)
    assert (view.over, view.winners) == (True, game.winners)
    assert getattr(view, "turtles", None) == getattr(game, "turtles", None)
    known = json.loads(json.dumps(view.to_dict()))
    assert (known["winners"], known["hand"]) == (list(game.winners), list(map(str, view.hand)))
    assert set(known) - set(view.to_dict(private=False)) >= {"hand", "legal_moves"}
    assert "seed=1" in repr(game)
