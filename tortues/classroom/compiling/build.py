"""Builds a program from a student's functions and a ``main`` that belongs to tortues.

A *unit* is one C file with its headers, after preprocessing. A *piece* is one of its top-level
definitions or declarations. The docstring of this package follows an example through all the steps.
"""

import re
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from tortues.classroom.compiling import compiler
from tortues.classroom.compiling import remarks as compiling_remarks
from tortues.classroom.compiling.build_directory import BOT_HEADER, BuildDirectory, headers_left_out
from tortues.classroom.compiling.needs import Needs, definitions_in, without_other_programs
from tortues.classroom.compiling.own_main import MainInspector, may_compile_elsewhere
from tortues.classroom.compiling.remarks import add_build_remarks, serious_warnings
from tortues.classroom.compiling.rewriting import (
    OWN_MAIN,
    Signature,
    has_signature_error,
    rewrite,
    wrapper_for,
)
from tortues.classroom.compiling.units import SHARE_VARIABLES, Unit, read_units
from tortues.classroom.messages import c_programs
from tortues.classroom.processes.scratch import scratch_folder
from tortues.classroom.submissions.c_source import Piece, without_line_markers
from tortues.classroom.submissions.submission_files import SubmissionFiles
from tortues.common.errors import TortuesError
from tortues.common.machine import machine_fault, require_disk_space
from tortues.common.messages import Text, joined, listed, printable
from tortues.common.remark import Remark

# GCC finds uninitialised variables only when it optimises.
_WARNING_FLAGS = ("-O1", "-Wall")
_SUPPORT_FILES = (
    Path(__file__).with_name("support.c"),
    Path(__file__).with_name("include") / BOT_HEADER,
)


class DoesNotCompile(TortuesError):
    """A file that is needed has errors."""

    def __init__(self, file: str, output: str, missing_headers: Sequence[str] = ()) -> None:
        cause: Text | str = output
        if missing_headers:
            not_found = c_programs.HEADERS_NOT_FOUND(names=listed(missing_headers))
            cause = joined([not_found, output], "\n")
        super().__init__(c_programs.DOES_NOT_COMPILE(name=printable(file), output=cause))
        self.args = (file, output, missing_headers)  # so that pickle can rebuild the error
        self.output = output


class BeyondTortues(TortuesError):
    """The compiler accepts a file that tortues fails to read. That is not the student's fault."""

    @classmethod
    def in_unit(cls, unit: Unit, cause: str) -> "BeyondTortues":
        return cls(c_programs.BEYOND_TORTUES(name=printable(unit.name), cause=cause))


