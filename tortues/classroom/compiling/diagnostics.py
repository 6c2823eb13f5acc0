"""Turns the output of the compiler and the linker into messages for a student."""

import re
from collections.abc import Collection, Iterable

from tortues.classroom.compiling.compiler import excerpt
from tortues.classroom.compiling.rewriting import original_name
from tortues.classroom.compiling.units import Unit
from tortues.classroom.messages import c_programs
from tortues.classroom.submissions.c_source import Piece
from tortues.common.messages import Text, printable, problems

_PLACE = re.compile(r"(.+?):(\d+):\d+: ")
_MICROSOFTS_FUNCTION = re.compile(
    r"(?:[sf]?scanf|[sf]?printf|strn?(?:cpy|cat)|strtok|fopen|gets)_s"
)
# Linkers word these two errors differently. Each branch of a pattern captures the symbol's name.
_UNDEFINED_SYMBOL = re.compile(
    r"undefined (?:reference to .|symbol: )(?:__imp_)?(\w+)|\"_(\w+)\", ref"
)
_DUPLICATE_SYMBOL = re.compile(r"multiple definition of .(\w+)|duplicate symbol:? '?_?(\w+)")


def at_location(location: str, cause: Text | str) -> Text:
    """A message that starts with a file and a line."""
    return problems.WITH_CONTEXT(place=printable(location), cause=cause)


def compiler_errors(output: str, left_out: Collection[Piece] = ()) -> str:
    """The compiler's output, without its notes, and without the errors in the pieces `left_out`."""
    # A message starts at the left margin, and the code that it quotes is indented.
    messages = re.split(r"^(?=\S)", output, flags=re.MULTILINE)
    errors = []
    for message in messages:
        first_line, _, _ = message.partition("\n")
        place = _PLACE.match(first_line)
        if place and any(piece.has_line(place[1], int(place[2])) for piece in left_out):
            continue
        if "error" in first_line:
            errors.append(message)
    if not errors:
        return excerpt(output)
    return excerpt("".join(errors))


def first_error(unit: Unit) -> str:
    line, _, _ = compiler_errors(unit.compiler_output).partition("\n")
    return line


def needs_visual_studio(names: Iterable[str]) -> Text | None:
    """If one of these undefined functions is Microsoft's own, such as ``scanf_s``."""
    for name in names:
        if _MICROSOFTS_FUNCTION.fullmatch(name):
            return c_programs.NEEDS_VISUAL_STUDIO(name=name, standard=name.removesuffix("_s"))
    return None


def explain_link_failure(output: str) -> Text:
    if names := undefined_symbols(output):
        return c_programs.UNDEFINED(name=names[0])
    return explain_duplicate_symbol(output) or c_programs.NOT_LINKED(output=excerpt(output))


def undefined_symbols(output: str) -> list[str]:
    return _symbols_in(output, _UNDEFINED_SYMBOL)


def explain_duplicate_symbol(output: str) -> Text | None:
    if names := _symbols_in(output, _DUPLICATE_SYMBOL):
        return c_programs.DEFINED_TWICE(name=original_name(names[0]))
    return None


def _symbols_in(output: str, pattern: re.Pattern[str]) -> list[str]:
    return [name for match in pattern.finditer(output) for name in match.groups() if name]
