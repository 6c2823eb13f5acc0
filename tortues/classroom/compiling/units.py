"""Preprocesses and compiles each of a student's C files alone, to learn what it holds.

A *unit* is what C calls a translation unit: one C file with all that it includes.

Students write for many compilers, old and new. So a file that does not compile is tried again
with options that fit its errors. For example, ``bool done;`` with no ``#include <stdbool.h>`` is
right in C23, and fails at first. Its error names ``bool``, so the next attempt adds that header.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from tortues.classroom.compiling import compiler
from tortues.classroom.compiling.build_directory import BuildDirectory
from tortues.classroom.compiling.outline import Item, outline
from tortues.classroom.compiling.tokens import included_files, quote_path, unescape_path


class _Workaround(NamedTuple):
    """Compiler flags to try when the compiler's output matches a regular expression."""

    error_pattern: str
    flags: tuple[str, ...]


_USE_C23 = _Workaround("error", (compiler.C23,))
_WORKAROUNDS = (
    # These are keywords in C23.
    _Workaround(r"'(bool|true|false|nullptr)'", ("-include", "stdbool.h", "-Dnullptr=((void*)0)")),
    # A student may name a function random or getline: only POSIX reserves those names.
    _Workaround(
        "conflicting types|different kind of symbol|follows non-static", ("-D__STRICT_ANSI__",)
    ),
    # "auto int n;" needs the old meaning of auto, which _C23_KEYWORDS replaces.
    _Workaround(r"\bauto\b|__auto_type|two or more data types", ("-Uauto",)),
    _USE_C23,
)
# Words of C23 that C11 would misread with no error: there, "auto x = 0.5" makes an int.
_C23_KEYWORDS = ("-Dauto=__auto_type", "-Dstatic_assert=_Static_assert")
# GCC finds uninitialised variables only when it optimises.
_WARNING_FLAGS = ("-O1", "-Wall", "-fdiagnostics-color=never")
_MARKER_WITH_OCTAL = re.compile(r'^(?P<start># \d+ )"(?P<file>.*\\[0-7]{3}.*)"', re.MULTILINE)


@dataclass(eq=False)
class Unit:
    """One C file, with all that it includes."""

    name: str
    """Its path within the submission, such as ``src/game.c``."""
    text: str
    """The preprocessor's output, or the source if preprocessing failed. It is read as Latin-1."""
    compiles: bool
    compiler_output: str
    is_c23: bool
    """Whether it must be compiled as C23."""
    items: list[Item] = field(init=False)
    included: set[str] = field(init=False)
    """The paths of the files that it includes, directly or not."""

    def __post_init__(self) -> None:
        self.items = outline(self.text, self.name)
        self.included = included_files(self.text) - {self.name}

    @property
    def uses_constexpr(self) -> bool:
        return any("constexpr" in item.words for item in self.items)


def read_units(directory: BuildDirectory) -> list[Unit]:
    """A unit for each C file that stands alone.

    Beginners often write ``#include "rules.c"`` in main.c. If main.c compiles, rules.c is only a
    part of it. If not, rules.c is a unit, and its items are taken out of main.c.
    """
    units = [
        _SourceFile(directory, path, number).compile()
        for number, path in enumerate(directory.files_to_compile)
    ]
    included = {name for unit in units if unit.compiles for name in unit.included}
    standalone = [unit for unit in units if unit.name not in included]
    if standalone:  # there is none if the files include each other
        units = standalone

    compiling = {unit.name for unit in units if unit.compiles}
    for unit in units:
        if not unit.compiles:
            unit.items = [item for item in unit.items if item.file not in compiling]
    return units


class _SourceFile:
    """One C file in the build directory. Its `number` keeps its temporary files apart."""

    def __init__(self, directory: BuildDirectory, path: Path, number: int) -> None:
        self._directory = directory
        self._path = path
        self._name = path.relative_to(directory.folder).as_posix()
        self._preprocessed = f"../{number}.i"
        # The compiler is given a copy with a safe name. It may be unable to open the real name,
        # or take it for an option.
        self._copy = path.with_name(f"tortues-{number}.c")

    def compile(self, flags: Sequence[str] = ()) -> Unit:
        """Compile it with `flags`. If that fails, add each workaround that fits the errors."""
        unit = self._compile_once(flags)
        if unit.compiles:
            return unit
        failure_to_report = unit
        for workaround in _WORKAROUNDS:
            if not self._is_worth_trying(workaround, unit, flags):
                continue
            retry = self.compile([*flags, *workaround.flags])
            if retry.compiles:
                return retry
            if retry.is_c23 and retry.uses_constexpr:
                failure_to_report = retry  # the errors of C23 code make sense only in C23
        return failure_to_report

    def _is_worth_trying(self, workaround: _Workaround, failed: Unit, flags: Sequence[str]) -> bool:
        if all(flag in flags for flag in workaround.flags):
            return False
        user_chose_standard = compiler.DEFAULT_STANDARD not in self._directory.cc
        if workaround is _USE_C23 and user_chose_standard:
            return False
        return bool(re.search(workaround.error_pattern, failed.compiler_output))

    def _compile_once(self, flags: Sequence[str]) -> Unit:
        is_c23 = compiler.C23 in flags
        result = self._preprocess(flags)
        if result.succeeded:
            text = self._unescape_line_markers()
            arguments = [*_WARNING_FLAGS, "-S", self._preprocessed, "-o", "../unit.s"]
            if is_c23:
                arguments.insert(0, compiler.C23)
            result = self._directory.run_compiler(arguments)
        else:
            text = self._path.read_bytes().decode("latin-1")
        return Unit(
            name=self._name,
            text=text,
            compiles=result.succeeded,
            compiler_output=self._with_real_name(result.output),
            is_c23=is_c23,
        )

    def _preprocess(self, flags: Sequence[str]) -> compiler.Result:
        line_directive = f"#line 1 {quote_path(self._name)}\n".encode("latin-1")
        self._copy.write_bytes(line_directive + self._path.read_bytes())
        source = "./" + self._copy.relative_to(self._directory.folder).as_posix()
        options = [*self._directory.include_flags, *_C23_KEYWORDS, *flags, "-w"]
        return self._directory.run_compiler([*options, "-E", source, "-o", self._preprocessed])

    def _unescape_line_markers(self) -> str:
        """Take the octal escapes, which Clang 23 refuses, out of the preprocessed file.

        Returns the file's new text.
        """

        def unescaped(marker: re.Match[str]) -> str:
            return marker["start"] + quote_path(unescape_path(marker["file"]))

        file = self._directory.folder / self._preprocessed
        text = _MARKER_WITH_OCTAL.sub(unescaped, file.read_bytes().decode("latin-1"))
        file.write_bytes(text.encode("latin-1"))
        return text

    def _with_real_name(self, output: str) -> str:
        """The compiler's output, with the student's name for the file in place of the copy's."""
        copy_path = re.compile(rf"^[^\s:]*{re.escape(self._copy.name)}", re.MULTILINE)
        return copy_path.sub(lambda _: self._name, output)  # a string would be read as a template
