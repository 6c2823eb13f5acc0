"""Right programs pass, and each fault is counted against the rule that it breaks."""

import pytest
from helpers import needs_compiler, write

pytestmark = needs_compiler

IN_MOVE = "/* in move_turtle */"
BOXED = ("#define BOXED 0", "#define BOXED 1")
CARRIED = "square[t] == from && height[t] > base;"
BEST = "if (standing(square, height, owned[p]) > standing(square, height, owned[best]))"
PAST_THE_FINISH = ("if (to > 10) to = 10;", "")
CLIMBS_ON_THE_START = (
    "if (to < 1) return;",
    "if (to < 1) { for (int t = 0; t < 5; t++) there += square[t] == 1;"
    " for (int t = 0; t < 5; t++) if (square[t] == 1)"
    " height[t] = (height[t] + there - base - 1) % there;"
    " return; }",
)


def test_a_right_program_passes_on_every_board(check, edited):
    report = check(edited("arrays.c"))
    assert report["status"] == 0
    assert report["broken"] == []
    assert list(report["rules"]) == [f"R{n}" for n in range(8, 18)]
    assert list(report["not_checked"]) == [f"R{n}" for n in (1, 2, 3, 4, 5, 6, 7, 18)]
    cases = {rule: verdict["cases"] for rule, verdict in report["rules"].items()}
    assert cases["R8"] + cases["R12"] == 154_440 * 5 * 3
    assert cases["R16"] == 154_440
    assert cases["R14"] == 154_440 + 85_800 * 26  # the sets of two to five owners


@pytest.mark.usefixtures("no_sanitizers")
def test_boxed_rules_take_any_of_the_turtles_or_players_that_tie(on_six_squares):
    other_ties = ("t) < standing", "t) <= standing", "]) > standing", "]) >= standing")
    for ties in ((), other_ties):
        report = on_six_squares("arrays.c", *BOXED, *ties, rules="boxed")
        assert report["status"] == 0
        assert report["broken"] == []
        assert {"B2", "B3", "B5", "B7"} < set(report["rules"])


# The edits that make each fault, and the rules that it breaks.
FAULTS = {
    "runs past the finish": (PAST_THE_FINISH, ["R13"]),
    "will not pass it": (("if (to > 10) to = 10;", "if (to > 10) return;"), ["R13"]),
    "fails past it": (("if (to > 10) to = 10;", "if (to > 10) abort();"), ["R13"]),
    "climbs on a -1 from the start": (CLIMBS_ON_THE_START, ["R12"]),
    "backs off the track": (("if (to < 1) return;", ""), ["R12"]),
    "will not back onto the start": (("to < 1", "to < 2"), ["R8"]),
    "backs alone": ((CARRIED, f"steps > 0 && {CARRIED}"), ["R10"]),
    "counts heights from 1": (("there = 0;", "there = 1;"), ["R8"]),
    "never carries": ((CARRIED, "0;"), ["R9", "R10"]),
    "slides underneath": (
        (
            "there += square[t] == to;",
            "if (square[t] == to) for (int u = 0; u < 5; u++)"
            " height[t] += square[u] == from && height[u] >= base;",
        ),
        ["R11"],
    ),
    "top turtle wins": (
        (
            BEST,
            "if (5 * square[owned[p]] + height[owned[p]]"
            " > 5 * square[owned[best]] + height[owned[best]])",
        ),
        ["R15"],
    ),
    "bottom turtle is last": (
        (
            "if (standing(square, height, t) < standing(square, height, last))",
            "if (5 * square[t] + height[t] < 5 * square[last] + height[last])",
        ),
        ["R16"],
    ),
    "only the first turtle can win": (
        ("return best;", "return standing(square, height, owned[best]) == 50 ? best : -1;"),
        ["R14"],
    ),
    "plays on until an owned turtle finishes": (
        ("t < 5; t++) over |= square[t]", "t < players; t++) over |= square[owned[t]]"),
        ["R14"],
    ),
    "the first player wins by default": (
        ("return best;", "return standing(square, height, owned[best]) == 50 ? best : 0;"),
        ["R17"],
    ),
    "never ends": (("square[t] == 10;", "square[t] > 10;"), ["R14"]),
    "ends early": (("square[t] == 10;", "square[t] >= 9;"), ["R14"]),
}


