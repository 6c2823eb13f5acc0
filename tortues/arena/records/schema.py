"""The fields of a saved game. A change here needs a new VERSION and a migration."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from tortues.arena.catalog import game_named, game_type_of
from tortues.common.errors import (
    TortuesError,
    as_list,
    as_text,
    error_context,
    whole_number,
)
from tortues.common.game import Game
from tortues.common.json_fields import Fields, check_count, lenient_number
from tortues.common.messages import normalized, problems, storage
from tortues.common.rng import MASK_64

FORMAT, VERSION = "tortues", 1
_COMMON = ("format", "version", "game", "rules", "seed", "players", "seats", "position", "moves")


class Record(NamedTuple):
    game: Any
    start: Any  # the same game before its first move
    seats: list[str] | None


def fields_of(game: Game[Any], seats: Iterable[str] | None) -> dict[str, Any]:
    game_type = game_type_of(game)
    fields: dict[str, Any] = {
        "format": FORMAT,
        "version": VERSION,
        "game": game_type.name,
        "rules": None,
        "seed": str(game.seed),
        "players": game.players,
    }
    if seats is not None:
        with error_context(storage.IN_FIELD(field="seats")):
            fields["seats"] = _seats(seats, game.players)
    return fields | game_type.save_format.fields_of(game)


def is_record(value: object) -> bool:
    return isinstance(value, dict) and normalized(str(value.get("format"))) == FORMAT


def record_from(value: object) -> Record:
    if not is_record(value):
        raise TortuesError(storage.NOT_A_RECORD)
    fields = Fields(value)
    version = fields.get(
        "version", lambda number: whole_number(lenient_number(number), "version", 1, 9999)
    )
    if version > VERSION:
        raise TortuesError(storage.NEWER_VERSION(version=version, known=VERSION))

    game_type = fields.get("game", game_named)
    seed = fields.get(
        "seed", lambda number: whole_number(lenient_number(number), problems.SEED, 0, MASK_64)
    )
    players = fields.get(
        "players", lambda number: game_type.settings(lenient_number(number)).players
    )
    start = game_type.save_format.game_at_start(
        fields.only(*_COMMON, *game_type.save_format.extra_fields), players, seed
    )
    seats = fields.optional("seats", lambda seats: _seats(seats, players))
    game = start.copy()
    game_type.save_format.replay(fields, game)
    return Record(game, start, seats)


def _seats(value: object, players: int) -> list[str]:
    seats = [as_text(seat) for seat in as_list(value)]
    check_count(len(seats), players)
    return seats
