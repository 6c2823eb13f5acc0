"""The public classes of the race: `Race`, and the `RaceView` that one seat has of it."""

import random
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from tortues.common.errors import one_of, whole_number, wrong_kind
from tortues.common.game import ENGINES, SEAT_TO_MOVE, Default, Game, call_text
from tortues.common.messages import problems
from tortues.common.narrator import SeatNames
from tortues.common.pieces import frozen
from tortues.common.rng import checked_seed
from tortues.race import native, scenes
from tortues.race.board import Board, packed_board
from tortues.race.position import RacePosition, checked_position
from tortues.race.reference import engine as reference
from tortues.race.sampling import Clues, clues_in, known_turtles, sample_state
from tortues.race.values.pieces import Card, Color, Move, Moves, as_move
from tortues.race.values.rules import MAX_PLAYERS, MIN_PLAYERS, Rules, as_rules, check_deal
from tortues.race.view import BaseView, LazyHistory, Opening, RaceTurn

# A race runs on one of two engines: C, or the reference in Python.
Engine = native.CEngine | reference.PythonEngine
BEST_ENGINE: type[Engine] = native.CEngine if native.BUILT else reference.PythonEngine


def engine_class(name: object) -> type[Engine]:
    """The engine that a user asks for with ``"auto"``, ``"c"`` or ``"python"``."""
    if name == "auto":
        return BEST_ENGINE
    name = one_of(name, problems.ENGINE, ENGINES)
    if name == "python":
        return reference.PythonEngine
    if name == "c":
        native.require("engine='c'")
    return BEST_ENGINE


_NO_MOVES = Moves()


