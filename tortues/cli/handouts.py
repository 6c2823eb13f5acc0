"""The ``rules`` command, which prints the rules of a game for a teacher to hand out."""

from argparse import Namespace

from tortues.arena.catalog import game_named
from tortues.cli.screen import Screen


def rules(options: Namespace, screen: Screen) -> int:
    screen.write(game_named(options.game).handout(options.rules, screen.language))
    return 0
