"""What a student is told of a build: its errors, likely mistakes, and what was left out."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from tortues.classroom.compiling.compiler import excerpt
from tortues.classroom.compiling.needs import Needs, definitions_in
from tortues.classroom.compiling.rewriting import (
    DISABLED_FUNCTIONS,
    OWN_MAIN,
    keyboard_calls,
    original_name,
)
from tortues.classroom.compiling.units import Unit
from tortues.classroom.messages import c_programs
from tortues.classroom.submissions.c_source import Piece, closing_bracket, word_at
from tortues.classroom.submissions.submission_files import SubmissionFiles
from tortues.common.messages import Text, listed, printable, problems
from tortues.common.remark import Remark

# Turns the output of the compiler and the linker into messages for a student.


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


# Remarks on a student's C: likely mistakes, and what tortues changed or left out to build it.
#
# A remark does not change the verdict. An example is "game.c:12: n may be used before it is given a
# value".


# For example: game.c:12:9: warning: 'n' is used uninitialized [-Wuninitialized]
_WARNING = re.compile(
    r"^(?:\./)?(?P<file>.+?):(?P<line>\d+):\d+: warning: "
    r"(?P<message>.*) \[-W(?P<option>[-\w]+)=?\]\r?$",
    re.MULTILINE,
)


def add_build_remarks(
    submission: SubmissionFiles,
    units: Sequence[Unit],
    needs: Needs,
    student_names: set[str],
    warnings: Mapping[Unit, str],
) -> None:
    """Add to the submission's remarks. `student_names` are the names that its code defines.

    `warnings` has the compiler's output for each unit that is needed.
    """
    remarks = submission.remarks
    is_whole_program = OWN_MAIN.name in needs.entry_points  # which should read, and may pause
    called: set[str] = set()
    for unit, names in needs.reached.items():
        pieces = [piece for piece in definitions_in(unit, names) if piece.is_function]
        called.update(*(function.called_names for function in pieces))
        mistakes = [*serious_warnings(warnings[unit], pieces), *_stray_semicolons(pieces)]
        if not is_whole_program:
            mistakes += _keyboard_reads(pieces)
        remarks += mistakes

    remarks += [_errors_left_out(unit, needs) for unit in units if not unit.compiles]

    substituted = {name for unit in needs.reached for name in unit.substituted_headers}
    if headers := sorted(substituted):
        remarks.append(
            Remark(c_programs.SUBSTITUTED_HEADERS(names=listed(headers)), is_routine=True)
        )
    functions = sorted((called & DISABLED_FUNCTIONS) - student_names)
    if functions and not is_whole_program:
        remarks.append(Remark(c_programs.DISABLED_CALLS(names=listed(functions)), is_routine=True))


def _mistake(location: str, cause: Text, function: Piece) -> Remark:
    """In a whole program, nothing shows which function a fault comes from."""
    names = (function.name,) if function.name and function.name != "main" else ()
    return Remark(at_location(location, cause), likely_cause_in=names)


def serious_warnings(compiler_output: str, functions: Sequence[Piece]) -> Iterator[Remark]:
    """The compiler's warnings about these functions that nearly always mean a mistake."""
    for warning in _WARNING.finditer(compiler_output):
        line = int(warning["line"])
        for function in functions:
            if not function.has_line(warning["file"], line):
                continue
            if cause := _explain_warning(warning["option"], warning["message"], function):
                remark = _mistake(f"{function.file}:{line}", cause, function)
                is_a_guess = warning["option"] == "maybe-uninitialized"
                yield remark._replace(likely_cause_in=()) if is_a_guess else remark


def _explain_warning(option: str, message: str, function: Piece) -> Text | None:
    """A warning in a beginner's words, or None if it is not worth showing."""
    if option == "return-type" and "non-void" in message:
        return c_programs.NO_RETURN(name=function.name)
    if option == "parentheses" and "assignment" in message:
        return c_programs.ASSIGNMENT_AS_CONDITION
    if option == "sizeof-array-argument":
        return c_programs.SIZE_OF_POINTER
    variable = re.search(r"'(?P<name>\w+)", message)
    if "uninitialized" in option and variable:
        return c_programs.UNINITIALISED(name=variable["name"])
    return None


def _stray_semicolons(pieces: Sequence[Piece]) -> Iterator[Remark]:
    """Mistakes such as ``if (to > 10);``. Clang does not warn of them in preprocessed code."""
    for piece in pieces:
        for index in range(len(piece.words)):
            semicolon = _stray_semicolon_after(piece.words, index)
            if semicolon is not None:
                yield _mistake(piece.tokens[semicolon].location, c_programs.EMPTY_BODY, piece)


def _stray_semicolon_after(words: list[str], index: int) -> int | None:
    """The index of the ``;``, if a statement starts at `index` and has an empty body by mistake."""
    keyword = words[index]
    if keyword == "else":
        body = index + 1
    elif keyword in ("if", "for", "while") and word_at(words, index + 1) == "(":
        body = closing_bracket(words, index + 1) + 1
    else:
        return None
    if word_at(words, body) != ";":
        return None

    following = word_at(words, body + 1)
    is_loop = keyword in ("for", "while")
    if is_loop and following != "{":
        return None  # with no block after it, the loop is probably empty on purpose
    if following == "else":
        return None  # assert() expands to "if (x) ; else"
    return body


def _keyboard_reads(pieces: Sequence[Piece]) -> Iterator[Remark]:
    for piece in pieces:
        for call in keyboard_calls(piece):
            cause = c_programs.READS_KEYBOARD(name=piece.name)
            yield _mistake(call.name.location, cause, piece)


def _errors_left_out(unit: Unit, needs: Needs) -> Remark:
    name = printable(unit.name)
    # With its headers, the file may well have no error.
    detail = "" if unit.missing_headers else first_error(unit)
    message = c_programs.PART_LEFT_OUT if unit in needs.reached else c_programs.FILE_LEFT_OUT
    return Remark(message(name=name), detail, is_routine=True, files=(name,))
