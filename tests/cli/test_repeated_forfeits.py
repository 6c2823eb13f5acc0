"""The command that a tournament prints for a forfeit gives the same error, with a traceback."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import archive, english, needs_compiler, write, write_all

from tortues import tournament

GOES_THROUGH_A_SET = """
from words import WORDS
def choose(view, rng):
    raise KeyError("".join(WORDS))
"""


@pytest.mark.parametrize("path", ["bot.py", "src/bot.py"])
def test_a_bot_that_goes_through_a_set_of_strings(folder, path):
    write_all("class/ana", {path: GOES_THROUGH_A_SET, "words.py": "WORDS = set('abcdefghijkl')"})
    (failure,) = tournament(["class", "random"], games=2, timeout=30, jobs=1).failures
    run = subprocess.run(
        [sys.executable, "-m", "tortues", "race", *failure.seats, "--seed", str(failure.seed)],
        env=english(PYTHONHASHSEED="1"),
        capture_output=True,
        text=True,
    )
    assert "KeyError" in failure.message
    assert failure.message in run.stderr


BOT = """from helper import score
def choose(view, rng):
    return score(view)
"""
HELPER = """
def score(view):
    return view.board.after("no such move")
"""
IN_A_PACKAGE = {
    "brain/__init__.py": "",
    "brain/bot.py": BOT.replace("from helper", "from .helper"),
    "brain/helper.py": HELPER,
}


def repeated(tortues, entrant, *options):
    """The run of the command that a tournament prints for this entrant's forfeit."""
    run = tortues("tournament", entrant, "random", "--games=2", "--timeout=30", "--jobs=1")
    (command,) = re.findall("To repeat it: tortues (.*)", run.err)
    return tortues(*shlex.split(command.replace("\\", "/")), *options)


FAILS_AT = """def choose(view, rng):
    if len(view.history) >= {turn} and {condition}:
        raise KeyError({name!r})
    return view.legal_moves()[0]
"""


def test_a_rivals_earlier_crash_does_not_hide_a_forfeit(tortues):
    write("early.py", FAILS_AT.format(turn=2, condition=True, name="early"))
    write("late.py", FAILS_AT.format(turn=6, condition=True, name="late"))
    run = tortues("tournament", "early.py", "late.py", "--games=2", "--timeout=30", "--jobs=1")
    commands = re.findall("To repeat it: tortues (.*)", run.err)
    errors = [tortues(*shlex.split(command)).err.split()[-1] for command in commands]
    assert errors == ["'early'", "'late'"]


def test_a_forfeit_that_no_game_repeats_has_no_seats():
    rival_has_failed = []

    def early(view, rng):
        if len(view.history) >= 2:
            rival_has_failed.append(True)
            raise KeyError
        return view.legal_moves()[0]

    def late(view, rng):
        if rival_has_failed and rival_has_failed.pop():
            raise KeyError
        return view.legal_moves()[0]

    first, second = tournament([early, late], games=2, seed=1, jobs=1).failures
    assert sorted(map(str, first.seats)) == ["early", "late"]
    assert second.seats == ()


def places(traceback):
    """The file and the line of each frame."""
    frames = re.findall(r'File "(.*)", line (\d+)', traceback)
    return [f"{Path(file).as_posix()}:{line}" for file, line in frames]


@pytest.mark.parametrize(
    ("entrant", "bot", "helper"),
    [
        ("mine/bot.py", "mine/bot.py", "mine/helper.py"),
        ("class", "class/ana/src/bot.py", "class/ana/helper.py"),
        ("package/brain/bot.py", "package/brain/bot.py", "package/brain/helper.py"),
        ("mine.zip", "mine.zip/bot.py", "mine.zip/helper.py"),
        ("package.zip", "package.zip/brain/bot.py", "package.zip/brain/helper.py"),
    ],
)
def test_the_traceback_goes_through_the_bots_files_and_no_others(tortues, entrant, bot, helper):
    write_all("mine", {"bot.py": BOT, "helper.py": HELPER})
    write_all("class/ana", {"src/bot.py": BOT, "helper.py": HELPER})
    write_all("package", IN_A_PACKAGE)
    write("mine.zip", archive({"bot.py": BOT, "helper.py": HELPER}))
    write("package.zip", archive(IN_A_PACKAGE))
    run = repeated(tortues, entrant)
    assert run.status == 2
    assert places(run.err) == [f"{bot}:3", f"{helper}:3"]
    assert "    return score(view)\n" in run.err
    assert "Traceback" not in run.out


