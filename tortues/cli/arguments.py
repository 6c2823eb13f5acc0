"""Reading the command line, with help and errors in both languages."""

import argparse
import glob
import locale
import os
import re
import shlex
import subprocess
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import chain
from typing import Any, NoReturn

from tortues import __version__
from tortues.cli.screen import Screen
from tortues.common.errors import TortuesError, one_of, unknown_name
from tortues.common.messages import LANGUAGES, printable, translate, usage
from tortues.race import native
from tortues.race.values.options import ALLOWED


def _number(kind: Callable[[str], object]) -> Callable[[str], object]:
    """Text that is no number passes through, for the library to refuse with the right range."""

    def read(text: str) -> object:
        with suppress(ValueError):
            return kind(text)
        return text

    return read


_WHOLE = _number(lambda text: int(re.sub(r"[,\s](?=\d{3}(?!\d))", "", text)))  # 1,000 or 1 000
_SECONDS = _number(lambda text: float(text.replace(",", ".")))

_ARGUMENTS: dict[str, dict[str, Any]] = {
    "seats": {"metavar": "SEAT", "nargs": "*"},
    "bots": {"metavar": "BOT", "nargs": "*"},
    "entrants": {"metavar": "BOT_OR_FOLDER", "nargs": "*"},
    "file": {"metavar": "FILE", "nargs": "*"},
    "paths": {"metavar": "PATH", "nargs": "*"},
    "--command": {"metavar": "CMD"},
    "--csv": {"metavar": "FILE"},
    "--delay": {"metavar": "S", "type": _SECONDS},
    "--engine": {"metavar": "E", "default": "auto"},
    "--feedback": {"metavar": "FOLDER"},
    "--game": {"metavar": "G", "default": "race"},
    "--games": {"metavar": "N", "type": _WHOLE, "default": 1000},
    "--help": {"action": "store_true"},
    "--jobs": {"metavar": "N", "type": _WHOLE},
    "--json": {"action": "store_true"},
    "--junit": {"metavar": "FILE"},
    "--lang": {"metavar": "L"},
    "--odds": {"action": "store_true"},
    "--open": {"action": "store_true"},
    "--players": {"metavar": "N", "type": _WHOLE, "default": 2},
    "--resume": {"metavar": "SEAT", "nargs": "*"},
    "--rules": {"metavar": "R"},
    "--save": {"metavar": "FILE"},
    "--seed": {"metavar": "N", "type": _WHOLE},
    "--skip": {"metavar": "ID", "nargs": "+", "action": "extend", "default": []},
    "--starter": {"metavar": "FILE"},
    "--timeout": {"metavar": "S", "type": _SECONDS, "default": 1.0},
    "--whole": {"action": "store_true"},
}
COMMANDS = {
    "race": "seats --rules --seed --engine --open --odds --delay --save",
    "islands": "seats --seed --open --delay --save",
    "replay": "file --resume --odds --delay",
    "simulate": "bots --games --game --rules --seed --engine --jobs --json",
    "tournament": "entrants --games --players --game --rules --seed --timeout --jobs --json --csv "
    "--starter",
    "check": "paths --command --starter --rules --whole --skip --jobs --json --csv --junit "
    "--feedback",
    "rules": "--rules",
}


class _Parser(argparse.ArgumentParser):
    def __init__(self) -> None:
        # Without abbreviations, a new option can never break an old call.
        super().__init__(add_help=False, allow_abbrev=False)

    def error(self, message: str) -> NoReturn:
        """Values are checked later, so argparse can only find one missing or one too many."""
        option = re.match(r"argument ([-\w]+)\S*: (expected|ignored)", message)
        if not option:
            raise TortuesError(printable(message))
        cause = usage.NEEDS_VALUE if option[2] == "expected" else usage.TAKES_NO_VALUE
        raise TortuesError(cause(option=option[1]))


def locale_language() -> str:
    variables = ("LC_ALL", "LC_MESSAGES", "LANG")
    name = next(filter(None, map(os.environ.get, variables)), None)
    with suppress(ValueError):
        name = name or locale.getlocale()[0]  # Windows has no variables, and says French_France
    return "fr" if re.match(r"fr(ench)?([_.@-]|$)", name or "", re.IGNORECASE) else "en"


