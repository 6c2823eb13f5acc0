"""Saving a game to a file, and loading it back. Loading a game never runs code."""

import json
import os
import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple, cast

from tortues.arena import messages
from tortues.arena.catalog import game_named, game_type_of
from tortues.common import files
from tortues.common.errors import (
    TortuesError,
    as_list,
    as_text,
    error_context,
    whole_number,
)
from tortues.common.game import Game
from tortues.common.game_type import GameType
from tortues.common.json_fields import Fields, check_count, lenient_number
from tortues.common.messages import Text, normalized, printable, problems, quoted
from tortues.common.rng import MASK_64
from tortues.islands.game import Islands
from tortues.race.game import Race

# Converting between a game and the fields of its file.
#
# This module handles the fields that both games have, and each game's `SaveFormat` handles the
# rest. A change to the fields needs a new `VERSION`, and code to read the older ones.


FORMAT = "tortues"
VERSION = 1
_COMMON = ("format", "version", "game", "rules", "seed", "players", "seats", "position", "moves")


class Record(NamedTuple):
    """The contents of a saved game."""

    game: Any
    start: Any  # the same game before its first move
    seats: list[str] | None  # as on the command line, such as ["human:Zoé", "expert"]


def fields_of(game: Game[Any], seats: Iterable[str] | None) -> dict[str, Any]:
    """The fields to write for a game, in the order of the file."""
    game_type = game_type_of(game)
    fields: dict[str, Any] = {
        "format": FORMAT,
        "version": VERSION,
        "game": game_type.name,
        "rules": None,  # the game's save format may replace this
        "seed": str(game.seed),  # many JSON readers would round a 64-bit number
        "players": game.players,
    }
    seats = game.seats if seats is None else seats
    if seats is not None:
        with error_context(problems.IN_FIELD(field="seats")):
            fields["seats"] = _seats(seats, game.players)
    return fields | game_type.save_format.fields_of(game)


def is_record(value: object) -> bool:
    """Whether a JSON value claims to be a saved game."""
    return isinstance(value, dict) and normalized(str(value.get("format"))) == FORMAT


def record_from(value: object) -> Record:
    """Check the fields of a saved game, and play its moves again."""
    if not is_record(value):
        raise TortuesError(messages.NOT_A_RECORD)
    fields = Fields(value)
    version = fields.get("version", _version)
    if version > VERSION:
        raise TortuesError(messages.NEWER_VERSION(version=version, known=VERSION))

    game_type = fields.get("game", game_named)
    seed = fields.get("seed", _seed)
    players = fields.get("players", lambda number: _players(number, game_type))
    save_format = game_type.save_format
    fields.only(*_COMMON, *save_format.extra_fields)
    start = save_format.game_at_start(fields, players, seed)
    seats = fields.optional("seats", lambda seats: _seats(seats, players))
    game = start.copy()
    save_format.replay(fields, game)
    if seats is not None:
        game_type.keep_seats(game, seats)
    return Record(game, start, seats)


def _version(value: object) -> int:
    return whole_number(lenient_number(value), "version", 1, 9999)


def _seed(value: object) -> int:
    return whole_number(lenient_number(value), problems.SEED, 0, MASK_64)


def _players(value: object, game_type: GameType[Any]) -> int:
    return game_type.settings(lenient_number(value)).players


def _seats(value: object, players: int) -> list[str]:
    seats = [as_text(seat) for seat in as_list(value)]
    check_count(len(seats), players)
    return seats


# The JSON text of a saved game. It is laid out for people, who may edit it by hand.


MAX_DEPTH = 32
_ONE_ITEM_A_LINE = ("moves", "landings")
_LONGEST_INTEGER = 39  # in digits
_STRING = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"?', re.DOTALL)  # the last may be unclosed
_NOT_A_BRACKET = re.compile(r"[^][{}]+")
_DEPTH_CHANGE = {"[": 1, "{": 1, "]": -1, "}": -1}
# What follows a syntax error in a truncated file: at most the beginning of one value.
_UNFINISHED_VALUE = re.compile(r'[^\n,]*|"[^"]*')


