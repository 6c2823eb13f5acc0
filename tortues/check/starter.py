"""A skeleton for a student to fill in."""

import textwrap
from pathlib import Path

from tortues import files
from tortues.check.cases import all_series
from tortues.check.judging import rule_ids
from tortues.check.questions import LAST, MOVE, WINNER
from tortues.race.values.rules import BOXED
from tortues.words import checking, problems, said, starters
from tortues.words.rules import RULES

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


def skeleton(in_c: bool, command: str, rule_set: str, language: str) -> str:
    mark, your_code = "//" if in_c else "#", said(starters.YOUR_CODE, language)
    head = said(starters.INTRODUCTION(rules=rule_set, command=command), language).splitlines()
    head += [said(starters.BOXED_NOTE, language)] if rule_set == BOXED else []
    parts = [_comment(head, mark)]
    families = [group[0] for series in all_series(rule_set) for group in series]
    for function, purpose in starters.PURPOSES.items():
        shown = {
            rule for family in families if family.function == function for rule in family.rules
        }
        rules = [f"{r}. {said(RULES[r], language)}" for r in rule_ids(rule_set) if r in shown]
        body = [f"{mark} {your_code}"]
        if in_c:
            body += [] if function == MOVE else ["return -1;"]
            code = _C[function] + " {\n" + "".join(f"    {line}\n" for line in body) + "}\n"
        else:
            body += ["pass" if function == MOVE else "return -1"]
            code = _PYTHON[function] + "\n" + "".join(f"    {line}\n" for line in body)
        parts.append(_comment([said(purpose, language), *rules], mark) + code)
    return ("\n" if in_c else "\n\n").join(parts)


def write_starter(path: Path, command: str, rule_set: str, language: str) -> None:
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
