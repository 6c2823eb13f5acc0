"""Whole games of islands, played by a Hypothesis state machine beside a model of who holds what."""

import pickle
import random

from helpers import refused
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from tortues import Animal, Ask, Islands, Landed, Roll

ANIMALS = st.sampled_from(Animal)
SEEDS = st.integers(0, 2**64 - 1)
ROLLS = st.builds(
    Roll,
    st.tuples(st.floats(0, 8), st.floats(10, 40)),
    st.tuples(st.floats(0, 100), st.floats(0, 50)),
)


def holders(hands):
    """The seat that holds each card. Cards in the box are left out."""
    return {animal: seat for seat, hand in enumerate(hands) for animal in hand}


def holders_at_the_deal(hands, history):
    """Undo the questions, last first, and check that each answer agrees with these hands."""
    held = holders(hands)
    for turn in reversed(history):
        if not isinstance(turn.move, Ask):
            continue
        if turn.given:
            assert held[turn.move.animal] == turn.seat
            held[turn.move.animal] = turn.move.seat
        else:
            assert held.get(turn.move.animal) != turn.move.seat
    return held


class OneGame(RuleBasedStateMachine):
    @initialize(players=st.integers(2, 4), seed=SEEDS, manual=st.booleans())
    def deal(self, players, seed, manual):
        self.game = Islands(players, seed, manual)
        self.manual = manual
        self.holders = holders(self.game.hands)
        self.disc = None

    @precondition(lambda self: not self.game.over and not self.game.touched)
    @rule(data=st.data())
    def roll(self, data):
        any_roll = st.builds(Landed, st.sets(ANIMALS, max_size=4)) if self.manual else ROLLS
        move = data.draw(st.sampled_from(self.game.legal_moves()) | any_roll)
        self.game.play(str(move))

    @precondition(lambda self: self.game.touched)
    @rule(data=st.data())
    def ask(self, data):
        move = data.draw(st.sampled_from(self.game.legal_moves()))
        given = self.holders.get(move.animal) == move.seat
        if given:
            self.holders[move.animal] = self.game.current
            self.disc = move.animal
        self.game.play(move)
        assert self.game.history[-1].given == given

    @rule(move=st.builds(Ask, ANIMALS, st.integers(-1, 4)))
    def illegal_question(self, move):
        if move not in self.game.legal_moves():
            assert refused(self.game, move) in ("I6", "I9", "I10")

    @rule()
    def go_on_with_a_pickle(self):
        self.game = pickle.loads(pickle.dumps(self.game))

    @rule(seed=SEEDS, data=st.data())
    def a_sample_agrees_with_all_that_was_said(self, seed, data):
        view = self.game.view(data.draw(st.integers(0, self.game.players - 1)))
        sample = view.sample(random.Random(seed))
        assert sample.hands[view.seat] == view.hand
        assert tuple(map(len, sample.hands)) == view.hand_sizes
        assert sample.disc == view.disc
        assert sample.touched == view.touched
        assert sample.current == view.current
        held = holders_at_the_deal(sample.hands, view.history)

        # The same moves on that other deal show this seat the same view.
        other = Islands(view.players, self.game.seed, self.manual)
        other._hands = tuple(
            tuple(animal for animal in Animal if held.get(animal) == seat)
            for seat in range(view.players)
        )
        for turn in view.history:
            other.play(turn.move)
        assert other.view(view.seat) == view

    @invariant()
    def nine_cards_always(self):
        assert holders(self.game.hands) == self.holders
        in_the_box = {2: 3, 3: 0, 4: 1}[self.game.players]
        assert sum(map(len, self.game.hands)) + in_the_box == 9

    @invariant()
    def the_discs_animal_is_never_asked_for(self):
        assert self.game.disc is self.disc
        questions = [move for move in self.game.legal_moves() if isinstance(move, Ask)]
        assert self.disc not in [move.animal for move in questions]

    @invariant()
    def the_game_ends_exactly_at_the_goal(self):
        goal = 4 if self.game.players == 4 else 5
        most = max(map(len, self.game.hands))
        assert most <= goal
        assert self.game.over == (most == goal)


TestOneGame = OneGame.TestCase
