"""The race, as the packages above the games know it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from tortues.common.errors import TortuesError, as_list, as_text, wrong_kind
from tortues.common.game_type import Columns, Setup, Totals
from tortues.common.json_fields import Fields, as_texts, check_count, lenient_number
from tortues.common.messages import Text, names, problems, race_errors
from tortues.common.rng import seed_of
from tortues.race import native
from tortues.race.bots import BOTS
from tortues.race.display.narrator import RaceNarrator
from tortues.race.game import Race, RaceView, engine_class
from tortues.race.reference.odds import check_races_end
from tortues.race.reference.shapes import places_of
from tortues.race.values.pieces import COLORS, Card, Color, Move, card_order
from tortues.race.values.rules import COURSE, as_rules

_C_HAND_ROOM, _C_MOVES_ROOM = 8, 40  # as in tortues_bot.h


@dataclass(frozen=True)
class RaceSetup(Setup[Race]):
    name = "race"
    game_class = Race
    view_class = RaceView
    move_classes = (Move, Card)
    bots = BOTS
    narrator = RaceNarrator

    rules: str
    start: Race | RaceView | None = None

    @classmethod
    def checked(cls, players: int, rules: Any = None, engine: str = "auto") -> "RaceSetup":
        return cls.of(Race(players, 0, COURSE if rules is None else rules, engine))

    @classmethod
    def of(cls, game: Race) -> "RaceSetup":
        return cls(game.players, game.rules, game.engine)

    def new(self, seed: int) -> Race:
        if isinstance(self.start, RaceView):
            return self.start._sampled(seed, engine_class(self.engine))
        if self.start:
            return self.start.copy(seed=seed)
        return Race(self.players, seed, self.rules, self.engine)

    def starting_from(self, start: object, rules: object) -> "RaceSetup":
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
        return RaceSetup(self.players, start.rules, self.engine, start)

    start_columns = ("turtle", "height")

    @staticmethod
    def start_row(game: Race) -> list[int]:
        turtles = [COLORS.index(turtle) for turtle in game.turtles]
        heights = places_of(game.board.squares, as_rules(game.rules))[len(COLORS) :]
        return [*turtles, *(heights[turtle] for turtle in turtles)]

    @property
    def title(self) -> Text:
        return names.RACE_UNDER(rules=self.rules)

    @property
    def arguments(self) -> Sequence[str]:
        return "--rules", self.rules

    @property
    def lacks_c(self) -> bool:
        return not native.BUILT

    takes_c_bots = expert_takes_playouts = True

    @staticmethod
    def view_for_c(view: RaceView) -> list[int]:
        def played(move: Move, turtle: Color | None) -> tuple[int, int]:
            return card_order(move.card), COLORS.index(turtle) if turtle else -1

        def padded(numbers: list[int], room: int) -> list[int]:
            return numbers + [0] * (room - len(numbers))

        rules, board, legal = as_rules(view.rules), view.board, view.legal_moves()
        moves = [n for move in legal for n in played(move, board.turtle_moved(move))]
        return [
            *(view.seat, view.players, COLORS.index(view.turtle), rules.squares),
            *places_of(board.squares, rules),
            *(*padded(list(map(card_order, view.hand)), _C_HAND_ROOM), len(view.hand)),
            *(*padded(moves, 2 * _C_MOVES_ROOM), len(legal), len(view.history)),
            *(n for turn in view.history for n in (turn.seat, *played(turn.move, turn.turtle))),
        ]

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
                first = start._in_c or [self.new(seed_of(seed, n))._engine for n in in_turn]
            else:
                first = start and [start._engine]
            return native.play_batch(
                bots, self.rules, seed, games, max_turns, start=first, table=table
            )

        return play

    @staticmethod
    def fields_of(game: Race) -> dict[str, Any]:
        fields: dict[str, Any] = {"rules": game.rules}
        if game._position:
            fields["position"] = {k: as_texts(v) for k, v in game._position._asdict().items()}
        return fields | {"moves": [str(move) for move in game._moves]}

    @staticmethod
    def start_from(fields: Fields, players: int, seed: int) -> Race:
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

        return fields.optional("position", set_up) or Race(players, seed, rules or COURSE)

    @staticmethod
    def replay(fields: Fields, game: Race) -> None:
        fields.for_each_move(game.play)
