"""A race, on either engine."""

import random
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from tortues.common.errors import one_of, whole_number, wrong_kind
from tortues.common.game import ENGINES, Game
from tortues.common.messages import problems
from tortues.common.rng import checked_seed
from tortues.race import native
from tortues.race.board import Board, trusted_board
from tortues.race.display import pictures
from tortues.race.position import Position, checked_position
from tortues.race.reference import engine as reference_engine
from tortues.race.sampling import known_turtles, sample_position, tells_nothing_of_hands
from tortues.race.values.pieces import Card, Color, Move, as_move, counted_cards
from tortues.race.values.rules import MAX_PLAYERS, MIN_PLAYERS, Rules, as_rules, check_deal
from tortues.race.view import Knowledge, LazyHistory, Opening, RaceTurn

Engine = native.Engine | reference_engine.Engine
_BEST_ENGINE: type[Engine] = native.Engine if native.BUILT else reference_engine.Engine
_blank, _set = object.__new__, object.__setattr__


def engine_class(engine: object) -> type[Engine]:
    engine = one_of(engine, problems.ENGINE, ENGINES)
    if engine == "c":
        native.require("engine='c'")
    return reference_engine.Engine if engine == "python" else _BEST_ENGINE


@dataclass(frozen=True)
class RaceView(Knowledge):
    """What one seat may know of a race. It is immutable, and has no way back to the game.

    :ivar seat: whose view this is.
    :ivar players: how many play.
    :ivar current: the seat to move.
    :ivar turtle: this seat's turtle.
    :ivar hand: this seat's cards, sorted.
    :ivar board: where the turtles stand.
    :ivar history: the moves so far.
    """

    def sample(
        self, rng: random.Random, *, turtles: Iterable[Color | str | None] | None = None
    ) -> "Race":
        """A whole game that agrees with this view, from the present position on.

        Its history is empty, and its seed is new.

        :param rng: the chance from which the secrets are drawn.
        :param turtles: each seat's turtle, or None for one that is to be drawn.
        :raises TortuesError: for turtles that cannot be the players'.

        >>> import random
        >>> Race(2, seed=7).view(0).sample(random.Random(1), turtles=[None, "blue"]).turtles[1]
        Color.BLUE
        """
        try:
            seed = rng.getrandbits(64)
        except (AttributeError, TypeError):
            raise wrong_kind(problems.A_RANDOM, rng) from None
        return self._sampled(seed, _BEST_ENGINE, turtles)

    def _sampled(self, seed: int, kind: type[Engine], turtles: object = None) -> "Race":
        rules, game = as_rules(self.board.rules), _blank(Race)
        table: Engine
        if kind is native.Engine and self._in_c:
            in_c = (
                self._in_c
                if turtles is None
                else native.view_in_c(self, known_turtles(self, turtles))
            )
            table = native.Engine.sampled(in_c, rules, seed)
        else:
            start = sample_position(self, seed, known_turtles(self, turtles))
            table = kind(rules, start.board.squares, *start[1:], seed)
        game._players, game._seed = self.players, seed
        game._start(table, table.copy())
        return game

    @cached_property
    def _in_c(self) -> Any:
        """What C can draw samples from, if it can."""
        even = tells_nothing_of_hands(self)
        return native.view_in_c(self, known_turtles(self)) if even else None


