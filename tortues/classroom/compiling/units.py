"""Preprocesses and compiles each of a student's C files alone, to learn what it holds.

A *unit* is what C calls a translation unit: one C file with all that it includes.

Students write for many compilers, old and new. So a file that does not compile is tried again
with options that fit its errors. For example, ``bool done;`` with no ``#include <stdbool.h>`` is
right in C23, and fails at first. Its error names ``bool``, so the next attempt adds that header.

If it still has errors, the compiler says in which pieces. Such a function gets a *trap* for its
body, any other piece is removed, and the rest is compiled again.
"""

import re
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from tortues.classroom.compiling import compiler
from tortues.classroom.compiling.build_directory import (
    BOT_HEADER,
    SEARCH_SUBSTITUTES,
    SUBSTITUTES_FOLDER,
    BuildDirectory,
    header_not_found,
    headers_left_out,
    require_small_source,
)
from tortues.classroom.submissions.c_source import (
    Piece,
    brackets_match,
    functions_in,
    included_files,
    pieces_of,
    quote_path,
    student_code_size,
    unescape_path,
    without_line_markers,
)
from tortues.common.machine import MEGABYTE

# Reads the compiler's assembly for what a C file defines, and what each definition refers to.
#
# The compiler has already resolved scopes and types, so a local variable named ``play`` is never
# taken for the function. This reads the output of GCC and Clang for Linux, macOS and Windows.


_NAME = r"[A-Za-z_.\x80-\xff][\w.$\x80-\xff]*"
_LABEL = re.compile(rf'^"?({_NAME})"?:', re.MULTILINE)
_OPERAND = re.compile(rf"(?<![%@\w]){_NAME}")  # not a register, nor the PLT of rank@PLT
_ADDRESSES = {".quad", ".long", ".xword", ".word", ".4byte", ".8byte"}
_SECTIONS = {".section", ".text", ".data", ".bss"}
_WITHOUT_A_VALUE = {".comm", ".lcomm"}


class Symbols:
    """`words` are those of the student's code. Any other name belongs to the compiler."""

    def __init__(self, assembly: str, words: Set[str]) -> None:
        self._words = words
        labels = set(_LABEL.findall(assembly))
        labels.update(re.findall(rf"\.comm\s+({_NAME})", assembly))
        # macOS and 32-bit Windows put an underscore before each name.
        has_prefix = any(name[0] == "_" and name[1:] in words for name in labels - words)
        self._prefix = "_" if has_prefix else ""
        self._references: dict[str, set[str]] = {}
        self.exported: set[str] = set()
        """What it defines for other files."""
        self.tentative: set[str] = set()
        """Those that are variables with no value, as in ``int x;``. Several files may have one."""
        self._read(assembly)
        self.defined = self._references.keys() & words

    def _read(self, assembly: str) -> None:
        references: set[str] = set()  # of the current label
        is_in_code = False
        private: set[str] = set()
        for line in assembly.split("\n"):
            if label := _LABEL.match(line):
                if not (is_in_code and self._is_local(label[1])):  # or it is the target of a jump
                    references, is_in_code = set(), not self._is_local(label[1])
                self._references[self._in_c(label[1])] = references
                continue
            operation, operands = (*line.split(None, 1), "", "")[:2]
            names = [self._in_c(name) for name in _OPERAND.findall(operands)]
            if operation in _ADDRESSES or operation[:1].isalpha():
                references.update(names)
                is_in_code = operation[0] != "."
            elif operation in _SECTIONS:
                references, is_in_code = set(), False
            elif operation in (".globl", ".global", ".weak"):
                self.exported.update(names)
            elif operation == ".local":
                private.update(names)
            elif operation in _WITHOUT_A_VALUE:
                self._references[names[0]] = set()
                self.tentative.update(names[:1] if operation == ".comm" else ())
            elif operation == ".zerofill":  # macOS: a segment, a section, and then the name
                self._references.update({name: set() for name in names[2:3]})
        self.tentative -= private
        self.exported = (self.exported | self.tentative) & self._references.keys() & self._words

    def _is_local(self, label: str) -> bool:
        return not label.startswith("_") if self._prefix else label.startswith(".L")

    def _in_c(self, name: str) -> str:
        if self._prefix and not name.startswith("_"):
            return f".{name}"  # a local label or a register, which no name in C can equal
        return name.removeprefix(self._prefix)

    def reached_from(self, name: str) -> set[str]:
        """This name and all that it leads to, including what other files must define."""
        reached = [name]
        seen = {name}
        for each in reached:  # the list grows as it is read
            new = self._references.get(each, set()) - seen
            seen |= new
            reached += new
        return seen & self._words


