"""The referee's marks: they count the rules that a program breaks, and nothing else."""

import re

import pytest
from faulty_races import CLAMP, FAULTS, IS_RUNNING, RIGHT_SOURCE, class_in
from generator_programs import READ, ask, judged, race
from helpers import replaced

from tortues.verify.referee.whole_program import MAX_TRIES

COURSE_RULES = [f"R{number}" for number in range(1, 19)]
FIRST_CARD = "self.hands[self.current][0][:-2], int(self.hands[self.current][0][-2:])"
NO_CARRYING = (
    "moving = self.stacks[origin][height:]\n        del self.stacks[origin][height:]",
    "moving = [self.stacks[origin].pop(height)]",
)


def edited(*pairs):
    return race(replaced(RIGHT_SOURCE, *pairs))


def lost(report):
    assert report.obstacle is None
    return [rule for rule in report.asked if rule not in report.passed]


def story(report, rule, language="en"):
    return " ".join(report.as_json(language)["rules"][rule]["example"]["story"])


def test_a_right_program_passes_every_rule():
    report = judged(race())
    assert report.passed == COURSE_RULES
    assert report.remarks == []


# Only the host of a real program can replace its fixed seed.
@pytest.mark.long
@pytest.mark.parametrize("name", [name for name in FAULTS if name != "the same deal every time"])
def test_one_slip_breaks_one_rule(name):
    rule = FAULTS[name].rule
    report = judged(race(FAULTS[name].source))
    assert report.failed == [rule]
    assert lost(report) == sorted([rule, *FAULTS[name].hides], key=COURSE_RULES.index)


def test_each_of_four_slips_is_found():
    names = ["arrivals go underneath", "last moves the bottom turtle", "a skipped player"]
    slips = [FAULTS[name] for name in [*names, "a -1 on the start climbs to the top"]]
    report = judged(edited(*(text for slip in slips for text in (slip.old, slip.new))))
    assert report.failed == ["R3", "R11", "R12", "R16"]


@pytest.mark.long
def test_a_slip_in_carrying_does_not_pass_a_wrong_last_card():
    wrong_last = FAULTS["last moves the bottom turtle"]
    assert judged(edited(*NO_CARRYING, wrong_last.old, wrong_last.new)).failed == [
        "R9",
        "R10",
        "R16",
    ]


@pytest.mark.long
def test_a_rule_that_held_only_by_luck_does_not_pass():
    report = judged(edited("[self.turtles.index(best)]", "[0]"))
    assert report.failed == ["R17"]
    assert list(report.unchecked) == ["R15"]


@pytest.mark.long
def test_a_rare_kind_of_turn_is_sought_out():
    slip = "if steps < 0 and len(self.stacks[origin]) - height == 4:\n            return\n        "
    assert lost(judged(edited("moving = ", slip + "moving = "))) == ["R10"]


def test_a_kind_of_turn_that_crashes_is_avoided():
    report = judged(edited(CLAMP, "origin + steps"))
    assert lost(report) == ["R13"]
    assert report.verdicts["R13"].failures < 20  # blind play crashes in a third of 140 games


def test_a_refused_move_breaks_only_the_rule_that_allows_it():
    def program(players, seed):
        game = class_in(RIGHT_SOURCE)(players, seed)
        while not game.winners:
            hand = game.hands[game.current]
            yield f"@player {game.current + 1} {game.turtles[game.current]} @board {game.board}\n"
            yield f"@hand {' '.join(hand)}\n"
            card = hand[int((yield from ask("Card? "))) - 1]
            while card.endswith("-1") and card[:-2] in game.stacks[1]:
                card = hand[int((yield from ask("It cannot go back.\nCard? "))) - 1]
            game.play(card)
        yield f"@board {game.board} @winner {game.winners[0] + 1}"

    assert lost(judged(program)) == ["R12"]


def from_the_top(text):
    def reverse(stack):
        return ": " + " ".join(stack[1].split()[::-1]) + " "

    return re.sub(r":([a-z ]+)", reverse, text)


def one_less(*marks):
    pattern = f"(?<=^@)({'|'.join(marks)}) (\\d)"
    return lambda text: re.sub(pattern, lambda found: f"{found[1]} {int(found[2]) - 1}", text)


def always_two(players):
    yield from ()
    return 2


def places_from_0(players, seed):
    program, line = race()(players, seed), None
    while True:
        try:
            printed = program.send(line)
        except StopIteration:
            return
        line = yield printed
        line = line and str(int(line) + 1)


