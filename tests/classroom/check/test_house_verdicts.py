"""Under house rules, this year's program passes and last year's fails on the rule that changed."""

import pytest
from helpers import needs_compiler, write

pytestmark = [needs_compiler, pytest.mark.usefixtures("no_sanitizers")]

CARRIED = "int carried = square[t] == from && height[t] > base;"
LAST = "if (standing(square, height, t) < standing(square, height, last))"
BOTTOM = "if (5 * square[t] + height[t] < 5 * square[last] + height[last])"
BEST = "if (standing(square, height, owned[p]) > standing(square, height, owned[best]))"
TOP = "if (5 * square[owned[p]] + height[owned[p]] > 5 * square[owned[best]] + height[owned[best]])"

# Each option, the edits that it takes, and the rule that a program without them breaks.
OPTIONS = {
    "start:apart last:choice": (("#define BOXED 0", "#define BOXED 1"), "B2"),
    "carry:forward": (
        (CARRIED, f"{CARRIED} if (carried && steps < 0) carried = 0, height[t]--;"),
        "H1",
    ),
    "last:bottom": ((LAST, BOTTOM), "H2"),
    "tie:top": ((BEST, TOP), "H3"),
}


def finish_on(squares):
    """The edits that give arrays.c a track of this length."""
    return "> 10", f"> {squares}", "= 10", f"= {squares}"


@pytest.mark.parametrize("option", OPTIONS)
def test_a_program_that_ignores_an_option_breaks_its_rule(check, edited, option):
    edits, rule = OPTIONS[option]
    rules = "--rules", f"squares:5 {option}"
    right = check(edited("arrays.c", *finish_on(5), *edits), *rules)
    assert right["status"] == 0
    assert right["rule_set"] == f"course squares:5 {option}"
    assert right["rules"][rule]["passed"]
    assert check(edited("arrays.c", *finish_on(5)), *rules)["broken"] == [rule]


@pytest.mark.parametrize(
    "squares",
    [5, pytest.param(9, marks=pytest.mark.long), pytest.param(11, marks=pytest.mark.long)],
)
def test_another_length_of_track(check, edited, squares):
    rules = "--rules", f"squares:{squares}"
    right = check(edited("arrays.c", *finish_on(squares)), *rules)
    assert right["status"] == 0
    assert list(right["rules"]) == ["R1", *(f"R{n}" for n in range(8, 18))]

    old = check(edited("arrays.c"), *rules)
    example = old["rules"]["R1"]["example"]
    assert old["status"] == 1
    assert old["broken"] == ["R1"]
    assert example["expected"]["square"][0] == min(squares, 11)
    assert example["got"]["square"][0] == min(squares + 1, 10)
    assert {"R13", "R14", "R15", "R17"} < set(old["not_checked"])


@pytest.mark.long
def test_last_years_arrays_may_be_too_short_for_the_track(check, edited):
    crash = "/* in move_turtle */", "if (from > 10) abort();"
    assert check(edited("arrays.c", *crash), "--rules", "squares:12")["broken"] == ["R1"]


@pytest.mark.parametrize(
    ("edit", "rule", "functions_disagree"),
    [(("if (to > 6) to = 6;", ""), "R13", False), (("== 6", "== 10"), "R14", True)],
)
def test_a_mistake_in_one_function_is_not_blamed_on_the_track_length(
    check, edited, edit, rule, functions_disagree
):
    report = check(edited("arrays.c", *finish_on(6), *edit), "--rules", "squares:6")
    assert report["broken"] == [rule]
    track_is_unchecked = "R1" in report["not_checked"]
    assert track_is_unchecked == functions_disagree


@pytest.mark.parametrize("option", ["hand:3", "back:illegal", "last:choice", "color+2:1 any+1:3"])
def test_options_that_the_functions_cannot_show(check, edited, option):
    assert check(edited("arrays.c", *finish_on(5)), "--rules", f"squares:5 {option}")["status"] == 0


def test_nothing_is_asked_about_cards_that_the_deck_lacks(check, edited):
    edits = "last_turtle(", "unused(", "/* in move_turtle */", "if (steps < 0) abort();"
    rules = "squares:5 color-1:0 last+2:0 last+1:0 last-1:0"
    assert check(edited("arrays.c", *finish_on(5), *edits), "--rules", rules)["status"] == 0


def test_the_starter_states_the_rules_in_force(tortues, check, folder):
    rules = "course squares:6 carry:forward last:bottom tie:top"
    assert rules in tortues("check", "--starter", "devoir.c", "--rules", rules).err
    text = (folder / "devoir.c").read_text(encoding="utf-8")
    for words in (rules, "6 (the finish)", "H1.", "H2.", "H3."):
        assert words in text
    for words in ("R10.", "R15.", "R16.", "10 (the finish)"):
        assert words not in text
    write("devoir.c", text.replace("return -1", "return -2", 1))
    assert check("devoir.c", "--rules", rules)["broken"] == ["R8", "R14", "H2"]
