"""What both games promise, whatever their rules."""

import copy
import dataclasses
import gc
import pickle
import random
import types

import pytest
from helpers import HOUSE_RULES, needs_c, played, state_of

from tortues import IllegalMove, Islands, Race, TortuesError, load, play, save

GAMES = {
    "course-c": lambda **options: Race(engine="c", **options),
    "course-python": lambda **options: Race(engine="python", **options),
    "boxed-c": lambda **options: Race(rules="boxed", engine="c", **options),
    "boxed-python": lambda **options: Race(rules="boxed", engine="python", **options),
    "house-c": lambda **options: Race(rules=HOUSE_RULES[1], engine="c", **options),
    "house-python": lambda **options: Race(rules=HOUSE_RULES[1], engine="python", **options),
    "islands": Islands,
    "islands-manual": lambda **options: Islands(manual_rolls=True, **options),
}


@pytest.fixture(params=[pytest.param(n, marks=needs_c if n[-2:] == "-c" else ()) for n in GAMES])
def new(request):
    return GAMES[request.param]


@pytest.fixture
def game(new):
    """A game in progress."""
    game = played(new(players=3, seed=11), 5)
    assert not game.over
    return game


def test_a_new_game(new):
    game = new(players=3, seed=7)
    assert (game.players, game.seed, game.current, len(game.hands)) == (3, 7, 0, 3)
    assert (game.over, game.winners, game.history) == (False, (), ())


def test_a_seed_gives_one_game_and_no_seed_a_new_one(new):
    first = played(new())
    assert state_of(played(new(seed=first.seed))) == state_of(first)
    assert new().seed != first.seed


@pytest.mark.parametrize("seed", [0, 2**64 - 1])
def test_the_first_and_the_last_seed(new, seed):
    assert played(new(seed=seed)).over


@pytest.mark.parametrize("option", ["seed", "players"])
@pytest.mark.parametrize(
    "value", [-1, 2**64, 10**5000, True, 3.0, "3", b"3", [3]], ids=lambda v: type(v).__name__
)
def test_a_bad_number_is_refused(new, option, value):
    with pytest.raises(TortuesError, match="must be a whole number") as caught:
        new(**{option: value})
    assert isinstance(caught.value, ValueError)


def test_legal_moves_are_distinct_and_can_be_played_by_their_text(new):
    game = new(players=3, seed=2)
    while not game.over:
        moves = game.legal_moves()
        assert type(moves) is tuple
        assert 0 < len(set(moves)) == len(moves)
        for move in moves:
            twin = game.copy()
            twin.play(str(move).upper())
            assert (twin.history[-1].seat, twin.history[-1].move) == (game.current, move)
        played(game, 1, seed=len(game.history))
    assert game.legal_moves() == ()
    assert set(game.winners) <= {0, 1, 2}
    with pytest.raises(IllegalMove, match="the game is over"):
        game.play(game.history[-1].move)


@pytest.mark.parametrize("value", [None, 0, -1, 2**70, True, 1.5, "", "fly", b"red+1", object()])
def test_what_is_no_move_changes_nothing(game, value):
    before = state_of(game)
    with pytest.raises(TortuesError):
        game.play(value)
    assert state_of(game) == before


def test_a_move_of_the_other_game_is_refused(game):
    other = Islands() if isinstance(game, Race) else Race()
    with pytest.raises(TortuesError, match="expected a move"):
        game.play(other.legal_moves()[0])


@pytest.mark.parametrize(
    "duplicate",
    [lambda game: game.copy(), copy.copy, copy.deepcopy, lambda g: pickle.loads(pickle.dumps(g))],
)
def test_a_copy_is_independent_and_goes_on_identically(game, duplicate):
    before, twin = state_of(game), duplicate(game)
    played(twin)
    assert state_of(game) == before
    assert state_of(played(game)) == state_of(twin)


@pytest.mark.parametrize("name", ["random", "greedy"])
def test_a_resumed_game_goes_on_the_same(new, name, tmp_path):
    whole = play(new(players=3, seed=5), [name] * 3)
    save(play(new(players=3, seed=5), [name] * 3, max_turns=3), tmp_path / "game.json")
    assert state_of(play(load(tmp_path / "game.json"), [name] * 3)) == state_of(whole)


def test_a_sampled_game_can_be_saved(game, tmp_path):
    sample = played(game.view().sample(random.Random(1)), 3)
    save(sample, tmp_path / "game.json")
    assert state_of(played(load(tmp_path / "game.json"))) == state_of(played(sample))


def test_a_view_is_one_seats(game):
    assert game.view() == game.view(game.current) == pickle.loads(pickle.dumps(game.view()))
    for seat in range(3):
        view = game.view(seat)
        assert (view.seat, view.players, view.current) == (seat, 3, game.current)
        assert (view.hand, view.history) == (game.hands[seat], game.history)
        assert view.legal_moves() == (game.legal_moves() if seat == game.current else ())
    for seat in (-1, 3, True, "0"):
        with pytest.raises(TortuesError, match="seat"):
            game.view(seat)


def test_views_and_history_are_frozen(game):
    view, before = game.view(), copy.deepcopy(game.view())
    played(game)
    assert view == before
    for frozen in (view, view.history[0]):
        with pytest.raises(dataclasses.FrozenInstanceError):
            frozen.seat = 1


def test_a_view_has_no_way_back_to_the_game_or_its_seed(new):
    game = played(new(players=3, seed=987654321987), 5)
    seen, frontier = {}, [game.view()]
    while frontier:
        thing = frontier.pop()
        if id(thing) not in seen and not isinstance(thing, type | types.ModuleType):
            seen[id(thing)] = thing
            frontier += gc.get_referents(thing)
    assert id(game) not in seen
    assert game.seed not in [thing for thing in seen.values() if type(thing) is int]


def test_a_sample_starts_at_the_present_position(game):
    view = game.view()
    sample = view.sample(random.Random(0))
    assert (type(sample), sample.history, sample.current) == (type(game), (), game.current)
    assert (sample.hands[view.seat], sample.legal_moves()) == (view.hand, view.legal_moves())
    assert played(sample).over


def test_reprs_say_how_things_stand(game):
    assert f"players=3 seed=11 moves=5 current={game.current}" in repr(game)
    assert f"seat={game.current}" in repr(game.view())
    assert f"winners={played(game).winners}" in repr(game)


def test_an_illegal_move_survives_pickling(game):
    with pytest.raises(IllegalMove) as caught:
        played(game).play(game.history[0].move)
    twin = pickle.loads(pickle.dumps(caught.value))
    assert (str(twin), twin.rule, twin.text) == (
        str(caught.value),
        caught.value.rule,
        caught.value.text,
    )