@pytest.mark.long
@pytest.mark.parametrize(
    ("program", "rule", "advice"),
    [
        (race(edit=from_the_top), "R18", "from the bottom up"),
        (race(edit=one_less("winner")), "R18", "@winner counts the players from 0"),
        (places_from_0, "R6", "counts the cards of a hand from 0"),
        (edited("= 1, 10", "= 1, 9"), "R1", "has 9 squares"),
        (edited("= 1, 10", "= 1, 12"), "R1", "has 12 squares"),
        (edited('["-1"] * 2', '["-1"] * 3'), "R5", "3 of each colour-1 in place of 2"),
        (
            edited('["+1"] * 5', "[]"),
            "R5",
            ": 0 of each colour+1 in place of 5 and 0 of each last+1",
        ),
        (edited("in range(5)]", "in range(6)]"), "R6", "hands of 6 cards"),
    ],
    ids=["stacks", "winners", "places", "short track", "long track", "deck", "small deck", "hand"],
)
def test_a_slip_that_spoils_every_turn_breaks_one_rule(program, rule, advice):
    report = judged(program)
    assert lost(report) == [rule]
    assert advice in story(report, rule)


@pytest.mark.long
def test_a_fixed_number_of_players_breaks_r3():
    assert judged(race(before=always_two)).failed == ["R3"]


@pytest.mark.long
def test_ending_a_square_early_breaks_r14():
    early = "if not self.stacks[FINISH] + self.stacks[FINISH - 1]:"
    assert judged(edited(IS_RUNNING, early)).failed == ["R14"]


@pytest.mark.long
@pytest.mark.parametrize(
    "edit",
    [
        one_less("player", "winner"),
        one_less("player"),
        lambda text: re.sub(r"(\d+):", lambda square: f"{int(square[1]) - 1}:", text),
        lambda text: re.sub(r"\+?(-?\d)(?= [a-z]|$)", r" \1,", text) if "@hand" in text else text,
        lambda text: "The lines @player, @board, @hand and @winner are for the checker.\n" + text,
    ],
    ids=["players from 0", "winners from 1", "squares from 0", "no plus, commas", "help"],
)
def test_a_line_with_one_possible_meaning_is_read(edit):
    assert lost(judged(race(edit=edit))) == []


def menu(players):
    while (yield from ask("1. Play\n2. Rules\n> ")) != "1":
        yield "Reach the lettuce.\n"
    players = int((yield from ask("How many players? ")))
    for seat in range(players):
        while not (yield from ask(f"Name of player {seat + 1}? ")):
            yield "You must have a name.\n"
    return players


def test_a_programs_own_questions_are_answered_and_listed():
    report = judged(
        race(
            before=menu,
            between=lambda game: ask(f"Pass the keyboard to {game.turtles[game.current]}"),
            after=lambda game: ask("Press Enter to see the winner"),
        )
    )
    assert lost(report) == []
    assert report.remarks[0].detail.en == (
        "'2. Rules' with 1; 'How many players?' with the number of players; "
        "'Name of player 1?' with the number of players; "
        + re.search("'Pass the keyboard to [a-z]+' with Enter; ", report.remarks[0].detail.en)[0]
        + "'Press Enter to see the winner' with Enter"
    )


def test_the_search_for_answers_is_bounded():
    starts = []

    def endless_questions(players, seed):
        starts.append(seed)
        for letter in "abcdefghijk":
            yield from ask(f"Question {letter}? ")

    assert judged(endless_questions).obstacle
    assert len(starts) <= 2 * MAX_TRIES


def password(players):
    while (yield from ask("Password? ")) != "lettuce":
        pass


def computers(game):
    while game.current and not game.winners:
        game.play(game.hands[game.current][0])
    yield from ()


def constants(players, seed):
    yield "@player 1 red\n@board 1:GYBRP\n@hand red+1 red+1 red+1 red+2 red+2\n@winner 1\n"


def deaf(players, seed):
    program = race()(players, seed)
    printed = next(program)
    while "@winner" not in str(printed):
        yield printed
        printed = program.send("1" if printed is READ else None)
    yield printed


@pytest.mark.parametrize(
    ("program", "cause"),
    [
        (race(before=password), "after the line 'Password?'"),
        (race(between=computers), "computer players"),
        (constants, "without reading a move"),
        (race(edit=lambda text: text.replace("@hand", "hand")), "has not printed @hand"),
        (race(edit=lambda text: text.replace("+", "/")), "the line '@hand "),
        (edited("self.discards = []\n", "1 / 0\n"), "never shows a first turn: ZeroDivisionError"),
    ],
    ids=[
        "password",
        "computers",
        "constants",
        "no hand",
        "bad hand",
        "crash",
    ],
)
def test_what_cannot_be_read_or_driven_gets_no_mark(program, cause):
    report = judged(program)
    assert report.result.en == "not checked"
    assert report.verdicts == {}
    assert cause in report.obstacle.en


