"""Saving a game to a file and loading it back. Opening a record never runs code."""

import os
import warnings
from collections.abc import Iterable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any, cast

from tortues.arena.records import document, schema
from tortues.arena.records.schema import Record
from tortues.common import files
from tortues.common.errors import TortuesError, error_context
from tortues.common.game import Game
from tortues.common.messages import printable, storage
from tortues.islands.game import Islands
from tortues.race.game import Race


def save(game: Game[Any], path: files.PathLike, *, seats: Iterable[str] | None = None) -> None:
    """Write a game as JSON, atomically. A file that is not a saved game is never overwritten.

    :param game: a race or a game of islands, finished or not.
    :param path: the file.
    :param seats: who sits where, as on the command line: ``["human:Zoé", "expert"]``.
    :raises TortuesError: if it cannot be written. The old file is then unchanged.
    """
    data = document.write(schema.fields_of(game, seats))
    path = files.as_path(path)
    if len(data) > files.MAX_MEGABYTES * 2**20:
        raise files.cannot_write(path, storage.TOO_LARGE(limit=files.MAX_MEGABYTES))
    if not _may_overwrite(path):
        raise files.cannot_write(path, storage.WOULD_OVERWRITE)
    files.write_atomically(path, data)


def load(path: files.PathLike) -> Race | Islands:
    """Read a saved game. Every move is played again, so an illegal one is found.

    :param path: the file.
    :raises TortuesError: if it cannot be read, naming the field or the move at fault.
    """
    return cast(Race | Islands, read_record(path).game)


def read_record(path: files.PathLike) -> Record:
    data = files.read_bytes(files.as_path(path))
    with error_context(printable(path)):
        return schema.record_from(document.read(data))


def keep_if_unfinished(path: Path) -> Path | None:
    """Before a new game takes its file: copy the old one beside it, unless it is surely over."""
    if not (os.path.isfile(path) and _may_overwrite(path) and (data := files.read_bytes(path))):
        return None
    with suppress(TortuesError), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        if load(path).over:
            return None
    names = (path.with_name(f"{path.stem}.{number}{path.suffix}") for number in count(1))
    kept = next(name for name in names if not os.path.lexists(name))
    files.write_atomically(kept, data)
    return kept


def _may_overwrite(path: Path) -> bool:
    if not os.path.isfile(path):  # Path.is_file raises for a name that is too long
        return True
    try:
        data = files.read_bytes(path)
        return not data or schema.is_record(document.read(data))
    except TortuesError:
        return False
