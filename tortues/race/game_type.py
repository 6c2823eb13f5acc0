"""The race's `GameType`: how the arena, the adapters and the command line use the race."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from tortues.common.game_type import Bot, GameType
from tortues.common.narrator import NamedSeat, NarratorScreen
from tortues.race.bots import BOTS
from tortues.race.display.narrator import RaceNarrator
from tortues.race.game import Race, RaceView
from tortues.race.saving import RaceFormat
from tortues.race.settings import RaceSettings
from tortues.race.values.pieces import Card, Move
from tortues.race.values.rules import COURSE


class RaceType(GameType[Race]):
    name = RaceSettings.game_name
    game_class = Race
    view_class = RaceView
    move_classes = (Move, Card)
    save_format = RaceFormat()

    def settings(self, players: int, rules: Any = None, engine: str = "auto") -> RaceSettings:
        if rules is None:
            rules = COURSE
        return self.settings_of(Race(players, 0, rules, engine))  # Race checks the values

    def settings_of(self, game: Race) -> RaceSettings:
        return RaceSettings(game.players, game.rules, game.engine)

    def built_in_bot(self, name: str, playouts: int | None = None) -> Bot:
        return BOTS[name] if playouts is None else partial(BOTS[name], playouts=playouts)

    def narrator(
        self, game: Race, seats: Sequence[NamedSeat], screen: NarratorScreen, with_odds: bool
    ) -> RaceNarrator:
        return RaceNarrator(game, seats, screen, with_odds)


RACE = RaceType()
