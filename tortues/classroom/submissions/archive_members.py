"""Lists and reads the members of zip and tar archives, under names that are safe on any system."""

import lzma
import shutil
import stat
import sys
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

from tortues.classroom.messages import submitted
from tortues.classroom.submissions.file_names import safe_parts
from tortues.common import files
from tortues.common.errors import TortuesError
from tortues.common.messages import Text, printable

READ_ERRORS: tuple[type[Exception], ...] = (
    OSError,
    zipfile.BadZipFile,
    tarfile.TarError,
    zlib.error,
    lzma.LZMAError,
    EOFError,  # the archive is truncated
    RuntimeError,  # its compression is not supported, or not by this build of Python
    ValueError,  # a name in it is invalid
)
if sys.version_info >= (3, 14):
    with suppress(ImportError):  # Python may be built without it
        from compression.zstd import ZstdError

        READ_ERRORS += (ZstdError,)
_ZIP_ENCRYPTED_FLAG = 0x1
_ZIP_UTF8_FLAG = 0x800


class BadArchive(TortuesError):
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
        """Write it below a folder, without replacing any file. It may raise `BadArchive`."""
        name = printable(self.parts[-1])
        if self.is_encrypted:
            raise BadArchive(submitted.ENCRYPTED(name=name))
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
            raise BadArchive(submitted.BAD_MEMBER(name=name, cause=cause_of(error))) from None


def cause_of(error: Exception) -> Text | str:
    """Describe one of the `READ_ERRORS`. A fault of the machine is raised again."""
    if isinstance(error, OSError) and error.errno in files.SHORTAGES:
        raise error
    if isinstance(error, OSError) and error.errno is not None:
        return files.cause_of(error)
    if isinstance(error, RuntimeError):
        return submitted.UNSUPPORTED_COMPRESSION
    return submitted.DAMAGED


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
    # From Python 3.12, zipfile takes the name from the Unicode field of WinRAR and 7-Zip.
    has_unicode_field = name != zipfile.ZipInfo(entry.orig_filename).filename
    if not entry.flag_bits & _ZIP_UTF8_FLAG and not has_unicode_field:
        # zipfile has assumed cp437. But macOS writes UTF-8, and Windows writes cp850.
        name = files.decoded(name.encode("cp437", "replace"), files.WINDOWS_ZIP_NAME)
    is_folder = name.endswith(("/", "\\"))
    unix_mode = entry.external_attr >> 16
    return Member(
        safe_parts(name),
        entry.file_size,
        is_file=not is_folder and not stat.S_ISLNK(unix_mode),
        open=partial(zip_file.open, entry),
        is_encrypted=bool(entry.flag_bits & _ZIP_ENCRYPTED_FLAG),
    )


def _tar_member(tar_file: tarfile.TarFile, entry: tarfile.TarInfo) -> Member:
    name = entry.name
    if "path" not in entry.pax_headers:  # only a pax header has a known encoding
        name = files.decoded(name.encode("latin-1"))
    open_entry = partial(tar_file.extractfile, entry)
    return Member(safe_parts(name), entry.size, entry.isfile(), open_entry)
