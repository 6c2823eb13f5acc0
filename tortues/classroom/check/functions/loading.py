"""Chooses which of a submission's files a check of functions judges."""

import ast
import threading
from collections.abc import Sequence
from pathlib import Path

from tortues.classroom.check.functions import c_harness
from tortues.classroom.check.functions.c_functions import CFunctions
from tortues.classroom.check.functions.python_functions import PythonFunctions
from tortues.classroom.check.functions.student_functions import StudentFunctions
from tortues.classroom.compiling.build import Build
from tortues.classroom.compiling.compiler import find_compiler
from tortues.classroom.processes.confinement import Confinement
from tortues.classroom.submissions.python.imports import modules_used
from tortues.classroom.submissions.python.syntax import tree_of
from tortues.classroom.submissions.sources import is_starter, names_defined_in
from tortues.classroom.submissions.submission import UntouchedStarter, no_source
from tortues.classroom.submissions.submission_files import SubmissionFiles
from tortues.classroom.submissions.versions import Definition, choose_definition
from tortues.verify.assignment import Assignment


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
        signatures = c_harness.signatures(wanted, assignment.rules)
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
