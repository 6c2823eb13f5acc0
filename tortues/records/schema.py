"""The fields of a saved game. A change here needs a new VERSION and a migration."""

import re
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, TypeVar

from tortues.errors import (
    TortuesError,
    as_flag,
    as_list,
    as_text,
    expected,
    one_of,
    unknown,
    whole_number,
    within,
)
from tortues.islands import game as islands
from tortues.islands.game import Islands
from tortues.islands.moves import Animal, Point, Roll, as_move, as_point, in_order
from tortues.islands.view import IslandsTurn
from tortues.race.game import Race
from tortues.race.values.rules import COURSE, RULE_SETS
from tortues.rng import MASK_64
from tortues.words import folded, problems, quoted

T = TypeVar("T")

FORMAT, VERSION = "tortues", 1
_COMMON = ("format", "version", "game", "rules", "seed", "players", "seats", "position", "moves")


class Record(NamedTuple):
    game: Race | Islands
    start: Race | Islands  # the same game before its first move
    seats: list[str] | None


def fields_of(game: Race | Islands, seats: Iterable[str] | None) -> dict[str, Any]:
    fields: dict[str, Any] = {
        "format": FORMAT,
        "version": VERSION,
        "game": game._name,
        "rules": game.rules if isinstance(game, Race) else None,
        "seed": str(game.seed),
        "players": game.players,
    }
    if isinstance(game, Islands) and game._manual_rolls:
        fields["manual_rolls"] = True
    if seats is not None:
        with within(problems.IN_FIELD(field="seats")):
            fields["seats"] = _seats(seats, game.players)
    if game._position:
        fields["position"] = {key: _texts(part) for key, part in game._position._asdict().items()}
    fields["moves"] = [str(move) for move in game._moves]
    if isinstance(game, Islands):
        fields["landings"] = [
            {"at": turn.landing, "touched": _texts(turn.touched)}
            for turn in game.history
            if turn.landing
        ]
    return fields


def _texts(value: object) -> object:
    if isinstance(value, tuple):
        return [_texts(item) for item in value]
    return value if value is None or isinstance(value, int) else str(value)


class _Fields:
    """A JSON object, whose errors name the field at fault."""

    def __init__(self, value: object) -> None:
        if not isinstance(value, dict):
            raise expected(problems.AN_OBJECT, value)
        self.values: dict[str, Any] = value

    def only(self, *known: str) -> "_Fields":
        """A misspelt field would be ignored now, and lost at the next save."""
        for name in self.values:
            if name not in known:
                raise unknown(problems.FIELD, name, known)
        return self

    def get(self, name: str, read: Callable[[Any], T]) -> T:
        if name not in self.values:
            raise TortuesError(problems.FIELD_MISSING(field=name))
        with within(problems.IN_FIELD(field=name)):
            return read(self.values[name])

    def optional(self, name: str, read: Callable[[Any], T]) -> T | None:
        return None if self.values.get(name) is None else self.get(name, read)


def is_record(value: object) -> bool:
    return isinstance(value, dict) and folded(str(value.get("format"))) == FORMAT


def record_from(value: object) -> Record:
    if not is_record(value):
        raise TortuesError(problems.NOT_A_RECORD)
    fields = _Fields(value)
    version = fields.get(
        "version", lambda number: whole_number(_number(number), "version", 1, 9999)
    )
    if version > VERSION:
        raise TortuesError(problems.NEWER_VERSION(version=version, known=VERSION))

    name = fields.get("game", lambda name: one_of(name, problems.GAME, ("race", "islands")))
    seed = fields.get(
        "seed", lambda number: whole_number(_number(number), problems.SEED, 0, MASK_64)
    )
    new = Race if name == "race" else Islands
    players = fields.get("players", lambda number: new(_number(number), seed).players)
    start = (_race if name == "race" else _islands)(fields, players, seed)
    seats = fields.optional("seats", lambda seats: _seats(seats, players))

    game = start.copy()
    landings = fields.optional("landings", lambda items: list(map(_landing, as_list(items)))) or []
    landings.reverse()
    for number, move in enumerate(fields.get("moves", as_list), 1):
        try:
            if isinstance(game, Islands) and landings and isinstance(roll := as_move(move), Roll):
                game._replay(IslandsTurn(game.current, roll, *landings.pop(), given=None))
            else:
                game.play(move)
        except TortuesError:
            with within(problems.IN_MOVE(number=number, move=quoted(move))):
                raise
    if landings:
        raise TortuesError(problems.EXTRA_LANDINGS(count=len(landings)))
    return Record(game, start, seats)


def _number(value: object) -> Any:
    """A whole number, even if it was written as a text or as 3.0. The caller checks the rest."""
    if isinstance(value, str) and re.fullmatch(r"\s*[0-9]{1,30}\s*", value):
        return int(value)
    if isinstance(value, float) and value.is_integer() and abs(value) < 2**53:  # so not rounded
        return int(value)
    return value


def _seats(value: object, players: int) -> list[str]:
    seats = [as_text(seat) for seat in as_list(value)]
    _check_count(len(seats), players)
    return seats


def _check_count(found: int, players: int) -> None:
    if found != players:
        raise TortuesError(problems.COUNT_DIFFERS(found=found, wanted=players))


def _race(fields: _Fields, players: int, seed: int) -> Race:
    fields.only(*_COMMON)
    rules = fields.optional("rules", lambda rules: one_of(rules, problems.RULES, RULE_SETS))

    def set_up(value: object) -> Race:
        position = _Fields(value).only("board", "turtles", "hands", "discards", "current")
        game = Race.from_position(
            position.get("board", as_text),
            position.get("turtles", as_list),
            position.get("hands", as_list),
            discards=position.optional("discards", as_list) or (),
            current=_number(position.values.get("current", 0)),
            seed=seed,
            rules=rules,
        )
        _check_count(game.players, players)
        return game

    return fields.optional("position", set_up) or Race(players, seed, rules or COURSE)


def _islands(fields: _Fields, players: int, seed: int) -> Islands:
    fields.only(*_COMMON, "manual_rolls", "landings")
    if fields.values.get("rules") is not None:
        raise TortuesError(problems.NO_RULE_SETS(value=quoted(fields.values["rules"])))
    game = Islands(players, seed, fields.optional("manual_rolls", as_flag) or False)

    def set_up(value: object) -> None:
        position = _Fields(value).only(*islands.Position._fields)
        game._set_up(
            islands.Position(
                position.get("hands", lambda hands: tuple(map(in_order, as_list(hands)))),
                position.optional("disc", Animal),
                position.optional("touched", in_order) or (),
                _number(position.values.get("current", 0)),
            )
        )

    fields.optional("position", set_up)
    return game


def _landing(value: object) -> tuple[Point, tuple[Animal, ...]]:
    landing = _Fields(value).only("at", "touched")
    return landing.get("at", _finite_point), landing.get("touched", in_order)


def _finite_point(value: object) -> Point:
    point = as_point(value)
    if not all(abs(number) < 1000 for number in point):
        raise expected(problems.A_POINT, value)
    return point
