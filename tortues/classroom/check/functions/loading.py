"""Chooses which of a submission's files a check of functions judges."""

import re
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from tortues.classroom.check.functions import c_harness
from tortues.classroom.check.functions.c_functions import CFunctions
from tortues.classroom.check.functions.python_functions import PythonFunctions
from tortues.classroom.check.functions.student_functions import StudentFunctions
from tortues.classroom.compiling.build import Build
from tortues.classroom.compiling.compiler import find_compiler
from tortues.classroom.messages import submitted
from tortues.classroom.processes.confinement import Confinement
from tortues.classroom.submissions.python.definitions import definitions_in, scripts_for
from tortues.classroom.submissions.submission_files import SubmissionFiles, sources_in, walk
from tortues.classroom.submissions.versions import Definition, choose_definition
from tortues.common.errors import TortuesError
from tortues.common.files import decoded
from tortues.common.messages import Text, joined
from tortues.verify.assignment import Assignment

_OTHER_FILES_NAMED = 3


class NothingToCheck(TortuesError):
    """The submission has no C or Python file."""


class UntouchedStarter(Exception):
    """Nothing has been written in the starter files, whose names are its `args`."""


def load_functions(
    files: SubmissionFiles, assignment: Assignment, confinement: Confinement, stop: threading.Event
) -> StudentFunctions:
    """The submission's functions, in C or in Python. Raises `TwoVersions` if it has both.

    :param stop: is set when the check is cancelled.
    """
    build = None
    if files.programs(".c"):
        signatures = c_harness.signatures(assignment.functions, assignment.rules)
        build = Build(files, signatures, find_compiler(confinement))
    python_files = files.programs(".py")
    if not build and not python_files:
        raise NothingToCheck(no_source_message(files))

    c_version = _version_in_c(build, files, assignment.functions) if build else None
    python_version = _version_in_python(python_files, files, assignment.functions)
    versions = [version for version in (c_version, python_version) if version]
    if versions and all(version.definition.is_in_starter for version in versions):
        raise UntouchedStarter(*(files.name_of(version.definition.path) for version in versions))
    if c_version and python_version:
        definitions = [c_version.definition, python_version.definition]
        is_c = choose_definition(c_version.function, definitions, files) is c_version.definition
    else:
        is_c = not python_version
    if build and is_c:
        return CFunctions(files, stop, build, assignment)

    scripts = {} if files.main else scripts_for(assignment.functions, files)
    if len(python_files) == 1:  # it may import its functions, or make them in any other way
        scripts = dict.fromkeys(assignment.functions, python_files[0])
    return PythonFunctions(files, stop, scripts, confinement)


class _Version(NamedTuple):
    """One function that stands for all the work in one language."""

    function: str
    definition: Definition


def _version_in_c(build: Build, files: SubmissionFiles, wanted: Sequence[str]) -> _Version | None:
    for function, location in build.locations.items():
        file, _, _line = location.rpartition(":")
        is_starter = build.is_untouched_starter
        return _Version(function, Definition(files.folder / file, location, "C", is_starter))
    # A file can be too broken for the build to see its functions.
    for path in sources_in(files.folder, ".c"):
        text = decoded(path.read_bytes())
        for function in wanted:
            if match := re.search(rf"\b{function}\s*\([^;{{}}]*\)\s*{{", text):
                line = 1 + text.count("\n", 0, match.start())
                location = f"{files.name_of(path)}:{line}"
                return _Version(function, Definition(path, location, "C", is_in_starter=False))
    return None


def _version_in_python(
    paths: Sequence[Path], files: SubmissionFiles, wanted: Sequence[str]
) -> _Version | None:
    versions = [
        _Version(function, definition)
        for path in paths
        for function, definition in definitions_in(path, files.name_of(path), wanted).items()
    ]
    return min(versions, key=lambda version: version.definition.is_in_starter, default=None)


def no_source_message(files: SubmissionFiles) -> Text:
    names = [files.name_of(path) for path in walk(files.folder)]
    if not names:
        return submitted.NO_SOURCE
    if len(names) > _OTHER_FILES_NAMED:
        names = [*names[:_OTHER_FILES_NAMED], "..."]
    return submitted.ONLY(cause=submitted.NO_SOURCE, names=joined(names))
