"""`tortues check --play`: the referee, with whole programs."""

import csv
import re
import shutil
import sys
from pathlib import Path

import pytest
from faulty_races import FAULTS, OWN_CLASS, RIGHT_SOURCE, class_in
from helpers import ROOT, needs_compiler, replaced, skip_without_sanitizers, the_compiler, write

from tortues.classroom.compiling.compiler_check import finds_memory_errors, sanitizers
from tortues.verify.referee import whole_program
from tortues.verify.referee.plans import Style

MODEL = (ROOT / "docs" / "examples" / "race.c").read_text(encoding="utf-8")
PYTHON_MAIN = (OWN_CLASS / "main.py").read_text(encoding="utf-8")
COURSE_RULES = [f"R{number}" for number in range(1, 19)]
READ_A_LINE = "if (!fgets(line, sizeof line, stdin))"

pytestmark = needs_compiler


@pytest.fixture
def few_games(monkeypatch):
    """Enough for a fault that most games meet, and too few to judge randomness."""
    monkeypatch.setattr(whole_program, "GAMES", dict.fromkeys(Style, 4))
    monkeypatch.setattr(whole_program, "DEALS_PER_TABLE", 0)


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
    assert report["memory"] == ("ok" if finds_memory_errors(sanitizers(the_compiler())) else None)


@pytest.mark.long
def test_a_python_program_passes_every_rule(check, project):
    report = check(project, "--play")
    assert list(report["rules"]) == COURSE_RULES
    assert report["status"] == 0
    assert report["files"] == ["main.py", "my_race.py"]


@pytest.mark.long
def test_a_missing_srand_shows(check):
    report = check(write("race.c", replaced(MODEL, "srand((unsigned)time(NULL));", "")), "--play")
    assert report["broken"] == ["R6"]
    assert report["not_checked"] == {}
    assert "srand(time(NULL))" in story(report)


@pytest.mark.long
def test_a_fixed_seed_in_python_hides_no_other_rule(check, project):
    write(project / "my_race.py", FAULTS["the same deal every time"].source)
    report = check(project, "--play")
    assert (report["broken"], report["not_checked"]) == (["R6"], {})
    assert "srand" not in story(report)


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
        ("Game game;", 'Game game; puts("Press Enter"); getchar();'),
        (READ_A_LINE, 'fflush(stdin); scanf("%c", line); line[1] = 0; if (*line < 48)'),
        ("show_player(&game, p);", "show_player(&game, p); show_track(&game);"),
    ],
    ids=[
        "no flush",
        "pauses",
        "any key",
        "French and colours",
        "French names",
        "empty squares",
        "Enter",
        "fflush(stdin)",
        "board twice",
    ],
)
def test_other_ways_to_write_a_right_program(play_c, edits):
    report = play_c(*edits)
    assert report["error"] is None
    assert report["broken"] == []
    assert "R8" in report["rules"]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("@hand", "hand", "has not printed @hand"),
        pytest.param(
            "Game game;",
            "Game game; fclose(stdout);",
            "closed its standard output",
            marks=pytest.mark.skipif(sys.platform == "win32", reason="the pipe stays open there"),
        ),
    ],
)
def test_a_program_that_cannot_be_read_gets_no_mark(play_c, old, new, cause):
    report = play_c(old, new)
    assert (report["result"], report["rules"], report["memory"]) == ("not checked", {}, None)
    assert cause in report["obstacle"]


@pytest.mark.skipif(sys.platform == "win32", reason="its C library has scanf_s")
def test_a_program_for_visual_studio_is_told_so(play_c):
    report = play_c(READ_A_LINE, 'if (scanf_s("%s", line, 9) < 1)')
    assert report["result"] == "not checked"
    assert "needs Visual Studio" in report["error"]


def test_a_crash_is_reported_with_its_turn_and_what_was_printed(play_c):
    report = play_c("game->pile = game->discards;", "abort();")
    assert report["broken"] == ["R7"]
    assert "Turn 48 of a game of 5 players" in story(report)  # 72 - 25 cards were in the pile
    assert "turtle moves by" in story(report)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("origin->size = height;", "origin->size = height; height = origin->turtles[TURTLES];"),
        ("return EXIT_SUCCESS;", "char *name = malloc(1); free(name); free(name);"),
    ],
    ids=["a harmless read", "after the winner"],
)
def test_a_memory_error_is_a_finding_of_its_own(play_c, old, new):
    skip_without_sanitizers()
    report = play_c(old, new)
    assert (report["result"], report["memory"], report["broken"]) == ("FAIL", "error", [])
    assert f"race.c:{line_of(old)}" in report["memory_error"]
    assert report["rules"]["R9"]["passed"]


