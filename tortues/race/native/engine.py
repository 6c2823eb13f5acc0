"""The C engine: a move on a board, and a whole game."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from itertools import count, groupby
from operator import itemgetter
from struct import Struct
from typing import Any, NoReturn

from tortues.race.native.binding import (
    BUILT,
    c_board,
    c_cards,
    c_counts,
    c_rules,
    card_numbered,
    ffi,
    lib,
    track_from,
)
from tortues.race.reference import legality
from tortues.race.reference.engine import Cards, SeatState
from tortues.race.values.pieces import COLORS, FIRST_CHOICE, MOVES, Card, Color, Move, Track
from tortues.race.values.rules import Rules, as_rules

if BUILT:  # looked up once, since a lookup costs a tenth of a move
    _new, _start, _play, _GAME = ffi.new, lib.tt_start, lib.tt_play, ffi.typeof("tt_game *")
    _outline, _buffer, _MAX_HAND = lib.tt_outline, ffi.buffer, lib.TT_MAX_HAND
    _read_seats = Struct(  # a tt_game's current, turtle, hand and discards, less the card any+2
        f"{ffi.offsetof('tt_game', 'current')}xB{lib.TT_MAX_PLAYERS}s"
        f"{lib.TT_MAX_PLAYERS * _MAX_HAND}s{lib.TT_CARDS}x{lib.TT_NO_CARD}sx2s"
    ).unpack_from
_blank = object.__new__

_MOVES = {move._number: move for move in MOVES}

# The moves in each of C's sets, once it has been met. Sets of plain cards fit a list, which saves a
# tenth of a move over a dict.
_PLAIN_SETS: list[tuple[Move, ...] | None] = [None] * 2**FIRST_CHOICE
_OTHER_SETS: dict[int, tuple[Move, ...]] = defaultdict(tuple)
_SETS_KEPT = 2**15

_HANDS: dict[bytes, Cards] = {}


def _hand_of(numbers: bytes) -> Cards:
    if len(_HANDS) > _SETS_KEPT:
        _HANDS.clear()
    return _HANDS.setdefault(numbers, tuple(map(card_numbered, numbers)))


def _stacks_in(places: int) -> tuple[tuple[Color, ...], ...]:
    """From an outline: an empty stack, then the others from the rearmost on."""
    place = {turtle: divmod(places >> 6 * n & 63, 8) for n, turtle in enumerate(COLORS)}
    stacks = groupby(sorted(COLORS, key=place.__getitem__), lambda turtle: place[turtle][0])
    return (), *(tuple(stack) for _, stack in stacks)


def _spread_over(occupied: int) -> Callable[[Any], Track]:
    """From an outline: what puts those stacks on their squares."""
    numbers, squares = count(1), range(occupied.bit_length() - 1)
    return itemgetter(*(next(numbers) if occupied >> square & 1 else 0 for square in squares))


class _Memo(dict[int, Any]):
    """A function's values. A lookup takes half the time of a call through `functools.cache`."""

    def __init__(self, function: Callable[[int], Any]) -> None:
        self._function = function

    def __missing__(self, key: int) -> Any:
        return self.setdefault(key, self._function(key))


_STACKS, _SPREADS = _Memo(_stacks_in), _Memo(_spread_over)


@cache
def _seats_in(members: int) -> tuple[int, ...]:
    return tuple(seat for seat in range(members.bit_length()) if members >> seat & 1)


@lru_cache(256)
def _engine_for(rules: str) -> tuple[Any, Any]:
    """The rules in C, and where their sets of moves are kept."""
    plain = all(move._number < FIRST_CHOICE for move in legality.all_moves(as_rules(rules)))
    return c_rules(rules), _PLAIN_SETS if plain else _OTHER_SETS


def _moves_in(members: int, known: Any) -> tuple[Move, ...]:
    if not members:
        return ()
    if len(_OTHER_SETS) > _SETS_KEPT:
        _OTHER_SETS.clear()
    last = members.bit_length() - 1
    moves: tuple[Move, ...] = known[members] or (
        *_moves_in(members ^ 1 << last, known),
        _MOVES[last],
    )
    known[members] = moves
    return moves


def _refuse(track: Track, move: Move, rules: Rules, hand: Sequence[Card]) -> NoReturn:
    """C only says no; the reference says why."""
    legality.turtle_moved(track, move, rules, hand)
    raise AssertionError(f"the engines disagree about {move} on {track}")


