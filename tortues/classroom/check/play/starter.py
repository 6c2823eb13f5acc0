"""The starter file for ``--play``: a ``main``, under a comment that explains the marked lines."""

import textwrap

from tortues.classroom.messages import starters
from tortues.classroom.submissions.sources import MAIN_STUB
from tortues.common.messages import Text, joined, translate
from tortues.race.reference.legality import rules_in_force
from tortues.race.reference.moves import player_chooses
from tortues.race.values.pieces import COLORS, name_of
from tortues.race.values.rules import Rules, deck_of, most_players

_COMMENT_WIDTH = 90

_C_MAIN = """\
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main(int argc, char *argv[]) {{
    {setup}
    // {your_code}
    {ending}
}}
"""
_PYTHON_MAIN = """\
import sys


def main(players):
    # {your_code}
    {ending}


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 2)
"""


def program_starter(command: str, rules: Rules, language: str, *, in_c: bool) -> str:
    """The text of the file. It quotes the `command` that checks it."""
    mark = "//" if in_c else "#"
    comment = ""
    for paragraph in translate(_instructions(command, rules), language).splitlines():
        is_example = paragraph.startswith(" ")
        lines = [paragraph] if is_example else textwrap.wrap(paragraph, _COMMENT_WIDTH)
        for line in lines or [""]:
            comment += f"{mark} {line}".rstrip() + "\n"
    main = _C_MAIN if in_c else _PYTHON_MAIN
    setup, _, ending = (MAIN_STUB.c if in_c else MAIN_STUB.python).rpartition("\n    ")
    your_code = translate(starters.YOUR_CODE, language)
    return comment + "\n" + main.format(setup=setup, your_code=your_code, ending=ending)


def _instructions(command: str, rules: Rules) -> Text:
    kinds = list(dict.fromkeys(deck_of(rules)))
    # The example takes cards from all through the deck, and ends with its last kind.
    hand = [kinds[-1 - 4 * place % len(kinds)] for place in reversed(range(rules.hand))]

    in_force = rules_in_force(rules)
    notes = [note for rule, note in starters.PLAY_NOTES.items() if rule in in_force]
    if choices := [name_of(card) for card in kinds if player_chooses(card, rules)]:
        notes.insert(0, starters.CHOOSING(cards=joined(choices)))
    if "B3" in in_force or "B5" in in_force:
        notes.append(starters.REFUSING)

    return starters.PLAY_INSTRUCTIONS(
        rules=rules,
        command=command,
        most_players=most_players(rules),
        finish=rules.squares,
        hand=joined(map(name_of, hand), " "),
        colours=joined(map(name_of, COLORS)),
        notes=joined(["", *notes], "\n"),
    )
