"""Lists and reads the members of zip and tar archives, under names that are safe on any system."""

import lzma
import math
import re
import shutil
import stat
import tarfile
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

from tortues.classroom.messages import hand_ins
from tortues.common import files
from tortues.common.errors import TortuesError
from tortues.common.messages import Text, printable

READ_ERRORS = (
    OSError,
    zipfile.BadZipFile,
    tarfile.TarError,
    zlib.error,
    lzma.LZMAError,
    EOFError,  # the archive is truncated
    NotImplementedError,  # its compression is not supported
    ValueError,  # a name in it is invalid
)
_FORBIDDEN_ON_WINDOWS = re.compile(
    r"""
      [\0-\x1f<>:"|?*]                            # these characters
    | [. ]$                                       # a final dot or space
    | ^(?=(con|nul|aux|prn|com\d|lpt\d)(\.|$))    # the name of a device
    """,
    re.IGNORECASE | re.VERBOSE,
)
_ZIP_ENCRYPTED_FLAG = 0x1
_ZIP_UTF8_FLAG = 0x800
_MAX_NAME_BYTES = 240  # file systems allow 255
_KEPT_END_BYTES = 40


class Unreadable(TortuesError):
    """The cause for which a member, or a whole archive, cannot be unpacked."""


class Member(NamedTuple):
    """An entry in a zip or tar archive."""

    parts: tuple[str, ...]
    """Its path, made safe: ``../../src/a?.c`` gives ``("src", "a_.c")``."""
    size: int
    is_file: bool
    """False for a folder, a link or a device."""
    open: Callable[[], IO[bytes] | None]
    is_encrypted: bool = False

    def extract(self, folder: Path) -> None:
        """Write it below a folder, without replacing any file. It may raise `Unreadable`."""
        name = printable(self.parts[-1])
        if self.is_encrypted:
            raise Unreadable(hand_ins.ENCRYPTED(name=name))
        try:
            path = folder.joinpath(*self.parts)
            path.parent.mkdir(parents=True, exist_ok=True)
            while path.exists():
                path = path.with_stem(path.stem + "~")
            source = self.open()
            assert source is not None  # the member is a file
            with source, path.open("xb") as target:
                shutil.copyfileobj(source, target)
        except READ_ERRORS as error:
            raise Unreadable(hand_ins.BAD_MEMBER(name=name, cause=cause_of(error))) from None


def cause_of(error: Exception) -> Text | str:
    """Describe one of the `READ_ERRORS`. A fault of the machine is raised again."""
    if isinstance(error, OSError) and error.errno in files.SHORTAGES:
        raise error
    if isinstance(error, OSError) and error.errno is not None:
        return files.cause_of(error)
    if isinstance(error, NotImplementedError):
        return hand_ins.UNSUPPORTED_COMPRESSION
    return hand_ins.DAMAGED


@contextmanager
def open_members(archive: Path) -> Iterator[Iterator[Member]]:
    """An archive's members, which can be extracted until the end of the ``with`` block."""
    # Test for tar first, because a tar that holds a zip also passes for a zip.
    if tarfile.is_tarfile(archive):
        # Reading names as Latin-1 keeps their bytes.
        with tarfile.open(archive, encoding="latin-1") as tar_file:
            yield (_tar_member(tar_file, entry) for entry in tar_file)
    else:
        with zipfile.ZipFile(archive) as zip_file:
            yield (_zip_member(zip_file, entry) for entry in zip_file.infolist())


def _zip_member(zip_file: zipfile.ZipFile, entry: zipfile.ZipInfo) -> Member:
    name = entry.filename
    if not entry.flag_bits & _ZIP_UTF8_FLAG:
        # zipfile has assumed cp437. But macOS writes UTF-8, and Windows writes cp850.
        name = _decode_name(name.encode("cp437", "replace"), ["utf_8", "cp850"])
    is_folder = name.endswith(("/", "\\"))
    unix_mode = entry.external_attr >> 16
    return Member(
        _safe_parts(name),
        entry.file_size,
        is_file=not is_folder and not stat.S_ISLNK(unix_mode),
        open=partial(zip_file.open, entry),
        is_encrypted=bool(entry.flag_bits & _ZIP_ENCRYPTED_FLAG),
    )


def _tar_member(tar_file: tarfile.TarFile, entry: tarfile.TarInfo) -> Member:
    name = entry.name
    if "path" not in entry.pax_headers:  # only a pax header has a known encoding
        name = _decode_name(name.encode("latin-1"), ["utf_8", "latin_1"])
    open_entry = partial(tar_file.extractfile, entry)
    return Member(_safe_parts(name), entry.size, entry.isfile(), open_entry)


def _decode_name(name: bytes, encodings: list[str]) -> str:
    """Decode a name with the first of the encodings in which it is valid."""
    if name.isascii():  # a virtual environment has thousands of such names
        return name.decode()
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


def composed(name: str) -> str:
    """A name as it is typed in source code. macOS stores "é" as "e" and then an accent."""
    return unicodedata.normalize("NFC", name)


def _safe_parts(path: str) -> tuple[str, ...]:
    names = [name for name in re.split(r"[/\\]", composed(path)) if name not in ("", ".", "..")]
    if not names:
        return ("_",)
    return tuple(_shortened(_FORBIDDEN_ON_WINDOWS.sub("_", name)) for name in names)


def _shortened(name: str) -> str:
    """Cut out the middle of a long name. Its start may name a student, and its end is its type."""
    encoded = name.encode(errors="replace")
    if len(encoded) <= _MAX_NAME_BYTES:
        return name
    checksum = f"~{zlib.crc32(encoded):08x}~".encode()  # so that different names stay different
    start = encoded[: _MAX_NAME_BYTES - len(checksum) - _KEPT_END_BYTES]
    return (start + checksum + encoded[-_KEPT_END_BYTES:]).decode(errors="ignore")
