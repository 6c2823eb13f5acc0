"""Parsing the command line, with help and error messages in both languages."""

import argparse
import glob
import locale
import os
import re
import shlex
import subprocess
import textwrap
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple, NoReturn

from tortues import __version__
from tortues.cli import messages
from tortues.cli.screen import Screen
from tortues.common.drawing import WIDTH
from tortues.common.errors import TortuesError, one_of, unknown_name
from tortues.common.messages import LANGUAGES, Text, normalized, printable, quoted, translate
from tortues.race import native
from tortues.race.values.rules import ALLOWED

_THOUSANDS_SEPARATOR = re.compile(r"[,\s](?=\d{3}(?!\d))")
_FRENCH_LOCALE = re.compile(r"fr(ench)?([_.@-]|$)", re.IGNORECASE)  # fr_CA.UTF-8, French_France


# These two return a text that is not a number unchanged. The library then refuses it, with a
# message that gives the allowed range.


def _integer(text: str) -> int | str:
    """Read "1000", "1,000" or "1 000"."""
    try:
        return int(_THOUSANDS_SEPARATOR.sub("", text))
    except ValueError:
        return text


def _seconds(text: str) -> float | str:
    """Read "0.5" or "0,5"."""
    try:
        return float(text.replace(",", "."))
    except ValueError:
        return text


# What to pass to argparse's add_argument for each argument. The help texts are in messages.HELP.
_ARGUMENTS: dict[str, dict[str, Any]] = {
    "seats": {"metavar": "SEAT", "nargs": "*"},
    "bots": {"metavar": "BOT", "nargs": "*"},
    "entrants": {"metavar": "BOT_OR_FOLDER", "nargs": "*"},
    "file": {"metavar": "FILE", "nargs": "*"},
    "named_game": {"metavar": "GAME", "nargs": "?"},
    "paths": {"metavar": "PATH", "nargs": "*"},
    "--class": {"action": "store_true", "dest": "each_entry"},
    "--command": {"metavar": "CMD"},
    "--csv": {"metavar": "FILE"},
    "--delay": {"metavar": "S", "type": _seconds},
    "--engine": {"metavar": "E", "default": "auto"},
    "--feedback": {"metavar": "FOLDER"},
    "--feedback-zip": {"metavar": "FILE"},
    "--fill-grades": {"action": "store_true"},
    "--game": {"metavar": "G", "default": "race"},
    "--games": {"metavar": "N", "type": _integer, "default": 1000},
    "--help": {"action": "store_true"},
    "--jobs": {"metavar": "N", "type": _integer},
    "--json": {"action": "store_true"},
    "--junit": {"metavar": "FILE"},
    "--lang": {"metavar": "L"},
    "--odds": {"action": "store_true"},
    "--open": {"action": "store_true"},
    "--play": {"action": "store_true"},
    "--players": {"metavar": "N", "type": _integer, "default": 2},
    "--resume": {"metavar": "SEAT", "nargs": "*"},
    "--review": {"action": "store_true"},
    "--rules": {"metavar": "R"},
    "--save": {"metavar": "FILE"},
    "--seed": {"metavar": "N", "type": _integer},
    "--skip": {"metavar": "ID", "nargs": "+", "action": "extend", "default": []},
    "--starter": {"metavar": "FILE"},
    "--timeout": {"metavar": "S", "type": _seconds, "default": 1.0},
    "--unconfined": {"action": "store_true"},
    "--whole": {"action": "store_true"},
    "--worksheet": {"metavar": "FILE"},
}

# How a help screen groups them, and the commands.
_OPTION_GROUPS = {
    messages.ARGUMENTS: "seats bots entrants file paths named_game",
    messages.WHAT_TO_CHECK: "--play --whole --command --skip",
    messages.THE_GAME: "--game --rules --players --games --timeout --seed --save --resume",
    messages.THE_DISPLAY: "--open --odds --review --delay",
    messages.A_CLASS: "--starter --class --worksheet --fill-grades --feedback-zip --unconfined",
    messages.RESULTS: "--json --csv --junit --feedback",
    messages.OTHER_OPTIONS: "--engine --jobs --lang --help",
}
_COMMAND_GROUPS = {
    messages.TO_PLAY: "race islands replay",
    messages.TO_COMPARE_BOTS: "simulate tournament",
    messages.TO_TEACH: "rules check",
}


class _Syntax(NamedTuple):
    """The arguments of one subcommand."""

    options: str  # keys of _ARGUMENTS, separated by spaces
    operand: str | None = None  # the key of the positional argument
    operand_usage: str = "[{} ...]"  # how the usage line shows it


