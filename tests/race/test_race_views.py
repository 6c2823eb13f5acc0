"""A view of a race holds all that its seat may know, and nothing else."""

import pickle
import random
from collections import Counter

import pytest
from helpers import deck, race_at, stall, write
from hypothesis import given
from hypothesis import strategies as st

from tortues import Board, Card, Race, load, play, save, testing, tournament
from tortues.race.game import BEST_ENGINE
from tortues.race.reference.engine import PythonEngine

RACES = testing.races() | testing.rule_sets().flatmap(lambda rules: testing.races(rules=rules))
SEEDS = st.integers(0, 2**32)

# A bot that fails unless the moves of the history lead from the first board to the present one.
REPLAYING_BOT = """
def choose(view, rng):
    board = view.first_board
    for turn in view.history:
        board = board.after(turn.move)
        assert board == turn.board
    assert board == view.board
    return rng.choice(view.legal_moves())
"""


def cards_in_hands(game):
    return Counter(sum(game.hands, ()))


def restarted(game, engine="auto"):
    """The same position, with no history."""
    position = {name: getattr(game, name) for name in ("board", "turtles", "hands", "discards")}
    return Race.from_position(**position, current=game.current, seed=0, engine=engine)


@given(RACES, SEEDS, st.data())
def test_a_view_does_not_change_when_hidden_things_do(game, seed, data):
    seat = data.draw(st.integers(0, game.players - 1))
    sample = game.view(seat).sample(random.Random(seed))
    assert sample.history == ()
    assert sample.view(seat) == restarted(game).view(seat)
    assert hash(sample.view(seat)) == hash(restarted(game).view(seat))


def test_samples_vary_in_all_that_is_hidden():
    view = Race(3, 1).view(0)
    samples = [view.sample(random.Random(seed)) for seed in range(200)]
    assert len({sample.turtles for sample in samples}) == 4 * 3
    assert len({sample.hands[1] for sample in samples}) > 150
    assert len({sample.seed for sample in samples}) == 200


def test_a_sample_knows_that_a_player_who_discarded_kept_only_unplayable_cards():
    game = race_at("1:GYBRP", "red-1 red-1 blue-1 green-1 any-1", engine="auto", rules="boxed")
    game.play("discard:red-1")
    for seed in range(50):
        hand = game.view(1).sample(random.Random(seed)).hands[0]
        assert sum(card.steps < 0 for card in hand) >= 4


def test_a_sample_knows_a_rivals_hand_when_the_pile_runs_out():
    hands = ["red+1 " * 5, "blue+2 " * 5]
    rest = (deck("course") - Counter(map(Card.parse, " ".join(hands).split()))).elements()
    game = Race.from_position("1:GYBRP", "red blue", hands, discards=list(rest))
    game.play("red+1")
    assert game.discards == ()
    for seed in range(20):
        assert game.view(0).sample(random.Random(seed)).hands == game.hands


def test_a_race_that_has_stalled_through_many_piles_can_be_sampled():
    game = play(Race(5, 0, "boxed"), [stall] * 5, max_turns=500)
    assert not game.over
    # When the pile ran out, all saw which cards were in hands. Those not played since still are.
    since = [turn.move.card for turn in game.history[-len(game.discards) - 1 :]]
    game_then = play(Race(5, 0, "boxed"), [stall] * 5, max_turns=500 - len(since))
    still_held = cards_in_hands(game_then) - Counter(since)
    assert still_held.total() > 5
    for seat in range(5):
        sample = game.view(seat).sample(random.Random(seat))
        assert still_held <= cards_in_hands(sample)


def test_a_pickled_view_has_the_same_history_and_nothing_of_later_moves():
    game = play(Race(3, 1), ["random"] * 3, max_turns=4)
    view = game.view()
    pickled = pickle.dumps(view)
    assert len(play(game, ["random"] * 3).history) > 4
    assert len(view.history) == 4
    assert len(pickle.dumps(view)) == len(pickled)
    assert pickle.loads(pickled).history == view.history


