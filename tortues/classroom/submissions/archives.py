"""Unpacks zip and tar archives safely: within limits of size, and never outside a given folder."""

import lzma
import math
import re
import shutil
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

from tortues.classroom.messages import hand_ins
from tortues.common.errors import TortuesError
from tortues.common.files import SHORTAGES
from tortues.common.machine import MEGABYTE
from tortues.common.messages import Text, number, printable

_ARCHIVE_NAME = re.compile(
    r".+\.(zip|tar|tgz|tbz2?|txz|tar\.(gz|bz2|xz)|(?P<unsupported>rar|7z))",
    re.IGNORECASE | re.DOTALL,
)
_FORBIDDEN_ON_WINDOWS = re.compile(
    r"""
      [\0-\x1f<>:"|?*]                            # these characters
    | [. ]$                                       # a final dot or space
    | ^(?=(con|nul|aux|prn|com\d|lpt\d)(\.|$))    # the name of a device
    """,
    re.IGNORECASE | re.VERBOSE,
)
_READ_ERRORS = (
    OSError,
    zipfile.BadZipFile,
    tarfile.TarError,
    zlib.error,
    lzma.LZMAError,
    EOFError,  # the archive is truncated
    RuntimeError,  # it is encrypted, or its compression is not supported
    ValueError,  # a name in it is invalid
)
_ZIP_UTF8_FLAG = 0x800
_MAX_NAME_LENGTH = 200
_MAX_PATH_DEPTH = 40


class NotOpened(TortuesError):
    """An archive could not be unpacked."""


class _Member(NamedTuple):
    """An entry in a zip or tar archive."""

    name: str
    size: int
    is_file: bool
    """False for a folder, a link or a device."""
    open: Callable[[], IO[bytes] | None]


@dataclass
class Quota:
    """The limits on the size of a submission, and how much of them has been used."""

    max_megabytes: int = 200
    max_files: int = 10_000
    bytes_used: int = 0
    files_used: int = 0

    def add_file(self, size: int) -> Text | None:
        """Count one more file. Returns a message if a limit is now exceeded."""
        self.bytes_used += size
        self.files_used += 1
        if self.files_used > self.max_files:
            return hand_ins.TOO_MANY_FILES(limit=number(self.max_files))
        if self.bytes_used > self.max_megabytes * MEGABYTE:
            return hand_ins.TOO_LARGE(limit=number(self.max_megabytes))
        return None


def is_archive(name: str) -> bool:
    """Whether a file's name is that of an archive, even of a kind that cannot be unpacked."""
    return bool(_ARCHIVE_NAME.fullmatch(name))


def not_opened(name: str, cause: Text) -> NotOpened:
    return NotOpened(hand_ins.NOT_OPENED(name=printable(name), cause=cause))


def first_names(archive: Path) -> list[str]:
    """The names in an archive, up to the end of a default quota or to the first error."""
    names = []
    quota = Quota()
    with suppress(*_READ_ERRORS):
        for member in _members(archive):
            names.append(member.name)
            limit_exceeded = quota.add_file(member.size)
            if limit_exceeded:
                break
    return names


def unpack(archive: Path, folder: Path, quota: Quota, is_wanted: Callable[[str], bool]) -> None:
    """Unpack the files whose names are wanted, but no links.

    If that fails, it removes the folder and raises NotOpened.
    """
    name_match = _ARCHIVE_NAME.fullmatch(archive.name)
    if name_match and name_match["unsupported"]:
        raise not_opened(archive.name, hand_ins.UNSUPPORTED_FORMAT)
    folder.mkdir(parents=True, exist_ok=True)
    try:
        for member in _members(archive):
            # Neither format gives more bytes than it declares, so a zip bomb stops here, unread.
            if limit_exceeded := quota.add_file(member.size):
                raise not_opened(archive.name, limit_exceeded)
            if member.is_file and is_wanted(member.name):
                _extract(member, folder)
    except (NotOpened, *_READ_ERRORS) as error:
        shutil.rmtree(folder, ignore_errors=True)
        is_machine_fault = isinstance(error, OSError) and error.errno in SHORTAGES
        if is_machine_fault or isinstance(error, NotOpened):
            raise
        raise not_opened(archive.name, hand_ins.DAMAGED) from None


def _members(archive: Path) -> Iterator[_Member]:
    # Test for tar first, because a tar that holds a zip also passes for a zip.
    if tarfile.is_tarfile(archive):
        return _tar_members(archive)
    return _zip_members(archive)


def _zip_members(archive: Path) -> Iterator[_Member]:
    with zipfile.ZipFile(archive) as zip_file:
        for entry in zip_file.infolist():
            name = entry.filename
            if not entry.flag_bits & _ZIP_UTF8_FLAG:
                # zipfile has assumed cp437. But macOS writes UTF-8, and Windows writes cp850.
                name = _decode_name(name.encode("cp437", "replace"), ["utf_8", "cp850"])
            is_folder = name.endswith(("/", "\\"))
            unix_mode = entry.external_attr >> 16
            is_file = not is_folder and not stat.S_ISLNK(unix_mode)
            yield _Member(name, entry.file_size, is_file, partial(zip_file.open, entry))


def _tar_members(archive: Path) -> Iterator[_Member]:
    # Reading names as Latin-1 keeps their bytes.
    with tarfile.open(archive, encoding="latin-1") as tar_file:
        for entry in tar_file:
            name = entry.name
            if "path" not in entry.pax_headers:  # only a pax header has a known encoding
                name = _decode_name(name.encode("latin-1"), ["utf_8", "latin_1"])
            yield _Member(name, entry.size, entry.isfile(), partial(tar_file.extractfile, entry))


def _decode_name(name: bytes, encodings: list[str]) -> str:
    """Decode a name with the first of the encodings in which it is valid."""
    import charset_normalizer  # slow to import

    # The library's statistics are made for prose, and reject a name as short as "é.c". So they are
    # given one character, and no threshold.
    matches = charset_normalizer.from_bytes(
        name,
        cp_isolation=encodings,
        steps=1,
        chunk_size=1,
        threshold=math.inf,
        preemptive_behaviour=False,
    )
    return str(matches.best())


def _extract(member: _Member, folder: Path) -> None:
    source = member.open()
    assert source is not None  # the member is a file
    path = _safe_path(member.name, folder)
    path.parent.mkdir(parents=True, exist_ok=True)
    with source, path.open("xb") as target:
        shutil.copyfileobj(source, target)


def _safe_path(name: str, folder: Path) -> Path:
    """A new path inside the folder, valid on any system: ``../../a?.c`` gives ``folder/a_.c``."""
    parts = [part for part in re.split(r"[/\\]", name) if part not in ("", ".", "..")]
    if not parts:
        parts = ["_"]
    path = folder
    for part in parts[-_MAX_PATH_DEPTH:]:
        allowed = _FORBIDDEN_ON_WINDOWS.sub("_", part)
        path /= allowed[-_MAX_NAME_LENGTH:]
    while path.exists():
        path = path.with_stem(path.stem + "~")
    return path
