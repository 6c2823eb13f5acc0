"""The settings from which races are dealt, one at a time or as a batch in C."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from tortues.common.errors import TortuesError, wrong_kind
from tortues.common.game_type import Columns, GameSettings, Totals
from tortues.common.messages import Text, problems
from tortues.common.rng import seed_of
from tortues.race import messages, native
from tortues.race.engines import engine_class
from tortues.race.game import Race, RaceView
from tortues.race.reference.moves import height_of
from tortues.race.reference.odds import check_races_end
from tortues.race.values.pieces import COLORS
from tortues.race.values.rules import as_rules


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
        if isinstance(start, Race):
            # A copy on the wanted engine, which the user's later moves cannot change.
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
        if self.engine != "c":
            return None

        def play(games: range) -> Totals:
            start = self._batch_start(seed, games)
            return native.play_batch(
                bots, self.rules, seed, games, max_turns, start=start, table=table
            )

        return play

    def _batch_start(self, seed: int, games: range) -> Any:
        """What C starts these games from: a view to sample, a list of engines, or None to deal."""
        if self.start is None:
            return None
        if isinstance(self.start, Race):
            return [self.start._engine]
        if self.start._in_c is not None:
            return self.start._in_c
        # Only Python can sample this view. C starts game n from position n % len(games).
        in_c_order = sorted(games, key=lambda number: number % len(games))
        return [self.new_game(seed_of(seed, number))._engine for number in in_c_order]
