"""The batch plays `Race`'s games, and C's observations are Python's."""

import copy
import pickle
import random

import pytest
from helpers import needs_c, played
from hypothesis import given, settings
from hypothesis import strategies as st

from tortues import Color, IllegalMove, Race, TortuesError, testing
from tortues.arena.bots import bot
from tortues.arena.playing import make_move
from tortues.race.values.rules import most_players

np = pytest.importorskip("numpy")
from tortues.envs.batch import RaceBatch, RaceEncoding  # noqa: E402

ARRAYS = "observations masks current rewards terminated truncated seeds final_observations"


def state_of(batch):
    return {name: getattr(batch, name).tolist() for name in ARRAYS.split()}


def some_legal(batch, rng):
    return (batch.masks * (1 + rng.random(batch.masks.shape))).argmax(axis=1)


def follow(players, rules, opponents, relative, max_turns, steps=25):
    batch = RaceBatch(3, players, rules, opponents, 1, relative, max_turns)
    encoding, rng = RaceEncoding(players, rules, relative), np.random.default_rng(0)

    def is_running(game):
        return not game.over and len(game.history) < max_turns

    def wait(game, learner):
        while opponents and is_running(game) and game.current != learner:
            make_move(bot(opponents[(game.current - learner) % players - 1]), game)
        return game

    def dealt(i):
        return wait(Race(players, int(batch.seeds[i]), rules), batch.current[i])

    games = [dealt(i) for i in range(3)]
    for step in range(steps):
        if step == 7:
            batch.reset()
            games = [dealt(i) for i in range(3)]
        for i, game in enumerate(games):
            assert batch.observations[i].tolist() == encoding.observe(game.view()).tolist()
            assert batch.masks[i].tolist() == encoding.mask(game.view()).tolist()
        batch.step(actions := some_legal(batch, rng))
        for i, game in enumerate(games):
            seat = game.current
            game.play(encoding.move(game.view(), actions[i]))
            wait(game, seat)
            assert (batch.terminated[i], batch.truncated[i]) == (
                game.over,
                not (game.over or is_running(game)),
            )
            shares = [game.over and (n in game.winners) / len(game.winners) for n in range(players)]
            rewards = [game.over * (players * share - 1) / (players - 1) for share in shares]
            assert batch.rewards[i] == pytest.approx(np.roll(rewards, -seat if opponents else 0))
            last = encoding.observe(game.view(seat)) * (not is_running(game))
            assert batch.final_observations[i].tolist() == last.tolist()
            games[i] = game if is_running(game) else dealt(i)


@needs_c
@settings(max_examples=60)
@given(testing.rule_sets(), st.data(), st.booleans(), st.sampled_from([2000, 1, 9]))
def test_the_batch_is_the_librarys_games_and_encoding(rules, data, relative, max_turns):
    players = data.draw(st.integers(2, most_players(rules)))
    names = st.lists(
        st.sampled_from(["random", "greedy"]), min_size=players - 1, max_size=players - 1
    )
    follow(players, rules, data.draw(st.none() | names), relative, max_turns)


@needs_c
def test_the_expert_may_be_an_opponent():
    follow(2, "course", ["expert"], True, 2000, steps=10)


@needs_c
def test_the_learners_seat_changes_from_game_to_game():
    batch = RaceBatch(1, 3, opponents=["random"] * 2, seed=1)
    assert len({batch.reset() or int(batch.current[0]) for _ in range(3)}) == 3


def restarted(game, recolour=str):
    def texts(items):
        return [recolour(item) for item in items]

    squares = [texts(stack) for stack in game.board.squares]
    board, hands = type(game.board)(squares, game.rules), map(texts, game.hands)
    discards = texts(game.discards)
    return Race.from_position(
        board, texts(game.turtles), hands, discards=discards, current=game.current
    )


@given(testing.races(), st.integers(0, 99), st.booleans())
def test_no_secret_shows(game, seed, relative):
    encoding = RaceEncoding(game.players, game.rules, relative)
    views = restarted(game).view(), game.view().sample(random.Random(seed)).view()
    for encode in (encoding.observe, encoding.mask):
        assert encode(views[0]).tolist() == encode(views[1]).tolist()


@given(testing.races(rules="course"), st.permutations([str(color) for color in Color]))
def test_a_relative_observation_is_blind_to_colours(game, colours):
    swap = dict(zip(map(str, Color), colours, strict=True))

    def recolour(piece):
        name = str(piece).rstrip("+-12")
        return swap.get(name, name) + str(piece)[len(name) :]

    twins, encoding = (restarted(game), restarted(game, recolour)), RaceEncoding(game.players)
    move = game.legal_moves()[0]
    for twin, text in zip(twins, (str(move), recolour(move)), strict=True):
        twin.play(text)
    for encode in (encoding.observe, encoding.mask):
        assert encode(twins[0].view()).tolist() == encode(twins[1].view()).tolist()


def test_a_relative_observation_written_out():
    hands = ["red+2 red+2 green+1 blue-1 last+1", "yellow+1 " * 5]
    view = Race.from_position("1:P 3:RY 6:GB", "red blue", hands).view()
    encoding = RaceEncoding(2)
    seen = {name: encoding.observe(view)[part] for name, part in encoding.fields.items()}
    assert (seen["squares"].reshape(5, 10).argmax(axis=1) + 1).tolist() == [3, 6, 6, 3, 1]
    assert seen["ranks"].reshape(5, 5).argmax(axis=1).tolist() == [2, 0, 1, 3, 4]
    assert seen["hand"].tolist() == [2, 0, 0, 0, 1, 0, 0, 0, 1, *[0] * 7, 1, 0]
    assert str(encoding.move(view, 8)) == "blue-1"
    with pytest.raises(TortuesError, match="for 2 players under course, not 3"):
        encoding.observe(played(Race(3), 1).view())


@needs_c
@pytest.mark.parametrize(
    ("spoil", "error", "cause"),
    [
        (lambda actions, masks: actions[1:], TortuesError, r"shape \(4,\), not \(3,\)"),
        (lambda actions, masks: actions * 1.0, TortuesError, "not float64"),
        (lambda actions, masks: [*actions[:3], masks[3].argmin()], IllegalMove, "game 3: action"),
        (lambda actions, masks: [*actions[:3], -1], IllegalMove, "game 3: action -1"),
        (lambda actions, masks: [*actions[:3], 2**40], IllegalMove, "game 3"),
    ],
)
def test_wrong_actions_move_nothing(spoil, error, cause):
    batch = RaceBatch(4, seed=1)
    twin, actions = copy.copy(batch), batch.masks.argmax(axis=1)
    with pytest.raises(error, match=cause):
        batch.step(spoil(actions, batch.masks))
    for one in (batch, twin):
        one.step(actions)
    assert state_of(batch) == state_of(twin)


@needs_c
@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda b: pickle.loads(pickle.dumps(b))]
)
def test_a_copy_goes_on_alike_and_apart(duplicate):
    batch = RaceBatch(5, opponents=["greedy"], seed=1)
    twin, first = duplicate(batch), state_of(batch)
    for one in (twin, batch):
        assert state_of(one) == first
        for _ in range(20):
            one.step(one.masks.argmax(axis=1))
    assert state_of(batch) == state_of(twin) != first
    batch.reset(seed=1)
    assert state_of(batch) == first
