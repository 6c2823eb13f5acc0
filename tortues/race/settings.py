"""Dealing races, one at a time or many at once."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tortues.common.errors import TortuesError, wrong_kind
from tortues.common.game_type import Columns, GameSettings, Totals
from tortues.common.messages import Text, names, problems, race_errors
from tortues.common.rng import seed_of
from tortues.race import native
from tortues.race.engines import engine_class
from tortues.race.game import Race, RaceView
from tortues.race.reference.odds import check_races_end
from tortues.race.reference.shapes import places_of
from tortues.race.values.pieces import COLORS
from tortues.race.values.rules import as_rules


@dataclass(frozen=True)
class RaceSettings(GameSettings[Race]):
    game_name = "race"

    rules: str
    start: Race | RaceView | None = None  # where each game goes on from, if it is not dealt

    def new_game(self, seed: int) -> Race:
        if isinstance(self.start, RaceView):
            return self.start._sampled(seed, engine_class(self.engine))
        if self.start:
            return self.start.copy(seed=seed)
        return Race(self.players, seed, self.rules, self.engine)

    def starting_from(self, start: object, rules: object) -> "RaceSettings":
        if not isinstance(start, Race | RaceView):
            raise wrong_kind(race_errors.A_START, start)
        if start.players != self.players:
            raise TortuesError(problems.BOT_COUNT(players=start.players, bots=self.players))
        if rules is not None and str(as_rules(rules)) != start.rules:
            raise TortuesError(race_errors.OTHER_RULES(rules=self.rules, own=start.rules))
        if isinstance(start, Race):
            position = start.board, start.turtles, start.hands
            options = {"discards": start.discards, "current": start.current, "engine": self.engine}
            start = Race.from_position(*position, seed=0, **options)  # type: ignore[arg-type]
        return RaceSettings(self.players, start.rules, self.engine, start)

    start_columns = ("turtle", "height")

    def start_row(self, game: Race) -> list[int]:
        turtles = [COLORS.index(turtle) for turtle in game.turtles]
        heights = places_of(game.board.squares, as_rules(game.rules))[len(COLORS) :]
        return [*turtles, *(heights[turtle] for turtle in turtles)]

    @property
    def title(self) -> Text:
        return names.RACE_UNDER(rules=self.rules)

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
        if self.engine != "c":
            return None
        start = self.start

        def play(games: range) -> Totals:
            if isinstance(start, RaceView):
                # C takes position number n % count for game n.
                in_turn = sorted(games, key=lambda n: n % len(games)) if not start._in_c else ()
                first = start._in_c or [self.new_game(seed_of(seed, n))._engine for n in in_turn]
            else:
                first = start and [start._engine]
            return native.play_batch(
                bots, self.rules, seed, games, max_turns, start=first, table=table
            )

        return play
