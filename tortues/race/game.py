"""A race, on either engine."""

import random
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from tortues.errors import one_of, whole_number
from tortues.game import ENGINES, Game, caption_of
from tortues.race import native
from tortues.race.board import Board, trusted, trusted_board
from tortues.race.display import pictures
from tortues.race.position import Position, checked_position
from tortues.race.reference import table as reference_table
from tortues.race.sampling import sample_position
from tortues.race.values.pieces import Card, Color, Move, as_move, counted_cards
from tortues.race.values.rules import MAX_PLAYERS, MIN_PLAYERS, Rules, as_rules, check_deal
from tortues.race.view import Knowledge, Opening, RaceTurn, turn_played
from tortues.rng import checked_seed
from tortues.words import problems

Table = native.Table | reference_table.Table
_BEST_TABLE: type[Table] = native.Table if native.BUILT else reference_table.Table


def table_class(engine: object) -> type[Table]:
    engine = one_of(engine, problems.ENGINE, ENGINES)
    if engine == "c":
        native.require("engine='c'")
    return reference_table.Table if engine == "python" else _BEST_TABLE


@dataclass(frozen=True)
class RaceView(Knowledge):
    """What one seat may know of a race. It is immutable, and has no way back to the game."""

    def sample(self, rng: random.Random) -> "Race":
        """A whole game that agrees with this view, from the present position on."""
        position = sample_position(self, rng)
        return Race.from_position(**position._asdict(), seed=rng.getrandbits(64))


class Race(Game[Move]):
    """La Course des Tortues.

    :param players: 2 to 5.
    :param seed: 0 to 2**64 - 1; by default one from the system.
    :param rules: ``"course"``, ``"boxed"``, or any `Rules` or their text.
    :param engine: ``"c"``, ``"python"``, or ``"auto"`` for C where it is built.
    """

    __slots__ = ("_history", "_opening", "_position", "_table")

    def __init__(
        self,
        players: int = 4,
        seed: int | None = None,
        rules: Rules | str = "course",
        engine: str = "auto",
    ) -> None:
        self._players = whole_number(players, problems.PLAYERS, MIN_PLAYERS, MAX_PLAYERS)
        self._seed = checked_seed(seed)
        rules = as_rules(rules)
        check_deal(rules, self._players)
        table = _BEST_TABLE if engine == "auto" else table_class(engine)
        self._start(table.deal(rules, self._players, self._seed), None)

    @classmethod
    def from_position(
        cls,
        board: Board | str,
        turtles: Iterable[Color | str],
        hands: Iterable[Iterable[Card | str]],
        *,
        discards: Iterable[Card | str] = (),
        current: int = 0,
        seed: int | None = None,
        rules: Rules | str | None = None,
        engine: str = "auto",
    ) -> "Race":
        """A race from a position, given as objects or their texts.

        The other cards make the pile. By default the rules are the board's.
        """
        start = checked_position(board, turtles, hands, discards, current, rules)
        game = cls.__new__(cls)
        game._players = len(start.turtles)
        game._seed = checked_seed(seed)
        rules = as_rules(start.board.rules)
        table = table_class(engine)(rules, start.board.squares, *start[1:], game._seed)
        game._start(table, start)
        return game

    def _start(self, table: Table, position: Position | None) -> None:
        self._table = table
        self._position = position
        self._moves = []
        # A turn only notes its move. These two are worked out when somebody asks.
        self._opening: Opening | None = None
        self._history: tuple[RaceTurn, ...] = ()

    @property
    def over(self) -> bool:
        return not self._table.legal_moves

    def legal_moves(self) -> tuple[Move, ...]:
        return self._table.legal_moves

    def play(self, move: Move | Card | str) -> None:
        if type(move) is not Move:
            move = as_move(move)
        self._table.play(move)
        self._moves.append(move)

    @property
    def current(self) -> int:
        return self._table.current

    @property
    def winners(self) -> tuple[int, ...]:
        return self._table.winners

    @property
    def hands(self) -> tuple[tuple[Card, ...], ...]:
        return self._table.hands

    @property
    def board(self) -> Board:
        """Where the turtles stand."""
        return trusted_board(self._table.track, self._table.rules)

    @property
    def turtles(self) -> tuple[Color, ...]:
        """Each seat's turtle."""
        return self._table.turtles

    @property
    def discards(self) -> tuple[Card, ...]:
        """The cards played since the pile was last made, sorted."""
        return counted_cards(self._table.discard_counts)

    @property
    def rules(self) -> str:
        """The text of its `Rules`."""
        return self._table.rules._text

    @property
    def engine(self) -> str:
        """``"c"`` or ``"python"``."""
        return self._table.engine

    @property
    def history(self) -> tuple[RaceTurn, ...]:
        if len(self._history) < len(self._moves):
            turns = list(self._history)
            board = turns[-1].board if turns else self._opened().board
            first = self._position.current if self._position else 0
            for move in self._moves[len(turns) :]:
                turns.append(turn_played((first + len(turns)) % self._players, move, board))
                board = turns[-1].board
            self._history = tuple(turns)
        return self._history

    def _opened(self) -> Opening:
        if self._opening is None:
            if self._position:
                self._opening = Opening(self._position.board, self._position.discards)
            else:
                dealt = self._table.deal(self._table.rules, self._players, self._seed)
                self._opening = Opening(trusted_board(dealt.track, dealt.rules), ())
        return self._opening

    @property
    def _turns(self) -> int:
        return len(self._moves)

    def view(self, seat: int | None = None) -> RaceView:
        table, opening, history = self._table, self._opened(), self.history
        seat, current = self._seat(seat), table.current
        turtle, hand = table.secrets_of(seat)
        return trusted(
            RaceView,
            seat=seat,
            players=self._players,
            current=current,
            turtle=turtle,
            hand=hand,
            board=history[-1].board if history else opening.board,
            history=history,
            _discard_counts=table.discard_counts,
            _legal_moves=table.legal_moves if seat == current else (),
            _opening=opening,
        )

    def copy(self) -> "Race":
        twin = object.__new__(type(self))
        twin._players = self._players
        twin._seed = self._seed
        twin._table = self._table.copy()
        twin._position = self._position
        twin._moves = self._moves.copy()
        twin._opening = self._opening
        twin._history = self._history
        return twin

    def __reduce__(self) -> tuple[Any, ...]:
        start = self._position or self._players
        return _replayed, (start, self._seed, self.rules, self.engine, self._moves)

    def __repr__(self) -> str:
        return f"<Race {self.rules} {str(self.board)!r} {self._status()}>"

    def _repr_svg_(self) -> str:
        caption = [caption_of(self)]
        if self.over:  # R3: secret until then
            caption.append(", ".join(f"player {n}: {t}" for n, t in enumerate(self.turtles, 1)))
        return pictures.picture(self._table.track, self._table.rules, caption)


def _replayed(start: Position | int, seed: int, rules: str, engine: str, moves: list[Move]) -> Race:
    if isinstance(start, Position):
        game = Race.from_position(**start._asdict(), seed=seed, engine=engine)
    else:
        game = Race(start, seed, rules, engine)
    for move in moves:
        game.play(move)
    return game