COMMANDS = {
    "race": _Syntax(
        "--rules --seed --engine --open --odds --review --delay --save", operand="seats"
    ),
    "islands": _Syntax("--seed --open --delay --save", operand="seats"),
    "replay": _Syntax("--resume --odds --review --delay", operand="file", operand_usage="{}"),
    "simulate": _Syntax("--games --game --rules --seed --engine --jobs --json", operand="bots"),
    "tournament": _Syntax(
        "--games --players --game --rules --seed --timeout --jobs --json --csv --starter "
        "--class --feedback-zip --worksheet --unconfined",
        operand="entrants",
        operand_usage="{} ...",
    ),
    "check": _Syntax(
        "--play --command --starter --class --rules --whole --skip --jobs --json --csv --junit "
        "--feedback --feedback-zip --worksheet --fill-grades --unconfined",
        operand="paths",
    ),
    "rules": _Syntax("--game --rules", operand="named_game", operand_usage="[{}]"),
}
_DEFAULT_COMMAND = "race"
_SEATS_OF = {"race": "seats", "islands": "seats", "simulate": "bots"}
_HELP = ("help", "aide")
# Words that people try first, and that are not spelt like the command that they mean.
_MEANT = {
    "course": "race",
    "jouer": "race",
    "play": "race",
    "iles": "islands",
    "ile": "islands",
    "regles": "rules",
    "tournoi": "tournament",
    "verifier": "check",
    "test": "check",
}


class _Parser(argparse.ArgumentParser):
    """A parser that raises `TortuesError`, where argparse would print in English and exit."""

    def __init__(self) -> None:
        # Without abbreviations, a new option can never break an existing script.
        super().__init__(add_help=False, allow_abbrev=False)

    def error(self, message: str) -> NoReturn:
        # Values are checked later, so argparse can only find a missing or an unexpected one.
        match = re.match(r"argument (?P<option>[-\w]+)\S*: (?P<verb>expected|ignored)", message)
        if not match:
            raise TortuesError(printable(message))
        if match["verb"] == "expected":
            raise TortuesError(messages.NEEDS_VALUE(option=match["option"]))
        raise TortuesError(messages.TAKES_NO_VALUE(option=match["option"]))


def locale_language() -> str:
    """Return "fr" if the system's locale is French, and "en" otherwise."""
    return "fr" if _FRENCH_LOCALE.match(_locale_name()) else "en"


def _locale_name() -> str:
    for variable in ("LC_ALL", "LC_MESSAGES", "LANG"):
        if os.environ.get(variable):
            return os.environ[variable]
    with suppress(ValueError):  # Windows has none of those variables
        name, _encoding = locale.getlocale()
        return name or ""
    return ""


def parse(argv: Sequence[str], screen: Screen) -> argparse.Namespace | None:
    """Return the options, with the subcommand as `name`, and set the screen's language.

    For ``--help`` and ``--version``, print the answer and return None.
    """
    general, rest = _general_parser().parse_known_args(argv)
    if general.lang is not None:
        screen.language = one_of(general.lang, messages.LANGUAGE, LANGUAGES)
    if general.version:
        screen.say(_version())
        return None

    if rest and normalized(rest[0]) in _HELP:
        general.help = True
        del rest[0]
    if rest and not rest[0].startswith("-"):
        command = _command_named(rest.pop(0))
    elif general.help:
        screen.write(_overview(screen.language))
        return None
    else:
        command = _DEFAULT_COMMAND

    parser = _command_parser(command, screen.language)
    if general.help:
        screen.write(parser.format_help())
        return None
    options, unknown = parser.parse_known_intermixed_args(rest, argparse.Namespace(name=command))
    _refuse_unquoted_rules(options, unknown)
    if unknown:
        option, _, _value = unknown[0].partition("=")
        if option in ("--players", "--joueurs") and command in _SEATS_OF:
            raise TortuesError(messages.NAME_THE_SEATS(command=_example_with_seats(command, 3)))
        raise unknown_name(messages.OPTION, option, _options_of(command))
    if command in _SEATS_OF:
        _refuse_a_single_seat(command, getattr(options, _SEATS_OF[command]))
    return options


def _command_named(word: str) -> str:
    if meant := _MEANT.get(normalized(word)):
        raise TortuesError(messages.MEANT_COMMAND(word=quoted(word), command=meant))
    return one_of(word, messages.COMMAND, COMMANDS)


def _refuse_a_single_seat(command: str, seats: Sequence[str]) -> None:
    if len(seats) != 1:
        return
    if re.fullmatch("[0-9]", seats[0]):
        example = _example_with_seats(command, min(max(int(seats[0]), 2), 5))
        raise TortuesError(messages.NAME_THE_SEATS(command=example))
    raise TortuesError(messages.ADD_A_BOT(command=command_line(command, seats[0], "greedy")))


