"""A skeleton for a student to fill in."""

import textwrap
from pathlib import Path

from tortues import files
from tortues.check.cases import all_series, functions_for, steps_in
from tortues.check.questions import LAST, MOVE, WINNER
from tortues.race.display.statements import statements
from tortues.race.values.rules import Rules
from tortues.words import alternatives, checking, joined, problems, said, starters

_C = {
    MOVE: "void move_turtle(int square[5], int height[5], int turtle, int steps)",
    LAST: "int last_turtle(const int square[5], const int height[5])",
    WINNER: "int race_winner(const int square[5], const int height[5], const int owned[], "
    "int players)",
}
_PYTHON = {
    MOVE: "def move_turtle(square, height, turtle, steps):",
    LAST: "def last_turtle(square, height):",
    WINNER: "def race_winner(square, height, owned, players):",
}


def _comment(paragraphs: list[str], mark: str) -> str:
    lines = [line for text in paragraphs for line in textwrap.wrap(text, 90) or [""]]
    return "".join(f"{mark} {line}".rstrip() + "\n" for line in lines)


def skeleton(in_c: bool, command: str, rule_set: Rules, language: str) -> str:
    mark, your_code = "//" if in_c else "#", said(starters.YOUR_CODE, language)
    texts = statements(rule_set)
    introduction = starters.INTRODUCTION(rules=rule_set, finish=rule_set.squares)
    title, *head = said(introduction, language).splitlines()
    notes = [note for rule, note in starters.NOTES.items() if rule in texts]
    head += [said(joined(notes, " "), language)] if notes else []
    parts = [_comment([title], mark) + f"{mark}     {command}\n" + _comment(head, mark)]
    families = [group[0] for series in all_series(rule_set) for group in series]
    steps = alternatives(steps_in(rule_set))
    for function in functions_for(rule_set):
        shown = {
            rule for family in families if family.function == function for rule in family.rules
        }
        rules = [f"{rule}. {said(text, language)}" for rule, text in texts.items() if rule in shown]
        purpose = starters.PURPOSES[function](steps=steps)
        if function == LAST and "B5" in texts:
            purpose = starters.ANY_LAST_TURTLE
        body = [f"{mark} {your_code}"]
        if in_c:
            body += [] if function == MOVE else ["return -1;"]
            code = _C[function] + " {\n" + "".join(f"    {line}\n" for line in body) + "}\n"
        else:
            body += ["pass" if function == MOVE else "return -1"]
            code = _PYTHON[function] + "\n" + "".join(f"    {line}\n" for line in body)
        parts.append(_comment([said(purpose, language), *rules], mark) + code)
    return ("\n" if in_c else "\n\n").join(parts)


def write_starter(path: Path, command: str, rule_set: Rules, language: str) -> None:
    if path.suffix.lower() not in (".c", ".py"):
        raise files.cannot_write(path, checking.NOT_A_SOURCE)
    text = skeleton(path.suffix.lower() == ".c", command, rule_set, language)
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        raise files.cannot_write(path, problems.FILE_EXISTS) from None
    except OSError as error:
        raise files.cannot_write(path, files.cause_of(error)) from error
