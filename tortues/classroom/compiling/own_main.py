"""Says whether a student's own ``main`` builds, and whether it uses the checked functions.

The functions are judged without the rest of the program, so right functions do not prove that
there is a game. Here the files that ``main`` leads to are taken whole, as the student would build
them. They have already been compiled, so this costs one run of the linker for each ``main``.
"""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from tortues.classroom.compiling import compiler, remarks
from tortues.classroom.compiling.build_directory import BuildDirectory
from tortues.classroom.compiling.needs import Needs, Reached
from tortues.classroom.compiling.rewriting import REPLACED_FUNCTIONS
from tortues.classroom.compiling.units import Unit
from tortues.classroom.messages import c_programs
from tortues.classroom.submissions.submission_files import SubmissionFiles
from tortues.classroom.submissions.versions import TwoVersions
from tortues.common.machine import require_disk_space
from tortues.common.messages import Text, listed, printable
from tortues.common.remark import Remark

# How GCC and Clang say that nothing declares a name.
_UNKNOWN_NAME = re.compile(r"unknown type name|undeclared|storage size of|incomplete type")
# Such as errno_t or _MAX_PATH, which another system's standard headers may declare.
_SYSTEM_NAME = re.compile(r"'(\w+_t|_\w+)'")


class MainStatus(NamedTuple):
    value: Text | None
    """Such as "builds", or None if tortues cannot know."""
    remark: Remark | None = None


class MainInspector:
    """Finds a submission's `status`. `needs` are those of the checked `functions`."""

    def __init__(
        self,
        directory: BuildDirectory,
        submission: SubmissionFiles,
        units: Sequence[Unit],
        needs: Needs,
        functions: Collection[str],
    ) -> None:
        self._directory = directory
        self._submission = submission.without_remarks()  # the report is about the functions
        self._units = units
        self._functions = functions
        self._checked_code = _function_texts(needs.reached)

    def status(self) -> MainStatus:
        with_main = [unit for unit in self._units if unit.has_main]
        if not with_main:
            return MainStatus(c_programs.NO_MAIN)
        libraries = [unit for unit in self._units if unit not in with_main]
        first, *others = [self._status_of(unit, libraries) for unit in with_main]
        if all(other.value == first.value for other in others):
            return first
        names = _names_of(with_main)
        return _unknown(c_programs.SEVERAL_MAINS(names=listed(names)), files=names)

    def _status_of(self, main_unit: Unit, libraries: Sequence[Unit]) -> MainStatus:
        if not main_unit.compiles:
            return self._status_of_broken([main_unit])
        try:
            needs = Needs([main_unit, *libraries], self._functions, self._submission)
            reached = needs.reach([(main_unit, "main")])
            linked = _whole_units(needs, main_unit)
        except TwoVersions as error:
            return _unknown(c_programs.SEVERAL_VERSIONS, error.text)

        if broken := [unit for unit in linked if not unit.compiles]:
            return self._status_of_broken(broken)
        if headers := [header for unit in linked for header in unit.missing_headers]:
            return _unknown_without(headers)
        if failure := self._link(linked):
            return failure
        if self._checked_code.isdisjoint(_function_texts(reached)):
            remark = c_programs.MAIN_IGNORES_THEM(
                place=printable(main_unit.functions["main"].location)
            )
            return MainStatus(
                c_programs.DOES_NOT_USE_THEM, Remark(remark, files=_names_of([main_unit]))
            )
        return MainStatus(c_programs.BUILDS)

    def _status_of_broken(self, units: Sequence[Unit]) -> MainStatus:
        for unit in units:
            if not may_compile_elsewhere(unit, self._directory.cc):
                remark = c_programs.GAME_HAS_AN_ERROR(name=printable(unit.name))
                return MainStatus(
                    c_programs.DOES_NOT_BUILD,
                    Remark(remark, remarks.first_error(unit), files=_names_of([unit])),
                )
        unit = units[0]
        if unit.missing_headers:
            return _unknown_without(unit.missing_headers)
        cause = c_programs.FOR_ANOTHER_COMPILER(name=printable(unit.name))
        return _unknown(cause, remarks.first_error(unit), _names_of([unit]))

    def _link(self, units: Sequence[Unit]) -> MainStatus | None:
        """None if the units link."""
        assembly_files = [unit.assembly_file for unit in units]
        result = self._directory.run_compiler([*assembly_files, "-lm", "-o", "../game.exe"])
        if result.succeeded:
            return None
        require_disk_space(self._directory.folder)
        if duplicate := remarks.explain_duplicate_symbol(result.output):
            remark = c_programs.GAME_DOES_NOT_LINK(cause=duplicate)
            return MainStatus(c_programs.DOES_NOT_BUILD, Remark(remark))
        undefined = remarks.undefined_symbols(result.output)
        if not undefined:
            return _unknown(c_programs.LINKER_FAILED, compiler.excerpt(result.output))
        missing = [name for name in undefined if name not in REPLACED_FUNCTIONS]
        if not missing:
            return None
        hiding = [unit for unit in self._units if unit.may_hide(missing)]
        if hiding:
            return self._status_of_broken(hiding)
        return _unknown(c_programs.PERHAPS_IN_A_LIBRARY(name=missing[0]))


def may_compile_elsewhere(unit: Unit, cc: compiler.Compiler) -> bool:
    """Whether a unit's errors may come from what this machine lacks, and not from the student."""
    if unit.missing_headers:
        return True
    if unit.uses_constexpr and not compiler.knows_c23(cc):
        return True
    error = remarks.first_error(unit)
    if not _UNKNOWN_NAME.search(error):
        return False
    return bool(unit.substituted_headers or _SYSTEM_NAME.search(error))


def _whole_units(needs: Needs, main_unit: Unit) -> list[Unit]:
    """The units that a linker would take: it takes all of a file, or none of it."""
    units = [main_unit]
    for unit in units:  # the list grows as it is read
        reached = needs.reach((unit, name) for name in sorted(unit.symbols.defined))
        units += [other for other in reached if other not in units]
    return units


def _function_texts(reached: Reached) -> set[tuple[str, ...]]:
    """Functions are compared by their words, since the game may use a copy of a file."""
    return {
        function.fingerprint
        for unit, names in reached.items()
        for name, function in unit.functions.items()
        if name in names and name != "main"
    }


def _unknown_without(headers: Sequence[str]) -> MainStatus:
    return _unknown(c_programs.HEADERS_NOT_FOUND(names=listed(dict.fromkeys(headers))))


def _unknown(cause: Text, detail: Text | str = "", files: tuple[str, ...] = ()) -> MainStatus:
    return MainStatus(None, Remark(c_programs.GAME_UNKNOWN(cause=cause), detail, files=files))


def _names_of(units: Sequence[Unit]) -> tuple[str, ...]:
    return tuple(printable(unit.name) for unit in units)
