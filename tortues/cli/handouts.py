"""The ``rules`` command, which prints the rules of the race for a teacher to hand out."""

from argparse import Namespace

from tortues.cli.screen import Screen
from tortues.race.display.handout import handout
from tortues.race.values.rules import COURSE, as_rules


def rules(options: Namespace, screen: Screen) -> int:
    rules = COURSE if options.rules is None else as_rules(options.rules)
    screen.write(handout(rules, screen.language))
    return 0