@pytest.mark.parametrize("set_up", [False, True])
def test_the_first_board_is_kept_by_copies_saves_and_pickles(engine, rules, set_up, tmp_path):
    game = Race(3, 1, rules, engine)
    if set_up:
        game = restarted(play(game, ["random"] * 3, max_turns=3), engine)
    first = game.board
    assert game.copy().view().first_board == first
    for _ in range(4):  # no view is asked for before these moves
        game.play(game.legal_moves()[0])
    assert game.board != first

    save(game, tmp_path / "race.json")
    copies = [game.copy(), load(tmp_path / "race.json"), pickle.loads(pickle.dumps(game))]
    for same in [*copies, game]:
        for seat in range(3):
            assert same.view(seat).first_board == first
    assert pickle.loads(pickle.dumps(game.view())).first_board == first


def test_a_sample_and_a_reseeded_copy_have_their_own_first_board(engine):
    game = race_at("1:GYBRP", "red+1 " * 5, engine=engine)
    game.play("red+1")
    for other in (game.copy(seed=2), game.view().sample(random.Random(2))):
        other.play(other.legal_moves()[0])
        assert other.view().first_board == Board.parse("1:GYB 2:RP")
    assert game.view().first_board == Board.parse("1:GYBRP")


@pytest.mark.long  # nor could it run under the sanitizers: a confined bot gets no LD_PRELOAD
def test_a_bot_in_another_process_gets_the_first_board(tmp_path):
    path = write(tmp_path / "replaying.py", REPLAYING_BOT)
    result = tournament([path, "greedy"], games=4, seed=1, timeout=30, jobs=1)
    assert [standing.forfeits for standing in result.standings] == [0, 0]


def could_have_held(game, sample, seat):
    """Whether a sample's hand can hold what the seat kept at each of its forced discards (B6)."""
    turns = [turn for turn in game.history if turn.seat == seat]
    for number, turn in enumerate(turns):
        if turn.move.discard:
            later = [each.move.card for each in turns[number + 1 :]] + list(sample.hands[seat])
            stuck = [card for card in later if is_unplayable(card, turn.board)]
            if len(stuck) < len(game.hands[seat]) - 1:
                return False
    return True


def is_unplayable(card, board):
    off_the_start = [turtle for turtle in board.ranking if board.square_of(turtle) > 1]
    if card.steps > 0:
        return False
    if card.kind == "any":
        return not off_the_start
    return len(off_the_start) < 5 if card.kind == "last" else card.color not in off_the_start


# Small decks, half of whose cards go back, so that piles run out and players must discard.
TIGHT_RULES = st.builds(
    "boxed squares:12 hand:{} color+2:1 color+1:{} color-1:2 last-1:1 any+1:1".format,
    st.integers(1, 3),
    st.integers(1, 2),
)


@given(TIGHT_RULES, st.integers(2, 5), SEEDS, st.integers(1, 70))
def test_a_sample_fits_all_that_its_seat_has_seen(rules, players, seed, turns):
    game = Race(players, seed, rules)
    in_hands_at_the_reshuffle = Counter()
    while len(game.history) < turns and not game.over:
        before = cards_in_hands(game)
        game.play(stall(game.view(), random.Random(seed)))
        if not game.discards:
            in_hands_at_the_reshuffle = before
        in_hands_at_the_reshuffle -= Counter([game.history[-1].move.card])

    view = game.view(seed % players)
    in_python = view._sampled(seed, PythonEngine)
    assert view._sampled(seed, BEST_ENGINE).hands == in_python.hands
    assert in_python.view(view.seat) == restarted(game).view(view.seat) or game.over
    assert cards_in_hands(in_python) + Counter(game.discards) <= deck(rules)
    assert in_hands_at_the_reshuffle <= cards_in_hands(in_python)
    assert all(could_have_held(game, in_python, seat) for seat in range(players))