class Race(Game[Move]):
    """La Course des Tortues.

    :param players: 2 to 5.
    :param seed: 0 to 2**64 - 1; by default one from the system.
    :param rules: ``"course"``, ``"boxed"``, or any `Rules` or their text.
    :param engine: ``"c"``, ``"python"``, or ``"auto"`` for C where it is built.
    :raises TortuesError: for a value out of range, or a deck too small for the players.

    >>> game = Race(players=2, seed=7)
    >>> game.play(game.legal_moves()[0])
    >>> game.current
    1
    """

    __slots__ = ("_engine", "_first", "_lazy_turns")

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
        table = _BEST_ENGINE if engine == "auto" else engine_class(engine)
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

        :param board: where the turtles stand.
        :param turtles: each seat's.
        :param hands: each seat's cards.
        :param discards: the cards played since the pile was last made. The rest make the pile.
        :param current: the seat to move.
        :param seed: for the draws to come; by default one from the system.
        :param rules: by default the board's.
        :param engine: as for `Race`.
        :raises TortuesError: for a position that the rules or the deck cannot give.

        >>> game = Race.from_position("1:GYB 9:RP", "red blue", ["red+1 " * 5, "blue+2 " * 5])
        >>> game.play("red+1")
        >>> game.winners
        (0,)
        """
        start = checked_position(board, turtles, hands, discards, current, rules)
        game = cls.__new__(cls)
        game._players = len(start.turtles)
        game._seed = checked_seed(seed)
        rules = as_rules(start.board.rules)
        table = engine_class(engine)(rules, start.board.squares, *start[1:], game._seed)
        game._start(table, table.copy())
        return game

    def _start(self, table: Engine, first: Engine | None) -> None:
        self._engine = table
        self._first = first  # the table as it was set up, unless it was dealt
        self._moves = []
        self._lazy_turns: LazyHistory | None = None

    @property
    def _position(self) -> Position | None:
        if not (first := self._first):
            return None
        opening = self._opened().opening
        return Position(opening.board, first.turtles, first.hands, opening.discards, first.current)

    @property
    def over(self) -> bool:
        return not self._engine.legal_moves

    def legal_moves(self) -> tuple[Move, ...]:
        return self._engine.legal_moves

    def play(self, move: Move | Card | str) -> None:
        if type(move) is not Move:
            move = as_move(move)
        self._engine.play(move)
        self._moves.append(move)

    @property
    def current(self) -> int:
        return self._engine.current

    @property
    def winners(self) -> tuple[int, ...]:
        return self._engine.winners

    @property
    def hands(self) -> tuple[tuple[Card, ...], ...]:
        return self._engine.hands

    @property
    def board(self) -> Board:
        """Where the turtles stand."""
        return trusted_board(self._engine.track, self._engine.rules)

    @property
    def turtles(self) -> tuple[Color, ...]:
        """Each seat's turtle."""
        return self._engine.turtles

    @property
    def discards(self) -> tuple[Card, ...]:
        """The cards played since the pile was last made, sorted."""
        return counted_cards(self._engine.discard_counts)

    @property
    def rules(self) -> str:
        """The text of its `Rules`."""
        return self._engine.rules._text

    @property
    def engine(self) -> str:
        """``"c"`` or ``"python"``."""
        return self._engine.engine

    @property
    def history(self) -> tuple[RaceTurn, ...]:
        return self._opened().turns(self._moves, self.current, self._players)

    def _opened(self) -> LazyHistory:
        if self._lazy_turns is None:
            table = self._first or self._engine
            if self._moves and not self._first:
                table = table.deal(table.rules, self._players, self._seed)
            discards = counted_cards(table.discard_counts) if self._first else ()
            self._lazy_turns = LazyHistory(
                Opening(trusted_board(table.track, table.rules), discards)
            )
        return self._lazy_turns

    @property
    def _turns(self) -> int:
        return len(self._moves)

    def view(self, seat: int | None = None) -> RaceView:
        # Every move of a Python bot comes through here, so the two objects are filled in directly.
        table, chronicle = self._engine, self._lazy_turns or self._opened()
        asked = None if seat is None else self._seat(seat)
        seat, current, turtle, hand, track, discard_counts = table.seat_state(asked)
        view, board = _blank(RaceView), _blank(Board)
        _set(board, "__dict__", {"squares": track, "rules": table.rules._text})
        fields = {
            "seat": seat,
            "players": self._players,
            "current": current,
            "turtle": turtle,
            "hand": hand,
            "board": board,
            "_discard_counts": discard_counts,
            "_legal_moves": table.legal_moves if seat == current else (),
            "_opening": chronicle.opening,
            "_moves": tuple(self._moves),
            "_lazy_turns": chronicle,
        }
        _set(view, "__dict__", fields)
        return view

    def copy(self, *, seed: int | None = None) -> "Race":
        """An independent game.

        :param seed: with none, the copy makes the same draws as this game. With one, it is
            `from_position` here: it has new draws, and no history.
        :raises TortuesError: for a seed out of range.

        >>> game = Race(2, seed=7)
        >>> game.copy().seed, game.copy(seed=8).hands == game.hands
        (7, True)
        """
        twin = _blank(type(self))
        twin._players = self._players
        if seed is not None:
            twin._seed = checked_seed(seed)
            twin._start(table := self._engine.reseeded(twin._seed), table.copy())
            return twin
        twin._seed = self._seed
        twin._engine = self._engine.copy()
        twin._first = self._first
        twin._moves = self._moves.copy()
        twin._lazy_turns = self._lazy_turns and self._lazy_turns.copy()
        return twin

    def __reduce__(self) -> tuple[Any, ...]:
        start = self._position or self._players
        return _replayed, (start, self._seed, self.rules, self.engine, self._moves)

    def __repr__(self) -> str:
        return f"<Race {self.rules} {str(self.board)!r} {self._status()}>"

    def _repr_svg_(self) -> str:
        caption = [self._caption()]
        if self.over:  # R3: secret until then
            caption.append(", ".join(f"player {n}: {t}" for n, t in enumerate(self.turtles, 1)))
        return pictures.picture(self._engine.track, self._engine.rules, caption)


def _replayed(start: Position | int, seed: int, rules: str, engine: str, moves: list[Move]) -> Race:
    if isinstance(start, Position):
        game = Race.from_position(**start._asdict(), seed=seed, engine=engine)
    else:
        game = Race(start, seed, rules, engine)
    for move in moves:
        game.play(move)
    return game
