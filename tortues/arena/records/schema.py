"""Converting between a game and the fields of its file.

This module handles the fields that both games have, and each game's `SaveFormat` handles the rest.
A change to the fields needs a new `VERSION`, and code to read the older ones.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

from tortues.arena import messages
from tortues.arena.catalog import game_named, game_type_of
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
from tortues.common.messages import normalized, problems
from tortues.common.rng import MASK_64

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
