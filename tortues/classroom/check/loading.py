"""Which of a submission's files a check of functions judges, and the remarks on the others."""

import ast
import re
import threading
from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path

from tortues.classroom.check import student_functions
from tortues.classroom.check.student_functions import CFunctions, PythonFunctions, StudentFunctions
from tortues.classroom.check.whole_programs import with_marks
from tortues.classroom.compiling.build import Build
from tortues.classroom.compiling.compiler import find_compiler
from tortues.classroom.messages import marking, submitted
from tortues.classroom.processes.confinement import Confinement
from tortues.classroom.submissions.python_source import modules_used, packages_imported_by, tree_of
from tortues.classroom.submissions.sources import (
    is_c,
    is_starter,
    names_called_in,
    names_defined_in,
)
from tortues.classroom.submissions.submission import UntouchedStarter, no_source
from tortues.classroom.submissions.submission_files import PROGRAM_SUFFIXES, SubmissionFiles, walk
from tortues.classroom.submissions.versions import Definition, choose_definition
from tortues.common.errors import TortuesError
from tortues.common.files import decoded
from tortues.common.messages import Text, listed, printable
from tortues.common.remark import Remark
from tortues.race.values.rules import Rules
from tortues.verify.assignment import Assignment
from tortues.verify.functions.questions import FUNCTIONS

# Chooses which of a submission's files a check of functions judges.


def load_functions(
    files: SubmissionFiles,
    assignment: Assignment,
    confinement: Confinement,
    stop: threading.Event,
) -> StudentFunctions:
    """The submission's functions, in C or in Python. Raises `TwoVersions` if it has both.

    :param stop: is set when the check is cancelled.
    """
    wanted = assignment.functions
    build = None
    if files.programs(".c"):
        signatures = student_functions.signatures(wanted, assignment.rules)
        build = Build(files, signatures, find_compiler(confinement))
    python_files = files.programs(".py")
    if not build and not python_files:
        raise no_source(files)

    # One definition stands for all the work in each language.
    in_python = _definitions(python_files, wanted, files)
    python_work = min(
        (each for found in in_python.values() for each in found),
        key=lambda each: each.is_in_starter,
        default=None,
    )
    c_work = _work_in_c(build, wanted, files) if build else None
    work = [definition for definition in (c_work, python_work) if definition]
    if work and all(definition.is_in_starter for definition in work):
        raise UntouchedStarter(*(files.name_of(definition.path) for definition in work))
    if c_work and python_work:
        is_c = choose_definition(next(iter(in_python)), work, files) is c_work
    else:
        is_c = not python_work
    if build and is_c:
        return CFunctions(files, stop, build, assignment)

    if len(python_files) == 1:  # it may import its functions, or make them in any other way
        scripts = dict.fromkeys(wanted, python_files[0])
    else:
        scripts = {
            name: choose_definition(name, found, files).path for name, found in in_python.items()
        }
    return PythonFunctions(files, stop, scripts, confinement)


def _work_in_c(build: Build, wanted: Sequence[str], files: SubmissionFiles) -> Definition | None:
    found = []
    for function, location in build.locations.items():
        path = files.folder / location.rpartition(":")[0]
        found.append(Definition(path, location, "C", is_starter(path, function)))
    if not found:  # a file can be too broken for the build to see its functions
        found = [first for first, *_ in _definitions(files.programs(".c"), wanted, files).values()]
    return min(found, key=lambda definition: definition.is_in_starter, default=None)


def _definitions(
    paths: Sequence[Path], wanted: Sequence[str], files: SubmissionFiles
) -> dict[str, list[Definition]]:
    """Each wanted function's definitions in these files. One that has none is left out."""
    found: dict[str, list[Definition]] = {}
    for path in paths:
        lines = names_defined_in(path)
        for function in filter(lines.__contains__, wanted):
            location = f"{files.name_of(path)}:{lines[function]}"
            definition = Definition(
                path, location, _fingerprint(path, files), is_starter(path, function)
            )
            found.setdefault(function, []).append(definition)
    return found


def _fingerprint(path: Path, files: SubmissionFiles) -> tuple[object, ...]:
    """Two copies of a file do different things if the modules that they import differ."""
    sources = [module.read_bytes() for module in modules_used(path, files.folder)]
    return tuple(ast.dump(tree) if (tree := tree_of(source)) else source for source in sources)


# Remarks on which of a submission's source files were judged, and which were not.


_MAX_NEIGHBOURS = 50
_COMMAND = re.compile(r"^\W*tortues check \S+\.(?:c|py)\b.*", re.MULTILINE)
_RULES_OPTION = re.compile(r"""--rules ("[^"]*"|'[^']*'|\S+)""")


def remark_on_sources(files: SubmissionFiles, judged: Collection[str]) -> None:
    """Afterwards, every source file is judged, or is named in a remark."""
    paths = [path for path in walk(files.folder) if path.suffix.lower() in PROGRAM_SUFFIXES]
    has_own_tortues = any(
        "tortues" in path.relative_to(files.folder).with_suffix("").parts for path in paths
    )
    unexplained = []
    for path in paths:
        name = files.name_of(path)
        if name not in judged:
            if not any(name in remark.files for remark in files.remarks):
                unexplained.append(name)
        elif not is_c(path) and not has_own_tortues and "tortues" in packages_imported_by(path):
            files.remarks.append(Remark(submitted.IMPORTS_TORTUES(name=name)))
    if unexplained and judged:
        remark = submitted.UNNEEDED_FILES(names=listed(unexplained))
        files.remarks.append(Remark(remark, is_routine=True))


def advice_to_play(files: SubmissionFiles) -> Text | None:
    """For a submission with no function that can be called: it may be a whole game."""
    marked = with_marks([*files.programs(".c"), *files.programs(".py")])
    return marking.ADD_PLAY(name=files.name_of(marked[0])) if marked else None


def remark_on_the_header(files: SubmissionFiles, judged: Collection[str], rules: Rules) -> None:
    """A starter quotes the command that checks it, which may have other rules than this check."""
    for path in walk(files.folder):
        if files.name_of(path) in judged and (
            command := _COMMAND.search(decoded(path.read_bytes()))
        ):
            option = _RULES_OPTION.search(command[0])
            with suppress(TortuesError):
                theirs = Rules(option[1].strip("\"'") if option else "course")
                if theirs != rules:
                    remark = marking.OTHER_RULES(
                        name=files.name_of(path), theirs=theirs, ours=rules
                    )
                    files.remarks.append(Remark(remark, likely_cause_in=(*FUNCTIONS, "main")))


def rest_of_the_project(file: Path, wanted: Collection[str]) -> Text | None:
    """A hint, if a file beside this one defines a function that it calls or that is `wanted`.

    A neighbour that shares a wanted function with it is another version, or another student's.
    """
    with suppress(OSError, TortuesError):
        own = set(names_defined_in(file))
        # A Python file's imports already bring the files that it needs.
        lacking = {*wanted, *(names_called_in(file) if is_c(file) else ())} - own
        for neighbour in sorted(file.parent.glob(f"*{file.suffix}"))[:_MAX_NEIGHBOURS]:
            defined = set(names_defined_in(neighbour))
            if defined & lacking and not defined & own & set(wanted):
                return submitted.REST_IS_BESIDE(
                    name=printable(min(defined & lacking)), file=printable(neighbour.name)
                )
    return None
