"""Rewrites a student's preprocessed C into the code that is really compiled.

`rewrite` removes what is not needed, renames ``main``, and redirects some library calls to the
functions in support.c:

    system("cls")    becomes    tortues_nothing(0, "cls")
    time(NULL)       becomes    tortues_time(NULL)
    getchar()        becomes    (tortues_key("game.c:12"), getchar())

`wrapper_for` then writes the function through which tortues calls one of the student's.

A whole program, for ``--play``, keeps its ``main``, and play_host.c replaces its sources of
chance.
"""

from collections.abc import Collection, Iterator
from enum import Enum, auto
from typing import NamedTuple

from tortues.classroom.compiling.needs import Needs
from tortues.classroom.compiling.units import Unit
from tortues.classroom.submissions.c_source import Call, Piece, is_name

RENAMED_MAIN = "tortues_students_main"

_PAUSES = {"sleep", "usleep", "nanosleep", "Sleep", "_sleep", "delay"}
_ALERTS = {"Beep", "MessageBeep", "MessageBoxA"}
_SEEDING = {"srand", "srandom", "srand48"}
_CONSOLE_CONTROL = {"system", "clrscr", "gotoxy", "textcolor", "textbackground"}
_DISABLED_IN_A_WHOLE_PROGRAM = _PAUSES | _ALERTS | _CONSOLE_CONTROL
DISABLED_FUNCTIONS = _DISABLED_IN_A_WHOLE_PROGRAM | _SEEDING

_KEY_READS = {"getch", "_getch", "getche", "_getche"}
_CONIO_INPUT = _KEY_READS | {"kbhit", "_kbhit"}
_KEYBOARD_INPUT = {"getchar", "scanf", "scanf_s", "gets"} | _CONIO_INPUT
_STREAM_INPUT = {"fgets", "fgetc", "getc", "fscanf", "getline", "fread"}
# What the macro stdin expands to on Linux and macOS, and on Windows.
_STDIN_NAMES = {"stdin", "__stdinp"}
_WINDOWS_STREAMS = {"__iob_func", "__acrt_iob_func"}

REPLACED_FUNCTIONS = DISABLED_FUNCTIONS | _CONIO_INPUT | {"itoa"}
"""The library functions that a student may call even if this machine lacks them."""

_CLOCK_REPLACEMENTS = {"time": "tortues_time", "clock": "tortues_clock"}
_SOURCES_OF_CHANCE = {"getpid", "arc4random", "arc4random_uniform", "gettimeofday", "clock_gettime"}
_REPLACEMENTS_IN_A_WHOLE_PROGRAM = {
    **_CLOCK_REPLACEMENTS,
    **dict.fromkeys(_SEEDING, "tortues_srand"),
    **{name: f"tortues_{name}" for name in _SOURCES_OF_CHANCE},
    "_getpid": "tortues_getpid",
}
_SUPPORT_PROTOTYPES = (
    "int tortues_nothing(int, ...), tortues_getch(void); void tortues_key(const char *);"
    " long long tortues_time(void *), tortues_clock(void);"
    " void tortues_srand(long); unsigned tortues_arc4random(void),"
    " tortues_arc4random_uniform(unsigned); int tortues_getpid(void), tortues_drop_input(void *),"
    " tortues_gettimeofday(void *, void *), tortues_clock_gettime(int, void *);"
)


class ParameterKind(Enum):
    """What tortues passes for one parameter of a student's function."""

    INT = auto()
    ARRAY = auto()
    """An array of ints."""


INT = ParameterKind.INT
ARRAY = ParameterKind.ARRAY


class Signature(NamedTuple):
    """A function that the student must write, and that tortues calls."""

    name: str
    text: str
    """Its prototype, as it is shown to the student."""
    returns: bool
    """Whether it returns an int."""
    parameters: tuple[ParameterKind | str, ...]
    """Each is INT, ARRAY, or the name of the C type that the parameter points to."""


OWN_MAIN = Signature("main", "int main(int argc, char *argv[])", returns=True, parameters=())
"""Ask for this alone to build the student's whole program. It gets no wrapper."""


class _Edit(NamedTuple):
    """Replaces ``text[start:end]``. If the two offsets are equal, it is an insertion."""

    start: int
    end: int
    replacement: str


