"""Makes mutants of a program: copies with one operator, constant or index changed, or one
statement dropped."""

import ast
import random
import re
from typing import NamedTuple

SWAPS = {
    "<": ["<=", ">"],
    "<=": ["<"],
    ">": [">=", "<"],
    ">=": [">"],
    "==": ["!="],
    "!=": ["=="],
    "+": ["-"],
    "-": ["+"],
    "%": ["/"],
    "++": ["--"],
    "+=": ["="],
    "&&": ["||"],
    "||": ["&&"],
    "min": ["max"],
    "not ": [""],
    "reversed": ["list"],
}
# Comments and strings come first, so that nothing inside them is changed.
TOKEN = re.compile(
    r'''/\*.*?\*/|#[^\n]*|""".*?"""|"[^"\n]*"|->|--|\b(?:min\b|not |reversed\b)|\b\d+\b'''
    r"|\+\+|\+=|&&|\|\||[<>=!]=|[-+<>%]|(?<=\[)[a-z_]+(?=[]:])",
    re.DOTALL,
)
C_STATEMENT = re.compile(r"^ +(?!(?:int|const|char|Card|Pile|Stack|Game|Player|for) )(.*;)", re.M)


class Mutant(NamedTuple):
    line: int
    change: str
    source: str


def replacements(token):
    if token.isdigit():
        return [str(int(token) + 1), str(int(token) - 1)]
    if token not in SWAPS and token.isidentifier():  # an index
        return [f"{token} + 1", "0"]
    return SWAPS.get(token, [])


def statements(source, is_c):
    """The start and the end of each simple statement."""
    if is_c:
        return [match.span(1) for match in C_STATEMENT.finditer(source)]
    line_starts = [0, *(match.end() for match in re.finditer("\n", source))]
    simple = ast.Assign | ast.AugAssign | ast.Delete | ast.Return | ast.Expr
    return [
        (
            line_starts[node.lineno - 1] + node.col_offset,
            line_starts[node.end_lineno - 1] + node.end_col_offset,
        )
        for node in ast.walk(ast.parse(source))
        if isinstance(node, simple) and node.col_offset
    ]


def mutants_of(source, is_c=False):
    """All of them, in an order that is random and always the same."""
    edits = [
        (*match.span(), new) for match in TOKEN.finditer(source) for new in replacements(match[0])
    ]
    edits += [(*span, ";" if is_c else "pass") for span in statements(source, is_c)]
    random.Random(0).shuffle(edits)
    return [
        Mutant(
            line=source.count("\n", 0, start) + 1,
            change=f"{source[start:end][:50]!r} at column {start - source.rfind(chr(10), 0, start)}"
            f" becomes {new!r}",
            source=source[:start] + new + source[end:],
        )
        for start, end, new in edits
    ]
