"""Saving a game to a file and loading it back. Opening a record never runs code."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any, cast

from tortues import files
from tortues.errors import TortuesError, within
from tortues.game import Game
from tortues.islands.game import Islands
from tortues.race.game import Race
from tortues.records import document, schema
from tortues.records.schema import Record
from tortues.words import printable, problems


def save(game: Game[Any], path: files.PathLike, *, seats: Iterable[str] | None = None) -> None:
    """Write a game as JSON, atomically. A file that is not a saved game is never overwritten.

    :param seats: who sits where, as on the command line: ``["human:Zoé", "expert"]``.
    """
    data = document.write(schema.fields_of(game, seats))
    path = files.as_path(path)
    if len(data) > files.MAX_MEGABYTES * 2**20:
        raise files.cannot_write(path, problems.TOO_LARGE(limit=files.MAX_MEGABYTES))
    if not _may_overwrite(path):
        raise files.cannot_write(path, problems.WOULD_OVERWRITE)
    files.write_atomically(path, data)


def load(path: files.PathLike) -> Race | Islands:
    """Read a saved game. Every move is played again, so an illegal one is found."""
    return cast(Race | Islands, read_record(path).game)


def read_record(path: files.PathLike) -> Record:
    data = files.read_bytes(files.as_path(path))
    with within(printable(path)):
        return schema.record_from(document.read(data))


def _may_overwrite(path: Path) -> bool:
    if not os.path.isfile(path):  # Path.is_file raises for a name that is too long
        return True
    try:
        data = files.read_bytes(path)
        return not data or schema.is_record(document.read(data))
    except TortuesError:
        return False
