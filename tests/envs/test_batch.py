"""`RaceBatch` plays the same games as `Race`, and encodes them as `RaceEncoding` does."""

import copy
import pickle
import random

import pytest
from helpers import needs_c, played
from hypothesis import given, settings
from hypothesis import strategies as st

from tortues import Board, Color, IllegalMove, Race, Rules, TortuesError, testing
from tortues.arena.bots import bot
from tortues.arena.playing import make_move
from tortues.race import native
from tortues.race.values.rules import deck_of, most_players

np = pytest.importorskip("numpy")
from tortues.envs.batch import RaceBatch, RaceEncoding  # noqa: E402

PATHS = ["baseline", "AVX2"]
ARRAYS = "observations masks current rewards terminated truncated seeds final_observations"


def state_of(batch):
    return {name: getattr(batch, name).tolist() for name in ARRAYS.split()}


def random_legal_actions(batch, rng):
    return (batch.masks * (1 + rng.random(batch.masks.shape))).argmax(axis=1)


def expected_rewards(game, first_seat):
    """Each seat's reward, in playing order from `first_seat`."""
    if not game.over:
        return [0] * game.players
    shares = np.zeros(game.players)
    shares[list(game.winners)] = 1 / len(game.winners)
    return np.roll((game.players * shares - 1) / (game.players - 1), -first_seat)


def compare_with_races(
    players,
    rules,
    opponents,
    relative=True,
    max_turns=2000,
    *,
    steps=25,
    count=3,
    path="AVX2",
    choose=random_legal_actions,
):
    """Step a batch beside as many `Race` objects, and compare every array. Returns the races."""
    batch = RaceBatch(count, players, rules, opponents, 1, relative, max_turns)
    batch._environment._series.pointer.path = native.PATHS.index(path)  # if the processor has it
    encoding = RaceEncoding(players, rules, relative)
    rng = np.random.default_rng(0)

    def is_running(game):
        return not game.over and len(game.history) < max_turns

    def play_opponents(game, learner):
        while opponents and is_running(game) and game.current != learner:
            seats_after_learner = (game.current - learner) % players
            make_move(bot(opponents[seats_after_learner - 1]), game)

    def new_race(i):
        game = Race(players, int(batch.seeds[i]), rules)
        play_opponents(game, batch.current[i])
        return game

    def compare_outcome(i, game, seat):
        assert batch.terminated[i] == game.over
        reached_limit = not game.over and not is_running(game)
        assert batch.truncated[i] == reached_limit
        assert batch.rewards[i] == pytest.approx(expected_rewards(game, seat if opponents else 0))
        if is_running(game):
            assert not batch.final_observations[i].any()
        else:
            final = encoding.observe(game.view(seat))
            assert batch.final_observations[i].tolist() == final.tolist()

    games = [new_race(i) for i in range(count)]
    for step in range(steps):
        if step == 7:
            batch.reset()
            games = [new_race(i) for i in range(count)]
        for i, game in enumerate(games):
            assert batch.observations[i].tolist() == encoding.observe(game.view()).tolist()
            assert batch.masks[i].tolist() == encoding.mask(game.view()).tolist()
        actions = choose(batch, rng)
        batch.step(actions)
        for i, game in enumerate(games):
            seat = game.current
            game.play(encoding.move(game.view(), actions[i]))
            play_opponents(game, seat)
            compare_outcome(i, game, seat)
            if not is_running(game):
                games[i] = new_race(i)
    return games


@needs_c
@settings(max_examples=60)
@given(testing.rule_sets(), st.data(), st.booleans(), st.sampled_from([2000, 1, 9]))
def test_the_batch_agrees_with_race_and_the_encoding(rules, data, relative, max_turns):
    players = data.draw(st.integers(2, most_players(rules)))
    names = st.lists(
        st.sampled_from(["random", "greedy"]), min_size=players - 1, max_size=players - 1
    )
    opponents = data.draw(st.none() | names)
    path = data.draw(st.sampled_from(PATHS))
    compare_with_races(players, rules, opponents, relative, max_turns, path=path)


@needs_c
@pytest.mark.parametrize("path", PATHS)
@pytest.mark.parametrize("opponents", [None, ["greedy", "random"]])
def test_the_games_of_a_full_block_and_of_a_partial_one_agree_with_race(path, opponents):
    compare_with_races(3, "boxed squares:6", opponents, count=70, steps=20, path=path)


