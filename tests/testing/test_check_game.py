"""`testing.check_game`: the referee, from a user's own test."""

import random
from functools import partial

import pytest
from faulty_races import FAULTS, FAULTS_IN_THE_DISCARDS, RIGHT_SOURCE, class_in
from helpers import HOUSE_RULES
from hypothesis import HealthCheck, Phase, given, settings

from tortues import Board, IllegalMove, Race, TortuesError, testing
from tortues.testing import check_game


def failure(new_game, **options):
    with pytest.raises(AssertionError) as caught:
        check_game(new_game, **options)
    return str(caught.value)


@pytest.fixture
def profile():
    """Change Hypothesis's settings for one test, as a user's profile does."""
    previous = settings()

    def load(**changes):
        settings.register_profile("changed", previous, **changes)
        settings.load_profile("changed")

    yield load
    settings.register_profile("restored", previous)
    settings.load_profile("restored")


def test_the_manuals_class_passes():
    check_game(class_in(RIGHT_SOURCE))


@pytest.mark.parametrize("rules", ["course", "boxed", *HOUSE_RULES])
def test_both_engines_pass(rules, engine, profile):
    profile(max_examples=10)
    check_game(partial(Race, rules=rules, engine=engine), rules=rules)


@pytest.mark.long
def test_both_engines_pass_under_drawn_rule_sets(engine, profile):
    profile(max_examples=8)

    @settings(max_examples=10, suppress_health_check=list(HealthCheck))
    @given(testing.rule_sets())
    def passes(rules):
        check_game(partial(Race, rules=rules, engine=engine), rules=rules)

    passes()


@pytest.mark.parametrize("name", FAULTS | FAULTS_IN_THE_DISCARDS)
def test_a_fault_is_caught_under_its_own_rule(name, profile):
    profile(phases=[Phase.generate])  # shrinking only takes time here
    fault = (FAULTS | FAULTS_IN_THE_DISCARDS)[name]
    assert failure(class_in(fault.source)).split()[0] == fault.rule


def test_a_failure_draws_the_turn_and_ends_with_the_call_that_repeats_it():
    my_race = class_in(FAULTS["arrivals go underneath"].source)
    message = failure(my_race)
    for part in ["Turn 2 of a game of 2 players", "Before:", "Expected:", "Got:", "finish"]:
        assert part in message

    call = message.splitlines()[-1].removeprefix("To repeat it: ")
    assert eval(call, {"check_game": failure, "MyRace": my_race}) == message


def test_an_exception_of_the_games_is_the_cause_of_the_failure(profile):
    profile(phases=[Phase.generate])
    with pytest.raises(AssertionError, match=r"my_race\.py,\s+line\s+\d+:\s+KeyError") as caught:
        check_game(class_in(FAULTS["an error for passing the finish"].source))
    assert isinstance(caught.value.__cause__, KeyError)


def test_a_history_that_fails_before_the_first_move_is_a_fault():
    class NoHistory(class_in(RIGHT_SOURCE)):
        @property
        def history(self):
            return self.discards[-1]

    assert "IndexError" in failure(NoHistory)


def test_a_missing_member_is_named():
    source = RIGHT_SOURCE.replace("self.current", "self.turn")
    assert "the game has no 'current'" in failure(class_in(source))


class Lenient:
    """A boxed race that makes the moves that one rule forbids."""

    def __init__(self, rule, players, seed):
        self._rule = rule
        self._race = Race(players, seed, "boxed")
        self._copy_state()

    def _copy_state(self):
        for name in ("board", "turtles", "hands", "current", "winners"):
            setattr(self, name, getattr(self._race, name))

    def play(self, move):
        try:
            self._race.play(move)
            self._copy_state()
        except IllegalMove as error:
            if error.rule != self._rule:
                raise
            if self._rule == "B5":
                self.board = self.board.after(f"{move.chosen.value}{move.card.steps:+}")
            self.current = (self.current + 1) % len(self.hands)


@pytest.mark.parametrize("rule", ["B3", "B5"])
def test_an_illegal_move_must_be_refused(rule):
    assert failure(partial(Lenient, rule), rules="boxed").split()[0] == rule


def test_a_game_that_refuses_with_an_exception_passes(profile):
    profile(max_examples=30)
    check_game(partial(Lenient, None), rules="boxed")


def test_legal_moves_are_checked():
    class Unplayable(class_in(RIGHT_SOURCE)):
        def legal_moves(self):
            board = Board.parse(self.board)
            return [card for card in self.hands[self.current] if board.after(card) != board]

    assert failure(Unplayable).startswith("R12 ")


def test_the_users_settings_and_players_are_obeyed(profile):
    tables = []

    def new_game(players, seed):
        tables.append(players)
        return Race(players, seed)

    profile(max_examples=3)
    check_game(new_game, players=4, seed=1)
    assert tables == [4, 4, 4]


def test_the_random_module_is_left_as_it_was():
    state = random.getstate()
    check_game(Race, seed=1, moves=[])
    assert random.getstate() == state


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"new_game": Race()}, "a class or a function"),
        ({"moves": ["red+1"]}, "give its seed too"),
        ({"seed": 1, "moves": ["any+1:red"]}, "is not in the hand"),
        ({"players": 6}, "players"),
    ],
)
def test_a_wrong_argument_is_named(options, cause):
    with pytest.raises(TortuesError, match=cause):
        check_game(**{"new_game": Race, **options})
