"""Turns the paths that a user gives into one list of `Submission`, for a check or a tournament.

Each entry of a class ends in exactly one submission, or is named in a note.
"""

import os
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from enum import Enum, auto
from functools import cache
from pathlib import Path

from tortues.classroom.messages import marking, submitted
from tortues.classroom.processes.scratch import scratch_folder
from tortues.classroom.submissions.archives import NotOpened, is_archive
from tortues.classroom.submissions.downloads import Download, Scratch, find_download, open_download
from tortues.classroom.submissions.file_names import composed, is_tool_folder
from tortues.classroom.submissions.python_source import (
    imported_files,
    package_of,
    packages_imported_by,
)
from tortues.classroom.submissions.submission import (
    Author,
    EntryName,
    NothingToCheck,
    Site,
    Submission,
    read_names,
)
from tortues.classroom.submissions.submission_files import (
    PROGRAM_SUFFIXES,
    WHOLE_FOLDER,
    is_source,
    walk,
)
from tortues.common import files
from tortues.common.errors import TortuesError
from tortues.common.machine import machine_faults
from tortues.common.messages import Text, printable

# What Canvas adds to a name that is taken: a count, and from the ninth upload a UUID.
_UPLOAD_COUNT = re.compile(r"-[0-9]+(?=\.\w+$)")
_UPLOAD_UUID = re.compile(r"-[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}(?=\.|$)")


class Layout(Enum):
    """What a folder holds, if no site has named its entries."""

    ONE_SUBMISSION = auto()
    PROGRAMS = auto()
    """Each source file, folder or archive in it is a submission, as in a folder of bots."""
    CLASS = auto()
    """``--class``: each entry is a student's. This holds for an archive too."""


@contextmanager
def list_submissions(
    paths: Sequence[Path],
    layout: Layout = Layout.ONE_SUBMISSION,
    is_report: Callable[[Path], bool] = lambda path: False,
) -> Iterator["Listing"]:
    """The archives of classes stay unpacked until the end of the ``with`` block."""
    with ExitStack() as cleanup:
        with machine_faults():
            scratch = cache(lambda: cleanup.enter_context(scratch_folder()))
            listing = Listing(paths, layout, is_report, scratch)
        yield listing


class Listing:
    """`is_report` tells the files that tortues writes, which are nobody's work.

    :ivar notes: a message for each entry that is left out.
    :ivar is_a_class: false if one path stands for one submission.
    """

    def __init__(
        self,
        paths: Sequence[Path],
        layout: Layout,
        is_report: Callable[[Path], bool],
        scratch: Scratch,
    ) -> None:
        self.submissions: list[Submission] = []
        self.notes: list[Text] = []
        self.is_a_class = len(paths) > 1
        self._layout = layout
        self._is_report = is_report
        self._scratch = scratch
        self._taken = {path.resolve() for path in paths}  # a lone file must not use its rivals
        if layout is Layout.CLASS and len(paths) != 1:
            raise TortuesError(submitted.ONE_CLASS)

        students = _students_among(paths)  # as in "check download/*"
        for path, name in zip(paths, files.short_names(paths), strict=True):
            if path not in students or layout is Layout.CLASS:
                self._add_path(path, Author(name))
            elif path == next(iter(students[path])):
                self.submissions.append(_of_student(students[path], {}))

    def _add_path(self, path: Path, author: Author) -> None:
        try:
            download = find_download(path, self._scratch)
        except NotOpened as error:
            self.submissions.append(Submission(author, path, {}, problem=error))
            return
        if download:
            self._add_download(download)
        elif self._layout is Layout.CLASS or (self._layout is Layout.PROGRAMS and path.is_dir()):
            download = open_download(path, self._scratch)
            if download is None:
                raise TortuesError(submitted.ONE_CLASS)
            self._add_download(download)
        else:
            self.submissions.append(self._of_entry(path, author))

    def _add_download(self, download: Download) -> None:
        self.is_a_class = True
        self.notes += download.notes
        entries = [entry for entry in download.entries() if not self._is_report(entry)]
        students = _students_among(entries, is_a_class=self._layout is Layout.CLASS)
        others = [
            entry
            for entry in entries
            if entry not in students and self._is_a_submission(entry, among_students=bool(students))
        ]
        self._taken.update(entry.resolve() for entry in [*students, *others])

        found = []
        for entry in entries:
            if entry in students and entry == next(iter(students[entry])):
                found.append(_of_student(students[entry], download.problems))
            elif entry in others:
                submission = self._of_entry(entry, Author(entry.name))
                problem = download.problems.get(entry, submission.problem)
                found.append(
                    replace(submission, problem=problem, is_in_a_class=self._layout is Layout.CLASS)
                )
        self.submissions += [replace(each, path=download.path / each.path.name) for each in found]

        used = {
            file.name
            for submission in found
            if submission.main
            for file in submission.entries.values()
        }
        for entry in entries:
            if entry not in students and entry not in others and entry.name not in used:
                cause = submitted.BELONGS_TO_NO_STUDENT
                self.notes.append(submitted.PASSED_OVER(name=printable(entry.name), cause=cause))

    def _is_a_submission(self, entry: Path, *, among_students: bool) -> bool:
        """For an entry of a class that no site has named."""
        if is_tool_folder(entry.name):
            return False
        if self._layout is Layout.CLASS:
            return True
        is_a_program = entry.suffix.lower() in PROGRAM_SUFFIXES and entry.stem != "__init__"
        return not among_students and (is_a_program or is_archive(entry.name) or entry.is_dir())

    def _of_entry(self, path: Path, author: Author) -> Submission:
        if path.is_dir():
            return Submission(author, path, {WHOLE_FOLDER: path})
        if is_archive(path.name) and path.is_file():
            return Submission(author, path, {path.name: path})
        try:
            files.read_bytes(path)  # refuses a file that is missing, unreadable or too large
            if path.suffix.lower() not in PROGRAM_SUFFIXES:
                raise files.cannot_read(
                    path.name, marking.NOT_CHECKABLE(cause=marking.NOT_A_SOURCE)
                )
            used = files_used_by(path, self._is_foreign)
        except TortuesError as error:
            return Submission(author, path, {path.name: path}, problem=NothingToCheck(error.text))
        return Submission(author, path, used, main=next(iter(used)))

    def _is_foreign(self, path: Path) -> bool:
        return path.resolve() in self._taken or self._is_report(path)


