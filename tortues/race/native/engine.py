"""The C engine. It offers the same methods as ``reference/engine.py``, and gives the same games."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any, NoReturn, TypeVar

from tortues.race.native.binding import c_board, c_cards, c_counts, c_rules, ffi, lib
from tortues.race.reference import legality
from tortues.race.reference.engine import Cards, State
from tortues.race.values.notation import unpack
from tortues.race.values.pieces import CARDS, COLORS, MOVES, Card, Color, Hand, Move, Moves, Track
from tortues.race.values.rules import ALLOWED, Rules, as_rules

_CARD_BY_NUMBER = {card._number: card for card in CARDS}
_MOVE_BY_NUMBER = {move._number: move for move in MOVES}
_play = lib and lib.tt_play  # looked up once
T = TypeVar("T")


class CEngine:
    """A race that is stored in a ``tt_game``. Make one with `deal`, `resume` or `sample`."""

    __slots__ = ("_game", "legal_moves", "rules")
    name = "c"

    def __init__(self, game: Any, rules: Rules, legal_moves: tuple[Move, ...]) -> None:
        self._game = game
        self.rules = rules
        self.legal_moves = legal_moves

    @staticmethod
    def deal(rules: Rules, players: int, seed: int) -> "CEngine":
        """Start a new race."""
        game = ffi.new("tt_game *")
        legal = lib.tt_start(game, c_rules(rules._text), players, seed)
        return CEngine(game, rules, _MOVES_IN[legal])

    @staticmethod
    def resume(rules: Rules, state: State, seed: int) -> "CEngine":
        """Continue a race from a given state."""
        fields = {
            "board": c_board(state.track, rules._text),
            "rules": c_rules(rules._text)[0],
            "players": len(state.turtles),
            "current": state.current,
            "turtle": [COLORS.index(turtle) for turtle in state.turtles],
            "hand": [c_cards(hand) for hand in state.hands],
            "discards": c_counts(state.discards),
        }
        game = ffi.new("tt_game *", fields)
        lib.tt_resume(game, seed)
        return CEngine(game, rules, _MOVES_IN[lib.tt_legal_moves(game)])

    @staticmethod
    def sample(view: Any, rules: Rules, seed: int) -> "CEngine":
        """Draw at random all that a ``tt_view *`` hides."""
        game = ffi.new("tt_game *")
        lib.tt_sample(game, view, seed)
        return CEngine(game, rules, _MOVES_IN[lib.tt_legal_moves(game)])

    def play(self, move: Move) -> None:
        legal = _play(self._game, move._number)
        if legal < 0:
            _raise_illegal_move(self.track, move, self.rules, self.hand_of(self.current))
        self.legal_moves = _MOVES_IN[legal]

    def copy(self) -> "CEngine":
        return CEngine(ffi.new("tt_game *", self._game[0]), self.rules, self.legal_moves)

    def reseeded(self, seed: int) -> "CEngine":
        """A copy whose draws come from a new seed."""
        engine = self.copy()
        lib.tt_resume(engine._game, seed)
        return engine

    @property
    def track(self) -> Track:
        return unpack(self.packed_track)

    @property
    def packed_track(self) -> int:
        return lib.tt_packed_board(self._game)  # type: ignore[no-any-return]

    @property
    def current(self) -> int:
        return self._game.current  # type: ignore[no-any-return]

    def turtle_of(self, seat: int) -> Color:
        return COLORS[self._game.turtle[seat]]  # type: ignore[no-any-return]

    def hand_of(self, seat: int) -> Cards:
        return _CARDS_IN[self.rules.hand][lib.tt_packed_hand(self._game, seat)]

    @property
    def turtles(self) -> tuple[Color, ...]:
        return tuple(map(self.turtle_of, range(self._game.players)))

    @property
    def hands(self) -> tuple[Cards, ...]:
        return tuple(map(self.hand_of, range(self._game.players)))

    @property
    def discards(self) -> Cards:
        counts = ffi.buffer(self._game.discards)[:]
        return tuple([card for card in CARDS for _ in range(counts[card._number])])

    @property
    def winners(self) -> tuple[int, ...]:
        return _seats_in(lib.tt_winners(self._game))


def after(packed: int, move: Move, rules: str) -> int:
    """Make a move on a packed track, whoever holds the card."""
    result: int = lib.tt_after(c_rules(rules), packed, move._number)
    if result < 0:
        _raise_illegal_move(unpack(packed), move, as_rules(rules), [move.card])
    return result


def _raise_illegal_move(track: Track, move: Move, rules: Rules, hand: Sequence[Card]) -> NoReturn:
    """C only reports that a move is illegal. The reference raises the error that says why."""
    legality.turtle_moved(track, move, rules, hand)
    raise AssertionError(f"the engines disagree about {move} on {track}")


class _Decoded(dict[int, T]):
    """What each number from C stands for, worked out on first use.

    Measured: with `lru_cache`, which reorders its entries, a loop of moves takes a tenth longer.
    """

    _MAX_SIZE = 2**15  # enough for every hand under the course rules, and for its legal moves

    def __init__(self, decode: Callable[[int], T]) -> None:
        self._decode = decode

    def __missing__(self, number: int) -> T:
        if len(self) >= self._MAX_SIZE:
            self.clear()
        value = self[number] = self._decode(number)
        return value


def _cards_in(size: int, packed_hand: int) -> Cards:
    return Hand([_CARD_BY_NUMBER[number] for number in packed_hand.to_bytes(size, "big")])


def _moves_in(bit_set: int) -> tuple[Move, ...]:
    return Moves([_MOVE_BY_NUMBER[number] for number in _members_of(bit_set)])


_CARDS_IN = {size: _Decoded(partial(_cards_in, size)) for size in ALLOWED["hand"]}
_MOVES_IN = _Decoded(_moves_in)


@cache
def _seats_in(bit_set: int) -> tuple[int, ...]:
    return tuple(_members_of(bit_set))


def _members_of(bit_set: int) -> list[int]:
    """The positions of the bits that are set: ``[0, 2]`` for ``0b101``."""
    members = []
    while bit_set:
        highest = bit_set.bit_length() - 1
        members.append(highest)
        bit_set -= 1 << highest
    members.reverse()
    return members
