"""The starter files that ``--starter`` writes."""

import textwrap
from collections.abc import Iterable
from pathlib import Path

from tortues.classroom.check.student_functions import signatures
from tortues.classroom.messages import marking, starters
from tortues.classroom.submissions.sources import FUNCTION_STUBS, MAIN_STUB
from tortues.common import files
from tortues.common.messages import Text, alternatives, joined, translate
from tortues.race.reference.legality import rules_in_force
from tortues.race.reference.moves import player_chooses
from tortues.race.statements import statements
from tortues.race.values.pieces import COLORS, name_of
from tortues.race.values.rules import Rules, deck_of, most_players
from tortues.verify.assignment import Assignment
from tortues.verify.functions.cases import all_series, steps_in
from tortues.verify.functions.questions import DEAL, DRAW, LAST, MOVE, WINNER
from tortues.verify.functions.whole_games import DRAW_RULE_IDS, deal_rule_ids

# The starter file: empty functions for a student to fill in, each under the rules for it.


_COMMENT_WIDTH = 90


_PYTHON_PARAMETERS = {
    MOVE: "square, height, turtle, steps",
    LAST: "square, height",
    WINNER: "square, height, owned, players",
    DEAL: "players",
    DRAW: "hand, place, pile, discards",
}


def write_starter(path: Path, command: str, assignment: Assignment, language: str) -> None:
    """Write it in C or in Python, as the path's suffix says. It quotes the `command` to run."""
    suffix = path.suffix.lower()
    if suffix not in (".c", ".py"):
        raise files.cannot_write(path, marking.NOT_A_SOURCE)
    in_c = suffix == ".c"
    if assignment.play:
        text = program_starter(command, assignment.rules, language, in_c=in_c)
    else:
        text = _Starter(assignment, language, in_c=in_c).text(command)
    files.write_new(path, text)


class _Starter:
    def __init__(self, assignment: Assignment, language: str, *, in_c: bool) -> None:
        self._assignment = assignment
        self._rules = assignment.rules
        self._statements = statements(assignment.rules)
        self._language = language
        self._in_c = in_c
        self._comment_mark = "//" if in_c else "#"

    def text(self, command: str) -> str:
        sections = [self._introduction(command)]
        if self._assignment.whole:
            sections.append(self._about_cards())
        for function in self._assignment.functions:
            stub = self._c_stub(function) if self._in_c else self._python_stub(function)
            sections.append(self._comment_on(function) + stub)
        blank_lines = "\n" if self._in_c else "\n\n"
        return blank_lines.join(sections)

    def _introduction(self, command: str) -> str:
        introduction = starters.INTRODUCTION(rules=self._rules, finish=self._rules.squares)
        title, *paragraphs = translate(introduction, self._language).splitlines()
        notes = [note for rule, note in starters.NOTES.items() if rule in self._statements]
        if notes:
            paragraphs.append(translate(joined(notes, " "), self._language))
        unwrapped_command = f"{self._comment_mark}     {command}\n"
        return self._comment([title]) + unwrapped_command + self._comment(paragraphs)

    def _about_cards(self) -> str:
        comment = self._comment(translate(starters.CARDS, self._language).splitlines())
        if self._in_c:
            return f"{comment}#define HAND {self._rules.hand}\n"
        return f"{comment}HAND = {self._rules.hand}\n"

    def _comment_on(self, function: str) -> str:
        paragraphs = [translate(self._purpose(function), self._language)]
        rule_ids = _rules_for(function, self._rules)
        for rule, statement in self._statements.items():
            if rule in rule_ids:
                paragraphs.append(f"{rule}. {translate(statement, self._language)}")
        return self._comment(paragraphs)

    def _purpose(self, function: str) -> Text:
        if not self._in_c and function in starters.PYTHON_PURPOSES:
            return starters.PYTHON_PURPOSES[function]
        if function == LAST and "B5" in self._statements:
            return starters.ANY_LAST_TURTLE
        return starters.PURPOSES[function](steps=alternatives(steps_in(self._rules)))

    def _c_stub(self, function: str) -> str:
        [signature] = signatures([function], self._rules)
        body = self._placeholder()
        if statement := FUNCTION_STUBS[function].c:
            body += f"    {statement}\n"
        return signature.text + " {\n" + body + "}\n"

    def _python_stub(self, function: str) -> str:
        head = f"def {function}({_PYTHON_PARAMETERS[function]}):\n"
        return f"{head}{self._placeholder()}    {FUNCTION_STUBS[function].python}\n"

    def _placeholder(self) -> str:
        return f"    {self._comment_mark} {translate(starters.YOUR_CODE, self._language)}\n"

    def _comment(self, paragraphs: Iterable[str]) -> str:
        comment = ""
        for paragraph in paragraphs:
            if not paragraph:
                comment += f"{self._comment_mark}\n"
            for line in textwrap.wrap(paragraph, _COMMENT_WIDTH):
                comment += f"{self._comment_mark} {line}\n"
        return comment


def _rules_for(function: str, rules: Rules) -> frozenset[str]:
    """The rules that a function must follow."""
    if function == DEAL:
        return deal_rule_ids(rules) | {"R1"}
    if function == DRAW:
        return DRAW_RULE_IDS
    groups = [group for series in all_series(rules) for group in series]
    return frozenset(
        rule for group in groups if group.function == function for rule in group.rule_ids
    )


# The starter file for ``--play``: a ``main``, under a comment that explains the marked lines.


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
