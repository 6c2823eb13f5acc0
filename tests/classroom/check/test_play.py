"""`tortues check --play`: the referee, with whole programs."""

import csv
import shutil
import sys
from pathlib import Path

import pytest
from faulty_races import FAULTS, IS_RUNNING, OWN_CLASS, RIGHT_SOURCE
from helpers import ROOT, needs_compiler, replaced, the_compiler, write

from tortues.classroom.check.play import games, launchers
from tortues.classroom.compiling.compiler_check import sanitizers
from tortues.verify.referee.plans import Style

MODEL = (ROOT / "docs" / "examples" / "race.c").read_text(encoding="utf-8")
PYTHON_MAIN = (OWN_CLASS / "main.py").read_text(encoding="utf-8")
COURSE_RULES = [f"R{number}" for number in range(1, 19)]

pytestmark = needs_compiler


@pytest.fixture
def few_games(monkeypatch):
    """Enough for a fault that most games meet, and too few to judge randomness."""
    monkeypatch.setattr(games, "GAMES", dict.fromkeys(Style, 3))
    monkeypatch.setattr(games, "DEALS_NEEDED", 0)
    monkeypatch.setattr(games, "_PATIENCE_SECONDS", 0.4)
    monkeypatch.setattr(launchers, "IDLE_SECONDS", 0.4)
    monkeypatch.setattr(launchers, "COMMAND_IDLE_SECONDS", 0.4)


@pytest.fixture
def play_c(check, few_games):
    """Check the model solution, with some pairs of old and new text replaced."""
    return lambda *pairs: check(write("race.c", replaced(MODEL, *pairs)), "--play")


@pytest.fixture
def project(folder):
    """The manual's Python program, in a folder."""
    return shutil.copytree(OWN_CLASS, folder / "project", ignore=shutil.ignore_patterns("__*"))


def story(report):
    [rule] = report["broken"]
    return "\n".join(report["rules"][rule]["example"]["story"])


def line_of(text):
    return MODEL[: MODEL.index(text)].count("\n") + 1


def test_the_model_solution_passes_every_rule(check):
    report = check(write("race.c", MODEL), "--play")
    assert list(report["rules"]) == COURSE_RULES
    assert report["status"] == 0
    assert report["remarks"] == []


@pytest.mark.long
def test_a_python_program_passes_every_rule(check, project):
    report = check(project, "--play")
    assert list(report["rules"]) == COURSE_RULES
    assert report["status"] == 0
    assert report["files"] == ["main.py", "my_race.py"]


@pytest.mark.long
@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_is_caught_under_its_own_rule(check, project, name):
    write(project / "my_race.py", FAULTS[name].source)
    assert check(project, "--play")["broken"] == [FAULTS[name].rule]


@pytest.mark.parametrize("squares", [9, 12])
def test_a_program_for_another_length_of_track_fails_only_r1(
    check, few_games, monkeypatch, squares
):
    monkeypatch.setitem(games.GAMES, Style.RANDOM, 40)
    report = check(write("race.c", MODEL), "--play", "--rules", f"course squares:{squares}")
    assert report["broken"] == ["R1"]


def test_a_program_that_only_ends_a_square_early_fails_r14(check, few_games, monkeypatch, project):
    monkeypatch.setitem(games.GAMES, Style.RANDOM, 20)
    early = "if not self.stacks[FINISH] + self.stacks[FINISH - 1]:"
    write(project / "my_race.py", replaced(RIGHT_SOURCE, IS_RUNNING, early))
    assert check(project, "--play")["broken"] == ["R14"]


@pytest.mark.long
def test_a_missing_srand_shows(check):
    report = check(write("race.c", replaced(MODEL, "srand((unsigned)time(NULL));", "")), "--play")
    assert report["broken"] == ["R6"]
    assert "srand(time(NULL))" in story(report)


def test_randomness_gets_no_verdict_from_too_few_games(play_c):
    report = play_c()
    assert report["broken"] == []
    assert {"R3", "R4", "R6"} <= set(report["not_checked"])


