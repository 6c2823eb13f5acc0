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
    """The lines of the call `start`, with the moves added to its arguments."""
    if not moves:
        return [start]
    function, _, arguments = start.removesuffix(")").partition("(")
    move_lines = textwrap.wrap(
        f"moves={[str(move) for move in moves]},",
        _WIDTH,
        initial_indent=_INDENT,
        subsequent_indent=_INDENT + " " * len("moves=["),
        break_long_words=False,
        break_on_hyphens=False,
    )
    return [f"{function}(", f"{_INDENT}{arguments},", *move_lines, ")"]
