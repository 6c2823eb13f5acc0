"""Build a student's C with the harness."""

from collections.abc import Sequence
from pathlib import Path

from tortues.classroom.compiling.program import Build
from tortues.classroom.compiling.proving import sanitizers as _sanitizers
from tortues.classroom.compiling.rewriting import Signature
from tortues.race.values.rules import Rules, deck_of
from tortues.verify.questions import DEAL, DRAW, LAST, MOVE, WINNER

HARNESS = Path(__file__).with_name("harness.c")


def signatures(functions: Sequence[str], rule_set: Rules) -> list[Signature]:
    board, row = "int square[5], int height[5]", f"int[{rule_set.hand}]"
    fixed_board = board.replace("int", "const int")
    piles = "int pile[], int *pile_size, int discards[], int *discards_size"
    every: dict[str, tuple[str, str, tuple[int | str, ...]]] = {
        MOVE: ("void", f"{board}, int turtle, int steps", (1, 1, 0, 0)),
        LAST: ("int", fixed_board, (1, 1)),
        WINNER: ("int", f"{fixed_board}, const int owned[], int players", (1, 1, 1, 0)),
        DEAL: (
            "int",
            f"int players, {board}, int owned[], int hands[][HAND], int pile[]",
            (0, 1, 1, 1, row, 1),
        ),
        DRAW: ("void", f"int hand[HAND], int place, {piles}", (1, 0, 1, 1, 1, 1)),
    }
    return [
        Signature(name, f"{result} {name}({parameters})", result != "void", kinds)
        for name, (result, parameters, kinds) in every.items()
        if name in functions
    ]


def with_harness(build: Build, rule_set: Rules) -> Path:
    sanitizers = _sanitizers(build.directory.cc)
    macros = {"SANITIZED": int(any("address" in flag for flag in sanitizers))}
    macros |= {"HAND": rule_set.hand, "DECK": len(deck_of(rule_set))}
    return build.link(HARNESS, macros, sanitizers)