@pytest.mark.parametrize(
    "edits",
    [
        ("fflush(stdout);", "", "Game game;", "Game game; setvbuf(stdout, 0, _IOFBF, 4096);"),
        ("Game game;", 'Game game; system("pause"); system("clear"); sleep(60);'),
        (
            "#include <time.h>",
            "#include <conio.h>",
            "show_track(&game);\n ",
            "getch(); show_track(&game);\n ",
        ),
        (
            "@board",
            "\\033[1;32m@PLATEAU\\033[0m :",
            "@hand",
            "Cartes ? @main",
            "@winner",
            "@gagnant",
        ),
        (
            '"green", "yellow", "blue", "red", "purple", "last"',
            '"Vert", "Jaune", "Bleu", "Rouge", "Violet", "Dernière"',
        ),
        ("if (stack->size > 0)\n", ""),
    ],
    ids=["no flush", "pauses", "any key", "French and colours", "French names", "empty squares"],
)
def test_other_ways_to_write_a_right_program(play_c, edits):
    report = play_c(*edits)
    assert report["error"] is None
    assert report["broken"] == []
    assert "R8" in report["rules"]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("Game game;", 'Game game; puts("Press Enter"); getchar();', "remove any other question"),
        ("@hand", "hand", "has not printed a whole line with @hand"),
        ("p + 1, NAMES[player->turtle]", "p, NAMES[player->turtle]", "numbered from 1 to"),
        ('" %s%+d"', '" %s/%d"', "the line '@hand "),
        ("@winner", "The winner is", "without printing @player and @hand, or else @winner"),
    ],
)
def test_a_line_that_is_missing_or_unreadable_fails_r18(play_c, old, new, cause):
    report = play_c(old, new)
    assert report["broken"] == ["R18"]
    assert cause in story(report)


def test_a_crash_is_reported_with_its_turn_its_line_and_what_was_printed(play_c):
    report = play_c("game->pile = game->discards;", "((int *)NULL)[game->pile.size] = 1;")
    assert report["broken"] == ["R7"]
    assert "Turn 48 of a game of 5 players" in story(report)  # 72 - 25 cards were in the pile
    assert "turtle moves by" in story(report)
    if "-fsanitize=address,undefined" in sanitizers(the_compiler()):  # which give the line
        assert f"race.c:{line_of('game->pile = game->discards;')}" in story(report)


@pytest.mark.parametrize(
    ("loop", "cause"),
    [("for (;;);", "an endless loop?"), (f'for (;;) puts("{"x" * 1000}");', "over 1 MB")],
    ids=["silent", "printing"],
)
def test_an_endless_loop_fails_the_rule_of_its_move(play_c, loop, cause):
    report = play_c("return stack->turtles[stack->size - 1];", loop)
    assert report["broken"] == ["R16"]
    assert cause in story(report)


def test_playing_another_card_than_the_one_asked_fails_one_rule(play_c):
    report = play_c("1, HAND_SIZE) - 1;", "1, HAND_SIZE) % HAND_SIZE;")
    assert report["broken"] == ["R6"]
    assert "the card to play was number" in story(report)


def test_a_game_that_goes_on_after_the_finish_fails_r14(play_c):
    assert play_c("game.track[FINISH].size == 0;", ";")["broken"] == ["R14"]


def test_a_board_that_cannot_exist_is_laid_on_its_move_and_drawn(tortues, few_games):
    source = replaced(MODEL, "origin->size = height;", "origin->size = height + 1;")
    page = tortues("check", write("race.c", source), "--play").out
    assert "It breaks R8." in page
    assert "The board after this move cannot exist" in page
    assert page.count("finish\n") == 3  # the boards before, expected and got


def test_a_python_exception_names_its_file_and_line(check, project, few_games):
    source = FAULTS["no reshuffle"].source
    write(project / "my_race.py", source)
    line = source.splitlines().index("        return self.pile.pop()") + 1
    assert f"my_race.py:{line}: IndexError" in story(check(project, "--play"))


def test_a_program_of_tests_beside_the_game_is_set_aside(check, few_games):
    write("project/race.c", MODEL)
    write("project/tests.c", "int main(void) { return 1; }")
    assert check("project", "--play")["files"] == ["race.c"]


