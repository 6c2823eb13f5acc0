"""The C core. This is the only module that touches cffi; its callers have checked their values."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import Any, NoReturn

from tortues.errors import TortuesError
from tortues.race.reference import moves as reference
from tortues.race.reference.moves import Track
from tortues.race.reference.table import Cards
from tortues.race.values.pieces import CARDS, COLORS, FIRST_CHOICE, MOVES, Card, Color, Move
from tortues.race.values.rules import BOXED, COURSE, RULE_SETS, START
from tortues.words import problems

try:
    from tortues.race._core import ffi, lib
except ModuleNotFoundError as error:
    if error.name != "tortues.race._core":
        raise
    BUILT = False
else:
    BUILT = True
    # Looked up once, since a lookup costs a tenth of a move.
    _new, _deal, _play, _GAME = ffi.new, lib.tt_deal, lib.tt_play, ffi.typeof("tt_game *")

_blank = object.__new__

BOTS = ("random", "greedy", "expert")
PATHS = ("one by one", "baseline", "AVX2", "AVX-512")

_RULES = {rules: number for number, rules in enumerate(RULE_SETS)}
_NO_CARD = 18  # the number that any+2 would have
_MOVES = {move._number: move for move in MOVES}
_card = {card._number: card for card in CARDS}.__getitem__


def require(what: str) -> None:
    if not BUILT:
        raise TortuesError(problems.NEEDS_C(what=what))


@lru_cache(2**12)
def _c_board(track: Track, rules: str) -> tuple[bytes, bytes]:
    """What cffi makes a ``tt_board`` from."""
    squares, heights = bytearray(len(COLORS)), bytearray(len(COLORS))
    for square, stack in enumerate(track, START):
        for height, turtle in enumerate(stack):
            squares[COLORS.index(turtle)] = square
            heights[COLORS.index(turtle)] = 0 if (rules, square) == (BOXED, START) else height
    return bytes(squares), bytes(heights)


@lru_cache(2**12)
def _track(board: bytes) -> Track:
    """The track in the bytes of a ``tt_board``."""
    squares, heights = board[: len(COLORS)], board[len(COLORS) :]
    upwards = sorted(range(len(COLORS)), key=heights.__getitem__)
    return reference.track_of([squares[i] for i in upwards], [COLORS[i] for i in upwards])


def _c_cards(cards: Iterable[Card]) -> bytes:
    return bytes(card._number for card in cards)


def _c_counts(cards: Iterable[Card]) -> bytes:
    return bytes(map(_c_cards(cards).count, range(lib.TT_CARDS)))


# The moves in each of C's sets, once it has been met. Course rules use only the first 18 bits, so
# theirs fit a list, which saves a tenth of a move over a dict. Boxed races meet some thousands.
_MOVE_SETS: dict[str, Any] = {COURSE: [None] * 2**FIRST_CHOICE, BOXED: defaultdict(tuple)}


def _moves_in(members: int, known: Any) -> tuple[Move, ...]:
    if members and not known[members]:
        last = members.bit_length() - 1
        known[members] = (*_moves_in(members ^ 1 << last, known), _MOVES[last])
    return known[members] or ()


def _refuse(track: Track, move: Move, rules: str, hand: Sequence[Card]) -> NoReturn:
    """C only says no; the reference says why."""
    reference.turtle_moved(track, move, rules, hand)
    raise AssertionError(f"the engines disagree about {move} on {track}")


def after(track: Track, move: Move, rules: str) -> tuple[Track, Color | None]:
    board = _new("tt_board *", _c_board(track, rules))
    turtle = lib.tt_apply(board, _RULES[rules], move._number)
    if turtle == lib.TT_ILLEGAL:
        _refuse(track, move, rules, [move.card])
    return _track(ffi.buffer(board)[:]), None if turtle == lib.TT_NO_TURTLE else COLORS[turtle]


def ranking(track: Track, rules: str) -> tuple[Color, ...]:
    rank = _new("uint8_t[]", len(COLORS))
    lib.tt_rank(_new("tt_board *", _c_board(track, rules)), rank)
    return tuple(COLORS[list(rank).index(place)] for place in range(len(COLORS)))


class Table:
    """The reference's Table, kept in a ``tt_game``."""

    __slots__ = ("_game", "_known", "legal_moves", "rules")
    engine = "c"

    def __init__(
        self,
        rules: str,
        track: Track,
        turtles: tuple[Color, ...],
        hands: tuple[Cards, ...],
        discards: Cards,
        current: int,
        seed: int,
    ) -> None:
        position = {
            "board": _c_board(track, rules),
            "rules": _RULES[rules],
            "players": len(turtles),
            "current": current,
            "turtle": [COLORS.index(turtle) for turtle in turtles],
            "hand": [_c_cards(hand) for hand in hands],
            "discards": _c_counts(discards),
        }
        self.rules = rules
        self._game = _new(_GAME, position)
        self._known = _MOVE_SETS[rules]
        self.legal_moves = _moves_in(lib.tt_resume(self._game, seed), self._known)

    @staticmethod
    def deal(rules: str, players: int, seed: int) -> "Table":
        table = _blank(Table)
        table.rules = rules
        table._game = game = _new(_GAME)
        table._known = known = _MOVE_SETS[rules]
        legal = _deal(game, _RULES[rules], players, seed)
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
        return _track(ffi.buffer(ffi.addressof(self._game, "board"))[:])

    @property
    def current(self) -> int:
        return self._game.current  # type: ignore[no-any-return]

    def secrets_of(self, seat: int) -> tuple[Color, Cards]:
        game = self._game
        return COLORS[game.turtle[seat]], tuple(map(_card, game.hand[seat]))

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