def rewrite(unit: Unit, needs: Needs, student_names: Collection[str]) -> str:
    """The text to compile for a unit. Every line keeps its number.

    `student_names` are the names that the student defines. A call to one of these is left alone,
    even if a library function has the same name.
    """
    is_whole_program = OWN_MAIN.name in needs.entry_points
    named = set(needs.reached[unit])  # also what takes no code, as in "sizeof table"
    edits: list[_Edit] = []
    for piece in reversed(unit.pieces):  # a name is declared before it is used
        start, end = piece.tokens[0].start, piece.tokens[-1].end
        if piece in unit.removed or _is_unnamed(piece, unit, named):
            edits.append(_erase(unit, start, end))
            continue
        kept = piece.tokens
        if piece.name and not _has_the_body_that_runs(piece.name, unit, needs):
            kept = kept[: len(piece.head)]
            edits.append(_erase(unit, piece.tokens[len(kept)].start, end, leaving=";"))
        else:
            edits += _redirect_library_calls(piece, student_names, is_whole_program)
            edits += _report_keyboard_reads(piece)
        if piece.is_function or not (piece.declared_function or "extern" in piece.words):
            named.update(piece.words[: len(kept)])
        if not is_whole_program:
            edits += [_Edit(t.start, t.end, RENAMED_MAIN) for t in kept if t.text == "main"]
    # The compiler expects a line marker on the first line.
    first_line, _, rest = _apply(edits, unit.text).partition("\n")
    return f"{first_line}\n{_SUPPORT_PROTOTYPES}\n{rest}"


def _is_unnamed(piece: Piece, unit: Unit, named: set[str]) -> bool:
    """Whether it is a function, or a variable with a value, that can be left out."""
    if piece.defines_a_type:
        return False
    if piece.name:
        return piece.name not in named
    variables = unit.symbols.defined.intersection(piece.words) - unit.functions.keys()
    return piece.has_initializer and bool(variables) and named.isdisjoint(variables)


def _has_the_body_that_runs(function: str, unit: Unit, needs: Needs) -> bool:
    is_its_own = unit.functions[function].is_static or needs.owners.get(function, unit) is unit
    return function in needs.reached[unit] and is_its_own


def _erase(unit: Unit, start: int, end: int, leaving: str = "") -> _Edit:
    """Remove some code, but keep its line breaks and line markers."""
    _, *later_lines = unit.text[start:end].split("\n")
    kept = [line if line.startswith("#") else "" for line in later_lines]
    return _Edit(start, end, "\n".join([leaving, *kept]))


def _insert(offset: int, text: str) -> _Edit:
    return _Edit(offset, offset, text)


def _redirect_library_calls(
    piece: Piece, student_names: Collection[str], is_whole_program: bool
) -> Iterator[_Edit]:
    disabled = _DISABLED_IN_A_WHOLE_PROGRAM if is_whole_program else DISABLED_FUNCTIONS
    replaced = _REPLACEMENTS_IN_A_WHOLE_PROGRAM if is_whole_program else _CLOCK_REPLACEMENTS
    for call in piece.calls():
        name = call.name
        if name.text in student_names:
            continue
        if name.text in replaced:
            yield _Edit(name.start, name.end, replaced[name.text])
        elif is_whole_program and name.text == "fflush" and _is_on_stdin(call):
            yield _Edit(name.start, name.end, "tortues_drop_input")
        elif is_whole_program and name.text in _KEY_READS and not call.is_statement:
            yield _Edit(name.start, name.end, "tortues_getch")
        elif name.text in disabled or name.text in _CONIO_INPUT:
            yield _Edit(name.start, name.end, "tortues_nothing")
            # Before C23, a variadic function needs a first argument.
            yield _insert(call.opening.end, "0, " if call.argument_words else "0")


def _report_keyboard_reads(piece: Piece) -> Iterator[_Edit]:
    """Call ``tortues_key`` before each read, so that a program stuck on input can say where."""
    for call in keyboard_calls(piece):
        # Octal escapes are safe for any character in a file's name.
        location = "".join(f"\\{byte:03o}" for byte in call.name.location.encode())
        yield _insert(call.name.start, f'(tortues_key("{location}"), ')
        yield _insert(call.closing.end, ")")