@pytest.mark.long
def test_a_failure_gives_what_repeats_it():
    source = FAULTS["arrivals go underneath"].source
    example = judged(race(source)).as_json("en")["rules"]["R11"]["example"]
    game = class_in(source)(example["players"], example["seed"])
    for line in example["typed"]:
        game.play(game.hands[game.current][int(line) - 1])
    initials = re.sub(r" ([a-z])[a-z]+", lambda name: name[1].upper(), game.board)
    assert f"Got: {initials}" in example["story"]


@pytest.mark.long
def test_the_messages_say_what_to_do():
    report = judged(race(FAULTS["the discards are not shuffled"].source))
    assert "Shuffle the discards" in story(report, "R7")
    report = judged(race(FAULTS["arrivals go underneath"].source))
    assert re.search(r"Avant : 1: (vert|jaune|bleu|rouge|violet) ", story(report, "R11", "fr"))


@pytest.mark.long
def test_a_skipped_rule_hides_no_other():
    report = judged(race(FAULTS["arrivals go underneath"].source), skip=["R11"])
    assert (report.status, len(report.passed)) == (0, 17)


@pytest.mark.long
def test_a_rule_that_no_right_game_reaches_is_not_asked_of_a_wrong_one():
    short = ("= 1, 10", "= 1, 5")
    right = judged(edited(*short), "course squares:5")
    wrong = judged(edited(*short, *NO_CARRYING), "course squares:5")
    assert right.not_reached == wrong.not_reached == ["R7"]


@pytest.mark.parametrize("program", [deaf, edited("card[:-2], int(card[-2:])", FIRST_CARD)])
def test_playing_another_card_than_the_one_given_breaks_r6(program):
    report = judged(program)
    assert report.failed == ["R6"]
    assert "from 0" not in story(report, "R6")


def test_a_game_with_no_ending_keeps_the_rules_of_its_turns():
    report = judged(race(edit=lambda text: text.replace("@winner", "Bravo")))
    assert (report.failed, list(report.unchecked)) == (["R18"], ["R14", "R15", "R17"])
    assert "@winner" in story(report, "R18")


def test_a_line_that_becomes_unreadable_is_a_fault_of_its_turn():
    source = replaced(
        FAULTS["no reshuffle"].source, "pile.pop()", "pile.pop() if self.pile else '?'"
    )
    report = judged(race(source))
    assert report.failed == ["R7"]
    assert {"players", "seed", "typed"} <= set(report.as_json("en")["rules"]["R7"]["example"])


def password_with_its_answer(players):
    yield "@answer lettuce\n"
    yield from password(players)


def menu_that_plays_on_7(players):
    while (yield from ask("5. Rules\n6. Credits\n7. Play\n> ")) != "7":
        pass


def names_that_must_differ(players):
    names = set()
    while len(names) < players:
        names |= {(yield from ask("Your name? "))} - {""}


@pytest.mark.parametrize(
    "questions", [password_with_its_answer, menu_that_plays_on_7, names_that_must_differ]
)
def test_the_referee_finds_what_to_type(questions):
    assert lost(judged(race(before=questions))) == []


def test_a_report_that_is_stuck_on_a_question_says_how_to_answer_it():
    assert "@answer" in judged(race(before=password)).obstacle.en


def test_seats_that_the_referees_answers_may_explain_give_no_mark():
    def adults_and_children(players):
        adults = int((yield from ask("How many adults? ")))
        return min(5, adults + max(1, int((yield from ask("How many children? "))))) % 2 + 3

    report = judged(race(before=adults_and_children))
    assert report.verdicts == {}
    assert "'How many children?'" in report.obstacle.en


@pytest.mark.long
def test_a_french_report_has_french_cards():
    report = judged(race(FAULTS["the wrong card is replaced"].source))
    told = story(report, "R6", "fr").partition("Le programme a affiché")[0]
    assert re.search(r"(vert|jaune|bleu|rouge|violet)[+-]\d", told)
    assert not re.search("green|yellow|blue|red|purple|last", told)


@pytest.mark.long
@pytest.mark.parametrize(
    ("old", "new", "rule"),
    [
        ("sample(TURTLES, 5)", "sample(TURTLES, 4)", "R2"),
        ("card = str(move)", "card = 1 / 0", "R8"),
        (CLAMP, "FINISH", "R12"),
    ],
    ids=["four turtles", "a crash at every move", "every move wins"],
)
def test_a_game_that_goes_wrong_at_once_gets_a_count(old, new, rule):
    report = judged(edited(old, new))
    assert report.obstacle is None
    assert rule in report.failed