def after(track: Track, move: Move, rules: Rules) -> tuple[Track, Color | None]:
    text = rules._text
    board = _new("tt_board *", c_board(track, text))
    turtle = lib.tt_apply(c_rules(text), board, move._number)
    if turtle == lib.TT_ILLEGAL:
        _refuse(track, move, rules, [move.card])
    moved = None if turtle == lib.TT_NO_TURTLE else COLORS[turtle]
    return track_from(ffi.buffer(board)[:], text), moved


class Engine:
    """The reference's Table, kept in a ``tt_game``."""

    __slots__ = ("_game", "_known", "legal_moves", "rules")
    engine = "c"

    def __init__(
        self,
        rules: Rules,
        track: Track,
        turtles: tuple[Color, ...],
        hands: tuple[Cards, ...],
        discards: Cards,
        current: int,
        seed: int,
    ) -> None:
        position = {
            "board": c_board(track, rules._text),
            "rules": c_rules(rules._text)[0],
            "players": len(turtles),
            "current": current,
            "turtle": [COLORS.index(turtle) for turtle in turtles],
            "hand": [c_cards(hand) for hand in hands],
            "discards": c_counts(discards),
        }
        self.rules = rules
        self._game = _new(_GAME, position)
        self._known = _engine_for(rules._text)[1]
        lib.tt_resume(self._game, seed)
        self.legal_moves = _moves_in(lib.tt_legal_moves(self._game), self._known)

    @staticmethod
    def deal(rules: Rules, players: int, seed: int) -> "Engine":
        table = _blank(Engine)
        table.rules = rules
        table._game = game = _new(_GAME)
        in_c, known = _engine_for(rules._text)
        table._known = known
        legal = _start(game, in_c, players, seed)
        table.legal_moves = known[legal] or _moves_in(legal, known)
        return table

    def play(self, move: Move) -> None:
        legal = _play(self._game, move._number)
        if legal < 0:
            _refuse(self.track, move, self.rules, self.hands[self.current])
        self.legal_moves = self._known[legal] or _moves_in(legal, self._known)

    def copy(self) -> "Engine":
        twin = _blank(Engine)
        twin.rules = self.rules
        twin._game = _new(_GAME, self._game[0])
        twin._known = self._known
        twin.legal_moves = self.legal_moves
        return twin

    @property
    def track(self) -> Track:
        return self.seat_state(0)[4]

    @property
    def current(self) -> int:
        return self._game.current  # type: ignore[no-any-return]

    def reseeded(self, seed: int) -> "Engine":
        """A copy that draws as a new game of this seed would."""
        twin = self.copy()
        lib.tt_resume(twin._game, seed)
        return twin

    @staticmethod
    def sampled(view: Any, rules: Rules, seed: int) -> "Engine":
        """From a ``tt_view *``."""
        table = _blank(Engine)
        table.rules = rules
        table._game = game = _new(_GAME)
        table._known = known = _engine_for(rules._text)[1]
        lib.tt_sample(game, view, seed)
        legal = lib.tt_legal_moves(game)
        table.legal_moves = known[legal] or _moves_in(legal, known)
        return table

    def seat_state(self, seat: int | None) -> SeatState:
        current, turtles, hands, discards, more_discards = _read_seats(_buffer(self._game))
        if seat is None:
            seat = current
        hand = hands[_MAX_HAND * seat : _MAX_HAND * seat + self.rules.hand]
        cards = _HANDS.get(hand) or _hand_of(hand)
        outline = _outline(self._game)
        track = _SPREADS[outline & 0xFFFF](_STACKS[outline >> 16])
        return seat, current, COLORS[turtles[seat]], cards, track, discards + more_discards

    @property
    def turtles(self) -> tuple[Color, ...]:
        return tuple(COLORS[turtle] for turtle in self._game.turtle[0 : self._game.players])

    @property
    def hands(self) -> tuple[Cards, ...]:
        return tuple(self.seat_state(seat)[3] for seat in range(self._game.players))

    @property
    def discard_counts(self) -> bytes:
        return self.seat_state(0)[5]

    @property
    def winners(self) -> tuple[int, ...]:
        return _seats_in(lib.tt_winners(self._game))
