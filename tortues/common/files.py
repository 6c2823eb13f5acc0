"""Reading and writing files. Every failure is a `TortuesError` that names the path and cause."""

import codecs
import errno
import json
import os
import shutil
import stat
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from tortues.common.errors import TortuesError, wrong_kind
from tortues.common.messages import Text, printable, problems

PathLike = str | os.PathLike[str]
MAX_READ_MEGABYTES = 32
# Errors that mean that the machine has run out of something, whichever program meets them.
SHORTAGES = (errno.ENOSPC, errno.EDQUOT, errno.ENFILE)


def _error_handler(encoding: str, errors: str) -> str:
    """The name of a new handler, which reads in `encoding` from the first byte that is invalid."""

    def read_the_rest(error: UnicodeError) -> tuple[str, int]:
        assert isinstance(error, UnicodeDecodeError)
        return error.object[error.start :].decode(encoding, errors), len(error.object)

    codecs.register_error(f"tortues-{encoding}", read_the_rest)
    return f"tortues-{encoding}"


WINDOWS_TEXT = _error_handler("cp1252", "replace")
WINDOWS_ZIP_NAME = _error_handler("cp850", "replace")
KEEP_BYTES = _error_handler("utf-8", "surrogateescape")  # to encode them again, unchanged


def as_path(value: object) -> Path:
    """Check that a user's value is a path."""
    if not isinstance(value, str | os.PathLike) or not str(value) or "\0" in str(value):
        raise wrong_kind(problems.A_PATH, value)
    return Path(value)


def cause_of(error: OSError) -> Text | str:
    """Describe an error of the system. The two most common ones are translated."""
    if error.errno == errno.ENOENT:
        return problems.NO_SUCH_FILE
    if error.errno == errno.EACCES:
        return problems.NOT_PERMITTED
    return error.strerror or str(error)


def cannot_read(path: PathLike, cause: Text | str) -> TortuesError:
    return TortuesError(problems.CANNOT_READ(path=printable(path), cause=cause))


def cannot_write(path: PathLike, cause: Text | str) -> TortuesError:
    return TortuesError(problems.CANNOT_WRITE(path=printable(path), cause=cause))


def read_bytes(path: Path) -> bytes:
    """Read a regular file of at most `MAX_READ_MEGABYTES`."""
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):  # a device or a pipe might never end
            raise cannot_read(path, problems.NOT_A_FILE)
        if status.st_size > MAX_READ_MEGABYTES * 2**20:
            raise cannot_read(path, problems.TOO_LARGE(limit=MAX_READ_MEGABYTES))
        return path.read_bytes()
    except OSError as error:
        raise cannot_read(path, cause_of(error)) from error


def first_bytes(path: Path) -> bytes:
    """Read the start of a file, which is enough to recognise its format."""
    try:
        with path.open("rb") as file:
            return file.read(4096)
    except OSError as error:
        raise cannot_read(path, cause_of(error)) from error


def decoded(data: bytes, if_not_unicode: str = WINDOWS_TEXT) -> str:
    """Decode UTF-8, UTF-16 or UTF-32, or else an older encoding. It never fails."""
    return data.decode(json.detect_encoding(data), errors=if_not_unicode)


def write_atomically(path: Path, data: bytes, *, dry_run: bool = False) -> None:
    """Write a file completely, or leave it unchanged.

    With `dry_run`, this is a dry run: it raises the same errors, and never changes the file.
    """
    try:
        target = Path(os.path.realpath(path))  # so that a symbolic link is not replaced
        if target.exists() and not target.is_file():
            raise cannot_write(path, problems.NOT_A_FILE)
        if target.exists() and not os.access(target, os.W_OK):
            raise cannot_write(path, problems.NOT_PERMITTED)
        temporary = target.with_name(f".tortues-{os.urandom(6).hex()}.tmp")
        file = temporary.open("xb")
        try:
            with file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                temporary.chmod(stat.S_IMODE(target.stat().st_mode))
            if not dry_run:
                temporary.replace(target)
        finally:
            temporary.unlink(missing_ok=True)
    except OSError as error:
        raise cannot_write(path, cause_of(error)) from error


def keep_earlier(path: Path, new_data: bytes) -> Text | None:
    """Copy a file that `new_data` would change to a free number: ``marks.1.csv``.

    Returns a note for the user, if it made a copy.
    """
    earlier = read_bytes(path) if os.path.isfile(path) else b""
    if earlier in (b"", new_data):
        return None
    names = (path.with_name(f"{path.stem}.{number}{path.suffix}") for number in count(1))
    kept = next(name for name in names if not os.path.lexists(name))
    write_atomically(kept, earlier)
    shutil.copymode(path, kept)
    return problems.EARLIER_FILE_KEPT(path=printable(path), kept=printable(kept))


def write_keeping_earlier(path: Path, data: bytes) -> Text | None:
    """Write a file, after `keep_earlier`, whose note it returns."""
    note = keep_earlier(path, data)
    write_atomically(path, data)
    return note


def short_names(paths: Sequence[Path]) -> list[str]:
    """Shorten each path to its last parts, keeping enough to tell it from the others.

    >>> short_names([Path("class/ana/bot.py"), Path("class/bob/bot.py"), Path("class/eve.py")])
    ['ana/bot.py', 'bob/bot.py', 'eve.py']
    """
    # Unlike Path.resolve, abspath keeps the name of a symbolic link.
    split_paths = [Path(os.path.abspath(path)).parts for path in paths]
    names = []
    for parts in split_paths:
        others = [other for other in split_paths if other != parts]
        length = 1
        while any(other[-length:] == parts[-length:] for other in others):
            length += 1
        names.append(Path(*parts[-length:]).as_posix())
    return names


def write_new(path: Path, text: str) -> None:
    """Create a text file completely, or not at all. It is an error if the file exists."""
    if os.path.lexists(path):
        raise cannot_write(path, problems.FILE_EXISTS)
    write_atomically(path, text.replace("\n", os.linesep).encode())