def test_a_folder_that_holds_one_bot_and_its_helper_gets_advice(tortues):
    unfinished = "import random"
    write_all("mine", {"bot.py": BOT, "helper.py": HELPER, "draft.py": unfinished})
    write("mine/random.py", "def choose(view, rng): return view.legal_moves()[0]")
    err = tortues("tournament", "mine", "--games=1", "--timeout=30", "--jobs=1").err
    assert re.findall(r"(\S+) looks like a helper file", err) == ["helper.py"]


def test_a_syntax_error_in_an_archive_names_the_file_and_quotes_the_line(tortues):
    write("mine.zip", archive({"bot.py": BOT, "helper.py": "\ndef score(view)\n"}))
    err = repeated(tortues, "mine.zip", "--lang=fr").err
    assert places(err) == ["mine.zip/bot.py:1", "mine.zip/helper.py:2"]
    assert "    def score(view)\n" in err
    assert "helper.py, ligne 2" in err.splitlines()[-1]


@pytest.mark.parametrize("ending", ["", " from error"])
def test_an_earlier_exception_is_shown_without_the_frames_of_libraries(tortues, ending):
    source = f"""import json
def choose(view, rng):
    try:
        json.loads("")
    except ValueError as error:
        raise KeyError("second"){ending}
"""
    err = tortues("race", write("bot.py", source), "random").err
    assert places(err) == ["bot.py:4", "bot.py:6"]
    assert "JSONDecodeError" in err


@pytest.mark.skipif(sys.version_info < (3, 11), reason="no ExceptionGroup")
def test_the_exceptions_of_a_group_are_shown_without_the_frames_of_tortues(tortues):
    source = """def choose(view, rng):
    try:
        view.board.after("no such move")
    except ValueError as error:
        errors = [error]
    raise ExceptionGroup("all", errors)
"""
    assert places(tortues("race", write("bot.py", source), "random").err) == [
        "bot.py:6",
        "bot.py:3",
    ]


def test_a_traceback_is_plain_text_of_limited_size(tortues):
    source = """
def choose(view, rng, depth=200):
    return again(depth)  # \x1b[2J
def again(depth):
    if depth == 0:
        raise ValueError("[bold]\\x1b[2J" + "x" * 10**6)
    return choose(None, None, depth - 1)
"""
    err = tortues("race", write("bot.py", source), "random").err
    assert "\x1b" not in err
    assert "\nValueError: [bold]\\x1b[2Jxxx" in err
    assert len(err.splitlines()) <= 102
    assert len(err) < 10_000


def test_an_error_in_no_line_of_the_bot_has_no_traceback(tortues):
    err = tortues("race", write("bot.py", "x = 1"), "random").err
    assert err == "tortues: bot.py: the file does not define choose(view, rng)\n"


def test_the_traceback_comes_back_from_a_worker_of_simulate(tortues):
    write_all(".", {"bot.py": BOT, "helper.py": HELPER})
    err = tortues("simulate", "bot.py", "random", "--jobs=2").err
    assert places(err) == ["bot.py:3", "helper.py:3"]


@needs_compiler
def test_a_failed_assertion_in_c_gives_its_file_and_line(tortues):
    source = """#include <assert.h>
#include "tortues_bot.h"
int choose(const tortues_view *view) {
    assert(view->history_count < 0);
    return 0;
}
"""
    err = repeated(tortues, write("bot.c", source)).err
    assert "view->history_count < 0" in err
    assert re.search(r"bot\.c(:|, [lL]ine )4", err)


def test_an_exception_with_no_message_is_named_with_no_colon(tortues):
    write("bot.py", "def choose(view, rng):\n    raise NotImplementedError\n")
    err = repeated(tortues, "bot.py").err
    assert err.splitlines()[-1] == "tortues: bot.py: line 2: NotImplementedError"


def test_a_whole_programs_exception_with_no_message_has_no_colon(tortues):
    write("game.py", "raise NotImplementedError\n")
    printed = tortues("check", "game.py", "--play", "--jobs=1").out
    assert "NotImplementedError" in printed
    assert "NotImplementedError:" not in printed


def test_a_simulation_repeats_for_a_bot_that_walks_a_set_of_moves(folder):
    write("walker.py", "def choose(view, rng):\n    return next(iter(set(view.legal_moves())))")
    command = [sys.executable, "-m", "tortues", "simulate", "walker.py", "random", "--seed=1"]
    outputs = {
        subprocess.check_output([*command, "--games=30"], env=os.environ | {"PYTHONHASHSEED": seed})
        for seed in "12"
    }
    assert len(outputs) == 1
