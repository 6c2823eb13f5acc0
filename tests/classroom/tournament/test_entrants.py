"""Bots in C, and students' folders and archives."""

import json
import re

import pytest
from helpers import archive, needs_compiler, write, write_all

from tortues import Color, Race, TortuesError, play, simulate, tournament

FIRST = "def choose(view, rng):\n    return view.legal_moves()[0]\n"
HEAD = '#include <assert.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include "tortues_bot.h"\n'


def in_c(body):
    return f"{HEAD}int choose(const tortues_view *view) {{ {body} }}\n"


@needs_compiler
def test_a_bot_in_c_sees_every_field_of_the_view(folder):
    body = """FILE *note = fopen(NOTE, "w");
        fprintf(note, "%d %d %d %d", view->seat, view->players, view->turtle, view->squares);
        for (int t = 0; t < 5; t++) fprintf(note, " %d", view->square[t]);
        for (int t = 0; t < 5; t++) fprintf(note, " %d", view->height[t]);
        for (int n = 0; n < view->hand_size; n++) fprintf(note, " %d", view->hand[n]);
        for (int n = 0; n < view->move_count; n++)
            fprintf(note, " %d %d", view->moves[n].card, view->moves[n].turtle);
        for (int n = 0; n < view->history_count; n++) {
            tortues_turn turn = view->history[n];
            fprintf(note, " %d %d %d", turn.seat, turn.card, turn.turtle);
        }
        fclose(note);
        return 2;""".replace("NOTE", f'"{folder.as_posix()}/note"')
    hands = [["green-1", "blue-1"], ["red+2", "last+1"]]
    game = Race.from_position("1:GYP 3:RB", ["red", "blue"], hands, rules="boxed squares:7 hand:2")
    game.play("blue-1")
    play(game, ["random", write("b.c", in_c(body))], max_turns=2)
    expected = {
        "seat, players, turtle, squares": "1 2 2 7",
        "square": "1 1 2 3 1",
        "height": "0 0 0 0 0",
        "hand": "9 16",
        "moves": "9 3 16 0 16 1 16 4",
        "history": "0 8 2",
    }
    assert (folder / "note").read_text() == " ".join(expected.values())
    assert game.history[-1].turtle == Color.YELLOW


@needs_compiler
def test_a_bot_in_c_has_a_seeded_rand_and_no_memory_of_earlier_games(folder):
    body = """static int calls;
        assert(calls++ == view->history_count / 2);
        assert(view->history_count > 1 || !fopen("memory", "r"));
        if (rand() % 20 == 0) fclose(fopen("memory", "w"));
        srand(1), puts("hmm");
        return rand() % view->move_count;"""
    bots = [write("b.c", in_c(body)), "random"]
    result = tournament(bots, games=12, seed=1, jobs=1, timeout=30)
    assert result.failures == ()
    assert not (folder / "memory").exists()
    assert tournament(bots, games=12, seed=1, jobs=2, timeout=30) == result
    bots[0] = "confined:b.c"
    assert len(simulate(bots, games=6, seed=1, jobs=1).lengths) > 1


# The body of each file's function, and a part of the expected message.
MISBEHAVING = {
    "cheats.c": ("return 99;", "it returned 99"),
    "crashes.c": ("return *(volatile int *)0;", "it crashed"),
    "reads.c": ("return getchar();", "reads.c:5: it waits for the keyboard"),
    "exits.c": ("exit(0);", "it exited"),
    "hangs.c": ("for (;;) {}", "no move after 0.2 s"),
    "broken.c": ("return oubli;", "does not compile"),
}


@pytest.fixture(scope="module")
def failure_messages(tmp_path_factory):
    """Each bot's failure message, from one tournament between all these bots and random."""
    folder = tmp_path_factory.mktemp("bots")
    bots = [write(folder / name, in_c(body)) for name, (body, _) in MISBEHAVING.items()]
    result = tournament([*bots, "random"], games=2, seed=1, timeout=0.2, jobs=1)
    return {failure.name: failure.message for failure in result.failures}


@needs_compiler
@pytest.mark.parametrize("name", MISBEHAVING)
def test_a_bot_in_c_forfeits_with_a_message(failure_messages, name):
    _, message = MISBEHAVING[name]
    assert message in failure_messages[name]
    assert "random" not in failure_messages


@needs_compiler
def test_a_sanitizers_report_is_not_on_the_bots_clock(folder):
    body = """
        fputs("b.c:5:1: runtime error: division by zero\\n", stderr), fflush(stderr);
        for (clock_t start = clock(); clock() - start < CLOCKS_PER_SEC / 2;) {}
        abort();"""
    bot = write("b.c", "#include <time.h>\n" + in_c(body))
    (failure,) = tournament([bot, "random"], games=2, timeout=0.2, jobs=1).failures
    assert "it crashed" in failure.message


def test_a_bot_in_c_does_not_play_the_islands(folder):
    with pytest.raises(TortuesError, match="only the race"):
        simulate([write("b.c", in_c("return 0;")), "random"], games=1, game="islands")


@needs_compiler
@pytest.mark.parametrize("packed", [False, True])
def test_each_student_of_a_class_uses_their_own_helper_files(tortues, packed):
    def student(number, name):
        return f"{'ABCD'[number]}_{number}_assignsubmission_file/{name}"

    importing = (
        f"import aide\nassert aide.NAME == NUMBER and not aide.games\naide.games += 1\n{FIRST}"
    )
    files = {
        **{student(n, "bot.py"): importing.replace("NUMBER", str(n)) for n in (0, 1)},
        **{student(n, "aide.py"): f"NAME, games = {n}, 0" for n in (0, 1)},
        student(2, "src/robot.c"): in_c("return place();"),
        student(2, "lib/aide.c"): "int place(void) { return 77; }",
        student(3, "bot.java"): "",
    }
    given = write("class.zip", archive(files)) if packed else write_all("class", files)
    run = tortues("tournament", given, "--games=4", "--timeout=30", "--jobs=1", "--json")
    assert {row["name"]: row["forfeits"] for row in json.loads(run.out)["standings"]} == {
        student(0, "bot.py"): 0,
        student(1, "bot.py"): 0,
        student(2, "src/robot.c"): 4,
    }
    assert "D_3_assignsubmission_file was passed over" in run.err
    (failure,) = json.loads(run.out)["failures"]
    again = tortues("race", *failure["seats"], "--seed", failure["seed"])
    assert again.err.endswith(f"{failure['message']}\n")


def test_two_bots_in_one_game_keep_their_own_helpers(folder):
    source = FIRST.replace("return", "import aide; assert aide.SEAT == view.seat; return")
    for seat in (0, 1):
        write_all(str(seat), {"bot.py": source, "aide.py": f"SEAT = {seat}"})
    assert play(Race(2, 1), ["0/bot.py", "1/bot.py"]).over


@pytest.mark.parametrize("name", [pytest.param("b.c", marks=needs_compiler), "b.py"])
def test_the_starter_is_a_working_bot(tortues, folder, name):
    command = re.search(r": tortues (.*)", tortues("tournament", "--starter", name).err)[1]
    options = "--games=12", "--timeout=30", "--jobs=1", "--json"
    printed = json.loads(tortues(*command.split(), *options).out)
    assert len(printed["standings"]) == 3
    assert printed["failures"] == []
    if name == "b.c":
        assert (folder / "tortues_bot.h").exists()
    else:
        assert not (folder / "tortues_bot.h").exists()
    assert tortues("tournament", "--starter", name).status == 2
