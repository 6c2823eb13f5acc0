"""A class, as Moodle's "download all submissions" gives it."""

import os
import re
import tempfile
import unicodedata
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from tortues.classroom.messages import hand_ins
from tortues.classroom.submissions.archives import Allowance, first_names, is_archive, unpack
from tortues.classroom.submissions.submission_files import is_own
from tortues.common.messages import Text, printable

_MOODLE = re.compile(r"([^/\\]+?)_([0-9]{1,18})_assignsubmission_")
_CLASS_MEGABYTES, _CLASS_FILES = 2000, 50_000
_WRAPPERS = 3  # folders or archives around a class


class Student(NamedTuple):
    name: str
    number: int
    paths: list[Path]  # a folder; or files, if Moodle was told to make no folders


class Class(NamedTuple):
    students: list[Student]
    notes: list[Text]


def student_of(path: Path) -> Student | None:
    match = _MOODLE.match(Path(os.path.abspath(path)).name)
    return Student(unicodedata.normalize("NFC", match[1]), int(match[2]), [path]) if match else None


def class_in(path: Path, scratch: Callable[[], Path], depth: int = _WRAPPERS) -> Class | None:
    """The class that a folder or an archive holds, if it is one."""
    if student_of(path):
        return None
    if path.is_file() and is_archive(path.name) and any(map(_MOODLE.search, first_names(path))):
        folder = Path(tempfile.mkdtemp(dir=scratch()), path.name)
        unpack(path, folder, Allowance(_CLASS_MEGABYTES, _CLASS_FILES), is_own)
        path = folder
    if not os.path.isdir(path) or not os.access(path, os.R_OK):
        return None
    entries = [entry for entry in sorted(path.iterdir()) if is_own(f"{entry.name}/")]
    students: dict[int, Student] = {}
    notes = []
    for entry in entries:
        if student := student_of(entry):
            students.setdefault(student.number, student._replace(paths=[])).paths.append(entry)
        else:
            notes.append(
                hand_ins.PASSED_OVER(name=printable(entry.name), cause=hand_ins.NO_STUDENTS)
            )
    if students:
        return Class(list(students.values()), notes)
    return class_in(entries[0], scratch, depth - 1) if depth and len(entries) == 1 else None