def parse(argv: Sequence[str], screen: Screen) -> argparse.Namespace | None:
    """A command's options, with the command as `name`; or None once help has been shown."""
    anywhere = _Parser()
    anywhere.add_argument("--lang")
    anywhere.add_argument("--help", "-h", action="store_true")
    anywhere.add_argument("--version", action="store_true")
    general, rest = anywhere.parse_known_args(argv)
    if general.lang is not None:
        screen.language = one_of(general.lang, usage.LANGUAGE, LANGUAGES)
    if general.version:
        version = (
            usage.WITH_C(version=__version__, path=native.best_path()) if native.BUILT else None
        )
        screen.say(version or usage.WITHOUT_C(version=__version__))
        return None

    named = bool(rest) and not rest[0].startswith("-")
    name = one_of(rest.pop(0), usage.COMMAND, COMMANDS) if named else "race"
    parser = _parser_of(name, screen.language)
    if general.help:
        screen.write(parser.format_help() if named else _overview(screen.language))
        return None
    options, strays = parser.parse_known_intermixed_args(rest, argparse.Namespace(name=name))
    _refuse_loose_rules(chain(strays, *(v for v in vars(options).values() if type(v) is list)))
    if strays:
        known = [*re.findall(r"--\w+", COMMANDS[name]), "--lang", "--help"]
        raise unknown_name(usage.OPTION, strays[0].partition("=")[0], known)
    return options


def _refuse_loose_rules(words: Iterable[str]) -> None:
    """Without quotes, the shell hands the options of --rules over as seats or paths."""
    for word in words:
        name, *value = re.split("[:=]", word.lower())
        if value and name in ALLOWED and not os.path.lexists(word):
            raise TortuesError(usage.QUOTE_THE_RULES(option=printable(word)))


def _parser_of(name: str, language: str) -> _Parser:
    def placeholder(word: str) -> str:
        return translate(usage.PLACEHOLDERS.get(word, word), language)

    parser = _Parser()
    parser.set_defaults(rules=None, engine="auto", odds=False)  # for a game that has none
    parser.description = translate(usage.COMMANDS[name].capitalized(), language) + "."
    parser.formatter_class = _formatter(translate(usage.USAGE, language))
    group = parser.add_argument_group(translate(usage.ARGUMENTS, language))
    arguments = COMMANDS[name].split()
    for argument in [*arguments, "--lang", "--help"]:
        settings: dict[str, Any] = dict(
            _ARGUMENTS[argument], help=translate(usage.HELP[argument], language)
        )
        if "metavar" in settings:
            settings["metavar"] = placeholder(settings["metavar"])
        group.add_argument(argument, **settings)
    operand = placeholder(_ARGUMENTS[arguments[0]]["metavar"])
    operands = {"replay": "{} ", "tournament": "{} ... ", "rules": ""}.get(name, "[{} ...] ")
    parser.usage = f"tortues {name} {operands.format(operand)}[options]"
    return parser


def _formatter(usage_prefix: str) -> type[argparse.HelpFormatter]:
    class Formatter(argparse.HelpFormatter):
        def add_usage(self, usage: Any, actions: Any, groups: Any, prefix: Any = None) -> None:
            super().add_usage(usage, actions, groups, usage_prefix)

    return Formatter


def _overview(language: str) -> str:
    parser = _Parser()
    parser.usage = f"tortues [{translate(usage.PLACEHOLDERS['COMMAND'], language)}] [--lang fr|en]"
    parser.formatter_class = _formatter(translate(usage.USAGE, language))
    parser.description = translate(usage.ABOUT, language)
    parser.epilog = translate(usage.MORE_HELP, language)
    group = parser.add_argument_group()
    for name, purpose in usage.COMMANDS.items():
        group.add_argument(name, help=translate(purpose, language))
    return parser.format_help()


def expanded(paths: Sequence[str]) -> list[str]:
    """Paths with their wildcards expanded, which Windows' shells leave to the program."""
    found = ([] if os.path.lexists(path) else sorted(glob.glob(path)) for path in paths)
    return [
        match for path, matches in zip(paths, found, strict=True) for match in matches or [path]
    ]


def command_line(*words: object) -> str:
    """A call of tortues that can be pasted into this system's shell."""
    parts = ["tortues", *map(printable, words)]
    return subprocess.list2cmdline(parts) if os.name == "nt" else shlex.join(parts)
