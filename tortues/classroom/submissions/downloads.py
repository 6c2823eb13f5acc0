"""Opens a folder or an archive that may hold a class, and lists its entries.

An *entry* is what one student handed in: a file or a folder at the top of the class. A *wrapper* is
a folder or an archive that holds nothing but the class, as in ``marks.zip/TP1/ana/game.c``.
"""

import os
import tempfile
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from tortues.classroom.messages import submitted
from tortues.classroom.submissions.archive_members import BadArchive, Member
from tortues.classroom.submissions.archives import (
    NotOpened,
    Quota,
    file_paths_in,
    is_archive,
    listed_members,
    without_tool_files,
)
from tortues.classroom.submissions.file_names import is_tool_file, is_tool_folder
from tortues.classroom.submissions.submission import moodle_name, read_names
from tortues.classroom.submissions.submission_files import is_work
from tortues.common.messages import Text, printable

_MAX_NESTING = 3  # of folders or archives around a class
_MAX_CLASS_MEGABYTES = 2000
_MAX_CLASS_FILES = 50_000

Scratch = Callable[[], Path]
"""Gives a temporary folder. It is called only if one is needed."""


class Download(NamedTuple):
    path: Path  # as the user would name it
    folder: Path  # where its entries are on the disk
    problems: dict[Path, NotOpened]  # for each entry that is incomplete
    notes: list[Text]  # for each large file that was left out, but is not a program

    def entries(self) -> list[Path]:
        """Without those that macOS and Windows add."""
        paths = sorted(self.folder.iterdir())
        return [path for path in paths if not is_tool_file(path.name) and path.name != "__MACOSX"]


def find_download(path: Path, scratch: Scratch) -> Download | None:
    """The download from Moodle or Canvas at a path, or inside the folders or archives that wrap it.

    Raises NotOpened if its whole archive cannot be unpacked.
    """
    shown = path
    for _ in range(_MAX_NESTING + 1):
        is_one_students_archive = path.is_file() and not read_names(_entry_names(path))
        if is_one_students_archive:
            return None
        download = open_download(path, scratch)
        if download is None:
            return None
        names = [entry.name for entry in download.entries() if not is_tool_folder(entry.name)]
        if read_names(names):
            return download._replace(path=shown)
        if len(names) != 1:
            return None
        [wrapper] = names
        path = download.folder / wrapper
        shown = shown / wrapper
    return None


def open_download(path: Path, scratch: Scratch) -> Download | None:
    """Any folder or archive, except one that Moodle has named after one student."""
    if moodle_name(Path(os.path.abspath(path)).name):
        return None
    if path.is_file() and is_archive(path.name):
        download = Download(path, Path(tempfile.mkdtemp(dir=scratch())), {}, [])
        _unpack(download, _count_wrappers(file_paths_in(path)))
        return download
    if os.path.isdir(path) and os.access(path, os.R_OK):
        return Download(path, path, {}, [])
    return None


def _entry_names(archive: Path) -> list[str]:
    """They are read without unpacking it."""
    paths = file_paths_in(archive) if is_archive(archive.name) else []
    wrappers = _count_wrappers(paths)
    return list(dict.fromkeys(parts[wrappers] for parts in paths))


def _count_wrappers(paths: Sequence[tuple[str, ...]]) -> int:
    """How many folders enclose an archive's several entries, as ``class/`` does in class/ana/."""
    depth = 0
    while True:
        names = {parts[depth] for parts in paths}
        if len(names) != 1:
            return depth
        is_the_only_student = read_names(list(names), is_a_class=True)
        if is_the_only_student:
            return depth
        is_the_only_file = any(len(parts) == depth + 1 for parts in paths)
        if is_the_only_file:
            return 0
        depth += 1


def _unpack(download: Download, wrappers: int) -> None:
    """Each entry has its own quota, and a bad member costs only the student who sent it."""
    class_quota = Quota(_MAX_CLASS_MEGABYTES, _MAX_CLASS_FILES)
    quotas: defaultdict[Path, Quota] = defaultdict(Quota)
    with listed_members(download.path) as listed:
        members = [each._replace(parts=each.parts[wrappers:]) for each in listed]
        members = [member for member in members if member.parts]
        for member in members:  # an empty folder is a student too
            if len(member.parts) > 1 or not member.is_file:
                (download.folder / member.parts[0]).mkdir(exist_ok=True)
        for member in without_tool_files(members):
            entry = download.folder / member.parts[0]
            if not member.is_file or entry in download.problems:
                continue
            quota = quotas[entry]
            if not quota.has_room_for(member.size) and not is_work(member.parts[-1]):
                download.notes.append(submitted.NOT_COPIED(name=printable("/".join(member.parts))))
                continue
            problem = _extract(member, download.folder, quota, class_quota)
            if problem:
                download.problems[entry] = NotOpened(submitted.NOT_UNPACKED(cause=problem))
                entry.touch()  # so that the student is found, even if no file was written


def _extract(member: Member, folder: Path, own_quota: Quota, class_quota: Quota) -> Text | None:
    """Returns what went wrong for this student, if anything. Too large a class raises an error."""
    if own_limit := own_quota.add_file(member.size):
        return own_limit
    if class_limit := class_quota.add_file(member.size):
        raise BadArchive(class_limit)
    try:
        member.extract(folder)
    except BadArchive as error:
        return error.text
    return None