def _example_with_seats(command: str, players: int) -> str:
    first = "random" if command == "simulate" else "human"
    return command_line(command, first, *["greedy"] * (players - 1))


def _version() -> Text:
    if native.BUILT:
        return messages.WITH_C(version=__version__, path=native.best_path())
    return messages.WITHOUT_C(version=__version__)


def _refuse_unquoted_rules(options: argparse.Namespace, unknown: Sequence[str]) -> None:
    """Catch ``--rules course squares:12``, where "squares:12" would be taken for a seat or path."""
    words = [*unknown, getattr(options, "named_game", None) or ""]
    for value in vars(options).values():
        if isinstance(value, list):
            words += value
    for word in words:
        name, *values = re.split("[:=]", word.lower())
        if values and name in ALLOWED and not os.path.lexists(word):
            raise TortuesError(messages.QUOTE_THE_RULES(option=printable(word)))


def _general_parser() -> _Parser:
    """A parser for the options that may come anywhere, even before the subcommand."""
    parser = _Parser()
    parser.add_argument("--lang")
    parser.add_argument("--help", "-h", action="store_true")
    parser.add_argument("--version", action="store_true")
    return parser


def _options_of(command: str) -> list[str]:
    return [*COMMANDS[command].options.split(), "--lang", "--help"]


def _command_parser(command: str, language: str) -> _Parser:
    syntax = COMMANDS[command]
    parser = _Parser()
    # The islands have none of these options.
    parser.set_defaults(rules=None, engine="auto", odds=False, review=False)
    parser.description = translate(messages.COMMANDS[command].capitalized(), language) + "."
    parser.epilog = _examples(command, language)
    parser.formatter_class = _formatter(language)

    arguments = _options_of(command)
    if syntax.operand is None:
        parser.usage = f"tortues {command} [options]"
    else:
        arguments.insert(0, syntax.operand)
        placeholder = _placeholder(_ARGUMENTS[syntax.operand]["metavar"], language)
        parser.usage = f"tortues {command} {syntax.operand_usage.format(placeholder)} [options]"

    for title, members in _OPTION_GROUPS.items():
        group = parser.add_argument_group(translate(title, language))  # hidden if it stays empty
        for argument in filter(arguments.__contains__, members.split()):
            settings = dict(_ARGUMENTS[argument])
            settings["help"] = translate(messages.HELP[argument], language)
            if "metavar" in settings:
                settings["metavar"] = _placeholder(settings["metavar"], language)
            group.add_argument(argument, **settings)
    return parser


def _examples(command: str | None, language: str) -> str:
    lines = [translate(messages.EXAMPLES_TITLE, language)]
    for example, purpose in messages.EXAMPLES[command].items():
        lines += [f"  tortues {example}", f"      {translate(purpose, language)}"]
    return "\n".join(lines)


def _placeholder(word: str, language: str) -> str:
    """Translate a word such as FILE. One such as N is the same in both languages."""
    return translate(messages.PLACEHOLDERS.get(word, word), language)


def _formatter(language: str) -> type[argparse.HelpFormatter]:
    """A help formatter that translates the word "usage"."""

    class Formatter(argparse.RawDescriptionHelpFormatter):
        def add_usage(self, line: Any, actions: Any, groups: Any, prefix: Any = None) -> None:
            super().add_usage(line, actions, groups, translate(messages.USAGE, language))

    return Formatter


def _overview(language: str) -> str:
    """The text of ``tortues --help``, which lists the subcommands."""
    parser = _Parser()
    parser.usage = f"tortues [{_placeholder('COMMAND', language)}] [--lang fr|en]"
    parser.formatter_class = _formatter(language)
    parser.description = textwrap.fill(translate(messages.ABOUT, language), WIDTH)
    more = textwrap.fill(translate(messages.MORE_HELP, language), WIDTH)
    parser.epilog = f"{_examples(None, language)}\n\n{more}"
    for title, names in _COMMAND_GROUPS.items():
        group = parser.add_argument_group(translate(title, language))
        for name in names.split():
            group.add_argument(name, help=translate(messages.COMMANDS[name], language))
    return parser.format_help()


def expanded(paths: Sequence[str]) -> list[str]:
    """Expand wildcards such as ``*.py``, which Windows' shells leave to the program."""
    result = []
    for path in paths:
        matches = [] if os.path.lexists(path) else glob.glob(path)
        if matches:
            result += sorted(matches)
        else:
            result.append(path)
    return result


def command_line(*words: object) -> str:
    """Write a ``tortues`` command, quoted so that it can be pasted into this system's shell."""
    parts = ["tortues", *map(printable, words)]
    return subprocess.list2cmdline(parts) if os.name == "nt" else shlex.join(parts)
