"""The command as a real process: terminals, pipes and signals."""

import os
import select
import signal
import subprocess
import time
from contextlib import contextmanager

import pytest
from helpers import TORTUES, english, needs_c, posix_only, running

from tortues import Race, load, save

pytestmark = posix_only


class Terminal:
    """The user's end of a pseudo-terminal."""

    def __init__(self, descriptor):
        self.descriptor = descriptor

    def read_until(self, text):
        seen = b""
        while text.encode() not in seen:
            assert select.select([self.descriptor], [], [], 60)[0], seen
            seen += os.read(self.descriptor, 1)
        return seen.decode(errors="replace")

    def type(self, line):
        os.write(self.descriptor, f"{line}\n".encode())

    def type_after_reading(self, line):
        time.sleep(1.5)
        self.type(line)


@contextmanager
def on_a_terminal(*arguments, **variables):
    user_end, command_end = os.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), command_end)
    with running(*arguments, env=english(TERM="xterm-256color", **variables), **streams) as child:
        try:
            yield Terminal(user_end), child
        finally:
            os.close(command_end)
            os.close(user_end)


@pytest.mark.parametrize("game", ["race", "islands"])
@pytest.mark.parametrize(("variables", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_colour_on_a_terminal_unless_it_is_refused(game, variables, coloured):
    with on_a_terminal(game, "--seed=1", "--delay", "0", **variables) as (terminal, _):
        assert ("\x1b[" in terminal.read_until("Turn 2")) == coloured


def test_a_pipe_gets_no_escape_codes_whatever_the_environment_says():
    with running("race", "--seed=1", env=english(FORCE_COLOR="1")) as child:
        assert b"\x1b" not in b"".join(child.communicate())


def test_the_screen_is_cleared_between_two_humans():
    arguments = ["race", "human:Ana", "human:Bob", "--seed", "1"]
    with on_a_terminal(*arguments, NO_COLOR="1") as (terminal, _):
        assert "Turtle:" not in terminal.read_until("Ana, press Enter")
        terminal.type_after_reading("")
        assert f"Turtle: {Race(2, 1).turtles[0]}" in terminal.read_until("Your move")
        terminal.type("1")
        _, after_clearing = terminal.read_until("Bob, press Enter").split("\x1b[2J\x1b[3J")
        assert "Plays" in after_clearing
        assert "Turtle:" not in after_clearing


@pytest.mark.parametrize("when", ["before the prompt", "just after it"])
def test_one_enter_too_many_does_not_show_the_next_humans_cards(when):
    with on_a_terminal("race", "human:Ana", "human:Bob", NO_COLOR="1") as (terminal, _):
        terminal.read_until("Ana, press Enter")
        terminal.type_after_reading("")
        terminal.read_until("Your move")
        terminal.type("1\n\n" if when == "before the prompt" else "1")
        terminal.read_until("Bob, press Enter")
        if when == "just after it":
            terminal.type("")
        terminal.type_after_reading("q")
        assert "Hand:" not in terminal.read_until("Save the game")


@pytest.mark.parametrize("word", ["hint", "history", "1"])
def test_only_enter_shows_the_next_humans_cards(word):
    with on_a_terminal("race", "human:Ana", "human:Bob", NO_COLOR="1") as (terminal, _):
        terminal.read_until("Ana, press Enter")
        terminal.type_after_reading(word)
        seen = terminal.read_until("Ana, press Enter")
        assert "Press Enter alone" in seen
        assert "Hand:" not in seen


@pytest.mark.parametrize("word", ["?", "history"])
def test_the_position_is_shown_again_after_a_long_text(word):
    with on_a_terminal("race", "human", "random", NO_COLOR="1") as (terminal, _):
        terminal.read_until("Your move")
        terminal.type(word)
        terminal.read_until("go back to the game:")
        terminal.type("")
        seen = terminal.read_until("Your move")
        assert "──10──" in seen
        assert "Hand:" in seen


def test_quitting_offers_to_save_and_overwrites_nothing(folder):
    save(Race(5, 0), "race.json")
    old_game = (folder / "race.json").read_bytes()
    arguments = ["race", "random", "human", "--seed=1", "--odds", "--delay", "0"]
    with on_a_terminal(*arguments) as (terminal, child):
        for prompt, answer in [
            ("Your move", "q"),
            ("Save the game", "y"),
            ("Enter for race-2.json", "race.json"),
            ("it exists already", "no/such/folder.json"),
            ("no such file or folder", ""),
        ]:
            terminal.read_until(prompt)
            terminal.type(answer)
        terminal.read_until("\ntortues replay race-2.json --resume --odds --delay 0\r\n")
        assert child.wait() == 130
    assert (folder / "race.json").read_bytes() == old_game
    assert len(load("race-2.json").history) == 1


@pytest.mark.parametrize("answer", ["n", "Non", "q", "\x04"])
def test_the_offer_to_save_can_be_declined(folder, answer):
    with on_a_terminal("islands", "human", "random") as (terminal, child):
        terminal.read_until("Aim at")
        terminal.type("q")
        terminal.read_until("(Y/n)")
        terminal.type(answer)
        terminal.read_until("Interrupted.")
        assert child.wait() == 130
    assert list(folder.iterdir()) == []


def test_quitting_at_a_shared_keyboard_hides_the_hand():
    with on_a_terminal("race", "human:Ana", "human:Bob") as (terminal, _):
        terminal.read_until("Ana, press Enter")
        terminal.type_after_reading("")
        terminal.read_until("Your move")
        terminal.type("q")
        assert "\x1b[2J\x1b[3J" in terminal.read_until("Save the game")


@pytest.mark.parametrize(
    "call", ["race --seed 1", "islands --seed 1", "simulate --games 9 --seed 1", "--help"]
)
def test_an_ascii_output_gets_the_nearest_ascii(call):
    with running(*call.split(), "--lang", "fr", env=english(PYTHONIOENCODING="ascii")) as child:
        out = child.communicate()[0].decode("ascii")
    assert child.returncode == 0
    assert "?" not in out.replace(" ?", "")
    assert len(out) > 200


def test_a_closed_pipe_is_quiet_and_the_game_is_still_saved(folder):
    arguments = ["islands", "greedy", "greedy", "--seed=1", "--save", "game.json", "--delay", "100"]
    with running(*arguments) as child:
        child.stdout.close()
        assert child.stderr.read() == b""
        assert child.wait() == 0
    assert load("game.json").over


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_full_disk_is_an_error():
    with open("/dev/full", "w") as full:
        run = subprocess.run(TORTUES, stdout=full, stderr=subprocess.PIPE, env=english())
    assert run.returncode == 2
    assert run.stderr.endswith(b"cannot write the output: No space left on device\n")


@pytest.mark.parametrize(("ending", "status"), [("SIGINT", 130), ("SIGTERM", 143), ("SIGKILL", -9)])
def test_a_signal_loses_no_move(folder, ending, status):
    arguments = ["race", "random", "human", "--seed=1", "--save", "game.json", "--delay", "0"]
    with on_a_terminal(*arguments) as (terminal, child):
        terminal.read_until("Your move")
        terminal.type("1")
        terminal.read_until("Your move")
        child.send_signal(getattr(signal, ending))
        assert child.wait() == status
    assert len(load("game.json").history) == 3


@needs_c
@pytest.mark.parametrize("bots", [[], ["expert"] * 5])
def test_a_long_simulation_shows_progress_and_answers_ctrl_c(bots):
    with on_a_terminal("simulate", *bots, "--games", "1000000000000") as (terminal, child):
        terminal.read_until("0%")
        child.send_signal(signal.SIGINT)
        assert "Traceback" not in terminal.read_until("Interrupted.")
        assert child.wait() == 130
