"""Writes and reads the JSON fields that only a saved game of islands has.

Where each roll stopped is saved beside the moves, and a replay trusts it rather than the seed.
"""

import warnings
from collections import deque
from typing import Any, NamedTuple

from tortues.common.errors import TortuesError, TortuesWarning, as_flag, as_list, wrong_kind
from tortues.common.game_type import SaveFormat
from tortues.common.json_fields import Fields, as_texts, check_count, lenient_number
from tortues.common.messages import quoted
from tortues.islands import messages, sea
from tortues.islands.game import Islands
from tortues.islands.moves import Animal, Point, Roll, as_move, as_point, in_order, write_point
from tortues.islands.position import IslandsPosition
from tortues.islands.view import IslandsTurn

_MAX_COORDINATE = 1000  # far outside the map


class _Landing(NamedTuple):
    """The saved result of one roll."""

    stop: Point
    touched: tuple[Animal, ...]


class IslandsFormat(SaveFormat[Islands]):
    extra_fields = ("manual_rolls", "landings")

    def fields_of(self, game: Islands) -> dict[str, Any]:
        fields: dict[str, Any] = {}
        if game._manual_rolls:
            fields["manual_rolls"] = True
        if game._position is not None:
            fields["position"] = game._position.as_texts()
        fields["moves"] = [str(move) for move in game._moves]
        fields["landings"] = [
            {"at": turn.landing, "touched": as_texts(turn.touched)}
            for turn in game.history
            if turn.landing
        ]
        return fields

    def game_at_start(self, fields: Fields, players: int, seed: int) -> Islands:
        refuse_rules(fields.values.get("rules"))
        manual_rolls = fields.optional("manual_rolls", as_flag) or False

        def set_up(value: object) -> Islands:
            position = Fields(value).only(*IslandsPosition._fields)
            hands = position.get("hands", _read_hands)
            check_count(len(hands), players)
            return Islands.from_position(
                hands,
                disc=position.optional("disc", Animal),
                touched=position.optional("touched", in_order) or (),
                current=lenient_number(position.values.get("current", 0)),
                seed=seed,
                manual_rolls=manual_rolls,
            )

        game = fields.optional("position", set_up)
        if game is None:
            return Islands(players, seed, manual_rolls)
        return game

    def replay(self, fields: Fields, game: Islands) -> None:
        landings = deque(fields.optional("landings", _read_landings) or [])

        def play(text: Any) -> None:
            move = as_move(text)
            if isinstance(move, Roll) and landings:
                _replay_roll(game, move, landings.popleft())
            else:
                game.play(move)

        fields.for_each_move(play)


def refuse_rules(given: object) -> None:
    """Raise TortuesError if a rule set was given: only the race has them."""
    if given is not None:
        raise TortuesError(messages.NO_RULE_SETS(value=quoted(given)))


def _replay_roll(game: Islands, roll: Roll, landing: _Landing) -> None:
    """Make a roll with its saved result, and warn if the roll could not have stopped there."""
    game._replay(IslandsTurn(game.current, roll, landing.stop, landing.touched, given=None))
    if not sea.could_land(roll, landing.stop):
        message = messages.ODD_LANDING(number=len(game._moves), at=write_point(landing.stop))
        warnings.warn(TortuesWarning(message), stacklevel=1)


def _read_hands(value: object) -> list[tuple[Animal, ...]]:
    return [in_order(hand) for hand in as_list(value)]


def _read_landings(value: object) -> list[_Landing]:
    landings = []
    for item in as_list(value):
        fields = Fields(item).only("at", "touched")
        landings.append(_Landing(fields.get("at", _read_stop), fields.get("touched", in_order)))
    return landings


def _read_stop(value: object) -> Point:
    point = as_point(value)
    if not all(abs(number) < _MAX_COORDINATE for number in point):  # refuses NaN too
        raise wrong_kind(messages.A_POINT, value)
    return point
