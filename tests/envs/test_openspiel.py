"""The OpenSpiel game, against the real package."""

import pickle
import random

import pytest
from helpers import HOUSE_RULES, deck, stall

from tortues import Race, TortuesError, bot

np = pytest.importorskip("numpy")
pyspiel = pytest.importorskip("pyspiel")
ismcts = pytest.importorskip("open_spiel.python.algorithms.ismcts")
mcts = pytest.importorskip("open_spiel.python.algorithms.mcts")
pytest.importorskip("tortues.envs.openspiel")

EVERY_SIZE = pytest.mark.parametrize("players", [2, 3, 4, 5])


def load(players, rules):
    return pyspiel.load_game("tortues_race", {"players": players, "rules": rules})


def states(game, seed=0, choose=None):
    """Play a whole game, and yield the same state object after each action."""
    rng = random.Random(seed)
    choose = choose or bot("random")
    state = game.new_initial_state()
    yield state
    while not state.is_terminal():
        if state.is_chance_node():
            outcomes, probabilities = zip(*state.chance_outcomes(), strict=True)
            (action,) = rng.choices(outcomes, probabilities)
        else:
            action = state.action_of(choose(state.view(), rng))
        state.apply_action(action)
        yield state


@EVERY_SIZE
def test_openspiels_own_test(players, rules):
    game = load(players, rules)
    pyspiel.random_sim_test(game, num_sims=5, serialize=True, verbose=False)
    assert pickle.loads(pickle.dumps(game)).new_initial_state().num_players() == players


def test_the_first_card_is_drawn_from_the_whole_deck(rules):
    state = load(2, rules).new_initial_state()
    while len(state.chance_outcomes()) <= 5:  # the five turtles are drawn first
        outcome, _ = state.chance_outcomes()[0]
        state.apply_action(outcome)
    chances = {state.action_to_string(action): p for action, p in state.chance_outcomes()}
    cards = deck(rules)
    assert chances == {f"draw {card}": count / cards.total() for card, count in cards.items()}


@EVERY_SIZE
def test_legal_actions_and_returns_agree_with_race(players, rules):
    for state in states(load(players, rules)):
        if not state.is_chance_node():
            views = [state.view(seat) for seat in range(players)]
            game = Race.from_position(
                views[0].board,
                [view.turtle for view in views],
                [view.hand for view in views],
                current=views[0].current,
            )
            actions = [state.action_to_string(action) for action in state.legal_actions()]
            assert actions == [str(move) for move in game.legal_moves()]
    loss = -1 / (players - 1)
    assert state.returns() == [1 if seat in game.winners else loss for seat in range(players)]


@EVERY_SIZE
def test_a_resampled_state_looks_the_same_to_its_player_only(players, rules):
    rng = random.Random(0)
    differs = []
    for step, state in enumerate(states(load(players, rules), seed=players)):
        seat = step % players
        rival = (step + 1) % players
        other = state.resample_from_infostate(seat, rng.random)
        assert other.information_state_string(seat) == state.information_state_string(seat)
        assert other.observation_tensor(seat) == state.observation_tensor(seat)
        assert len(other.history()) == len(state.history())
        if state.view(rival):
            differs.append(
                other.information_state_string(rival) != state.information_state_string(rival)
            )
    assert differs.count(True) > 0.9 * len(differs)


def test_ismcts_plays_it(rules):
    game = load(3, rules)
    rng = np.random.RandomState(0)
    evaluator = mcts.RandomRolloutEvaluator(1, rng)
    searcher = ismcts.ISMCTSBot(game, evaluator, 2.0, max_simulations=8, random_state=rng)
    for state in states(game):
        if state.current_player() == 0:
            assert searcher.step(state) in state.legal_actions()


def test_a_stalling_game_is_cut_off_at_2000_turns_and_can_still_be_resampled():
    *_, state = states(load(5, "boxed"), seed=1, choose=stall)
    assert len(state.view(0).history) == 2000
    assert state.returns() == [0] * 5
    other = state.resample_from_infostate(0, random.Random(0).random)
    assert other.information_state_string(0) == state.information_state_string(0)


def test_bad_input_is_an_error_and_changes_nothing():
    with pytest.raises(TortuesError, match="from 2 to 5"):
        load(6, "course")
    for state in states(load(2, "boxed")):
        text_before = str(state)
        history_before = state.history()
        illegal = sorted(set(range(45)) - set(state.legal_actions()))
        for action in illegal[::7]:  # a sample, for speed
            with pytest.raises(TortuesError):
                state.apply_action(action)
        assert str(state) == text_before
        assert state.history() == history_before


@pytest.mark.parametrize("rules", HOUSE_RULES)
def test_house_rules_go_in_a_game_string(rules):
    game = pyspiel.load_game(f"tortues_race(players=3,rules={rules})")
    pyspiel.random_sim_test(game, num_sims=2, serialize=True, verbose=False)
    for state in states(game):
        if state.current_player() >= 0:
            other = state.resample_from_infostate(0, random.random)
            assert other.information_state_string(0) == state.information_state_string(0)
    assert state.view(0).rules == rules


def at_a_draw():
    """The chance node after the first move, at which seat 0 draws a card."""
    state = pyspiel.load_game("tortues_race", {"players": 3}).new_initial_state()
    while state.is_chance_node():
        state.apply_action(state.legal_actions()[0])
    state.apply_action(state.legal_actions()[0])
    return state


def test_a_playthrough_has_a_public_observer_with_no_secret():
    writer = pytest.importorskip("open_spiel.python.algorithms.generate_playthrough")
    text = writer.playthrough("tortues_race(players=2)", None, seed=1)
    public = [line for line in text.splitlines() if line.startswith("PublicObservationString")]
    assert any("board" in line for line in public)
    assert not any("hand" in line or "turtle" in line for line in public)


def test_there_is_no_information_state_tensor():
    state = at_a_draw()
    for call in (state.information_state_tensor, state.get_game().information_state_tensor_size):
        with pytest.raises(ValueError, match="has no tensor"):
            call()


@pytest.mark.parametrize("seat", [0, 1])
def test_a_sample_at_a_chance_node_has_drawn_and_passed_the_turn(seat):
    view = at_a_draw().view(seat)
    sample = view.sample(random.Random(0))
    assert sample.current == 1
    assert list(map(len, sample.hands)) == [5, 5, 5]
    assert set(view.hand) <= set(sample.hands[seat])


def test_no_move_has_an_action_at_a_chance_node():
    for state in (at_a_draw(), at_a_draw().get_game().new_initial_state()):
        with pytest.raises(ValueError, match="chance node"):
            state.action_of("green+2")


def test_rules_spelt_with_commas_survive_a_pickle_and_a_game_string():
    game = load(2, "course, squares:12, hand:4")
    *_, state = states(game)
    assert str(pickle.loads(pickle.dumps(state))) == str(state)
    assert pyspiel.load_game(str(game)).get_parameters()["rules"] == "course squares:12 hand:4"
