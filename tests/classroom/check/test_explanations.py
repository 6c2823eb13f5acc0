"""A report tells a beginner what happened, in words that they can act on."""

import pytest
from helpers import WITHOUT_STACKS, needs_compiler, program, replaced, write
from student_sources import PYTHON, SHORT, WRONG, C

SMALL_DECK = "--rules=squares:5 hand:2 color+2:0 color+1:2 color-1:0 last+2:0 last+1:2 last-1:0"
ONLY_THE_CARDS = ("--skip", "R1", "R8", "R12", "R14", "R16")
RIGHT_CARDS = "#include <stdio.h>\n#include <stdlib.h>\n#define BOXED 0\n" + program("cards.c")


def story(report, rule):
    return "\n".join(report["rules"][rule]["example"]["story"])


@needs_compiler
@pytest.mark.usefixtures("no_sanitizers")
def test_what_the_failing_call_printed_in_c_is_shown(check):
    trace = 'printf("%d by %d\\033[0m\\a\\n", square[turtle], steps);'
    source = "#include <stdio.h>\n" + replaced(WRONG, "/* in move_turtle */", trace)
    report = check(write("a.c", source), SHORT, *WITHOUT_STACKS)
    assert report["rules"]["R13"]["example"]["printed"] == ["4 by 2\\x07"]


def test_what_the_failing_call_printed_in_python_is_shown(tortues):
    source = (
        PYTHON + "print('loading')\ndef last_turtle(s, h):\n    print('I am here')\n    return 9\n"
    )
    page = tortues("check", write("a.py", source), SHORT, "--skip", "R8", "R12", "R14").out
    assert "The program printed:\n  | I am here\n\n" in page


@needs_compiler
def test_a_likely_cause_comes_before_the_boards(tortues):
    source = replaced(C, "if (to > 5) to = 5;", "if (to > 5); to = 5;")
    page = tortues("check", write("a.c", source), SHORT, *WITHOUT_STACKS).out
    assert page.index("Likely cause: a.c:") < page.index("Before:")


@needs_compiler
@pytest.mark.usefixtures("no_sanitizers")
def test_a_wrong_draw_is_told_in_words_with_what_it_printed(check):
    edit = "hand[place] = pile[--*pile_size];", 'printf("%d left\\n", *pile_size);'
    source = replaced(RIGHT_CARDS, *edit)
    text = story(check(write("a.c", source), "--whole", SHORT, *ONLY_THE_CARDS), "R6")
    assert "no card is really drawn" in text
    assert text.endswith("The program printed:\n62 left")
    assert len(text) < 600


@pytest.mark.parametrize(
    ("body", "sentence"),
    [
        ("hand.pop(place)", "must now be those cards and one new card"),
        ("hand.append(pile.pop())", "A hand has more than 2 cards."),
    ],
)
def test_no_card_is_invented_for_a_hand_of_the_wrong_size(check, body, sentence):
    source = program("cards.py") + f"\ndef draw_card(hand, place, pile, discards):\n    {body}\n"
    text = story(check(write("a.py", source), "--whole", SMALL_DECK, *ONLY_THE_CARDS), "R6")
    assert sentence in text
    assert "12" not in text


def test_a_deal_that_crashes_is_laid_on_no_rule(check):
    source = program("cards.py") + "\ndef deal_game(players):\n    return 1 / 0\n"
    report = check(write("a.py", source), "--whole", SMALL_DECK, *ONLY_THE_CARDS)
    assert report["status"] == 1
    assert report["broken"] == []
    assert "deal_game fails for 2 players" in report["not_checked"]["R3"]
    assert not any("another fault" in reason for reason in report["not_checked"].values())
