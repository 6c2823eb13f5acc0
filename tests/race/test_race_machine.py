"""Whole races on both engines at once, with everything that a user may do in between."""

import copy
import pickle
import random
import tempfile
from collections import Counter
from pathlib import Path

import pytest
from helpers import deck, needs_c, refused, stall, state_of
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from tortues import Color, Race, Rules, TortuesError, load, play, save, testing

ENGINES = ("c", "python")
RULES = st.sampled_from(["course", "boxed"]) | testing.rule_sets()
SEEDS = st.integers(0, 2**64 - 1)


def through_pickle(game):
    return pickle.loads(pickle.dumps(game))


class TwoEngines(RuleBasedStateMachine):
    @initialize(players=st.integers(2, 5), seed=SEEDS, rules=RULES)
    def deal(self, players, seed, rules):
        while players * Rules(rules).hand >= deck(rules).total():
            players -= 1
        self.games = [Race(players, seed, rules, engine) for engine in ENGINES]

    @property
    def game(self):
        return self.games[0]

    @precondition(lambda self: not self.game.over)
    @rule(data=st.data(), as_text=st.booleans())
    def legal_move(self, data, as_text):
        move = data.draw(st.sampled_from(self.game.legal_moves()))
        for game in self.games:
            game.play(str(move) if as_text else move)

    @rule(turns=st.integers(1, 30))
    def outlast_the_pile(self, turns):
        first, second = self.games
        so_far = len(first.history)
        play(first, [stall] * first.players, max_turns=so_far + turns)
        for turn in first.history[so_far:]:
            assert turn.move in second.legal_moves()
            second.play(turn.move)

    @rule(move=testing.moves(rules="course") | testing.moves(rules="boxed last-1:1"))
    def illegal_move(self, move):
        if move not in self.game.legal_moves():
            assert len({refused(game, move) for game in self.games}) == 1

    @rule(value=st.none() | st.booleans() | st.integers() | st.floats() | st.binary())
    def not_a_move(self, value):
        for game in self.games:
            with pytest.raises(TortuesError):
                game.play(value)

    @rule(how=st.sampled_from([Race.copy, copy.deepcopy, through_pickle]), which=st.integers(0, 1))
    def go_on_with_a_copy(self, how, which):
        original = self.games[which]
        self.games[which] = how(original)
        assert self.games[which].engine == ENGINES[which]
        play(original, ["random"] * original.players)  # which must not disturb the copy

    @rule()
    def go_on_with_a_saved_game(self):
        with tempfile.TemporaryDirectory() as folder:
            save(self.games[1], Path(folder, "game.json"))
            self.games[0] = load(Path(folder, "game.json"))

    @rule(seed=SEEDS, data=st.data())
    def go_on_from_a_position(self, seed, data):
        view = self.game.view(data.draw(st.integers(0, self.game.players - 1)))
        sample = view.sample(random.Random(seed))
        position = sample.board, sample.turtles, sample.hands
        options = {"discards": sample.discards, "current": sample.current, "seed": seed}
        self.games = [Race.from_position(*position, **options, engine=e) for e in ENGINES]

    @invariant()
    def the_engines_agree(self):
        assert state_of(self.games[0]) == state_of(self.games[1])
        assert self.games[0].view() == self.games[1].view()

    @invariant()
    def a_view_works_out_the_same_discards(self):
        assert self.game.view().discards == self.game.discards

    @invariant()
    def five_turtles(self):
        assert Counter(sum(self.game.board.squares, ())) == Counter(Color)

    @invariant()
    def no_card_is_lost(self):
        game = self.games[1]
        assert Counter(sum(game.hands, game.discards + game._engine.pile)) == deck(game.rules)
        assert all(len(hand) == Rules(game.rules).hand for hand in game.hands)

    @invariant()
    def the_game_ends_at_the_finish(self):
        game = self.game
        assert game.over == game.board.finished
        assert game.over == bool(game.winners)
        assert game.over == (not game.legal_moves())


TestTwoEngines = needs_c(TwoEngines.TestCase)