@cache
def _solved_odds(rules: str) -> Any:
    table = _new("tt_odds *")
    lib.tt_solve_odds(table, _RULES[rules])
    return table


def odds(track: Track, rules: str) -> list[float]:
    """Each turtle's chance, in colour order."""
    rank = _new("uint8_t[]", len(COLORS))
    shape = lib.tt_shape(_new("tt_board *", _c_board(track, rules)), rank)
    first = _solved_odds(rules).first[shape]
    return [first[place] for place in rank]


def expert_choice(
    *,
    rules: str,
    players: int,
    seat: int,
    turtle: Color,
    hand: Cards,
    track: Track,
    discards: Cards,
    seen: Iterable[tuple[int, Track, Card, Color]],
    word: int,
) -> tuple[Card, Color | None]:
    """The card to play and the turtle to move. `seen` is who played what on which track."""
    table = _solved_odds(rules)
    beliefs = _new("tt_belief[]", lib.TT_MAX_PLAYERS)
    for other in range(players):
        lib.tt_start_belief(beliefs + other, _RULES[rules])
    for other, before, card, moved in seen:
        board = _new("tt_board *", _c_board(before, rules))
        played = (card._number, COLORS.index(moved))
        lib.tt_observe(beliefs + other, table, board, _RULES[rules], played)
    view = {
        "board": _c_board(track, rules),
        "rules": _RULES[rules],
        "players": players,
        "seat": seat,
        "turtle": COLORS.index(turtle),
        "hand": _c_cards(hand),
        "discards": _c_counts(discards),
    }
    choice = lib.tt_expert_choice(_new("tt_view *", view), beliefs, table, word)
    return _card(choice.card), None if choice.turtle == lib.TT_NO_TURTLE else COLORS[choice.turtle]


def best_path() -> str:
    return PATHS[int(lib.tt_best_path())]


def play_batch(
    bots: Sequence[str],
    rules: str,
    seed: int,
    games: range,
    max_turns: int,
    path: str = PATHS[-1],
    lane_turns: int = 100,
) -> tuple[list[int], int, dict[int, int]]:
    """Play without the GIL. Returns wins in sixtieths, unfinished games and games by length."""
    # The histogram has an entry for every length, so a far limit is approached in stages.
    limit = min(max_turns, 4 * lane_turns)
    table = ffi.NULL if set(bots) == {"random"} else _solved_odds(rules)
    while True:
        batch = {
            "seed": seed,
            "odds": table,
            "max_turns": limit,
            "rules": _RULES[rules],
            "players": len(bots),
            "bot": [BOTS.index(name) for name in bots],
            "path": PATHS.index(path),
            "lane_turns": lane_turns,
        }
        lengths = _new("uint64_t[]", limit + 1)
        tally = _new("tt_tally *", {"lengths": lengths})
        lib.tt_play_batch(_new("tt_batch *", batch), games.start, len(games), tally)
        if not tally.unfinished or limit == max_turns:
            histogram = {length: count for length, count in enumerate(lengths) if count}
            return list(tally.wins[0 : len(bots)]), tally.unfinished, histogram
        limit = min(max_turns, 16 * limit)
