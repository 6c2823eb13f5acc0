"""Remarks on a student's C: likely mistakes, and what tortues changed or left out to build it.

A remark does not change the verdict. An example is "game.c:12: n may be used before it is given a
value".
"""

import re
from collections.abc import Iterator, Mapping, Sequence

from tortues.classroom.compiling.diagnostics import at_location, first_error
from tortues.classroom.compiling.needs import Needs, definitions_in
from tortues.classroom.compiling.rewriting import DISABLED_FUNCTIONS, OWN_MAIN, keyboard_calls
from tortues.classroom.compiling.units import Unit
from tortues.classroom.messages import c_programs
from tortues.classroom.submissions.c_source import Piece, closing_bracket, word_at
from tortues.classroom.submissions.submission_files import SubmissionFiles
from tortues.common.messages import Text, listed, printable
from tortues.common.remark import Remark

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
