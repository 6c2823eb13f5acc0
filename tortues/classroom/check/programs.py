"""Chooses which of a submission's files a check of functions judges."""

import threading
from pathlib import Path

from tortues.classroom.check import c_harness
from tortues.classroom.check.c_program import CProgram
from tortues.classroom.check.python_program import PythonProgram
from tortues.classroom.check.student_program import StudentProgram
from tortues.classroom.compiling.program import Build
from tortues.classroom.messages import hand_ins
from tortues.classroom.submissions.python_files import scripts_for
from tortues.classroom.submissions.submission_files import SubmissionFiles, sources_in, walk
from tortues.common.errors import TortuesError
from tortues.common.messages import Text, joined
from tortues.verify.assignment import Assignment

_OTHER_FILES_NAMED = 3


class NothingToCheck(TortuesError):
    """The submission has no C or Python file."""


def load_program(
    files: SubmissionFiles, single_file: Path | None, assignment: Assignment, stop: threading.Event
) -> StudentProgram:
    """Choose between a submission's C and its Python. C wins if it has any of the functions.

    :param single_file: the source file that was given, if it was not a folder or an archive.
    :param stop: is set when the check is cancelled.
    """
    build = None
    if source_files(files, single_file, ".c"):
        signatures = c_harness.signatures(assignment.functions, assignment.rule_set)
        build = Build(files, signatures, single_file)
    python_files = source_files(files, single_file, ".py")
    if build and (build.functions or not python_files):
        return CProgram(files, stop, build, assignment)
    if not python_files:
        raise NothingToCheck(no_source_message(files))

    scripts = {} if single_file else scripts_for(assignment.functions, files)
    if len(python_files) == 1:  # it may import its functions, or make them in any other way
        scripts = dict.fromkeys(assignment.functions, python_files[0])
    if build and not any(name in script.read_text("latin-1") for name, script in scripts.items()):
        # The Python does not have the functions either, and a compile error may hide them in the C.
        return CProgram(files, stop, build, assignment)
    return PythonProgram(files, stop, scripts, single_file)


def source_files(files: SubmissionFiles, single_file: Path | None, suffix: str) -> list[Path]:
    if single_file is None:
        return sources_in(files.folder, suffix)
    return [files.folder / single_file.name] if single_file.suffix.lower() == suffix else []


def no_source_message(files: SubmissionFiles) -> Text:
    names = [files.name_of(path) for path in walk(files.folder)]
    if not names:
        return hand_ins.NO_SOURCE
    if len(names) > _OTHER_FILES_NAMED:
        names = [*names[:_OTHER_FILES_NAMED], "..."]
    return hand_ins.ONLY(cause=hand_ins.NO_SOURCE, names=joined(names))
