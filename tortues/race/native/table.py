"""The C engine: a move on a board, and a whole game."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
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
from tortues.race.reference.table import Cards
from tortues.race.values.pieces import COLORS, FIRST_CHOICE, MOVES, Card, Color, Move, Track
from tortues.race.values.rules import Rules, as_rules

if BUILT:  # looked up once, since a lookup costs a tenth of a move
    _new, _start, _play, _GAME = ffi.new, lib.tt_start, lib.tt_play, ffi.typeof("tt_game *")
_blank = object.__new__

_NO_CARD = 18  # the number that any+2 would have
_MOVES = {move._number: move for move in MOVES}

# The moves in each of C's sets, once it has been met. Sets of plain cards fit a list, which saves a
# tenth of a move over a dict.
_PLAIN_SETS: list[tuple[Move, ...] | None] = [None] * 2**FIRST_CHOICE
_OTHER_SETS: dict[int, tuple[Move, ...]] = defaultdict(tuple)
_SETS_KEPT = 2**15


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


class Table:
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
    def deal(rules: Rules, players: int, seed: int) -> "Table":
        table = _blank(Table)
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

    def copy(self) -> "Table":
        twin = _blank(Table)
        twin.rules = self.rules
        twin._game = _new(_GAME, self._game[0])
        twin._known = self._known
        twin.legal_moves = self.legal_moves
        return twin

    @property
    def track(self) -> Track:
        return track_from(ffi.buffer(ffi.addressof(self._game, "board"))[:], self.rules._text)

    @property
    def current(self) -> int:
        return self._game.current  # type: ignore[no-any-return]

    def secrets_of(self, seat: int) -> tuple[Color, Cards]:
        game = self._game
        return COLORS[game.turtle[seat]], tuple(
            map(card_numbered, game.hand[seat][0 : self.rules.hand])
        )

    @property
    def turtles(self) -> tuple[Color, ...]:
        return tuple(COLORS[turtle] for turtle in self._game.turtle[0 : self._game.players])

    @property
    def hands(self) -> tuple[Cards, ...]:
        return tuple(self.secrets_of(seat)[1] for seat in range(self._game.players))

    @property
    def discard_counts(self) -> bytes:
        counts: bytes = ffi.buffer(self._game.discards)[:]
        return counts[:_NO_CARD] + counts[_NO_CARD + 1 :]

    @property
    def winners(self) -> tuple[int, ...]:
        seats = lib.tt_winners(self._game)
        return tuple(seat for seat in range(self._game.players) if seats >> seat & 1)
