"""Saving a game to a file, and loading it back. Loading a game never runs code.

`document` converts between bytes and JSON values, and `schema` between JSON values and games.
"""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any, cast

from tortues.arena import messages
from tortues.arena.records import document, schema
from tortues.arena.records.schema import Record
from tortues.common import files
from tortues.common.errors import TortuesError, as_text, error_context
from tortues.common.game import Game
from tortues.common.messages import Text, printable, problems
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
    if len(data) > files.MAX_READ_MEGABYTES * 2**20:
        raise files.cannot_write(path, problems.TOO_LARGE(limit=files.MAX_READ_MEGABYTES))
    if not _may_overwrite(path):
        raise files.cannot_write(path, messages.WOULD_OVERWRITE)
    files.write_atomically(path, data)


def load(path: files.PathLike) -> Race | Islands:
    """Read a saved game. Every move is played again, so an illegal move is an error.

    :param path: the file.
    :raises TortuesError: if it cannot be read, naming the field or the move at fault.
    """
    return cast(Race | Islands, read_record(path).game)


def dumps(game: Game[Any], *, seats: Iterable[str] | None = None) -> str:
    """The text that `save` writes. It has the seed, and so every secret.

    :param game: a race or a game of islands, finished or not.
    :param seats: as for `save`.
    :raises TortuesError: for a wrong argument.

    >>> loads(dumps(Race(2, seed=7))).seed
    7
    """
    return document.write(schema.fields_of(game, seats)).decode()


def loads(text: str) -> Race | Islands:
    """Read the text of a saved game, as `load` reads a file.

    :param text: from `dumps`, or from a file.
    :raises TortuesError: if it cannot be read, naming the field or the move at fault.
    """
    if len(as_text(text)) > files.MAX_READ_MEGABYTES * 2**20:
        raise TortuesError(problems.TOO_LARGE(limit=files.MAX_READ_MEGABYTES))
    data = text.encode(errors="replace")
    return cast(Race | Islands, schema.record_from(document.read(data)).game)


def read_record(path: files.PathLike) -> Record:
    """Like `load`, but also return the starting position and the seats."""
    data = files.read_bytes(files.as_path(path))
    with error_context(printable(path)):
        return schema.record_from(document.read(data))


def keep_earlier_game(path: Path, game: Game[Any], seats: Iterable[str]) -> Text | None:
    """Before a new game's first `save`, keep the game that is there. Returns any note on that."""
    if not _may_overwrite(path):  # `save` will refuse it
        return None
    return files.keep_earlier(path, dumps(game, seats=seats).encode())


def _may_overwrite(path: Path) -> bool:
    """Whether the file is missing, empty or a saved game."""
    if not os.path.isfile(path):  # Path.is_file raises for a name that is too long
        return True
    try:
        data = files.read_bytes(path)
        return not data or schema.is_record(document.read(data))
    except TortuesError:
        return False
