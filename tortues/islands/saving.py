"""The fields of a saved game of islands."""

import warnings
from typing import Any

from tortues.common.errors import TortuesError, TortuesWarning, as_flag, as_list, wrong_kind
from tortues.common.game_type import SaveFormat
from tortues.common.json_fields import Fields, as_texts, lenient_number
from tortues.common.messages import islands_errors, quoted, storage
from tortues.islands import sea
from tortues.islands.game import Islands, Position
from tortues.islands.moves import (
    Animal,
    Point,
    Roll,
    as_move,
    as_point,
    in_order,
    write_point,
)
from tortues.islands.view import IslandsTurn


class IslandsFormat(SaveFormat[Islands]):
    extra_fields = ("manual_rolls", "landings")

    def fields_of(self, game: Islands) -> dict[str, Any]:
        fields: dict[str, Any] = {"manual_rolls": True} if game._manual_rolls else {}
        if game._position:
            fields["position"] = {k: as_texts(v) for k, v in game._position._asdict().items()}
        fields["moves"] = [str(move) for move in game._moves]
        fields["landings"] = [
            {"at": turn.landing, "touched": as_texts(turn.touched)}
            for turn in game.history
            if turn.landing
        ]
        return fields

    def game_at_start(self, fields: Fields, players: int, seed: int) -> Islands:
        refuse_rules(fields.values.get("rules"))
        game = Islands(players, seed, fields.optional("manual_rolls", as_flag) or False)
        fields.optional("position", lambda value: game._set_up(_position(value)))
        return game

    def replay(self, fields: Fields, game: Islands) -> None:
        landings = fields.optional("landings", lambda all: list(map(_landing, as_list(all)))) or []
        landings.reverse()

        def play(move: Any) -> None:
            if landings and isinstance(roll := as_move(move), Roll):
                stop, touched = landings.pop()
                game._replay(IslandsTurn(game.current, roll, stop, touched, given=None))
                if not sea.could_land(roll, stop):
                    odd = storage.ODD_LANDING(number=len(game._moves), at=write_point(stop))
                    warnings.warn(TortuesWarning(odd), stacklevel=1)
            else:
                game.play(move)

        fields.for_each_move(play)


def refuse_rules(given: object) -> None:
    if given is not None:
        raise TortuesError(islands_errors.NO_RULE_SETS(value=quoted(given)))


def _position(value: object) -> Position:
    position = Fields(value).only(*Position._fields)
    return Position(
        position.get("hands", lambda hands: tuple(map(in_order, as_list(hands)))),
        position.optional("disc", Animal),
        position.optional("touched", in_order) or (),
        lenient_number(position.values.get("current", 0)),
    )


def _landing(value: object) -> tuple[Point, tuple[Animal, ...]]:
    landing = Fields(value).only("at", "touched")
    return landing.get("at", _finite_point), landing.get("touched", in_order)


def _finite_point(value: object) -> Point:
    point = as_point(value)
    if not all(abs(number) < 1000 for number in point):
        raise wrong_kind(islands_errors.A_POINT, value)
    return point