def keyboard_calls(piece: Piece) -> Iterator[Call]:
    """The calls in a function that read the keyboard."""
    for call in piece.calls():
        name = call.name.text
        reads_stdin = name in _STREAM_INPUT and _is_on_stdin(call)
        if reads_stdin or name in _KEYBOARD_INPUT:
            yield call


def _is_on_stdin(call: Call) -> bool:
    words = list(call.argument_words)
    if _WINDOWS_STREAMS.intersection(words):  # stdout and stderr are the same call, with 1 and 2
        return any(
            word in _WINDOWS_STREAMS and "0" in words[i : i + 5] for i, word in enumerate(words)
        )
    return not _STDIN_NAMES.isdisjoint(words)


def _apply(edits: list[_Edit], text: str) -> str:
    parts = []
    copied_to = 0
    for edit in sorted(edits):
        parts.append(text[copied_to : edit.start])
        parts.append(edit.replacement)
        copied_to = edit.end
    parts.append(text[copied_to:])
    return "".join(parts)


def wrapper_for(function: Piece, signature: Signature) -> str:
    """C code for a wrapper that calls a student's `function`. For ``int rank(int t)`` it is::

        # 1 "signature of rank"
        static void tortues_check_signature_rank(int t) { int tortues_0; _Static_assert(...); }
        int tortues_rank(int tortues_0) { return rank(tortues_0); }

    The first function is never called. It fails to compile if the student's function does not fit
    the `signature`, and the line marker then lets `has_signature_error` recognise the error.
    """
    name = signature.name
    arguments = []
    declarations = []
    for number, kind in enumerate(signature.parameters):
        argument = f"tortues_{number}"
        arguments.append(argument)
        declarations.append(f"int {argument}" if kind == INT else f"void *{argument}")
    call = f"{name}({', '.join(arguments)})"
    result = call if signature.returns else f"{call}, 0"

    student_parameters = ", ".join(" ".join(words) for words in _typed_parameters(function))
    variables = "; ".join(declarations)
    conditions = _signature_conditions(function, signature, call)
    assertions = "".join(f'_Static_assert({condition}, "");' for condition in conditions)
    return (
        f'\n# 1 "signature of {name}"\n'
        f"static void tortues_check_signature_{name}({student_parameters})"
        f" {{ {variables}; {assertions} }}\n"
        f"int tortues_{name}({', '.join(declarations)}) {{ return {result}; }}\n"
    )


def has_signature_error(name: str, compiler_output: str) -> bool:
    """Whether the compiler refused the wrapper for the function `name`."""
    return f"signature of {name}:" in compiler_output


def _typed_parameters(function: Piece) -> list[list[str]]:
    """Its parameters, or none in the old style, ``f(a) int a; {``, whose list has no types."""
    if function.head[-1] == ";":
        return []
    return function.parameters()


def _signature_conditions(function: Piece, signature: Signature, call: str) -> Iterator[str]:
    """Constant expressions in C, which are all true if the function fits the signature."""
    if signature.returns:
        yield _is_integer(call)
    for words, kind in zip(_typed_parameters(function), signature.parameters, strict=False):
        parameter = _parameter_name(words)
        pointee = f"*{parameter}"
        if kind == INT:
            yield _is_integer(parameter)
        elif kind == ARRAY:
            yield f"{_is_integer(pointee)} && sizeof {pointee} == sizeof(int)"
        else:
            yield f"__builtin_types_compatible_p(__typeof__({pointee}), {kind})"
    if len(function.parameters()) != len(signature.parameters):
        yield "0"


def _parameter_name(words: list[str]) -> str:
    """In ``const Square square[SIZE]`` it is ``square``."""
    if "[" in words:
        words = words[: words.index("[")]
    names = [word for word in words if is_name(word)]
    return names[-1] if names else "unnamed"


def _is_integer(expression: str) -> str:
    # Class 1 is the integers. The + promotes a bool, a char or an enum to int.
    return f"__builtin_classify_type(+{expression}) == 1"


def original_name(function: str) -> str:
    """The name that the student gave to a function of the rewritten program."""
    return function.replace(RENAMED_MAIN, "main")
