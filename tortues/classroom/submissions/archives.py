"""Unpacking zip and tar archives, within limits and never outside a folder."""

import lzma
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
from typing import IO

from tortues.classroom.messages import hand_ins
from tortues.common.errors import TortuesError
from tortues.common.files import SHORTAGES
from tortues.common.machine import MEGABYTE
from tortues.common.messages import Text, number, printable

MAX_DEPTH = 4  # of archives within archives
_ARCHIVE = re.compile(
    r".+\.(zip|tar|tgz|tbz2?|txz|tar\.(gz|bz2|xz)|(?P<other>rar|7z))", re.I | re.S
)
_NOT_IN_A_NAME = re.compile(
    r'[\0-\x1f<>:"|?*]|[. ]$|^(?=(con|nul|aux|prn|com\d|lpt\d)(\.|$))', re.I
)
_DAMAGE = (
    *(zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError),
    *(EOFError, RuntimeError, ValueError),  # cut short; encrypted or unsupported; a bad name
)
_LONGEST_NAME, _DEEPEST_PATH = 200, 40

Member = tuple[str, int, Callable[[], IO[bytes] | None] | None]
"""A name, a size, and how to open it if it is an ordinary file."""


class NotOpened(TortuesError):
    """An archive could not be unpacked."""


@dataclass
class Allowance:
    """What may still be unpacked, for one submission or one class."""

    megabytes: int = 200
    files: int = 10_000
    bytes_used: int = 0
    files_used: int = 0

    def spend(self, size: int) -> Text | None:
        """Count one file. Returns the limit that it passes, if any."""
        self.bytes_used, self.files_used = self.bytes_used + size, self.files_used + 1
        if self.files_used > self.files:
            return hand_ins.TOO_MANY(limit=number(self.files))
        if self.bytes_used > self.megabytes * MEGABYTE:
            return hand_ins.TOO_LARGE(limit=number(self.megabytes))
        return None


def is_archive(name: str) -> bool:
    return bool(_ARCHIVE.fullmatch(name))


def not_opened(name: str, cause: Text) -> NotOpened:
    return NotOpened(hand_ins.NOT_OPENED(name=printable(name), cause=cause))


def _members(archive: Path) -> Iterator[Member]:
    if not tarfile.is_tarfile(archive):  # asked first, since a tar that holds a zip looks like one
        with zipfile.ZipFile(archive) as zipped:
            for entry in zipped.infolist():
                name = entry.filename
                if not entry.flag_bits & 0x800:  # macOS writes UTF-8 without saying so
                    name = _decoded(name.encode("cp437", "replace"), "cp850")
                plain = not name.endswith(("/", "\\")) and not stat.S_ISLNK(
                    entry.external_attr >> 16
                )
                yield name, entry.file_size, partial(zipped.open, entry) if plain else None
        return
    with tarfile.open(archive, encoding="latin-1") as tar:
        for item in tar:
            name = (
                item.name if "path" in item.pax_headers else _decoded(item.name.encode("latin-1"))
            )
            yield name, item.size, partial(tar.extractfile, item) if item.isfile() else None


def _decoded(name: bytes, otherwise: str = "latin-1") -> str:
    with suppress(UnicodeError):
        return name.decode()
    return name.decode(otherwise)


def first_names(archive: Path) -> list[str]:
    """Enough of its names to tell what it holds; none if it cannot be read."""
    names, allowance = [], Allowance()
    with suppress(OSError, *_DAMAGE):
        for name, size, _ in _members(archive):
            names.append(name)
            if allowance.spend(size):
                break
    return names


def _place_for(name: str, folder: Path) -> Path:
    """Inside the folder, whatever the name, and never on top of another file."""
    parts = [part for part in re.split(r"[/\\]", name) if part not in ("", ".", "..")] or ["_"]
    safe = (_NOT_IN_A_NAME.sub("_", part)[-_LONGEST_NAME:] for part in parts[-_DEEPEST_PATH:])
    path = folder.joinpath(*safe)
    while path.exists():
        path = path.with_stem(path.stem + "~")
    return path


def unpack(
    archive: Path, folder: Path, allowance: Allowance, wanted: Callable[[str], bool]
) -> None:
    """Unpack its ordinary files, or raise NotOpened and leave nothing. Links are left out."""
    if (match := _ARCHIVE.fullmatch(archive.name)) and match["other"]:
        raise not_opened(archive.name, hand_ins.OTHER_FORMAT)
    folder.mkdir(parents=True, exist_ok=True)
    try:
        for name, size, open_member in _members(archive):
            # Neither format gives more bytes than it declares, so a bomb stops here, unread.
            if limit := allowance.spend(size):
                raise not_opened(archive.name, limit)
            if open_member and wanted(name) and (source := open_member()):
                path = _place_for(name, folder)
                path.parent.mkdir(parents=True, exist_ok=True)
                with source, path.open("xb") as target:
                    shutil.copyfileobj(source, target)
    except (OSError, *_DAMAGE) as error:
        shutil.rmtree(folder, ignore_errors=True)
        if isinstance(error, NotOpened) or getattr(error, "errno", None) in SHORTAGES:
            raise
        raise not_opened(archive.name, hand_ins.DAMAGED) from None
