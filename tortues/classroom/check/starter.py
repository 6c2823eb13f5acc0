"""A skeleton for a student to fill in."""

import textwrap
from pathlib import Path

from tortues.classroom.check.c_harness import signatures
from tortues.classroom.messages import marking, starters
from tortues.common import files
from tortues.common.messages import alternatives, joined, translate
from tortues.race.display.statements import statements
from tortues.race.reference.legality import rule_for
from tortues.verify.cases import all_series, steps_in
from tortues.verify.examination import Assignment
from tortues.verify.questions import DEAL, DRAW, LAST, MOVE, WINNER

_PYTHON = {
    MOVE: "def move_turtle(square, height, turtle, steps):",
    LAST: "def last_turtle(square, height):",
    WINNER: "def race_winner(square, height, owned, players):",
    DEAL: "def deal_game(players):",
    DRAW: "def draw_card(hand, place, pile, discards):",
}
_RESULTS = {LAST: "-1", WINNER: "-1", DEAL: "0"}


def _comment(paragraphs: list[str], mark: str) -> str:
    lines = [line for text in paragraphs for line in textwrap.wrap(text, 90) or [""]]
    return "".join(f"{mark} {line}".rstrip() + "\n" for line in lines)


def skeleton(in_c: bool, command: str, assignment: Assignment, language: str) -> str:
    rule_set = assignment.rule_set
    in_c_terms = {one.name: one.text for one in signatures(assignment.functions, rule_set)}
    mark, your_code = "//" if in_c else "#", translate(starters.YOUR_CODE, language)
    texts = statements(rule_set)
    introduction = starters.INTRODUCTION(rules=rule_set, finish=rule_set.squares)
    title, *head = translate(introduction, language).splitlines()
    notes = [note for rule, note in starters.NOTES.items() if rule in texts]
    head += [translate(joined(notes, " "), language)] if notes else []
    parts = [_comment([title], mark) + f"{mark}     {command}\n" + _comment(head, mark)]
    if assignment.whole:
        definition = f"#define HAND {rule_set.hand}\n" if in_c else f"HAND = {rule_set.hand}\n"
        parts.append(_comment(translate(starters.CARDS, language).splitlines(), mark) + definition)
    of_whole_games = {
        DEAL: {"R1", "R2", "R3", rule_for("start", rule_set), rule_for("deck", rule_set), "R6"},
        DRAW: {"R6", "R7"},
    }
    families = [group[0] for series in all_series(rule_set) for group in series]
    steps = alternatives(steps_in(rule_set))
    for function in assignment.functions:
        shown = of_whole_games.get(function) or {
            rule for family in families if family.function == function for rule in family.rules
        }
        rules = [
            f"{rule}. {translate(text, language)}" for rule, text in texts.items() if rule in shown
        ]
        purpose = starters.PURPOSES[function](steps=steps)
        if function == LAST and "B5" in texts:
            purpose = starters.ANY_LAST_TURTLE
        if not in_c:
            purpose = starters.IN_PYTHON.get(function, purpose)
        body = [f"{mark} {your_code}"]
        if in_c:
            body += [f"return {_RESULTS[function]};"] if function in _RESULTS else []
            code = in_c_terms[function] + " {\n" + "".join(f"    {line}\n" for line in body) + "}\n"
        else:
            result = "[], [], [], [], []" if function == DEAL else _RESULTS.get(function)
            body += [f"return {result}" if result else "pass"]
            code = _PYTHON[function] + "\n" + "".join(f"    {line}\n" for line in body)
        parts.append(_comment([translate(purpose, language), *rules], mark) + code)
    return ("\n" if in_c else "\n\n").join(parts)


def write_starter(path: Path, command: str, assignment: Assignment, language: str) -> None:
    if path.suffix.lower() not in (".c", ".py"):
        raise files.cannot_write(path, marking.NOT_A_SOURCE)
    files.write_new(path, skeleton(path.suffix.lower() == ".c", command, assignment, language))