def _students_among(
    entries: Sequence[Path], *, is_a_class: bool = False
) -> dict[Path, dict[Path, EntryName]]:
    """For each entry that Moodle or Canvas has named, all the entries of the same student."""
    absolute = {entry: Path(os.path.abspath(entry)) for entry in entries}
    names = read_names([path.name for path in absolute.values()], is_a_class=is_a_class)
    by_author: dict[tuple[Path, Author], dict[Path, EntryName]] = {}
    for entry, path in absolute.items():
        if name := names.get(path.name):
            by_author.setdefault((path.parent, name.author), {})[entry] = name
    return {entry: own for own in by_author.values() for entry in own}


def _of_student(names: dict[Path, EntryName], problems: Mapping[Path, NotOpened]) -> Submission:
    # Text that was typed in the browser is no part of the project.
    uploads = [entry for entry in names if names[entry].is_upload] or list(names)
    first = uploads[0]
    author = names[first].author
    entries: dict[str, Path] = {}
    for entry in uploads:
        name = names[entry].file
        if name is None and len(uploads) == 1 and entry.is_dir():
            name = WHOLE_FOLDER
        elif name is None or not name.strip(".") or name in entries:
            name = entry.name
        entries[name] = entry
    problem: TortuesError | None = next(
        (problems[entry] for entry in uploads if entry in problems), None
    )
    try:
        if author.site is Site.CANVAS and not problem:
            entries = _with_original_names(entries)
    except TortuesError as error:  # a file cannot be read
        problem = error
    return Submission(author, first, entries, is_in_a_class=True, problem=problem)


def _with_original_names(entries: dict[str, Path]) -> dict[str, Path]:
    """Canvas calls a second upload of game.h ``game-1.h``. Undo that if the code needs game.h."""
    used = {name for path in entries.values() for name in file_names_in(path)}
    originals = {}
    for name in entries:
        original = _UPLOAD_COUNT.sub("", name)
        if original.casefold() not in used or name.casefold() in used:
            original = name
        originals[name] = _UPLOAD_UUID.sub("", name) if _UPLOAD_UUID.search(name) else original
    wanted = list(originals.values())
    return {
        originals[name] if wanted.count(originals[name]) == 1 else name: path
        for name, path in entries.items()
    }


# Finds the files that go with a source file that is given without its folder.
#
# Its program runs in a copy, and the folder around it may hold anything. So only the files that it
# imports or names are taken: ``#include "game.h"`` takes game.h, and ``open("data/track.txt")``
# takes the folder data.


# The first part of a path between quotes or angle brackets: "data" in "./data/track.txt".
_QUOTED_NAME = re.compile(r"""["'<](?:\./)?([^"'<>/\\\n]+)(?=["'>/\\])""")


def files_used_by(
    path: Path, is_foreign: Callable[[Path], bool] = lambda path: False
) -> dict[str, Path]:
    """The file itself and then the others, each by its path from the folder that holds them all.

    `is_foreign` tells the files and folders that are somebody else's, which are never taken.
    """
    path = Path(os.path.abspath(path))
    root = path.parent
    used = [path]
    if package := package_of(path, files.read_bytes(path)):
        root = package.folder.parent
        folders = [folder for folder in path.parents if folder.is_relative_to(package.folder)]
        used += [init for folder in folders if (init := folder / "__init__.py").is_file()]

    for file in used:  # the list grows as it is read
        for other in _used_by(file, [path.parent, root]):
            if other not in used and other.is_relative_to(root):
                holders = [folder for folder in other.parents if folder not in path.parents]
                if not any(map(is_foreign, [other, *holders])):
                    used.append(other)

    found = []
    for other in used:
        if other.is_dir():
            found += [file for file in walk(other) if file.suffix.lower() != ".c"]
        elif other.is_file():
            found.append(other)
    return {file.relative_to(root).as_posix(): file for file in found}


def _used_by(file: Path, program_folders: list[Path]) -> Iterator[Path]:
    names = file_names_in(file)
    if file.suffix.lower() == ".py" and file.is_file():
        yield from imported_files(file, program_folders)
    for folder in dict.fromkeys([file.parent, *program_folders]):
        with suppress(OSError):
            entries = sorted(folder.iterdir())
            yield from (entry for entry in entries if composed(entry.name).casefold() in names)


def file_names_in(source: Path) -> set[str]:
    """All that could be a file's name in a source file, in lower case."""
    if not is_source(source) or not source.is_file():
        return set()
    names = set(_QUOTED_NAME.findall(files.decoded(files.read_bytes(source))))
    if source.suffix.lower() == ".py":  # a module may be in quotes too, for import_module
        names |= {f"{name}.py" for name in [*names, *packages_imported_by(source)]}
    return {composed(name).casefold() for name in names}
