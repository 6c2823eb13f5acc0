"""Finds the students in a class, as Moodle's "Download all submissions" gives it.

Moodle makes a zip with one folder for each student, named like
``Ana Lopez_1234_assignsubmission_file``. On request it makes no folders, and starts the name of
each file in that way instead.
"""

import os
import re
import tempfile
import unicodedata
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from tortues.classroom.messages import hand_ins
from tortues.classroom.submissions.archives import Quota, first_names, is_archive, unpack
from tortues.classroom.submissions.submission_files import is_student_file, is_tool_folder
from tortues.common.messages import Text, printable

_MOODLE_NAME = re.compile(r"(?P<name>[^/\\]+?)_(?P<number>[0-9]{1,18})_assignsubmission_")
_MAX_CLASS_MEGABYTES = 2000
_MAX_CLASS_FILES = 50_000
_MAX_NESTING = 3  # of folders or archives around a class


class Student(NamedTuple):
    name: str
    number: int
    """Moodle's id for the student in this assignment."""
    paths: list[Path]
    """The student's folder, or their files if Moodle made no folders."""


class Class(NamedTuple):
    students: list[Student]
    notes: list[Text]
    """A message for each file that belongs to no student."""


def student_of(path: Path) -> Student | None:
    """The student whom a file or folder belongs to, if Moodle named it."""
    match = _MOODLE_NAME.match(Path(os.path.abspath(path)).name)
    if not match:
        return None
    name = unicodedata.normalize("NFC", match["name"])  # macOS stores accents apart from letters
    return Student(name, int(match["number"]), [path])


def class_in(path: Path, scratch: Callable[[], Path], depth: int = _MAX_NESTING) -> Class | None:
    """The class in a folder or an archive, or None if it holds no class.

    `scratch` gives a folder to unpack into, and is called only if one is needed. A folder with a
    single entry is searched further, up to `depth` levels down.
    """
    if student_of(path):
        return None
    if _is_class_archive(path):
        folder = Path(tempfile.mkdtemp(dir=scratch()), path.name)
        unpack(path, folder, Quota(_MAX_CLASS_MEGABYTES, _MAX_CLASS_FILES), is_student_file)
        path = folder
    if not os.path.isdir(path) or not os.access(path, os.R_OK):
        return None

    entries = [entry for entry in sorted(path.iterdir()) if not is_tool_folder(entry.name)]
    found = _group_by_student(entries)
    if found.students:
        return found
    if len(entries) == 1 and depth > 0:
        return class_in(entries[0], scratch, depth - 1)
    return None


def _is_class_archive(path: Path) -> bool:
    if not (path.is_file() and is_archive(path.name)):
        return False
    return any(_MOODLE_NAME.search(name) for name in first_names(path))


def _group_by_student(entries: list[Path]) -> Class:
    students: dict[int, Student] = {}
    notes = []
    for entry in entries:
        student = student_of(entry)
        if student is None:
            name = printable(entry.name)
            notes.append(hand_ins.PASSED_OVER(name=name, cause=hand_ins.BELONGS_TO_NO_STUDENT))
        elif student.number in students:
            students[student.number].paths.append(entry)
        else:
            students[student.number] = student
    return Class(list(students.values()), notes)