class Build:
    """Looks for the `wanted` functions in a submission's C files. `link` then makes the program.

    If several files have a ``main``, those that lead to a string that matches `sought_text` are
    preferred.
    """

    def __init__(
        self,
        submission: SubmissionFiles,
        wanted: Sequence[Signature],
        cc: compiler.Compiler,
        sought_text: re.Pattern[str] | None = None,
    ) -> None:
        self.directory = BuildDirectory(submission, cc)
        self._submission = submission
        self._first_analysis = threading.Lock()  # taken once, and never released
        self._signatures = {signature.name: signature for signature in wanted}
        self._units = read_units(self.directory)
        if sought_text:
            self._units = without_other_programs(self._units, sought_text, submission)
        self._needs = Needs(self._units, self._signatures, submission)
        for unit in self._units:
            sought = unit.words.intersection(self._signatures) - self._needs.entry_points.keys()
            if unit.compiles and (lost := sought & unit.symbols.exported):
                raise BeyondTortues.in_unit(unit, printable(min(lost)))
        reached = self._needs.reached
        self._student_names = {
            name for unit, names in reached.items() for name in names & unit.symbols.defined
        }
        self._rewritten = {unit: f"../student-{number}" for number, unit in enumerate(reached)}

        self.functions = list(self._needs.entry_points)
        """The wanted functions that were found. `link` removes those with a wrong signature."""
        self.wrong_signatures: dict[str, Text] = {}
        """The error message for each function with a wrong signature. `link` fills it in."""
        self.sources = sorted(
            {piece.file for unit, names in reached.items() for piece in definitions_in(unit, names)}
        )
        """The student's files that define something that is needed."""
        self.locations = {name: self._function(name).location for name in self.functions}
        """Where each function that was found is defined, such as ``game.c:12``."""

    def link(self, main: Path, macros: Mapping[str, int], sanitizers: Sequence[str]) -> Path:
        """Build the program, and return its path.

        `main` is the C file of tortues that calls the student's functions. It is compiled with
        `macros`. For each wanted function, a macro ``HAS_name`` tells it whether it may call
        ``tortues_name``. Get `sanitizers` from `compiler_check`, which tests the compiler.
        """
        self._check_missing_headers()
        self.raise_if_needed_file_is_broken()
        self._raise_if_a_trap_is_reached()

        flags = ["-g", "-w", *sanitizers]
        if len(self._rewritten) > 1:
            flags.append(SHARE_VARIABLES)
        objects = [self._compile_unit(unit, flags) for unit in self._rewritten]
        warnings = {unit: self._analyse(unit, _WARNING_FLAGS) for unit in self._rewritten}
        add_build_remarks(self._submission, self._units, self._needs, self._student_names, warnings)
        main_object = self._compile_main(main, macros)  # last, once wrong signatures are known

        arguments = [*sanitizers, main_object, *objects, "-lm", "-o", "../program.exe"]
        result = self.directory.run_compiler(arguments)
        if not result.succeeded:
            require_disk_space(self.directory.folder)
            undefined = compiling_remarks.undefined_symbols(result.output)
            if cause := compiling_remarks.needs_visual_studio(undefined):
                raise BeyondTortues(cause)
            for unit in self._units:
                if unit.may_hide(undefined):
                    raise self._error_for(unit)
                if unit in self._rewritten and (lost := unit.symbols.exported & set(undefined)):
                    raise BeyondTortues.in_unit(unit, printable(min(lost)))
            raise TortuesError(compiling_remarks.explain_link_failure(result.output))
        return self.directory.folder.with_name("program.exe")

    def main_status(self) -> Text | None:
        """Whether the student's own ``main`` builds and uses the functions. Call it after `link`.

        It is None if tortues cannot know. A remark gives the reason for that, or for a failure.
        """
        inspector = MainInspector(
            self.directory, self._submission, self._units, self._needs, self._signatures
        )
        value, remark = inspector.status()
        if remark:
            # It replaces the routine remark that quotes the same error.
            remarks = self._submission.remarks
            if remark.detail:
                remarks[:] = [other for other in remarks if other.detail != remark.detail]
            remarks.append(remark)
        return value

    def remark_on_unset_arrays(self) -> None:
        """Ask GCC's static analyser, which sees more than its warnings do. Clang has no such flag.

        It is slow, so call this only to explain an endless loop. It runs once, in any thread.
        """
        if not self._first_analysis.acquire(blocking=False):
            return
        for unit in self._rewritten:
            with suppress(TortuesError):  # a hint is not worth the verdict
                output = self._analyse(unit, ["-fanalyzer"])
                self._submission.remarks += serious_warnings(output, list(unit.functions.values()))

    def _analyse(self, unit: Unit, flags: Sequence[str]) -> str:
        """The compiler's warnings about the rewritten unit."""
        arguments = [*flags, "-S", f"{self._rewritten[unit]}.i", "-o", "../analysed.s"]
        return self.directory.run_compiler(arguments, is_c23=unit.is_c23).output

    def _function(self, name: str) -> Piece:
        return self._needs.entry_points[name].functions[name]

    def raise_if_needed_file_is_broken(self) -> None:
        """Raise an error if a unit is too broken to tell which functions it has."""
        missing = [name for name in self._signatures if name not in self.functions]
        for unit in self._units:
            if unit.compiles:
                continue
            is_unreadable = unit in self._needs.reached and not unit.has_reliable_pieces
            if is_unreadable or not self.functions or unit.may_hide(missing):
                raise self._error_for(unit)

    def raise_if_needed_file_has_any_error(self) -> None:
        """For a whole program, which its author cannot build with an error anywhere in a file."""
        for unit in self._needs.reached:
            if not unit.compiles and not may_compile_elsewhere(unit, self.directory.cc):
                raise self._error_for(unit)

    def _check_missing_headers(self) -> None:
        """Raise an error if a needed file's meaning may depend on one, or else add a remark."""
        for unit in self._needs.reached:
            # A header in quotes may be the student's own, and define a macro that the file tests.
            quoted = headers_left_out(unit.text, only_quoted=True)
            if quoted and self.directory.any_tests_a_macro({unit.name, *unit.included}):
                name = printable(unit.name)
                raise TortuesError(c_programs.NEEDS_HEADERS(name=name, names=listed(quoted)))
            if unit.missing_headers:
                remark = c_programs.HEADERS_LEFT_OUT(names=listed(unit.missing_headers))
                self._submission.remarks.append(Remark(remark, is_routine=True))

    def _raise_if_a_trap_is_reached(self) -> None:
        """A piece that was removed counts too, if it may define something that is needed."""
        for unit, names in self._needs.reached.items():
            variables = names - unit.functions.keys()
            for piece in [*unit.traps, *unit.removed]:
                if piece.name in names or (not piece.name and variables & set(piece.declarators)):
                    others = [each for name, each in unit.functions.items() if name not in names]
                    raise self._error_for(unit, others)

    def _error_for(self, unit: Unit, left_out: Sequence[Piece] = ()) -> TortuesError:
        require_disk_space(self.directory.folder)
        if unit.uses_constexpr and not compiler.knows_c23(self.directory.cc):
            return machine_fault(c_programs.NEEDS_C23(name=printable(unit.name)))
        errors = compiling_remarks.compiler_errors(unit.compiler_output, left_out)
        return DoesNotCompile(unit.name, errors, unit.missing_headers)

    def _compile_unit(self, unit: Unit, flags: Sequence[str]) -> str:
        """Compile the rewritten unit with its wrappers. Returns the path of the object file."""
        source = f"{self._rewritten[unit]}.i"
        object_file = f"{self._rewritten[unit]}.o"
        functions = [name for name in self.functions if self._needs.entry_points[name] is unit]
        text = rewrite(unit, self._needs, self._student_names)
        for name in functions:
            if name != OWN_MAIN.name:
                text += wrapper_for(self._function(name), self._signatures[name])
        (self.directory.folder / source).write_bytes(text.encode("latin-1"))

        arguments = [*flags, "-c", source, "-o", object_file]
        result = self.directory.run_compiler(arguments, is_c23=unit.is_c23)
        if result.succeeded:
            return object_file

        wrong = [name for name in functions if has_signature_error(name, result.output)]
        if not wrong:
            require_disk_space(self.directory.folder)
            if unit.compiles:  # it did, before it was rewritten
                raise BeyondTortues.in_unit(unit, compiling_remarks.compiler_errors(result.output))
            raise self._error_for(unit)
        for name in sorted(wrong):
            self.functions.remove(name)
            self.wrong_signatures[name] = self._explain_wrong_signature(name)
        return self._compile_unit(unit, flags)  # the other functions can still be called

    def _explain_wrong_signature(self, name: str) -> Text:
        function = self._function(name)
        start, body_start = function.tokens[0].start, function.tokens[len(function.head)].start
        head = self._needs.entry_points[name].text[start:body_start]
        on_one_line = " ".join(without_line_markers(head).split())
        cause = c_programs.WRONG_SIGNATURE(
            name=name, expected=self._signatures[name].text, found=printable(on_one_line)
        )
        return compiling_remarks.at_location(function.location, cause)

    def _compile_main(self, main: Path, macros: Mapping[str, int]) -> str:
        """Returns the path of the object file."""
        values = dict(macros)
        for name in self._signatures:
            values[f"HAS_{name}"] = 1 if name in self.functions else 0
        flags = tuple(f"-D{macro}={value}" for macro, value in values.items())
        object_file = "../main.o"
        object_code = _main_object_code(self.directory.cc, main, flags)
        (self.directory.folder / object_file).write_bytes(object_code)
        return object_file


@lru_cache(16)
def _main_object_code(cc: compiler.Compiler, main: Path, flags: tuple[str, ...]) -> bytes:
    """Compile a ``main`` of tortues. It is cached, since most students of a class share it."""
    with scratch_folder() as folder:
        for source in (main, *_SUPPORT_FILES):
            (folder / source.name).write_bytes(source.read_bytes())
        result = cc.run(["-O3", *flags, "-c", main.name, "-o", "main.o"], folder)
        if not result.succeeded:
            raise compiler.BrokenCompiler(compiler.excerpt(result.output))
        return (folder / "main.o").read_bytes()
