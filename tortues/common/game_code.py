"""The Python code that rebuilds a game, which Hypothesis prints for a counterexample."""

import textwrap
from collections.abc import Sequence

_WIDTH = 72  # leaves room for the indentation that Hypothesis and pytest add
_INDENT = " " * 4


def call_text(function: str, **arguments: object) -> str:
    """A call such as ``Race(players=2, seed=0)``. The `repr` of each argument must be code."""
    listed = ", ".join(f"{name}={value!r}" for name, value in arguments.items())
    return f"{function}({listed})"


def rebuilding_lines(start: str, moves: Sequence[object]) -> list[str]:
    """The lines of one expression, which plays the moves on the game that `start` creates.

    It needs no name but the game's class, and assigns no variable, so it can be pasted anywhere.
    `tortues.play` would not do: it cannot stop between a roll and its question.
    """
    if not moves:
        return [start]
    listed = repr([str(move) for move in moves]) + ","
    move_lines = textwrap.wrap(
        listed,
        _WIDTH,
        initial_indent=_INDENT,
        subsequent_indent=_INDENT + " ",
        break_long_words=False,
        break_on_hyphens=False,
    )
    # The tuple's first item plays the moves, and its second item is the result. Type checkers
    # infer the game's type from this form, but not from "[...] and game".
    return [
        "(lambda game, moves: (list(map(game.play, moves)), game)[1])(",
        f"{_INDENT}{start},",
        *move_lines,
        ")",
    ]
