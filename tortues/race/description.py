"""The race, as the packages above the games know it."""

from collections.abc import Callable, Sequence
from typing import Any

from tortues.description import Setup, Totals
from tortues.errors import as_list, as_text
from tortues.fields import Fields, as_texts, check_count, lenient_number
from tortues.race import native
from tortues.race.bots import BOTS
from tortues.race.display.teller import RaceTeller
from tortues.race.game import Race, RaceView
from tortues.race.reference.odds import check_races_end
from tortues.race.reference.shapes import places_of
from tortues.race.values.pieces import COLORS, Card, Color, Move, card_order
from tortues.race.values.rules import COURSE, as_rules
from tortues.words import Text, names

_C_HAND_ROOM, _C_MOVES_ROOM = 8, 40  # as in tortues_bot.h


class RaceSetup(Setup[Race]):
    name = "race"
    game_class = Race
    view_class = RaceView
    move_classes = (Move, Card)
    bots = BOTS
    teller = RaceTeller

    rules: str

    @classmethod
    def checked(cls, players: int, rules: Any = None, engine: str = "auto") -> "RaceSetup":
        return cls.of(Race(players, 0, COURSE if rules is None else rules, engine))

    @classmethod
    def of(cls, game: Race) -> "RaceSetup":
        return cls(game.players, game.rules, game.engine)

    def new(self, seed: int) -> Race:
        return Race(self.players, seed, self.rules, self.engine)

    @property
    def title(self) -> Text:
        return names.RACE_UNDER(rules=self.rules)

    @property
    def arguments(self) -> Sequence[str]:
        return "--rules", self.rules

    @property
    def lacks_c(self) -> bool:
        return not native.BUILT

    takes_c_bots = True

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
        self, bots: Sequence[str], seed: int, max_turns: int
    ) -> Callable[[range], Totals] | None:
        if self.engine != "c":
            return None
        return lambda games: native.play_batch(bots, self.rules, seed, games, max_turns)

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
