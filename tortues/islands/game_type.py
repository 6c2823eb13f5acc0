"""The islands, as the packages above the games know them."""

import warnings
from collections.abc import Sequence
from typing import Any

from tortues.common.errors import TortuesError, TortuesWarning, as_flag, as_list, one_of, wrong_kind
from tortues.common.game import ENGINES
from tortues.common.game_type import Setup
from tortues.common.json_fields import Fields, as_texts, lenient_number
from tortues.common.messages import islands_errors, names, problems, quoted, storage, usage
from tortues.common.narrator import Screen, Seat
from tortues.islands import sea
from tortues.islands.bots import BOTS
from tortues.islands.game import Islands, IslandsView, Position
from tortues.islands.moves import (
    Animal,
    Ask,
    Landed,
    Point,
    Roll,
    as_move,
    as_point,
    in_order,
    write_point,
)
from tortues.islands.narrator import IslandsNarrator
from tortues.islands.view import IslandsTurn


class IslandsSetup(Setup[Islands]):
    name = "islands"
    game_class = Islands
    view_class = IslandsView
    move_classes = (Roll, Landed, Ask)
    bots = BOTS
    own_fields = ("manual_rolls", "landings")

    @classmethod
    def checked(cls, players: int, rules: object = None, engine: str = "auto") -> "IslandsSetup":
        _refuse_rules(rules)
        if one_of(engine, problems.ENGINE, ENGINES) == "c":
            raise TortuesError(islands_errors.NO_C_ISLANDS)
        return cls.of(Islands(players, 0))

    @classmethod
    def of(cls, game: Islands) -> "IslandsSetup":
        return cls(game.players, None, "python")

    def new(self, seed: int) -> Islands:
        return Islands(self.players, seed)

    @property
    def title(self) -> str:
        return names.ISLANDS

    @staticmethod
    def fields_of(game: Islands) -> dict[str, Any]:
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

    @staticmethod
    def start_from(fields: Fields, players: int, seed: int) -> Islands:
        _refuse_rules(fields.values.get("rules"))
        game = Islands(players, seed, fields.optional("manual_rolls", as_flag) or False)
        fields.optional("position", lambda value: game._set_up(_position(value)))
        return game

    @staticmethod
    def replay(fields: Fields, game: Islands) -> None:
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

    @staticmethod
    def narrator(
        game: Islands, seats: Sequence[Seat], screen: Screen, with_odds: bool
    ) -> IslandsNarrator:
        if with_odds:
            raise TortuesError(usage.ODDS_ARE_FOR_RACES)
        return IslandsNarrator(game, seats, screen)


def _refuse_rules(given: object) -> None:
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