def backward_actions(batch, rng):
    """Cards that go back, where there are some. Under `course`, every third action is one."""
    goes_back = np.arange(batch.encoding.actions) % 3 == 2
    return (batch.masks * (1 + goes_back + rng.random(batch.masks.shape))).argmax(axis=1)


@needs_c
def test_games_reshuffle_at_different_steps():
    rules = "course squares:15 hand:8"
    games = compare_with_races(5, rules, None, count=6, steps=90, choose=backward_actions)
    cards_in_first_pile = len(deck_of(Rules.parse(rules))) - 5 * 8
    assert any(len(game.history) > cards_in_first_pile for game in games)


@needs_c
def test_greedy_uses_the_exact_odds_where_the_lanes_scores_cannot_express_a_tie(monkeypatch):
    """Real games almost never meet such a board, so this marks every board as one."""
    from tortues.race.native.batch import solved
    from tortues.race.native.binding import ffi

    odds = ffi.new("tt_odds *", solved("course")[0])
    scores = np.frombuffer(ffi.buffer(odds.scores), np.uint8).reshape(-1, 8)
    scores[:] = 0
    scores[:, -1] = 0x80  # TT_SCORES_INEXACT
    monkeypatch.setattr("tortues.race.native.batch.solved", lambda rules: odds)
    compare_with_races(2, "course", ["greedy"])


@needs_c
def test_a_batch_too_large_for_the_memory_is_refused():
    with pytest.raises(TortuesError, match="MB"):
        RaceBatch(2**31, players=5)


@needs_c
def test_the_expert_may_be_an_opponent():
    compare_with_races(2, "course", ["expert"], steps=10)
    compare_with_races(3, "boxed squares:6", ["expert", "greedy"], steps=10)


@needs_c
def test_the_learners_seat_changes_from_game_to_game():
    batch = RaceBatch(1, 3, opponents=["random"] * 2, seed=1)
    seats = set()
    for _ in range(3):
        batch.reset()
        seats.add(int(batch.current[0]))
    assert seats == {0, 1, 2}


def restarted(game, recolour=str):
    """The same position with no history. `recolour` gives the new text of a turtle or a card."""

    def texts(items):
        return [recolour(item) for item in items]

    squares = [texts(stack) for stack in game.board.squares]
    board = Board(squares, game.rules)
    hands = [texts(hand) for hand in game.hands]
    discards = texts(game.discards)
    return Race.from_position(
        board, texts(game.turtles), hands, discards=discards, current=game.current
    )


@given(testing.races(), st.integers(0, 99), st.booleans())
def test_the_encoding_reveals_nothing_hidden(game, seed, relative):
    encoding = RaceEncoding(game.players, game.rules, relative)
    real = restarted(game).view()
    sampled = game.view().sample(random.Random(seed)).view()
    assert encoding.observe(real).tolist() == encoding.observe(sampled).tolist()
    assert encoding.mask(real).tolist() == encoding.mask(sampled).tolist()


@given(testing.races(rules="course"), st.permutations([str(color) for color in Color]))
def test_a_relative_observation_does_not_depend_on_colours(game, colours):
    swap = dict(zip(map(str, Color), colours, strict=True))

    def recolour(piece):
        name = str(piece).rstrip("+-12")
        return swap.get(name, name) + str(piece)[len(name) :]

    original = restarted(game)
    recoloured = restarted(game, recolour)
    move = game.legal_moves()[0]
    original.play(str(move))
    recoloured.play(recolour(move))
    encoding = RaceEncoding(game.players)
    for encode in (encoding.observe, encoding.mask):
        assert encode(original.view()).tolist() == encode(recoloured.view()).tolist()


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
    twin = copy.copy(batch)
    actions = batch.masks.argmax(axis=1)
    with pytest.raises(error, match=cause):
        batch.step(spoil(actions, batch.masks))
    for one in (batch, twin):
        one.step(actions)
    assert state_of(batch) == state_of(twin)


@needs_c
@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda b: pickle.loads(pickle.dumps(b))]
)
def test_a_copy_plays_the_same_games_independently(duplicate):
    batch = RaceBatch(5, opponents=["greedy"], seed=1)
    twin = duplicate(batch)
    first = state_of(batch)
    for one in (twin, batch):
        assert state_of(one) == first
        for _ in range(20):
            one.step(one.masks.argmax(axis=1))
    assert state_of(batch) == state_of(twin)
    assert state_of(batch) != first
    batch.reset(seed=1)
    assert state_of(batch) == first
