"""The race's `GameType`: how the arena, the adapters and the command line use the race."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from tortues.common.drawing import plain_text
from tortues.common.errors import TortuesError, as_list, as_text, whole_number, wrong_kind
from tortues.common.game_type import Bot, Columns, GameSettings, GameType, SaveFormat, Totals
from tortues.common.json_fields import Fields, check_count, lenient_number
from tortues.common.messages import Text, problems, translate
from tortues.common.narrator import NamedSeat, NarratorScreen, SeatNames
from tortues.race import messages, native, pictures, scenes
from tortues.race.board import Board
from tortues.race.bots import BOTS
from tortues.race.game import Race, RaceView, engine_class
from tortues.race.handout import handout
from tortues.race.narrator import RaceNarrator
from tortues.race.reference.moves import height_of
from tortues.race.reference.odds import check_races_end
from tortues.race.scenes import what_happened
from tortues.race.values.pieces import COLORS, Card, Color, Move, name_of
from tortues.race.values.rules import COURSE, MAX_PLAYERS, MIN_PLAYERS, as_rules, check_deal
from tortues.race.view import RaceTurn

# The settings from which races are dealt, one at a time or as a batch in C.


@dataclass(frozen=True)
class RaceSettings(GameSettings[Race]):
    game_name = "race"

    rules: str
    start: Race | RaceView | None = None  # each game's first position, if it is not dealt

    def new_game(self, seed: int) -> Race:
        if isinstance(self.start, RaceView):
            return self.start._sampled(seed, engine_class(self.engine))
        if self.start:
            return self.start.copy(seed=seed)
        return Race(self.players, seed, self.rules, self.engine)

    def starting_from(self, start: object, rules: object) -> "RaceSettings":
        if not isinstance(start, Race | RaceView):
            raise wrong_kind(messages.A_START, start)
        if start.players != self.players:
            raise TortuesError(problems.BOT_COUNT(players=start.players, bots=self.players))
        if rules is not None and str(as_rules(rules)) != start.rules:
            raise TortuesError(messages.OTHER_RULES(rules=self.rules, own=start.rules))
        # A copy on the wanted engine, which the user's later moves cannot change.
        if isinstance(start, Race) and start.engine == self.engine:
            start = start.copy()
        elif isinstance(start, Race):
            start = Race.from_position(
                start.board,
                start.turtles,
                start.hands,
                discards=start.discards,
                current=start.current,
                seed=0,
                engine=self.engine,
            )
        return RaceSettings(self.players, start.rules, self.engine, start)

    start_columns = ("turtle", "height")

    def start_row(self, game: Race) -> list[int]:
        track = game.board.squares
        rules = as_rules(game.rules)
        turtles = game.turtles
        numbers = [COLORS.index(turtle) for turtle in turtles]
        heights = [height_of(track, turtle, rules) for turtle in turtles]
        return numbers + heights

    @property
    def title(self) -> Text:
        return messages.RACE_UNDER(rules=self.rules)

    @property
    def command_options(self) -> Sequence[str]:
        return "--rules", self.rules

    @property
    def lacks_c(self) -> bool:
        return not native.BUILT

    def require_bot(self, name: str) -> None:
        if name == "expert":
            native.require(name)
        if name != "random":
            check_races_end(as_rules(self.rules))

    def batch_player(
        self, bots: Sequence[str], seed: int, max_turns: int, table: Columns | None
    ) -> Callable[[range], Totals] | None:
        if self.engine != "c" or (isinstance(self.start, RaceView) and self.start._drawing):
            return None

        start = None  # for new deals
        if self.start is not None:
            start = self.start._engine if isinstance(self.start, Race) else self.start._in_c

        def play(games: range) -> Totals:
            return native.play_batch(
                bots, self.rules, seed, games, max_turns, start=start, table=table
            )

        return play


# How a race is written to the JSON fields of a saved game, and read back.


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


# What the other packages know of the race.


# The race's `GameType`: how the arena, the adapters and the command line use the race.


class RaceType(GameType[Race]):
    name = RaceSettings.game_name
    game_class = Race
    view_class = RaceView
    readers = (Color.parse, Move.parse, Board.parse)
    save_format = RaceFormat()

    def settings(self, players: int, rules: Any = None, engine: str = "auto") -> RaceSettings:
        players = whole_number(players, problems.PLAYERS, MIN_PLAYERS, MAX_PLAYERS)
        rules = COURSE if rules is None else as_rules(rules)
        check_deal(rules, players)
        return RaceSettings(players, rules._text, engine_class(engine).name)

    def settings_of(self, game: Race) -> RaceSettings:
        return RaceSettings(game.players, game.rules, game.engine)

    def built_in_bot(self, name: str, playouts: int | None = None) -> Bot:
        return BOTS[name] if playouts is None else partial(BOTS[name], playouts=playouts)

    def narrator(
        self, game: Race, seats: Sequence[NamedSeat], screen: NarratorScreen, with_odds: bool
    ) -> RaceNarrator:
        return RaceNarrator(game, seats, screen, with_odds)

    def describe(self, thing: object, language: str, names: SeatNames) -> str | None:
        if isinstance(thing, Race):
            return scenes.drawing(thing.view(), language, names, private=False)
        if isinstance(thing, RaceView):
            return scenes.drawing(thing, language, names, private=True)
        if isinstance(thing, Board):
            return plain_text(pictures.track_lines(thing.squares, as_rules(thing.rules), language))
        if isinstance(thing, RaceTurn):
            return translate(what_happened(thing), language)
        if isinstance(thing, Color | Card | Move):
            return translate(name_of(thing), language)
        return None

    def picture(self, thing: object, language: str, names: SeatNames) -> str | None:
        if isinstance(thing, Race):
            return scenes.picture(thing.view(), language, names, private=False)
        if isinstance(thing, RaceView):
            return scenes.picture(thing, language, names, private=True)
        if isinstance(thing, Board):
            return pictures.picture(thing.squares, as_rules(thing.rules), language=language)
        return None

    def handout(self, rules: object, language: str) -> str:
        return handout(COURSE if rules is None else as_rules(rules), language)


RACE = RaceType()
