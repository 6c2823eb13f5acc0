"""The race's `GameType`: how the arena, the adapters and the command line use the race."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from tortues.common.drawing import plain_text
from tortues.common.game_type import Bot, GameType
from tortues.common.messages import translate
from tortues.common.narrator import NamedSeat, NarratorScreen
from tortues.race.board import Board
from tortues.race.bots import BOTS
from tortues.race.display import pictures, scenes
from tortues.race.display.handout import handout
from tortues.race.display.narrator import RaceNarrator
from tortues.race.display.sentences import what_happened
from tortues.race.game import Race, RaceView
from tortues.race.history import RaceTurn
from tortues.race.saving import RaceFormat
from tortues.race.settings import RaceSettings
from tortues.race.values.pieces import Card, Color, Move, name_of
from tortues.race.values.rules import COURSE, as_rules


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

    def describe(self, thing: object, language: str) -> str | None:
        if isinstance(thing, Race):
            return scenes.drawing(thing.view(), language, private=False)
        if isinstance(thing, RaceView):
            return scenes.drawing(thing, language, private=True)
        if isinstance(thing, Board):
            return plain_text(pictures.track_lines(thing.squares, as_rules(thing.rules), language))
        if isinstance(thing, RaceTurn):
            return translate(what_happened(thing), language)
        if isinstance(thing, Color | Card | Move):
            return translate(name_of(thing), language)
        return None

    def picture(self, thing: object, language: str) -> str | None:
        if isinstance(thing, Race):
            return scenes.picture(thing.view(), language, private=False)
        if isinstance(thing, RaceView):
            return scenes.picture(thing, language, private=True)
        if isinstance(thing, Board):
            return pictures.picture(thing.squares, as_rules(thing.rules), language=language)
        return None

    def handout(self, rules: object, language: str) -> str:
        return handout(COURSE if rules is None else as_rules(rules), language)


RACE = RaceType()
