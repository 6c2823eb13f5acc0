"""Unpacks the archive of a class, so that a bad member costs only the student who sent it."""

from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from tortues.classroom.messages import submitted
from tortues.classroom.submissions.archive_members import BadArchive
from tortues.classroom.submissions.archives import Quota, is_archive, student_members
from tortues.classroom.submissions.submission_files import is_source
from tortues.common.messages import Text, printable

_MAX_CLASS_MEGABYTES = 2000
_MAX_CLASS_FILES = 50_000


class UnpackedClass(NamedTuple):
    folder: Path
    problems: dict[Path, Text]
    """For each entry of the folder that is incomplete, the cause."""
    notes: list[Text]
    """A message for each large file that was left out, but is not a program."""


def is_work(name: str) -> bool:
    """Whether a file may be a program, or may hold one."""
    return is_source(Path(name)) or is_archive(name)


def unpack_class(archive: Path, folder: Path, wrappers: int) -> UnpackedClass:
    """Unpack what is inside the first `wrappers` folders. Each entry there has its own quota."""
    unpacked = UnpackedClass(folder, {}, [])
    class_quota = Quota(_MAX_CLASS_MEGABYTES, _MAX_CLASS_FILES)
    quotas: defaultdict[Path, Quota] = defaultdict(Quota)
    with student_members(archive) as members:
        for wrapped in members:
            member = wrapped._replace(parts=wrapped.parts[wrappers:])
            if not member.parts:
                continue
            entry = folder / member.parts[0]
            if entry in unpacked.problems:
                continue
            if not member.is_file:
                # An empty folder is a student too.
                if len(member.parts) == 1 and not entry.exists():
                    entry.mkdir()
                continue
            if not quotas[entry].has_room_for(member.size) and not is_work(member.parts[-1]):
                unpacked.notes.append(submitted.NOT_COPIED(name=printable("/".join(member.parts))))
                continue

            problem = quotas[entry].add_file(member.size)
            if problem is None:
                if limit_exceeded := class_quota.add_file(member.size):
                    raise BadArchive(limit_exceeded)
                try:
                    member.extract(folder)
                except BadArchive as error:
                    problem = error.text
            if problem:
                unpacked.problems[entry] = submitted.NOT_UNPACKED(cause=problem)
                entry.touch()  # so that the student is found, even if no file was written
    return unpacked
