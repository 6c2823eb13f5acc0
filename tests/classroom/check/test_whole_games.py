"""The deal and the draws: any right way passes, and each fault is counted against its rule."""

import sys

import pytest
from helpers import (
    WITHOUT_STACKS,
    needs_compiler,
    program,
    replaced,
    skip_without_sanitizers,
    write,
)

# A deck of twelve cards, which needs few games.
SMALL = "squares:5 hand:2 color+2:0 color+1:2 color-1:0 last+2:0 last+1:2 last-1:0"
ONLY_THE_CARDS = ("--skip", "R1", "R8", "R12", "R14", "R16")
RESHUFFLE = "if (*pile_size == 0) {"


@pytest.fixture
def whole(check):
    def run(*edits, rules="squares:5"):
        source = replaced(program("arrays.c", 5) + program("cards.c"), *edits)
        return check(write("a.c", source), "--whole", "--rules", rules)

    return run


@needs_compiler
def test_a_right_game_passes_r1_to_r17(whole):
    report = whole()
    assert report["status"] == 0
    assert list(report["rules"]) == [f"R{n}" for n in range(1, 18)]
    assert report["remarks"] == ["calls of srand did nothing"]


@needs_compiler
def test_boxed_rules_with_hands_that_five_players_cannot_be_dealt(whole):
    copies = "{5, 5, 2}, " * 6 + "{0}", "{0, 5, 1}, " * 5 + "{2, 3, 0}, {0, 3, 2}"
    edits = "BOXED 0", "BOXED 1", "HAND 5", "HAND 8", *copies
    report = whole(*edits, rules="boxed squares:5 hand:8 color+2:0 color-1:1 any+1:3")
    assert report["status"] == 0
    assert {"B2", "R5", "R7"} < set(report["rules"])


# The edits of cards.c that make each fault, and the rule that it breaks.
FAULTS = {
    "4 turtles": (("t < 5; t++) square[t] = 1,", "t < 5; t++) square[t % 4] = 1,"), "R2"),
    "shared turtle": (("= turtles[p]", "= rand() % 5"), "R3"),
    "never purple": (("shuffle(turtles, 5)", "shuffle(turtles, players)"), "R3"),
    "starts on 0": (("square[t] = 1,", "square[t] = 0,"), "R4"),
    "purple on top": (("shuffle(height, 5)", "shuffle(height, 4)"), "R4"),
    "60 cards": (("{5, 5, 2}, {0}", "{0}, {0}"), "R5"),
    "252 cards": (("{0}}", "{0, 90, 90}}"), "R5"),
    "duplicates": (("items[j] = kept;", "if (count < 9) items[j] = kept;"), "R5"),
    "short hands": (("n < HAND;", "n < HAND - 1;"), "R6"),
    "no shuffle": (("    shuffle(pile, size);", ""), "R6"),
    "60 shuffled": (("shuffle(pile, size)", "shuffle(pile, 60)"), "R6"),
    "no draw": (("hand[place] = pile[--*pile_size];", ""), "R6"),
    "stays in the pile": (("pile[--*pile_size];", "pile[*pile_size - 1];"), "R5"),
    "no reshuffle": ((RESHUFFLE, "if (0) {"), "R7"),
    "keeps one back": (("*discards_size > 0", "*discards_size > 1"), "R7"),
    "turned over": (("shuffle(pile, *pile_size);", ""), "R7"),
}


@needs_compiler
@pytest.mark.usefixtures("no_sanitizers")
@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_breaks_its_own_rule(check, fault):
    edits, rule = FAULTS[fault]
    right = "#include <stdlib.h>\n#define BOXED 0\n" + program("cards.c")
    path = write("cards.c", replaced(right, *edits))
    report = check(path, "--whole", "--rules=squares:5", *ONLY_THE_CARDS)
    assert report["broken"] == [rule]
    assert report["missing"] == []
    assert report["status"] == 1


@needs_compiler
def test_a_bias_is_only_a_remark(whole):
    report = whole("rand() % (i + 1)", "rand() % count", "i > 0; i--", "i >= 0; i--")
    assert report["status"] == 0
    assert "its random choices are uneven" in report["remarks"][0]


@needs_compiler
def test_the_two_functions_are_looked_for_only_if_asked(check):
    path = write("a.c", program("arrays.c", 5) + "void deal_game(char c) { no_such(); }")
    assert check(path, "--rules=squares:5")["status"] == 0


@pytest.mark.parametrize("name", [pytest.param("a.c", marks=needs_compiler), "a.py"])
def test_a_starter_that_was_begun_builds_and_fails(tortues, check, folder, name):
    options = "--whole", "--rules", SMALL
    assert "five functions" in tortues("check", "--starter", name, *options).err
    text = (folder / name).read_text(encoding="utf-8")
    assert "3 * family + k" in text
    write(name, text.replace("return -1", "return -2", 1))
    report = check(name, *options, *WITHOUT_STACKS)
    assert report["status"] == 1
    assert report["missing"] == []
    assert "R6" in report["broken"]


def test_drawing_at_random_from_a_sorted_pile_is_right_in_python(check):
    report = check(write("a.py", program("cards.py")), "--whole", "--rules", SMALL)
    assert report["broken"] == []
    assert list(report["rules"]) == [f"R{n}" for n in range(2, 8)]


@pytest.mark.long
@pytest.mark.parametrize(
    ("seeding", "broken", "seeded_by_clock"),
    [
        ("pass", [], False),
        ("random.seed(int(time.time()))", [], True),
        ("random.seed(1)", ["R6"], False),
    ],
)
def test_through_the_protocol(check, seeding, broken, seeded_by_clock):
    write("a.py", program("cards.py").replace("random.seed(int(time.time()))", seeding))
    report = check("--command", f'"{sys.executable}" a.py', "--whole", "--rules", SMALL)
    assert report["broken"] == broken
    assert ("R7" in report["rules"]) or seeding != "pass"
    blames_the_clock = "second to second" in report["not_checked"].get("R4", "")
    assert blames_the_clock == seeded_by_clock


@needs_compiler
def test_a_harmless_read_past_an_array_is_a_memory_error_that_breaks_no_rule(on_six_squares):
    skip_without_sanitizers()
    read = "int spare[2] = {0}; volatile int unused = spare[2 + 0 * *square];"
    report = on_six_squares("arrays.c", "/* in last_turtle */", read)
    assert (report["result"], report["memory"], report["broken"]) == ("FAIL", "error", [])
    assert "in last_turtle (arrays.c:" in report["memory_error"]
