"""`testing.check_game`: the referee, from a user's own test."""

import random
from functools import partial

import pytest
from faulty_races import FAULTS, FAULTS_IN_THE_DISCARDS, RIGHT_SOURCE, class_in
from helpers import HOUSE_RULES, replaced
from hypothesis import HealthCheck, given, settings

from tortues import Board, IllegalMove, Race, TortuesError, testing
from tortues.testing import check_game


def failure(new_game, **options):
    with pytest.raises(AssertionError) as caught:
        check_game(new_game, **options)
    return str(caught.value)


def test_the_manuals_class_passes():
    assert check_game(class_in(RIGHT_SOURCE)).not_checked == {}


@pytest.mark.long
@pytest.mark.parametrize("rules", ["course", "boxed", *HOUSE_RULES])
def test_both_engines_pass(rules, engine):
    check_game(partial(Race, rules=rules, engine=engine), rules=rules, examples=4, strict=True)


@pytest.mark.long
def test_both_engines_pass_under_drawn_rule_sets(engine):
    @settings(max_examples=10, suppress_health_check=list(HealthCheck))
    @given(testing.rule_sets())
    def passes(rules):
        check_game(partial(Race, rules=rules, engine=engine), rules=rules, examples=8, strict=True)

    passes()


@pytest.mark.long
@pytest.mark.parametrize("name", FAULTS | FAULTS_IN_THE_DISCARDS)
def test_a_fault_is_caught_under_its_own_rule(name):
    fault = (FAULTS | FAULTS_IN_THE_DISCARDS)[name]
    assert failure(class_in(fault.source)).split()[0] == fault.rule


def test_a_failure_draws_the_turn_and_ends_with_the_call_that_repeats_it():
    my_race = class_in(FAULTS["arrivals go underneath"].source)
    message = failure(my_race)
    for part in ["Turn 2 of a game of", "Before:", "Expected:", "Got:", "finish"]:
        assert part in message

    call = message.splitlines()[-1].removeprefix("To repeat it: ")
    assert eval(call, {"check_game": failure, "MyRace": my_race}) == message
    assert eval(call, {"check_game": check_game, "MyRace": class_in(RIGHT_SOURCE)})


@pytest.mark.long
def test_an_exception_of_the_games_is_the_cause_of_the_failure():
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


@pytest.mark.long
@pytest.mark.parametrize("rule", ["B3", "B5"])
def test_an_illegal_move_must_be_refused(rule):
    assert failure(partial(Lenient, rule), rules="boxed").split()[0] == rule


@pytest.mark.long
def test_a_game_that_refuses_with_an_exception_passes():
    assert "B3" not in check_game(partial(Lenient, None), rules="boxed", examples=30).not_checked


@pytest.mark.long
def test_legal_moves_are_checked():
    class Unplayable(class_in(RIGHT_SOURCE)):
        def legal_moves(self):
            board = Board.parse(self.board)
            return [card for card in self.hands[self.current] if board.after(card) != board]

    assert failure(Unplayable).startswith("R12 ")


def test_examples_and_players_are_obeyed():
    tables = []

    def new_game(players, seed):
        tables.append(players)
        return Race(players, seed)

    check_game(new_game, players=4, seed=1, examples=3)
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
        ({"game": "chess"}, "chess"),
        ({"game": "islands", "rules": "boxed"}, "no house rules"),
        ({"skip": ["I3"]}, "I3"),
        ({"examples": 0}, "examples"),
        ({"players": 6}, "players"),
    ],
)
def test_a_wrong_argument_is_named(options, cause):
    with pytest.raises(TortuesError, match=cause):
        check_game(**{"new_game": Race, **options})


def edited(*pairs):
    return class_in(replaced(RIGHT_SOURCE, *pairs))


DEALT = "        self.current = 0\n"


@pytest.mark.long
@pytest.mark.parametrize(
    ("rigging", "rule", "cause"),
    [
        ("self.stacks[1].sort(key=self.turtles[0].__eq__)", "R3", "the turtle of the first player"),
        ("self.turtles = self.stacks[1][:players]", "R3", "the turtle of the first player"),
        (
            "if (card := self.turtles[0] + '+2') in self.pile and card not in self.hands[0]:"
            " self.pile[self.pile.index(card)], self.hands[0][0] = self.hands[0][0], card\n"
            "        elif card not in self.hands[0]: self.__init__(players, seed + 1)",
            "R6",
            "is dealt no +2 for their own turtle",
        ),
    ],
    ids=["on top", "read off the stack", "own card"],
)
def test_the_parts_of_a_deal_are_judged_against_each_other(rigging, rule, cause):
    message = failure(edited(DEALT, f"{DEALT}        {rigging}\n"), examples=30)
    assert message.startswith(rule)
    assert cause in " ".join(message.split())


@pytest.mark.long
def test_a_missing_card_is_named_and_the_pasted_call_passes_once_it_is_back():
    shuffle = "self.random.shuffle(self.pile)\n        self.discards"
    source = replaced(RIGHT_SOURCE, shuffle, f"self.pile.remove('purple+1')\n        {shuffle}")
    assert "Missing: purple+1." in " ".join(failure(class_in(source)).split())
    lacking = class_in(source.replace("self.pile", "self._pile"))
    message = failure(lacking)
    assert "Not yet seen: purple+1." in " ".join(message.split())
    call = message.splitlines()[-1].removeprefix("To repeat it: ")
    assert eval(call, {"check_game": failure, "MyRace": lacking}).startswith("R5")
    result = eval(call, {"check_game": check_game, "MyRace": class_in(RIGHT_SOURCE)})
    assert "now gives another game" in result.remarks[0]


@pytest.mark.long
def test_a_crash_at_the_second_reshuffle_is_found_where_a_race_can_last_so_long():
    class Fragile(Race):
        reshuffles = 0

        def play(self, move):
            super().play(move)
            self.reshuffles += not self.discards
            assert self.reshuffles < 2

    assert failure(partial(Fragile, rules="boxed"), rules="boxed").startswith("R7")


@pytest.mark.long
def test_what_no_game_reached_is_said():
    result = check_game(partial(Race, rules="boxed"), rules="boxed", examples=5)
    assert result.not_checked["B6"] == "no game reached it"
    assert "a second time" in check_game(Race, examples=5).remarks[-1]


@pytest.mark.long
def test_a_skipped_rule_hides_no_other_fault():
    slips = [FAULTS["arrivals go underneath"], FAULTS["the top of the finish wins"]]
    game = edited(*(text for slip in slips for text in (slip.old, slip.new)))
    assert failure(game).startswith("R11")
    assert failure(game, skip=["r11"]).startswith("R15")


@pytest.mark.parametrize(
    ("guard", "rule", "cause"),
    [
        ("assert not self.winners", "R6", "but it changes"),
        ("assert card in self.hands[self.current]", "R14", "but does not"),
    ],
)
def test_a_strict_game_must_raise_and_stay_as_it_was(guard, rule, cause):
    start = "name, steps = card[:-2]"
    game = edited(start, f"{guard}\n        {start}")
    message = failure(game, strict=True, examples=10)
    assert message.startswith(rule)
    assert cause in " ".join(message.split())


@pytest.mark.long
def test_an_exception_is_placed_where_it_was_raised():
    class Wrapper(class_in(FAULTS["an error for passing the finish"].source)):
        def play(self, move):
            super().play(move)

    assert "my_race.py" in failure(Wrapper)


@pytest.mark.long
def test_a_class_is_not_told_to_call_srand():
    message = failure(class_in(FAULTS["the same deal every time"].source), examples=5)
    assert "the seed that the game is given" in " ".join(message.split())