# Preprocesses and compiles each of a student's C files alone, to learn what it holds.


class _Workaround(NamedTuple):
    """Compiler flags to try when the compiler's output matches a regular expression."""

    error_pattern: str
    flags: tuple[str, ...]


_USE_C23 = _Workaround("error", (compiler.C23,))
_WORKAROUNDS = (
    # These are keywords in C23.
    _Workaround(r"'(bool|true|false|nullptr)'", ("-include", "stdbool.h", "-Dnullptr=((void*)0)")),
    # A student may name a function random or getline: only POSIX reserves those names. The
    # second macro is for Apple's headers.
    _Workaround(
        "conflicting types|different kind of symbol|follows non-static",
        ("-D__STRICT_ANSI__", "-D_ANSI_SOURCE"),
    ),
    # "auto int n;" needs the old meaning of auto, which _C23_KEYWORDS replaces.
    _Workaround(r"\bauto\b|__auto_type|two or more data types", ("-Uauto",)),
    _USE_C23,
)
# Words of C23 that C11 would misread with no error: there, "auto x = 0.5" makes an int.
_C23_KEYWORDS = ("-Dauto=__auto_type", "-Dstatic_assert=_Static_assert")
# A variable that a header defines is then one variable, as it was before GCC 10.
SHARE_VARIABLES = "-fcommon"
_TRAP = "{ __builtin_trap(); }"
_ERROR_IN_A_PIECE = re.compile(r"^piece (\d+):[\d:]+ error: ", re.MULTILINE)
_MAX_ROUNDS = 20  # one removal may cause another error, but a real file needs a few rounds
_MAX_PREPROCESSED_BYTES = 32 * MEGABYTE  # more than any system's headers
_MARKER_WITH_OCTAL = re.compile(r'^(?P<start># \d+ )"(?P<file>.*\\[0-7]{3}.*)"', re.MULTILINE)