def test_two_games_get_no_verdict(check, project):
    write(project / "race.c", MODEL)
    report = check(project, "--play")
    assert report["result"] == "no verdict"
    assert "race.c and main.py" in report["error"]


def test_a_command_is_played(check, project, few_games):
    report = check("--command", f'"{sys.executable}" "{project / "main.py"}"', "--play")
    assert report["broken"] == []
    assert "R8" in report["rules"]


def test_a_command_that_does_not_flush_is_told_to(check, project, few_games):
    write(
        project / "main.py", replaced(PYTHON_MAIN, 'input("Which card? ")', "sys.stdin.readline()")
    )
    report = check("--command", f'"{sys.executable}" "{project / "main.py"}"', "--play")
    assert "flush" in story(report)


def test_a_command_that_cannot_start_is_named(check):
    assert (
        "cannot run 'no-such-program'" in check("--command", "no-such-program", "--play")["error"]
    )


def test_a_class_goes_on_past_programs_that_fail(tortues):
    write("class/no_main.c", "int f(void) { return 0; }")
    write("class/crash.py", "1 / 0")
    write("class/syntax.py", "def f(:")
    run = tortues("check", *sorted(Path("class").iterdir()), "--play", "--csv", "marks.csv")
    with open("marks.csv", encoding="utf-8-sig", newline="") as file:
        results = [row["result"] for row in csv.DictReader(file)]
    assert results == ["FAIL", "nothing to check", "not built"]
    assert run.status == 2


@pytest.mark.parametrize("name", ["game.c", "game.py"])
@pytest.mark.parametrize(("language", "mark"), [("en", "@winner 1"), ("fr", "@gagnant 1")])
def test_the_starter_runs_and_explains_the_lines(tortues, check, few_games, name, language, mark):
    tortues("check", "--starter", name, "--play", "--rules", "boxed squares:12", "--lang", language)
    text = Path(name).read_text(encoding="utf-8")
    assert mark in text
    assert "12: r" in text
    assert "+1, " in text  # the cards for which a turtle is chosen
    assert check(name, "--play")["result"] == "untouched starter"
    Path(name).write_bytes(text.replace("\n", "\r\n").encode())  # as Windows saves it
    assert check(name, "--play")["result"] == "untouched starter"
    write(name, text.replace("return 0;", 'puts("hi");').replace("    pass", "    print('hi')"))
    assert "hi" in story(check(name, "--play"))


def test_a_program_with_an_error_is_not_built_even_if_main_does_not_need_that_line(check):
    report = check(write("race.c", MODEL + "int unused = ;\n"), "--play")
    assert report["result"] == "not built"
    assert report["status"] == 2


def test_a_program_may_have_unused_code_for_a_library_that_this_machine_lacks(check, few_games):
    unused = "#include <no_such_library.h>\nvoid draw(Window *window) {}\n"
    report = check(write("race.c", MODEL + unused), "--play")
    assert report["rules"]["R18"]["passed"]


def test_whole_and_play_do_not_go_together(tortues):
    run = tortues("check", write("race.c", MODEL), "--play", "--whole")
    assert run.status == 2
    assert "give only one" in run.err


def test_the_command_in_a_starter_skips_what_the_teacher_skips(tortues):
    tortues("check", "--starter", "game.c", "--play", "--skip", "R13", "R7")
    assert "tortues check game.c --play --skip R7 R13\n" in Path("game.c").read_text("utf-8")


def test_a_file_of_tests_is_not_what_gets_started(check, project, few_games):
    write(project / "test_main.py", "import main")
    write(project / "essais.py", "import unittest, main")
    report = check(project, "--play")
    assert report["started"] == "main.py"
    assert report["remarks"] == [
        "not needed, so left out: essais.py, test_main.py and test_my_race.py"
    ]


def test_a_second_game_with_its_own_helpers_is_set_aside(check, few_games):
    write("project/text/race.c", replaced(MODEL, "Game game;", "Game game; banner();"))
    write("project/window/main.c", "int main(void) { return banner(); }")
    for number, game in enumerate(["text", "window"]):
        write(f"project/{game}/banner.c", f"int banner(void) {{ return {number}; }}")
    assert check("project", "--play")["files"] == ["text/banner.c", "text/race.c"]
