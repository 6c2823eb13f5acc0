"""Playing, saving and replaying from the command line."""

import json
import re
from pathlib import Path

import pytest
from helpers import needs_c, race_at, state_of, write

from tortues import Animal, Ask, Islands, Race, Roll, load, play, save
from tortues.islands import sea

SEED = 987654321
GAMES = pytest.mark.parametrize("game", ["race", "islands"])
ANSWERS = "1\n2\n3\n4\n5\n6\n7\n8\n9\n" * 300  # every prompt accepts one of these


def replay_text(tortues, game, *options):
    """What ``tortues replay`` prints for a game, on one line."""
    save(game, "game.json")
    return " ".join(tortues("replay", "game.json", *options).out.split())


def test_no_command_plays_one_race_between_four_random_bots(tortues):
    run = tortues()
    seed = int(run.out.split("Seed: ")[1])
    (winner,) = play(Race(4, seed), ["random"] * 4).winners
    assert run.status == 0
    assert f"Player {winner + 1} (random) wins" in run.out


@pytest.mark.parametrize(
    ("board", "rules", "move", "sentence"),
    [
        (
            "2:GYB 4:RP",
            "course",
            "green+2",
            "green goes from 2 to 4, carrying yellow and blue, and lands on purple.",
        ),
        ("1:GYBRP", "course", "red-1", "red is on the start, and stays there."),
        ("1:GYP 2:RB", "boxed", "red-1", "red goes back from 2 to 1, carrying blue."),
        ("1:GYBRP", "boxed", "any+1:blue", "Plays any+1: blue goes from 1 to 2."),
        (
            "1:BRP 9:GY",
            "course",
            "green+2",
            "Player 1 wins with green, which is lowest in the stack",
        ),
        (
            "1:GBR 4:Y 9:P",
            "course",
            "purple+1",
            "Player 2 wins with yellow, the best-ranked turtle",
        ),
        ("1:GYBR 9:P", "boxed", "purple+1", "2. green square 1 Player 1 2. yellow square 1"),
        ("1:GYBR 9:P", "boxed", "purple+1", "everybody shares the win"),
    ],
)
def test_a_move_and_the_end_are_described(tortues, board, rules, move, sentence):
    game = race_at(board, move.split(":")[0], engine="auto", rules=rules)
    game.play(move)
    assert sentence in replay_text(tortues, game)


def test_odds_are_shown_turn_by_turn(tortues):
    printed = replay_text(tortues, race_at("1:GYBRP", engine="auto"), "--odds")
    assert "green 15.9% yellow 18.5% blue 20.3% red 22.0% purple 23.3%" in printed


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("options", [["race", "--odds"], ["race", "--rules=boxed"], ["islands"]])
def test_a_game_fits_80_columns_and_has_no_escape_codes(tortues, options, language):
    seats = ["human:" + "Marie-Antoinette" * 9, "human:\x1b[2J[bold]x", "greedy", "human"]
    run = tortues(*options, *seats, "--seed", 1, "--lang", language, typed=ANSWERS)
    assert run.status == 0
    assert max(map(len, run.out.splitlines())) < 80
    assert "\x1b" not in run.out + run.err
    assert "\\x1b[2J[bold]x" in run.out


def test_a_human_plays_by_number_or_by_text_and_is_told_what_is_wrong(tortues):
    typed = b"\n0\n99\nrouge 2\nbleu-1\n" + b"\xff\n" + b"9" * 4000 + b"\nVert +2\n2\n"
    run = tortues("race", "human", "human", "--seed", 7, "--save", "game.json", typed=typed)
    expected = Race(2, 7)
    expected.play("green+2")
    expected.play(expected.legal_moves()[1])
    assert state_of(load("game.json")) == state_of(expected)
    for cause in ("from 1 to 4, not 99", "which way", "no blue-1 in the hand (rule R6)"):
        assert cause in run.err
    assert run.status == 2
    assert "tortues replay game.json --resume\ntortues: the input ended" in run.err


@pytest.mark.parametrize(
    ("typed", "roll"),
    [
        ("Pelican", sea.aim(Animal.PELICAN)),
        ("lézard", sea.aim(Animal.LIZARD)),
        ("la loutre", sea.aim(Animal.OTTER)),
        ("9", sea.aim(Animal.PENGUIN)),
        ("singe et loutre", sea.aim(Animal.MONKEY, Animal.OTTER)),
        ("2,3", sea.aim(Animal.SEAL, Animal.OTTER)),
        ("40.5, 20", Roll((8, 20), (40.5, 20))),
        ("2,30 40,20", Roll((2, 30), (40, 20))),
        ("roll:2,30>40,20", Roll((2, 30), (40, 20))),
        ("\n10\n1 2 3\n50,30 40,20\n200,1\nnan,1\ncrab", sea.aim(Animal.CRAB)),
    ],
)
def test_a_human_aims_at_islands_or_at_points(tortues, typed, roll):
    tortues("islands", "human", "human", "--save", "game.json", typed=typed + "\n")
    assert load("game.json").history[0].move == roll