@dataclass(eq=False)
class Unit:
    """One C file, with all that it includes."""

    directory: BuildDirectory
    name: str
    """Its path within the submission, such as ``src/game.c``."""
    text: str
    """The preprocessor's output, or the source if preprocessing failed. It is read as Latin-1."""
    is_preprocessed: bool
    compiles: bool
    assembly_file: str
    """Where the compiler has put its result, if it compiles."""
    compiler_output: str
    is_c23: bool
    """Whether it must be compiled as C23."""
    pieces: list[Piece] = field(init=False)
    traps: set[Piece] = field(default_factory=set)
    """The functions with an error in their body. Reading `symbols` fills this and `removed`."""
    removed: set[Piece] = field(default_factory=set)
    included: set[str] = field(init=False)
    """The paths of the files that it includes, directly or not."""

    def __post_init__(self) -> None:
        self.pieces = pieces_of(self.text, self.name)
        self.included = included_files(self.text) - {self.name}

    @cached_property
    def words(self) -> set[str]:
        return {word for piece in self.pieces for word in piece.words}

    @cached_property
    def functions(self) -> dict[str, Piece]:
        return {piece.name: piece for piece in reversed(self.pieces) if piece.name}

    @property
    def uses_constexpr(self) -> bool:
        return "constexpr" in self.words

    @cached_property
    def missing_headers(self) -> list[str]:
        """The headers that were not found. It was compiled without them."""
        return headers_left_out(self.text)

    @property
    def substituted_headers(self) -> set[str]:
        names = {Path(path).name for path in self.included if SUBSTITUTES_FOLDER in path}
        return names - {BOT_HEADER}

    @property
    def error_count(self) -> int:
        return self.compiler_output.count(" error: ")

    @property
    def has_reliable_pieces(self) -> bool:
        """With one brace too many, for example, a function would seem to end before its end."""
        return self.compiles or (self.is_preprocessed and brackets_match(self.text))

    @property
    def has_main(self) -> bool:
        return "main" in self.functions or self.may_hide(["main"])

    def may_hide(self, functions: Iterable[str]) -> bool:
        """A file can be too broken for its pieces to show a function."""
        return not self.compiles and not functions_in(self.text).keys().isdisjoint(functions)

    @cached_property
    def symbols(self) -> Symbols:
        """Those of the part of it that compiles."""
        if self.compiles:
            symbols = self._symbols_in(self.assembly_file)
            if self.functions.keys() <= symbols.defined:  # Clang drops an unused static function
                return symbols
        for _ in range(_MAX_ROUNDS if self.is_preprocessed else 0):
            (self.directory.folder / "../pieces.i").write_bytes(self._marked().encode("latin-1"))
            result = _compile(self.directory, "../pieces.i", "../pieces.s", is_c23=self.is_c23)
            if result.succeeded:
                return self._symbols_in("../pieces.s")
            wrong = {self.pieces[int(n)] for n in _ERROR_IN_A_PIECE.findall(result.output)}
            if wrong <= self.removed:
                break
            self.removed |= {each for each in wrong if not each.is_function or each in self.traps}
            self.traps |= {each for each in wrong if each.is_function}
        self.removed = set(self.pieces)
        return Symbols("", self.words)

    def _symbols_in(self, assembly_file: str) -> Symbols:
        return Symbols((self.directory.folder / assembly_file).read_text("latin-1"), self.words)

    def _marked(self) -> str:
        """Its text with a line marker before each piece, so that each error names its piece."""
        parts = []
        copied_to = 0
        for number, piece in enumerate(self.pieces):
            start, end = piece.tokens[0].start, piece.tokens[-1].end
            code = self.text[start:end]
            if piece in self.removed:
                code = ""
            elif piece in self.traps:
                code = self.text[start : piece.tokens[len(piece.head)].start] + _TRAP
            elif piece.is_function and piece.is_static:
                code = f"__attribute__((used)) {code}"
            marker = f'\n# 1 "piece {number}"\n'
            parts += [self.text[copied_to:start], marker, without_line_markers(code)]
            copied_to = end
        return "".join([*parts, self.text[copied_to:]])


def _compile(
    directory: BuildDirectory, preprocessed: str, assembly_file: str, *, is_c23: bool
) -> compiler.Result:
    """With no optimisation, so that the assembly has every call."""
    flags = ["-w", "-O0", "-g0", "-fno-verbose-asm", SHARE_VARIABLES]
    return directory.run_compiler([*flags, "-S", preprocessed, "-o", assembly_file], is_c23=is_c23)


def read_units(directory: BuildDirectory) -> list[Unit]:
    """A unit for each C file that stands alone.

    Beginners often write ``#include "rules.c"`` in main.c. Then rules.c is only a part of main.c,
    unless rules.c compiles and main.c does not.
    """
    sizes: dict[str, int] = {}
    units = [
        _SourceFile(directory, path, number, sizes).compile()
        for number, path in enumerate(directory.files_to_compile)
    ]
    compiling = {unit.name for unit in units if unit.compiles}
    included = set()
    for unit in units:
        if unit.compiles:
            included |= unit.included
        else:
            included |= unit.included - compiling
    standalone = [unit for unit in units if unit.name not in included]
    if standalone:  # there is none if the files include each other
        units = standalone
    return units


