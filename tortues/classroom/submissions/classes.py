"""Finds the students in a class: a download from Moodle or Canvas, or one entry for each."""

import os
import re
import shutil
import tempfile
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from tortues.classroom.messages import submitted
from tortues.classroom.submissions.archive_members import cause_of
from tortues.classroom.submissions.archives import file_paths_in, is_archive
from tortues.classroom.submissions.class_archives import is_work, unpack_class
from tortues.classroom.submissions.download_names import (
    Author,
    EntryName,
    Site,
    canvas_name,
    moodle_name,
)
from tortues.classroom.submissions.lone_files import file_names_in
from tortues.classroom.submissions.tool_files import is_tool_file, is_tool_folder
from tortues.common import files
from tortues.common.errors import TortuesError
from tortues.common.messages import Text, printable

_MAX_NESTING = 3  # of folders or archives around a class
_UPLOAD_COUNTER = re.compile(r"-[0-9]+(?=\.\w+$)")

Scratch = Callable[[], Path]
"""Gives a temporary folder. It is called only if one is needed."""


class Student(NamedTuple):
    author: Author
    entries: list[Path]
    """What the download has for this student."""
    path: Path
    """What to read: the one entry, or a folder with the entries under their original names."""
    renamed: Mapping[str, Path]
    """If `path` is such a folder, the entry that each name in it comes from."""
    problem: Text | None
    """Why some of the files could not be read."""


class Class(NamedTuple):
    students: list[Student]
    notes: list[Text]
    """A message for each file that is left out."""


def class_in(
    path: Path, scratch: Scratch, *, each_entry: bool = False, depth: int = _MAX_NESTING
) -> Class | None:
    """The class in a folder or an archive, or None if it holds no class.

    With `each_entry`, entries that no site has named are students too. A folder with a single entry
    is searched further, up to `depth` levels down. It raises NotOpened if a class's whole archive
    cannot be unpacked.
    """
    if moodle_name(Path(os.path.abspath(path)).name):
        return None
    problems: dict[Path, Text] = {}
    notes: list[Text] = []
    if path.is_file() and is_archive(path.name):
        paths = file_paths_in(path)
        wrappers = _count_wrappers(paths)
        if not each_entry and not _is_download([parts[wrappers] for parts in paths]):
            return None
        path, problems, notes = unpack_class(path, _new_folder(scratch), wrappers)
    if not os.path.isdir(path) or not os.access(path, os.R_OK):
        return None

    entries = [entry for entry in sorted(path.iterdir()) if not _is_from_a_tool(entry.name)]
    students = students_among(entries, scratch, problems)
    if not students and len(entries) == 1 and depth > 0:
        inner = class_in(entries[0], scratch, depth=depth - 1)
        if inner:
            return inner
    if not students and not each_entry:
        return None

    owned = {entry for student in students for entry in student.entries}
    for entry in entries:
        if entry in owned:
            continue
        if each_entry:
            students.append(Student(Author(entry.name), [entry], entry, {}, problems.get(entry)))
        else:
            notes.append(_belongs_to_nobody(entry))
    return Class(students, notes)


def the_one_class(paths: Sequence[Path], scratch: Scratch) -> Class:
    """The class that ``--class`` stands for."""
    found = class_in(paths[0], scratch, each_entry=True) if len(paths) == 1 else None
    if found is None:
        raise TortuesError(submitted.ONE_CLASS)
    if not found.students:
        raise files.cannot_read(paths[0], submitted.EMPTY_CLASS)
    return found


def students_among(
    entries: Sequence[Path], scratch: Scratch, problems: Mapping[Path, Text]
) -> list[Student]:
    """Group by student the files and folders that Moodle or Canvas has named."""
    names = {entry: Path(os.path.abspath(entry)).name for entry in entries}
    read_name = canvas_name if _is_from_canvas(list(names.values())) else moodle_name
    by_author: dict[tuple[Path, Author], dict[Path, EntryName]] = {}
    for entry in entries:
        if name := read_name(names[entry]):
            by_author.setdefault((entry.parent, name.author), {})[entry] = name
    return [
        _student(author, own, scratch, problems) for (_folder, author), own in by_author.items()
    ]


def _student(
    author: Author, names: dict[Path, EntryName], scratch: Scratch, problems: Mapping[Path, Text]
) -> Student:
    entries = list(names)
    # Text that was typed in the browser is no part of the project.
    uploads = [entry for entry in entries if names[entry].is_upload] or entries
    first = uploads[0]
    for entry in uploads:
        if entry in problems:
            return Student(author, entries, first, {}, problems[entry])
    if len(uploads) == 1 and names[first].file is None:
        return Student(author, entries, first, {}, problem=None)

    folder = _new_folder(scratch)
    renamed: dict[str, Path] = {}
    for entry in uploads:
        name = names[entry].file
        if name is None or not name.strip(".") or (folder / name).exists():
            name = entry.name
        try:
            _copy(entry, folder / name)
        except OSError as error:
            problem = files.cannot_read(name, cause_of(error)).text
            return Student(author, entries, first, {}, problem)
        renamed[name] = entry
    if author.site is Site.CANVAS:
        _remove_upload_counters(folder, renamed)
    return Student(author, entries, folder, renamed, problem=None)


def _copy(entry: Path, target: Path) -> None:
    if entry.is_dir():
        shutil.copytree(entry, target, symlinks=True)
    else:
        shutil.copyfile(entry, target)


def _remove_upload_counters(folder: Path, renamed: dict[str, Path]) -> None:
    """Canvas calls a second upload of game.h ``game-1.h``. Undo that if the code needs game.h."""
    used: set[str] = set()
    for name in renamed:
        used |= file_names_in(folder / name)
    plain_names = {name: _UPLOAD_COUNTER.sub("", name) for name in renamed}
    for name, plain in plain_names.items():
        is_the_only_one = list(plain_names.values()).count(plain) == 1
        if is_the_only_one and plain.casefold() in used and name.casefold() not in used:
            (folder / name).rename(folder / plain)
            renamed[plain] = renamed.pop(name)


def _is_download(names: Sequence[str]) -> bool:
    return any(map(moodle_name, names)) or _is_from_canvas(names)


def _is_from_canvas(names: Sequence[str]) -> bool:
    """Whether there are programs among these entries, and Canvas has named all of them."""
    programs = [name for name in names if is_work(name)]
    if not programs or any(map(moodle_name, names)):
        return False
    return all(map(canvas_name, programs))


def _count_wrappers(paths: Sequence[tuple[str, ...]]) -> int:
    """How many folders enclose an archive's several entries, as ``class/`` does in class/ana/."""
    depth = 0
    while len(names := {parts[depth] for parts in paths}) == 1:
        if moodle_name(names.pop()):
            return depth
        if any(len(parts) == depth + 1 for parts in paths):  # the archive has a single file
            return 0
        depth += 1
    return depth


def _is_from_a_tool(name: str) -> bool:
    return is_tool_folder(name) or is_tool_file(name)


def _belongs_to_nobody(entry: Path) -> Text:
    return submitted.PASSED_OVER(name=printable(entry.name), cause=submitted.BELONGS_TO_NO_STUDENT)


def _new_folder(scratch: Scratch) -> Path:
    return Path(tempfile.mkdtemp(dir=scratch()))
