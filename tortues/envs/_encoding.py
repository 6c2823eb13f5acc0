"""Views and results as numbers. The manual gives each field, and none may move."""

import math
from collections.abc import Sequence

from tortues.islands.game import IslandsView
from tortues.islands.moves import ANIMALS, Ask
from tortues.islands.view import places_of_cards
from tortues.race.game import RaceView
from tortues.race.values.pieces import CARDS, COLORS, STEPS, Color, card_counts
from tortues.race.values.rules import Rules, deck_of
from tortues.race.view import RaceTurn

MAX_COUNT = 127
_TURTLES = len(COLORS)
_PLAYS = _TURTLES * len(STEPS)


class Encoder:
    """Named fields, end to end in one vector of bytes.

    Seats are counted from the observer's, so that one policy serves them all.
    """

    def __init__(self, **shapes: tuple[int, ...]) -> None:
        self.shapes = shapes
        self.starts: dict[str, int] = {}
        self.size = 0
        for name, shape in shapes.items():
            self.starts[name] = self.size
            self.size += math.prod(shape)


class RaceEncoder(Encoder):
    def __init__(self, players: int, rules: Rules, *, relative: bool = False) -> None:
        self.relative = relative
        self.cards = tuple(dict.fromkeys(deck_of(rules))) if relative else CARDS
        self._kept = frozenset(self.cards)
        super().__init__(
            turtle=(_TURTLES,),
            squares=(_TURTLES, rules.squares),
            ranks=(_TURTLES, _TURTLES),
            hand=(len(self.cards),),
            discards=(len(self.cards),),
            seat=(players,),
            current=(players,),
            played=(players, _TURTLES, len(STEPS)),
        )
        self._counted: tuple[RaceTurn, ...] = ()
        self._plays = bytearray(players * _PLAYS)

    def order(self, view: RaceView) -> Sequence[Color]:
        """The turtles, as they are numbered."""
        if not self.relative:
            return COLORS
        return sorted(view.board.ranking, key=lambda turtle: turtle is not view.turtle)

    def __call__(self, view: RaceView) -> bytearray:
        turtle, squares, ranks, hand, discards, seat, current, played = self.starts.values()
        vector, order = bytearray(self.size), self.order(view)
        vector[turtle + order.index(view.turtle)] = 1
        for square, stack in enumerate(view.board.squares, squares):
            for color in stack:
                vector[square + order.index(color) * len(view.board.squares)] = 1
        for rank, color in enumerate(view.board.ranking, ranks):
            vector[rank + order.index(color) * _TURTLES] = 1
        vector[hand:discards] = self._slots(card_counts(view.hand), order)
        vector[discards:seat] = self._slots(card_counts(view.discards), order)
        vector[seat + view.seat] = 1
        vector[current + (view.current - view.seat) % view.players] = 1
        plays, own = self._plays_in(view.history), view.seat * _PLAYS
        vector[played:] = plays[own:] + plays[:own]
        for first in range(played, self.size, _PLAYS) if self.relative else ():
            vector[first : first + _PLAYS] = _reordered(vector[first : first + _PLAYS], order)
        return vector

    def _slots(self, counts: bytes, order: Sequence[Color]) -> bytes:
        if not self.relative:
            return counts
        every = _reordered(counts, order) + counts[_PLAYS:]
        return bytes(count for card, count in zip(CARDS, every, strict=True) if card in self._kept)

    def _plays_in(self, history: tuple[RaceTurn, ...]) -> bytearray:
        """How often each seat made each move. A history usually extends the one before."""
        if history[: len(self._counted)] != self._counted:
            self._counted, self._plays = (), bytearray(len(self._plays))
        for turn in history[len(self._counted) :]:
            if turn.turtle is not None:
                row = turn.seat * _TURTLES + COLORS.index(turn.turtle)
                place = row * len(STEPS) + STEPS.index(turn.move.card.steps)
                self._plays[place] += self._plays[place] < MAX_COUNT
        self._counted = history
        return self._plays


def _reordered(counts: bytes | bytearray, order: Sequence[Color]) -> bytes:
    """Each turtle's three counts, in another order of turtles."""
    firsts = (COLORS.index(turtle) * len(STEPS) for turtle in order)
    return b"".join(counts[first : first + len(STEPS)] for first in firsts)


class IslandsEncoder(Encoder):
    def __init__(self, players: int) -> None:
        animals = len(ANIMALS)
        super().__init__(
            hand=(animals,),
            disc=(animals,),
            touched=(animals,),
            hand_sizes=(players,),
            seat=(players,),
            current=(players,),
            may_hold=(players + 1, animals),
            asked=(players, animals),
        )

    def __call__(self, view: IslandsView) -> bytearray:
        vector, at, places = bytearray(self.size), self.starts, places_of_cards(view)
        box = view.players
        row_of = [*((seat - view.seat) % view.players for seat in range(view.players)), box]
        for number, animal in enumerate(ANIMALS):
            vector[at["hand"] + number] = animal in view.hand
            vector[at["disc"] + number] = animal is view.disc
            vector[at["touched"] + number] = animal in view.touched
            for holder in places[animal]:
                vector[at["may_hold"] + row_of[holder] * len(ANIMALS) + number] = 1
        for seat, size in enumerate(view.hand_sizes):
            vector[at["hand_sizes"] + row_of[seat]] = size
        vector[at["seat"] + view.seat] = 1
        vector[at["current"] + row_of[view.current]] = 1
        for turn in view.history:
            if isinstance(turn.move, Ask):
                row = row_of[turn.seat] * len(ANIMALS)
                vector[at["asked"] + row + ANIMALS.index(turn.move.animal)] = 1
        return vector


def payoffs(winners: Sequence[int], players: int) -> list[float]:
    """1 for a lone winner, paid by the others in equal parts. With no winner, nothing."""
    if not winners:
        return [0.0] * players
    shares = [1 / len(winners) if seat in winners else 0 for seat in range(players)]
    return [(players * share - 1) / (players - 1) for share in shares]
