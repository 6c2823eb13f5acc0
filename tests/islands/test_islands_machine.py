"""Whole games of islands, against a model of who holds what."""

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
    return {animal: seat for seat, hand in enumerate(hands) for animal in hand}


class OneGame(RuleBasedStateMachine):
    @initialize(players=st.integers(2, 4), seed=SEEDS, manual=st.booleans())
    def deal(self, players, seed, manual):
        self.game, self.manual = Islands(players, seed, manual), manual
        self.holders, self.disc = holders(self.game.hands), None

    @precondition(lambda self: not self.game.over and not self.game.touched)
    @rule(data=st.data())
    def roll(self, data):
        free = st.builds(Landed, st.sets(ANIMALS, max_size=4)) if self.manual else ROLLS
        self.game.play(str(data.draw(st.sampled_from(self.game.legal_moves()) | free)))

    @precondition(lambda self: self.game.touched)
    @rule(data=st.data())
    def ask(self, data):
        move = data.draw(st.sampled_from(self.game.legal_moves()))
        given = self.holders.get(move.animal) == move.seat
        if given:
            self.holders[move.animal], self.disc = self.game.current, move.animal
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
        assert (sample.disc, sample.touched, sample.current) == (
            view.disc,
            view.touched,
            view.current,
        )
        held = holders(sample.hands)
        for turn in reversed(view.history):  # back to the deal
            if turn.given:
                assert held[turn.move.animal] == turn.seat
                held[turn.move.animal] = turn.move.seat
            elif turn.given is False:
                assert held.get(turn.move.animal) != turn.move.seat

        # The same moves on that other deal show this seat the same view.
        twin = Islands(view.players, self.game.seed, self.manual)
        twin._hands = tuple(
            tuple(animal for animal in Animal if held.get(animal) == seat)
            for seat in range(view.players)
        )
        for turn in view.history:
            twin.play(turn.move)
        assert twin.view(view.seat) == view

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
        goal, most = 4 if self.game.players == 4 else 5, max(map(len, self.game.hands))
        assert most <= goal
        assert self.game.over == (most == goal)


TestOneGame = OneGame.TestCase