class _SourceFile:
    """One C file in the build directory. Its `number` keeps its temporary files apart.

    It adds its size with its headers to `sizes`, which all the files of a submission share.
    """

    def __init__(
        self, directory: BuildDirectory, path: Path, number: int, sizes: dict[str, int]
    ) -> None:
        self._sizes = sizes
        self._directory = directory
        self._path = path
        self._name = directory.name_of(path)
        self._preprocessed = f"../{number}.i"
        self._assembly_file = f"../{number}.s"
        # The compiler is given a copy with a safe name. It may be unable to open the real name,
        # or take it for an option.
        self._copy = path.with_name(f"tortues-{number}.c")

    def compile(self) -> Unit:
        """If it has errors, try each workaround that fits them, and keep those that help."""
        flags: list[str] = []
        unit = self._compile_once(flags)
        for workaround in _WORKAROUNDS:
            if unit.compiles or not self._is_worth_trying(workaround, unit):
                continue
            retry = self._compile_once([*flags, *workaround.flags])
            # The errors of C23 code make sense only in C23.
            is_c23_code = retry.is_c23 and retry.uses_constexpr
            if retry.compiles or retry.error_count < unit.error_count or is_c23_code:
                unit = retry
                flags += workaround.flags
        return unit

    def _is_worth_trying(self, workaround: _Workaround, failed: Unit) -> bool:
        if workaround is _USE_C23:
            user_chose_standard = compiler.DEFAULT_STANDARD not in self._directory.cc.command
            if user_chose_standard or not compiler.has_c23_option(self._directory.cc):
                return False
        return bool(re.search(workaround.error_pattern, failed.compiler_output))

    def _compile_once(self, flags: Sequence[str]) -> Unit:
        is_c23 = compiler.C23 in flags
        result = self._preprocess(flags)
        while (header := header_not_found(result.output)) and self._directory.leave_out(header):
            result = self._preprocess(flags)
        is_preprocessed = result.succeeded
        if is_preprocessed:
            text = self._read_preprocessed()
            result = _compile(
                self._directory, self._preprocessed, self._assembly_file, is_c23=is_c23
            )
        else:
            text = self._path.read_bytes().decode("latin-1")
        return Unit(
            self._directory,
            name=self._name,
            text=text,
            is_preprocessed=is_preprocessed,
            assembly_file=self._assembly_file,
            compiles=result.succeeded,
            compiler_output=self._with_real_name(result.output),
            is_c23=is_c23,
        )

    def _preprocess(self, flags: Sequence[str]) -> compiler.Result:
        line_directive = f"#line 1 {quote_path(self._name)}\n".encode("latin-1")
        self._copy.write_bytes(line_directive + self._path.read_bytes())
        source = "./" + self._copy.relative_to(self._directory.folder).as_posix()
        options = [SEARCH_SUBSTITUTES, *_C23_KEYWORDS, *flags, "-w"]
        return self._directory.run_compiler([*options, "-E", source, "-o", self._preprocessed])

    def _read_preprocessed(self) -> str:
        """Check its size, and take out of it the octal escapes, which Clang 23 refuses."""

        def unescaped(marker: re.Match[str]) -> str:
            return marker["start"] + quote_path(unescape_path(marker["file"]))

        file = self._directory.folder / self._preprocessed
        if file.stat().st_size > _MAX_PREPROCESSED_BYTES:  # refuse it without reading it
            require_small_source({self._name: file.stat().st_size})
        text = _MARKER_WITH_OCTAL.sub(unescaped, file.read_bytes().decode("latin-1"))
        self._sizes[self._name] = student_code_size(text)
        require_small_source(self._sizes)
        file.write_bytes(text.encode("latin-1"))
        return text

    def _with_real_name(self, output: str) -> str:
        """The compiler's output, with the student's name for the file in place of the copy's."""
        copy_path = re.compile(rf"^[^\s:]*{re.escape(self._copy.name)}", re.MULTILINE)
        return copy_path.sub(lambda _: self._name, output)  # a string would be read as a template