def write(fields: dict[str, Any]) -> bytes:
    """Write JSON in UTF-8, with one line for each field, each move and each landing."""
    body = ",\n".join(_field_text(name, value) for name, value in fields.items())
    return ("{\n" + body + "\n}\n").encode()


def _field_text(name: str, value: Any) -> str:
    if name in _ONE_ITEM_A_LINE and value:
        items = ",\n".join(f"    {_value_text(item)}" for item in value)
        return f'  "{name}": [\n{items}\n  ]'
    return f'  "{name}": {_value_text(value)}'


def _value_text(value: object) -> str:
    """Keep accents readable, unless the value has an unprintable character to escape."""
    text = json.dumps(value, ensure_ascii=False)
    return text if text.isprintable() else json.dumps(value)


def read(data: bytes) -> Any:
    """Parse JSON in any usual encoding. The names of fields are put in lower case."""
    text = files.decoded(data).rstrip()
    if not text:
        raise TortuesError(messages.EMPTY_FILE)
    if not text.lstrip().startswith(("{", "[")):
        raise TortuesError(messages.NO_OBJECT(start=quoted(text.lstrip(), limit=12)))
    unclosed_brackets = _count_unclosed_brackets(text)
    try:
        return json.loads(text, object_pairs_hook=_parse_object, parse_int=_parse_integer)
    except json.JSONDecodeError as error:
        if unclosed_brackets > 0 and _UNFINISHED_VALUE.fullmatch(text[error.pos :]):
            raise TortuesError(messages.CUT_SHORT(line=error.lineno)) from None
        cause = messages.NOT_JSON(line=error.lineno, column=error.colno, cause=printable(error.msg))
        raise TortuesError(cause) from None


def _count_unclosed_brackets(text: str) -> int:
    """This also refuses deep nesting, which would overflow the stack of the JSON parser."""
    brackets = _NOT_A_BRACKET.sub("", _STRING.sub("", text))
    depths = [0, *accumulate(map(_DEPTH_CHANGE.__getitem__, brackets))]
    if max(depths) > MAX_DEPTH:
        raise TortuesError(messages.TOO_DEEP(limit=MAX_DEPTH))
    return depths[-1]


_field_name = lru_cache(64)(normalized)


def _parse_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = {}
    for name, value in pairs:
        key = _field_name(name)
        if key in fields:
            raise TortuesError(messages.FIELD_TWICE(field=quoted(name)))
        fields[key] = value
    return fields


def _parse_integer(digits: str) -> int | float:
    if len(digits) > _LONGEST_INTEGER:
        return float(digits)  # int() is slow on huge numbers, and no field accepts one
    return int(digits)


# Saving a game to a file, and loading it back. Loading a game never runs code.


def save(game: Game[Any], path: files.PathLike, *, seats: Iterable[str] | None = None) -> None:
    """Write a game as JSON, atomically. A file that is not a saved game is never overwritten.

    :param game: a race or a game of islands, finished or not.
    :param path: the file.
    :param seats: who sits where, as on the command line: ``["human:Zoé", "expert"]``. By default
        they are the game's own `~Race.seats`, which `load` reads back.
    :raises TortuesError: if it cannot be written. The old file is then unchanged.
    """
    data = write(fields_of(game, seats))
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
    return write(fields_of(game, seats)).decode()


def loads(text: str) -> Race | Islands:
    """Read the text of a saved game, as `load` reads a file.

    :param text: from `dumps`, or from a file.
    :raises TortuesError: if it cannot be read, naming the field or the move at fault.
    """
    if len(as_text(text)) > files.MAX_READ_MEGABYTES * 2**20:
        raise TortuesError(problems.TOO_LARGE(limit=files.MAX_READ_MEGABYTES))
    data = text.encode(errors="replace")
    return cast(Race | Islands, record_from(read(data)).game)


def read_record(path: files.PathLike) -> Record:
    """Like `load`, but also return the starting position and the seats."""
    data = files.read_bytes(files.as_path(path))
    with error_context(printable(path)):
        return record_from(read(data))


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
        return not data or is_record(read(data))
    except TortuesError:
        return False