@dataclass(frozen=True)
class RaceView(BaseView):
    """What one seat may know of a race. It is immutable, and has no way back to the game.

    :ivar seat: whose view this is.
    :ivar players: how many play.
    :ivar current: the seat to move.
    :ivar turtle: this seat's turtle.
    :ivar hand: this seat's cards, sorted.
    :ivar board: where the turtles stand.
    :ivar turtles: each seat's turtle once the race is over, and None before.
    """

    def sample(
        self, rng: random.Random, *, turtles: Iterable[Color | str | None] | None = None
    ) -> "Race":
        """A game at the present position, in which all that this view hides is drawn at random.

        Its history is empty, and its seed is new.

        :param rng: the random generator that draws the hidden turtles and cards.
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
        return self._sampled(seed, BEST_ENGINE, turtles)

    def _sampled(self, seed: int, engine_type: type[Engine], turtles: object = None) -> "Race":
        rules = as_rules(self.board.rules)
        engine: Engine
        if engine_type is native.CEngine and not self._drawing:  # C knows only whole turns
            c_view = self._in_c
            if turtles is not None:
                c_view = native.view_in_c(self, known_turtles(self, turtles), self._clues)
            engine = native.CEngine.sample(c_view, rules, seed)
        else:
            state = sample_state(self, seed, known_turtles(self, turtles), self._clues)
            engine = engine_type.resume(rules, state, seed)
        return Race._from_engine(engine, self.players, seed)

    @cached_property
    def _clues(self) -> Clues | None:
        return clues_in(self)

    @cached_property
    def _in_c(self) -> Any:
        """This view as a ``tt_view *``."""
        return native.view_in_c(self, known_turtles(self), self._clues)


class Race(Game[Move]):
    """La Course des Tortues.

    :param players: 2 to 5.
    :param seed: 0 to 2**64 - 1; by default one from the system.
    :param rules: ``"course"``, ``"boxed"``, or any `Rules` or their text.
    :param engine: ``"c"``, ``"python"``, or ``"auto"`` for C where it is built.
    :param moves: are played first.
    :raises TortuesError: for a value out of range, or a deck too small for the players.

    >>> game = Race(players=2, seed=7)
    >>> game.play(game.legal_moves()[0])
    >>> game.current
    1
    """

    __slots__ = ("_earlier", "_engine", "_lazy_history", "_set_up_engine")

    def __init__(
        self,
        players: int = 4,
        seed: int | None = None,
        rules: Rules | str = "course",
        engine: str = "auto",
        *,
        moves: Iterable[Move | Card | str] = (),
    ) -> None:
        self._players = whole_number(players, problems.PLAYERS, MIN_PLAYERS, MAX_PLAYERS)
        self._seed = checked_seed(seed)
        rules = as_rules(rules)
        check_deal(rules, self._players)
        self._engine: Engine = engine_class(engine).deal(rules, self._players, self._seed)
        self._moves = []
        self._lazy_history: LazyHistory | None = None  # made on first use
        # For a race that was set up and not dealt, a copy of the engine before the first move.
        self._set_up_engine: Engine | None = None
        self._earlier: list[Engine] | None = None  # before each move; made by `undo`
        if not isinstance(moves, tuple) or moves:
            self._play_all(moves)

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
        moves: Iterable[Move | Card | str] = (),
    ) -> "Race":
        """A race from a position, given as objects or their texts.

        :param board: where the turtles stand.
        :param turtles: each seat's turtle.
        :param hands: each seat's cards.
        :param discards: the cards played since the pile was last made. The rest make the pile.
        :param current: the seat to move.
        :param seed: for the draws to come; by default one from the system.
        :param rules: by default the board's.
        :param engine: as for `Race`.
        :param moves: are played first.
        :raises TortuesError: for a position that the rules or the deck cannot give.

        >>> game = Race.from_position("1:GYB 9:RP", "red blue", ["red+1 " * 5, "blue+2 " * 5])
        >>> game.play("red+1")
        >>> game.winners
        (0,)
        """
        position = checked_position(board, turtles, hands, discards, current, rules)
        seed = checked_seed(seed)
        rules = as_rules(position.board.rules)
        resumed = engine_class(engine).resume(rules, position.as_state(), seed)
        game = cls._from_engine(resumed, len(position.turtles), seed)
        game._play_all(moves)
        return game

    @classmethod
    def _from_engine(cls, engine: Engine, players: int, seed: int) -> "Race":
        """A race that starts, with no history, at the engine's position."""
        game = cls.__new__(cls)
        game._players = players
        game._seed = seed
        game._engine = engine
        game._moves = []
        game._lazy_history = game._earlier = None
        game._set_up_engine = engine.copy()
        return game

    @property
    def _position(self) -> RacePosition | None:
        """The position that this race was set up from, or None if it was dealt."""
        engine = self._set_up_engine
        if engine is None:
            return None
        board, discards = self._opening()
        return RacePosition(board, engine.turtles, engine.hands, discards, engine.current)

    @property
    def over(self) -> bool:
        return not self._engine.legal_moves

    def legal_moves(self) -> tuple[Move, ...]:
        return self._engine.legal_moves

    def play(self, move: Move | Card | str, seat: int | Default = SEAT_TO_MOVE) -> None:
        if seat is not SEAT_TO_MOVE:
            self._check_turn(seat, "R3")
        if type(move) is not Move:
            move = as_move(move)
        self._engine.play(move)
        self._moves.append(move)

    def _go_back(self) -> None:
        """A move keeps no copy, so that it stays fast. The copies are made here, once each."""
        if not self._earlier:
            start = self._set_up_engine or self._engine.deal(
                self._engine.rules, self._players, self._seed
            )
            self._earlier = [start.copy()]
        for move in self._moves[len(self._earlier) - 1 : -1]:
            self._earlier.append(self._earlier[-1].copy())
            self._earlier[-1].play(move)
        self._engine = self._earlier.pop()
        if self._lazy_history:  # earlier views keep the old one
            self._lazy_history = self._lazy_history.copy(len(self._moves) - 1)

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
        return packed_board(self._engine.packed_track, self._engine.rules._text)

    @property
    def turtles(self) -> tuple[Color, ...]:
        """Each seat's turtle."""
        return self._engine.turtles

    @property
    def discards(self) -> tuple[Card, ...]:
        """The cards played since the pile was last made, sorted."""
        return self._engine.discards

    @property
    def rules(self) -> str:
        """The text of its `Rules`."""
        return self._engine.rules._text

    @property
    def engine(self) -> str:
        """``"c"`` or ``"python"``."""
        return self._engine.name

    @property
    def history(self) -> tuple[RaceTurn, ...]:
        return self._history().turns(self._moves, self.current, self._players)

    def _history(self) -> LazyHistory:
        if self._lazy_history is None:
            self._lazy_history = LazyHistory(self._opening())
        return self._lazy_history

    def _opening(self) -> Opening:
        engine = self._set_up_engine
        if engine is not None:
            board = packed_board(engine.packed_track, engine.rules._text)
            return Opening(board, engine.discards)
        engine = self._engine
        if self._moves:  # the first board is gone, but the seed deals it again
            engine = engine.deal(engine.rules, self._players, self._seed)
        return Opening(packed_board(engine.packed_track, engine.rules._text), discards=())

    @property
    def _turns(self) -> int:
        return len(self._moves)

    def view(self, seat: int | Default = SEAT_TO_MOVE) -> RaceView:
        engine = self._engine
        current = engine.current
        seat = current if seat is SEAT_TO_MOVE else self._seat(seat)
        history = self._lazy_history or self._history()
        fields = {
            "seat": seat,
            "players": self._players,
            "current": current,
            "turtle": engine.turtle_of(seat),
            "hand": engine.hand_of(seat),
            "board": packed_board(engine.packed_track, engine.rules._text),
            "_legal_moves": engine.legal_moves if seat == current else _NO_MOVES,
            "_opening": history.opening,
            "_moves": tuple(self._moves),
            "_lazy_history": history,
        }
        if not engine.legal_moves:
            fields["turtles"] = engine.turtles
        return frozen(RaceView, fields)

    def copy(self, *, seed: int | None = None) -> "Race":
        """An independent game.

        :param seed: with none, the copy makes the same draws as this game. With one, the
            copy starts at the present position, with new draws and no history.
        :raises TortuesError: for a seed out of range.

        >>> game = Race(2, seed=7)
        >>> game.copy().seed, game.copy(seed=8).hands == game.hands
        (7, True)
        """
        if seed is not None:
            seed = checked_seed(seed)
            return self._from_engine(self._engine.reseeded(seed), self._players, seed)
        game = object.__new__(type(self))
        game._players = self._players
        game._seed = self._seed
        game._engine = self._engine.copy()
        game._moves = self._moves.copy()
        game._lazy_history = self._lazy_history.copy() if self._lazy_history else None
        game._set_up_engine = self._set_up_engine
        game._earlier = None
        return game

    def __reduce__(self) -> tuple[Any, ...]:
        start = self._position or self._players
        return _replayed, (start, self._seed, self.rules, self.engine, self._moves)

    def _starting_call(self) -> str:
        options: dict[str, object] = {"seed": self._seed, "rules": self.rules}
        if not isinstance(self._engine, BEST_ENGINE):
            options["engine"] = self.engine
        position = self._position
        if position is None:
            return call_text("Race", players=self._players, **options)
        return call_text("Race.from_position", **position.as_texts(), **options)

    def __repr__(self) -> str:
        return f"<Race {self.rules} {str(self.board)!r} {self._status()}>"

    def _repr_svg_(self) -> str:
        return scenes.picture(self.view(), "en", SeatNames(), private=False)


def _replayed(
    start: RacePosition | int, seed: int, rules: str, engine: str, moves: list[Move]
) -> Race:
    """Unpickle a race. `start` is its first position or, if it was dealt, how many play."""
    if isinstance(start, RacePosition):
        return Race.from_position(**start._asdict(), seed=seed, engine=engine, moves=moves)
    return Race(start, seed, rules, engine, moves=moves)