@pytest.mark.parametrize("typed", ["loutre\n3\n", "crab\n3\n1\nAna\n9\nzoe\n", "ask:otter@2\n"])
def test_a_human_picks_the_animal_and_the_player(tortues, typed):
    game = Islands(3, 0, manual_rolls=True)
    game.play("landed:seal,otter")
    save(game, "game.json", seats=["human:Ana", "human", "human:Zoé"])
    tortues("replay", "game.json", "--resume", typed=typed)
    assert load("game.json").history[1].move == Ask(Animal.OTTER, 2)


@GAMES
def test_a_game_with_a_human_keeps_its_secrets_until_the_end(tortues, game):
    start = [game, "random", "human", "--seed", SEED, "--save", "game.json"]
    for run in (tortues(*start, typed="1\n"), tortues("replay", "game.json")):
        assert str(SEED) not in run.out + run.err
        turns = run.out.split("── Turn")
        assert len(turns) > 3
        assert not any("Hand:" in turn for turn in turns if "Player 1 (random) ─" in turn)
    run = tortues("replay", "game.json", "--resume", typed=ANSWERS)
    play_so_far, ending = run.out.split("The end")
    assert str(SEED) not in play_so_far
    assert str(SEED) in ending


@GAMES
def test_a_replay_prints_the_same_as_the_game(tortues, game):
    printed = tortues(game, "greedy", "random", "--seed", 5, "--save", "game.json").out
    assert tortues("replay", "game.json").out == printed
    assert tortues("replay", "--resume", "game.json").out == printed


@pytest.mark.parametrize(("game", "game_class"), [("race", Race), ("islands", Islands)])
def test_a_resumed_game_goes_on_as_if_it_had_never_stopped(tortues, game, game_class):
    save(play(game_class(2, 5), ["greedy"] * 2, max_turns=3), "game.json", seats=["greedy"] * 2)
    resumed = tortues("replay", "game.json", "--resume")
    uninterrupted = tortues(game, "greedy", "greedy", "--seed", 5)
    assert resumed.out == uninterrupted.out
    assert load("game.json").over


def test_a_saved_game_never_runs_a_bots_file(tortues):
    write("b.py", "open('ran', 'w').close()\ndef choose(view, rng): return view.legal_moves()[0]")
    save(Race(2, 1), "game.json", seats=["b.py", "random"])
    assert "tortues replay game.json --resume b.py random" in tortues("replay", "game.json").out
    run = tortues("replay", "game.json", "--resume")
    assert run.status == 2
    assert "never runs code" in run.err
    assert not Path("ran").exists()
    assert "needs 2 seats, not 1" in tortues("replay", "game.json", "--resume", "b.py").err
    assert tortues("replay", "game.json", "--resume", "b.py", "random").status == 0
    assert Path("ran").exists()


@pytest.mark.parametrize("path", ["essay.txt", "no/such/folder.json", ".", ""])
def test_a_game_that_cannot_be_saved_does_not_start(tortues, path):
    write("essay.txt", "My essay")
    run = tortues("race", "--save", path)
    assert run.status == 2
    assert run.out == ""
    assert Path("essay.txt").read_text() == "My essay"


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("def choose(view, rng):\n    return [][0]", "b.py: line 2: IndexError"),
        ("def choose(:", "b.py: line 1: SyntaxError"),
        ("raise SystemExit", "b.py: line 1: it exited"),
        ("def choose(view, rng): return 'any+1'", r"player 1's bot: it played 'any\+1'"),
    ],
)
@pytest.mark.parametrize("command", ["race", "simulate"])
def test_a_bots_error_is_one_message(tortues, command, source, cause):
    run = tortues(command, write("b.py", source), "random")
    assert run.status == 2
    assert re.search(cause, run.err.splitlines()[-1])


def test_a_game_that_never_ends_is_stopped(tortues, monkeypatch):
    monkeypatch.setattr("tortues.cli.session.MAX_TURNS", 4)
    run = tortues("race", "--seed", 7, "--save", "game.json")
    assert run.status == 0
    assert run.out.endswith("4 turns, with no winner.\nSeed: 7\n")
    assert len(json.loads(Path("game.json").read_bytes())["moves"]) == 4


def test_a_human_can_quit_and_a_pipe_gets_no_offer_to_save(tortues, folder):
    run = tortues("race", "human", "random", typed="q\ny\n\n")
    assert run.status == 130
    assert "Save" not in run.out
    assert list(folder.iterdir()) == []


@pytest.mark.parametrize("name", ["game.json", "-game.json"])
def test_the_command_to_resume_has_its_own_line_and_keeps_the_options(tortues, name):
    run = tortues("race", "human", "random", f"--save={name}", "--odds", "--lang=fr", typed="q\n")
    _message, command, _interrupted = run.err.splitlines()
    program, *arguments = command.split()
    assert program == "tortues"
    resumed = tortues(*arguments, typed=ANSWERS)
    assert resumed.status == 0
    assert "Chances :" in resumed.out


@needs_c
def test_a_human_can_play_the_expert(tortues):
    assert " wins with " in tortues("race", "human", "expert", typed="1\n" * 100).out


def test_the_start_has_no_english_initials_in_french(tortues):
    printed = tortues("race", "--rules=boxed", "--seed=1", "--lang=fr").out
    letters, _ruler, _ends, legend = printed.split("\n\n")[1].splitlines()
    assert letters == "ooooo"
    assert legend.split()[-5:] == ["Vert", "Jaune", "Bleu", "Rouge", "Violet"]
