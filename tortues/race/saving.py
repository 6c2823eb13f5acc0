"""How a race is written to the JSON fields of a saved game, and read back."""

from typing import Any

from tortues.common.errors import as_list, as_text
from tortues.common.game_type import SaveFormat
from tortues.common.json_fields import Fields, check_count, lenient_number
from tortues.race.game import Race
from tortues.race.values.rules import COURSE, as_rules


class RaceFormat(SaveFormat[Race]):
    def fields_of(self, game: Race) -> dict[str, Any]:
        fields: dict[str, Any] = {"rules": game.rules}
        position = game._position
        if position is not None:
            fields["position"] = position.as_texts()
        fields["moves"] = [str(move) for move in game._moves]
        return fields

    def game_at_start(self, fields: Fields, players: int, seed: int) -> Race:
        rules = fields.optional("rules", as_rules)

        def set_up(value: object) -> Race:
            position = Fields(value).only("board", "turtles", "hands", "discards", "current")
            game = Race.from_position(
                position.get("board", as_text),
                position.get("turtles", as_list),
                position.get("hands", as_list),
                discards=position.optional("discards", as_list) or (),
                current=lenient_number(position.values.get("current", 0)),
                seed=seed,
                rules=rules,
            )
            check_count(game.players, players)
            return game

        game = fields.optional("position", set_up)
        if game is None:
            return Race(players, seed, rules or COURSE)
        return game

    def replay(self, fields: Fields, game: Race) -> None:
        fields.for_each_move(game.play)
