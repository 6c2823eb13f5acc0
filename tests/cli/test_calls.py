"""The command's arguments: help, the choice of language, and errors."""

import re
import shlex

import pytest

from tortues import __version__
from tortues.cli.arguments import COMMANDS, parse
from tortues.cli.screen import Screen

# Each wrong command, and a part of its error message.
WRONG = [
    ("rase", "did you mean 'race'"),
    ("race --sed 3", "did you mean '--seed'"),
    ("race humn random", "did you mean 'human'"),
    ("race random", "add a bot"),
    ("race absent.py random", "no such file"),
    ("race --seed", "--seed needs a value"),
    ("race --seed -1", "from 0 to 18446744073709551615, not -1"),
    ("race --seed 1.5", "not '1.5'"),
    ("race --open=yes", "--open takes no value"),
    ("race --rules box", "did you mean 'boxed'"),
    ("race --rules squares:16", "from 5 to 15, not 16"),
    ("race --rules course squares:12", "go in quotes"),
    ("rules --rules course hand=4", "go in quotes"),
    ("rules --rules hand:8,color+2:0,color+1:0,color-1:0", "no card in the pile"),
    ("check a.c --rules tie:left", "tie must be bottom or top"),
    ("race --engine rust", "choose from auto, c, python"),
    ("race --delay nan", "--delay must be"),
    ("race --delay -1", "--delay must be"),
    ("islands random random random random random", "from 2 to 4, not 5"),
    ("islands --odds", "unknown option '--odds'"),
    ("replay", "name one saved game"),
    ("replay absent.json", "no such file"),
    ("simulate human random", "unknown bot 'human'"),
    ("simulate --games 0", "games must be"),
    ("simulate --jobs many", "jobs must be"),
    ("tournament random", "at least 2 entrants"),
    ("tournament random random --csv no/such.csv", "cannot write"),
    ("check", "just one of the three"),
    ("check a.c --command x", "just one of the three"),
    ("check a.c --skip R99", "unknown rule 'R99'"),
    ("check a.c --skip R8 R12 R14 R16", "nothing to check"),
    ("check a.c --csv out --junit out", "two options"),
    ("check --starter a.java", "must end in .c or .py"),
]


@pytest.mark.parametrize(("call", "cause"), WRONG)
def test_a_wrong_call_gets_one_message_in_either_language(tortues, call, cause):
    english = tortues(*call.split())
    french = tortues(*call.split(), "--lang", "fr")
    for run in (english, french):
        assert run.status == 2
        assert run.out == ""
        assert run.err.count("\n") == 1
    assert cause in english.err
    assert cause not in french.err


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_help_in_both_languages(tortues, command):
    english = tortues(*command.split(), "-h", "--lang", "en")
    french = tortues(*command.split(), "-h", "--lang", "fr")
    assert english.out.startswith(f"usage: tortues {command}")
    assert french.out.startswith(f"usage : tortues {command}")
    assert max(map(len, (english.out + french.out).splitlines())) < 80


@pytest.mark.parametrize(
    ("variables", "word"),
    [
        ({"LANG": "fr_CA.UTF-8"}, "Graine"),
        ({"LANG": "fr_FR", "LC_ALL": "C"}, "Seed"),
        ({"LANG": "en_GB", "LC_MESSAGES": "fr"}, "Graine"),
        ({"LANG": "fry_NL"}, "Seed"),
    ],
)
def test_the_language_comes_from_the_locale(tortues, monkeypatch, variables, word):
    for name in ("LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    assert word in tortues().out
    assert "Seed" in tortues("--lang", "en", "race").out


def test_options_may_come_between_seats(tortues):
    between = tortues("race", "random", "--seed", 1, "greedy")
    after = tortues("race", "random", "greedy", "--seed=1")
    assert between == after


def test_the_version_names_the_engine(tortues):
    assert tortues("--version").out.startswith(f"tortues {__version__}, ")
    assert " engine " in tortues("--version").out


@pytest.mark.parametrize(
    ("call", "advice"),
    [
        ("race 3", "tortues race human greedy greedy"),
        ("race human", "tortues race human greedy"),
        ("islands --players 3", "tortues islands human greedy greedy"),
        ("simulate 2", "tortues simulate random greedy"),
        ("îles", "'islands'?"),
    ],
)
def test_a_first_try_gets_the_command_that_was_meant(tortues, call, advice):
    run = tortues(*call.split())
    assert run.status == 2
    assert " ".join(run.err.split()).endswith(advice)


def test_help_and_the_name_of_a_game_need_no_dashes(tortues):
    assert tortues("help").out == tortues("--help").out
    assert tortues("aide", "race").out == tortues("race", "--help").out
    assert tortues("rules", "islands").out == tortues("rules", "--game=islands").out


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_each_help_screen_has_two_examples_that_parse(tortues, command):
    examples = re.findall(r"^  tortues (.*)", tortues("help", *command.split()).out, re.MULTILINE)
    assert len(examples) == 2
    for example in examples:
        assert parse(shlex.split(example), Screen("en")).name == example.split()[0]
