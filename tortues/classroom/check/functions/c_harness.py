"""Builds a student's C functions with ``harness.c``, the program that calls them."""

from collections.abc import Sequence
from pathlib import Path

from tortues.classroom.compiling.build import Build
from tortues.classroom.compiling.compiler_check import Flags, finds_memory_errors
from tortues.classroom.compiling.rewriting import ARRAY, INT, Signature
from tortues.race.values.rules import Rules, deck_of
from tortues.verify.functions.questions import DEAL, DRAW, LAST, MOVE, WINNER

HARNESS = Path(__file__).with_name("harness.c")


def signatures(functions: Sequence[str], rules: Rules) -> list[Signature]:
    """The C signatures that a student must give to these functions."""
    array_of_hands = f"int[{rules.hand}]"
    all_signatures = [
        Signature(
            MOVE,
            "void move_turtle(int square[5], int height[5], int turtle, int steps)",
            returns=False,
            parameters=(ARRAY, ARRAY, INT, INT),
        ),
        Signature(
            LAST,
            "int last_turtle(const int square[5], const int height[5])",
            returns=True,
            parameters=(ARRAY, ARRAY),
        ),
        Signature(
            WINNER,
            "int race_winner(const int square[5], const int height[5], const int owned[], "
            "int players)",
            returns=True,
            parameters=(ARRAY, ARRAY, ARRAY, INT),
        ),
        Signature(
            DEAL,
            "int deal_game(int players, int square[5], int height[5], int owned[], "
            "int hands[][HAND], int pile[])",
            returns=True,
            parameters=(INT, ARRAY, ARRAY, ARRAY, array_of_hands, ARRAY),
        ),
        Signature(
            DRAW,
            "void draw_card(int hand[HAND], int place, int pile[], int *pile_size, "
            "int discards[], int *discards_size)",
            returns=False,
            parameters=(ARRAY, INT, ARRAY, ARRAY, ARRAY, ARRAY),
        ),
    ]
    return [signature for signature in all_signatures if signature.name in functions]


def link_with_harness(build: Build, rules: Rules, sanitizer_flags: Flags) -> Path:
    """Returns the path of the executable."""
    macros = {
        "SANITIZED": 1 if finds_memory_errors(sanitizer_flags) else 0,
        "HAND": rules.hand,
        "DECK": len(deck_of(rules)),
    }
    return build.link(HARNESS, macros, sanitizer_flags)
