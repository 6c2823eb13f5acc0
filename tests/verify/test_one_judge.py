"""Each planted fault breaks the same rule, by every way in that can see it."""

import random
import re

import pytest
from faulty_races import CLAMP, FAULTS, RIGHT_SOURCE, class_in
from generator_programs import judged, race
from helpers import replaced

from tortues.testing import check_functions, check_game, check_positions

TURTLES = ["green", "yellow", "blue", "red", "purple"]
CARDS = [name + steps for name in [*TURTLES, "last"] for steps in ("+2", "+1", "-1")]
SHORT = "course squares:6"  # for the checks that try every board


def on_a_short_track(source):
    return class_in(replaced(source, "= 1, 10", "= 1, 6"))


def arrays_of(game):
    places = {
        turtle: (square, height)
        for square, stack in game.stacks.items()
        for height, turtle in enumerate(stack)
    }
    return [places[turtle][0] for turtle in TURTLES], [places[turtle][1] for turtle in TURTLES]


def numbers(texts, names=CARDS):
    return [names.index(text) for text in texts]


def texts(numbers, names=CARDS):
    return [names[number] for number in numbers]


def board_functions(race_class):
    game = race_class(2, seed=0)

    def set_up(square, height):
        game.stacks = {each: [] for each in game.stacks}
        for turtle in sorted(range(5), key=height.__getitem__):
            game.stacks[square[turtle]].append(TURTLES[turtle])

    def move_turtle(square, height, turtle, steps):
        set_up(square, height)
        race_class.move_turtle(game, TURTLES[turtle], steps)
        square[:], height[:] = arrays_of(game)

    def last_turtle(square, height):
        set_up(square, height)
        moved = []
        game.move_turtle = lambda turtle, steps: moved.append(turtle)
        game.hands, game.pile, game.current = [["last+1"]], ["last+1"], 0
        game.play("last+1")
        return TURTLES.index(*moved)

    def race_winner(square, height, owned, players):
        set_up(square, height)
        game.turtles = texts(owned[:players], TURTLES)
        return game.winners[0] if game.winners else -1

    return {"move_turtle": move_turtle, "last_turtle": last_turtle, "race_winner": race_winner}


def card_functions(race_class):
    drawer = race_class(2, seed=0)
    drawer.random = random
    drawer.move_turtle = lambda turtle, steps: None

    def deal_game(players):
        game = race_class(players, random.getrandbits(32))
        hands = [numbers(hand) for hand in game.hands]
        return *arrays_of(game), numbers(game.turtles, TURTLES), hands, numbers(game.pile)

    def draw_card(hand, place, pile, discards):
        drawer.hands, drawer.current = [texts(hand)], 0
        drawer.pile, drawer.discards = texts(pile), texts(discards)
        drawer.play(CARDS[hand[place]])
        hand[:], pile[:], discards[:] = map(numbers, [*drawer.hands, drawer.pile, drawer.discards])

    return {"deal_game": deal_game, "draw_card": draw_card}


def rules_named(check, *arguments, **options):
    try:
        check(*arguments, **options)
    except AssertionError as error:
        return re.findall(r"^(R\d+)  ", str(error), re.MULTILINE)
    return []


WAYS_IN = {
    "--play": lambda source: judged(race(source)).failed,
    "check_game": lambda source: rules_named(check_game, class_in(source)),
    "check_positions": lambda source: rules_named(
        check_positions, on_a_short_track(source).from_position, rules=SHORT
    ),
    "functions": lambda source: rules_named(
        check_functions, **board_functions(on_a_short_track(source)), rules=SHORT
    ),
    "--whole": lambda source: rules_named(check_functions, **card_functions(class_in(source))),
}

BLIND_SPOTS = {
    # Only the host of a real program can replace its seed, and the functions' seeds are ignored.
    "the same deal every time": {"--play", "--whole"},
    "a skipped player": {"--whole"},  # no function passes the turn
    "a turtle is left behind as a copy": {"functions"},  # the arrays have one place for each
}


def ways_that_see(name):
    is_of_the_cards = FAULTS[name].rule in ("R3", "R4", "R5", "R6", "R7")
    others = {"--whole"} if is_of_the_cards else {"functions", "check_positions"}
    return sorted({"--play", "check_game", *others} - BLIND_SPOTS.get(name, set()))


@pytest.mark.long
@pytest.mark.parametrize(
    ("name", "way"), [(name, way) for name in FAULTS for way in ways_that_see(name)]
)
def test_a_fault_breaks_its_rule_and_no_other(name, way):
    assert WAYS_IN[way](FAULTS[name].source) == [FAULTS[name].rule]


@pytest.mark.long
@pytest.mark.parametrize("way", WAYS_IN)
def test_the_right_game_passes(way):
    assert WAYS_IN[way](RIGHT_SOURCE) == []


@pytest.mark.parametrize("way", [check_game, check_positions])
def test_a_skipped_rule_hides_no_fault_that_it_does_not_explain(way):
    stuck_at_the_end = f"origin if origin + steps > FINISH else {CLAMP}"
    source = replaced(FAULTS["no backing onto the start"].source, CLAMP, stuck_at_the_end)
    race_class = on_a_short_track(source)
    given = race_class if way is check_game else race_class.from_position
    assert rules_named(way, given, rules=SHORT, skip=["R8"]) == ["R13"]


def test_a_seed_that_was_imported_by_name_is_ignored_too():
    names = card_functions(class_in(RIGHT_SOURCE))
    source = "from random import seed\ndef deal_game(players):\n seed(7)\n return deal(players)"
    module = {"deal": names["deal_game"]}
    exec(source, module)
    assert rules_named(check_functions, **names | {"deal_game": module["deal_game"]}) == []