@pytest.mark.long
def test_what_follows_a_memory_error_counts_against_its_turn(play_c):
    skip_without_sanitizers()
    report = play_c("to = FINISH;", ";")
    assert (report["broken"], report["memory"]) == (["R13"], "error")


def test_a_page_gives_the_count_and_no_warning_as_the_cause_of_a_wrong_move(tortues, few_games):
    source = replaced(MODEL, "to = FINISH;", "to = FINISH - 1;")
    source += "int unused(void) { int x; return x; }\n"
    page = tortues("check", write("race.c", source), "--play").out
    assert re.search(r"Rules passed: \d+ of \d+", page)
    assert "Likely cause" not in page


@pytest.mark.parametrize(
    "edit",
    [
        ("srand((unsigned)time(NULL));", "srand(time(NULL) ^ getpid() ^ (size_t)&argc);"),
        ("int place = rand()", "int place = (getpid() + clock() / 7 + time(NULL))"),
    ],
    ids=["seeded with the process", "a generator of its own"],
)
def test_the_same_c_files_get_the_same_report(check, few_games, edit):
    source = "#include <unistd.h>\n" + replaced(MODEL, *edit, "to = FINISH;", "to = FINISH - 1;")
    first, second = (check(write("race.c", source), "--play", "--jobs", n) for n in "12")
    assert first == second


@pytest.mark.long
@pytest.mark.parametrize("generator", ["Random(seed)", "SystemRandom()", "Random(id(self))"])
def test_the_same_python_files_get_the_same_report(check, project, few_games, generator):
    source = FAULTS["arrivals go underneath"].source
    write(project / "my_race.py", replaced(source, "Random(seed)", generator))
    assert check(project, "--play") == check(project, "--play")


def test_a_command_finds_the_seed_of_its_game(check, project, few_games):
    seeded = "seed=int(__import__('os').environ['TORTUES_GAME_SEED'])"
    write(project / "main.py", replaced(PYTHON_MAIN, "seed=None", seeded))
    write(project / "my_race.py", FAULTS["arrivals go underneath"].source)
    report = check("--command", f'"{sys.executable}" "{project / "main.py"}"', "--play")
    example = report["rules"]["R11"]["example"]
    game = class_in(RIGHT_SOURCE)(example["players"], example["seed"])
    mover = (len(example["typed"]) - 1) % example["players"]
    assert f"whose turtle is {game.turtles[mover]}," in example["story"][0]
    assert all(card in example["story"][0] for card in game.hands[mover])


@pytest.mark.parametrize("ending", ["_turtle(", "_one("], ids=["namesakes", "none"])
def test_a_whole_game_checked_without_play_is_told_to_add_it(check, ending):
    report = check(write("race.c", MODEL.replace("_turtle(", ending)))
    assert "add --play" in report["obstacle"]


def test_a_header_that_names_other_rules_is_pointed_out(tortues, check, few_games):
    tortues("check", "--starter", "game.c", "--play", "--rules", "course squares:12")
    header = Path("game.c").read_text(encoding="utf-8").partition("#include")[0]
    [remark] = check(write("game.c", header + MODEL), "--play")["remarks"]
    assert "asks for the rules 'course squares:12'" in remark


@pytest.mark.parametrize(
    ("loop", "cause"),
    [("for (;;);", "an endless loop?"), (f'for (;;) puts("{"x" * 1000}");', "over 1 MB")],
    ids=["silent", "printing"],
)
def test_an_endless_loop_fails_the_rule_of_its_move(play_c, loop, cause):
    report = play_c("return stack->turtles[stack->size - 1];", loop)
    assert report["broken"] == ["R16"]
    assert cause in story(report)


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
    assert "flush" in report["obstacle"]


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
        rows = list(csv.DictReader(file))
    assert list(rows[0])[2:20] == COURSE_RULES  # although nobody reached them
    assert list(rows[0])[-1] == "memory"
    assert [row["rules passed"] for row in rows] == ["", "", ""]
    results = [row["result"] for row in rows]
    assert results == ["not checked", "nothing to check", "not built"]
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
    assert "ended without printing" in check(name, "--play")["obstacle"]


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


@pytest.mark.parametrize("status", [0, 1])
def test_what_it_wrote_on_standard_error_before_its_first_turn_is_shown(tortues, status):
    source = f"import sys\nprint('no cards.txt \\x07', file=sys.stderr)\nsys.exit({status})"
    assert "  | no cards.txt \\x07\n" in tortues("check", write("a.py", source), "--play").out