@pytest.mark.usefixtures("no_sanitizers")
@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_breaks_its_own_rule_and_no_other(on_six_squares, fault):
    edits, broken = FAULTS[fault]
    report = on_six_squares("arrays.c", *edits)
    assert report["broken"] == broken
    assert report["status"] == 1


BOXED_FAULTS = {
    "stacks on the start": ((), ["B2"]),
    "backs off the start": ((*BOXED, "if (to < 1) return;", ""), ["B3"]),
    "overlooks the start": (
        (
            *BOXED,
            "/* in last_turtle */",
            "for (int t = 0; t < 5; t++) if (square[t] == 2) return t;",
        ),
        ["B5"],
    ),
}


@pytest.mark.usefixtures("no_sanitizers")
@pytest.mark.parametrize("fault", BOXED_FAULTS)
def test_a_fault_under_boxed_rules(on_six_squares, fault):
    edits, broken = BOXED_FAULTS[fault]
    assert on_six_squares("arrays.c", *edits, rules="boxed")["broken"] == broken


@pytest.mark.long
def test_a_fault_on_a_single_board_is_found_and_shown(check, edited):
    one_case = (
        "if (square[0] == 7 && square[1] == 2 && square[2] == 9 && square[3] == 4"
        " && square[4] == 6 && turtle == 3 && steps == 1) return;"
    )
    verdict = check(edited("arrays.c", IN_MOVE, one_case))["rules"]["R8"]
    example = verdict["example"]
    assert verdict["failures"] == 1
    assert example["turtle"] == 3
    assert example["steps"] == 1
    assert example["before"]["board"] == example["got"]["board"] == "2:Y 4:R 6:P 7:G 9:B"
    assert example["expected"]["board"] == "2:Y 5:R 6:P 7:G 9:B"


@pytest.mark.usefixtures("no_sanitizers")
@pytest.mark.parametrize(
    ("language", "rule_text"),
    [("en", "A turtle cannot go beyond"), ("fr", "ne dépasse pas l'arrivée")],
)
def test_a_failure_shows_the_rule_and_the_simplest_board(tortues, edited, language, rule_text):
    out = tortues("check", edited("arrays.c", *PAST_THE_FINISH), "--lang", language).out
    assert rule_text in out
    for squares in ("[9, 1, 1, 1, 1]", "[10, 1, 1, 1, 1]", "[11, 1, 1, 1, 1]"):
        assert f"square = {squares}" in out
    assert out.count("──10──") == 3
    assert max(map(len, out.splitlines())) < 80


@pytest.mark.usefixtures("no_sanitizers")
def test_a_skipped_rule_is_not_checked_and_the_rest_still_are(check, edited):
    program = edited("arrays.c", *CLIMBS_ON_THE_START, *PAST_THE_FINISH, "== 10", "== 5")
    assert check("--skip", "r12", program, "--rules=squares:5")["broken"] == ["R13"]
    report = check(program, "--rules=squares:5", "--skip", "R12", "R13")
    assert report["status"] == 0
    assert report["not_checked"]["R12"] == "skipped"
    assert "R12" not in report["rules"]


@pytest.mark.usefixtures("no_sanitizers")
def test_missing_functions_are_reported_and_the_others_checked(check, edited):
    report = check(edited("arrays.c", "move_turtle(", "avancer(", "race_winner(", "gagnant("))
    assert report["status"] == 1
    assert report["missing"] == ["move_turtle", "race_winner"]
    assert list(report["rules"]) == ["R16"]
    assert report["broken"] == []


@pytest.mark.usefixtures("no_sanitizers")
@pytest.mark.parametrize("name", ["mon devoir é.c", "devoir.py"])
def test_a_starter_is_not_called_wrong_and_is_never_overwritten(tortues, check, folder, name):
    assert tortues("check", "--starter", name, "--lang", "fr").status == 0
    report = check(name, "--rules=squares:5")
    assert report["status"] == 1
    assert report["missing"] == []
    assert report["result"] == "untouched starter"
    assert report["rules"] == {}
    begun = (folder / name).read_text(encoding="utf-8").replace("return -1", "return -2", 1)
    assert check(write(name, begun), "--rules=squares:5")["broken"] == ["R8", "R14", "R16"]
    write(name, "my work")
    assert tortues("check", "--starter", name).status == 2
    assert (folder / name).read_text() == "my work"
