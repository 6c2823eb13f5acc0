"""Unpacks zip and tar archives safely: within limits of size, and never outside a given folder."""

import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from tortues.classroom.messages import submitted
from tortues.classroom.submissions.archive_members import (
    READ_ERRORS,
    BadArchive,
    Member,
    cause_of,
    open_members,
)
from tortues.classroom.submissions.file_names import ToolPaths
from tortues.common.errors import TortuesError
from tortues.common.machine import MEGABYTE
from tortues.common.messages import Text, number, printable

_ARCHIVE_NAME = re.compile(
    r".+\.(zip|tar|tgz|tbz2?|txz|tar\.(gz|bz2|xz)|(?P<unsupported>rar|7z))",
    re.IGNORECASE | re.DOTALL,
)
# These bound the time taken to list an archive, so they count the files that are left out too.
_MAX_LISTED_MEGABYTES = 20_000
_MAX_LISTED_FILES = 500_000


class NotOpened(TortuesError):
    """An archive could not be unpacked."""


@dataclass
class Quota:
    """The limits on the size of a submission, and how much of them has been used."""

    max_megabytes: int = 200
    max_files: int = 10_000
    bytes_used: int = 0
    files_used: int = 0

    def has_room_for(self, size: int) -> bool:
        return self.bytes_used + size <= self.max_megabytes * MEGABYTE

    def add_file(self, size: int) -> Text | None:
        """Count one more file. Returns a message if a limit is now exceeded."""
        self.bytes_used += size
        self.files_used += 1
        if self.files_used > self.max_files:
            return submitted.TOO_MANY_FILES(limit=number(self.max_files))
        if self.bytes_used > self.max_megabytes * MEGABYTE:
            return submitted.TOO_LARGE(limit=number(self.max_megabytes))
        return None


def is_archive(name: str) -> bool:
    """Whether a file's name is that of an archive, even of a kind that cannot be unpacked."""
    return bool(_ARCHIVE_NAME.fullmatch(name))


def not_opened(name: str, cause: Text | str) -> NotOpened:
    return NotOpened(submitted.NOT_OPENED(name=printable(name), cause=cause))


@contextmanager
def listed_members(archive: Path) -> Iterator[list[Member]]:
    """All its members. Any failure to read, in the block too, raises NotOpened."""
    name_match = _ARCHIVE_NAME.fullmatch(archive.name)
    if name_match and name_match["unsupported"]:
        raise not_opened(archive.name, submitted.UNSUPPORTED_FORMAT)
    try:
        with open_members(archive) as members:
            yield _within_limits(members)
    except BadArchive as error:
        raise not_opened(archive.name, error.text) from None
    except READ_ERRORS as error:
        raise not_opened(archive.name, cause_of(error)) from None


def _within_limits(members: Iterator[Member]) -> list[Member]:
    listed = []
    quota = Quota(_MAX_LISTED_MEGABYTES, _MAX_LISTED_FILES)
    for member in members:
        if limit_exceeded := quota.add_file(member.size):
            raise BadArchive(limit_exceeded)
        listed.append(member)
    return listed


def without_tool_files(members: list[Member]) -> list[Member]:
    made_by_tools = ToolPaths([member.parts for member in members])
    return [member for member in members if member.parts not in made_by_tools]


def file_paths_in(archive: Path) -> list[tuple[str, ...]]:
    """The paths of the students' files in an archive. There are none if it cannot be read."""
    try:
        with listed_members(archive) as members:
            return [member.parts for member in without_tool_files(members) if member.is_file]
    except NotOpened:
        return []


def unpack(archive: Path, folder: Path, quota: Quota) -> None:
    """Unpack a student's files, but no links.

    If that fails, it removes the folder and raises NotOpened.
    """
    try:
        with listed_members(archive) as listed:
            members = without_tool_files(listed)
            for member in members:
                # Neither format gives more bytes than it declares, so a zip bomb stops here.
                if limit_exceeded := quota.add_file(member.size):
                    raise BadArchive(limit_exceeded)
            folder.mkdir(parents=True, exist_ok=True)
            for member in members:
                if member.is_file:
                    member.extract(folder)
    except NotOpened:
        shutil.rmtree(folder, ignore_errors=True)
        raise
