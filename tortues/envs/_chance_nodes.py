"""A race whose caller supplies every draw, for frameworks that have chance nodes."""

import random
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from tortues.common.errors import IllegalMove
from tortues.common.messages import env_errors
from tortues.race.board import Board, trusted_board
from tortues.race.card_guessing import guess_cards
from tortues.race.game import RaceView
from tortues.race.reference.engine import Cards, Engine, deal
from tortues.race.values.pieces import COLORS, Card, Color, Move
from tortues.race.values.rules import Rules
from tortues.race.view import Opening, RaceTurn, turn_played

Draw = Color | Card

_ATTEMPTS = 8


@lru_cache(16)
def draws_of_deal(rules: Rules, players: int) -> list[tuple[int, tuple[Draw, ...]]]:
    """For each draw of the deal, the first draw from the same heap, and that heap when full."""
    draws: list[tuple[int, tuple[Draw, ...]]] = []
    heaps: list[list[Draw]] = []

    def take(heap: list[Any]) -> Any:
        draws.append(draws[-1] if heaps and heap is heaps[-1] else (len(draws), tuple(heap)))
        heaps.append(heap)
        return heap.pop()

    deal(rules, players, take)
    return draws


class ChanceNodeRace:
    """The deal's draws come first, and then a move and a draw for each turn."""

    def __init__(self, rules: Rules, players: int) -> None:
        self.rules, self.players = rules, players
        self.deal: tuple[Draw, ...] = ()
        self.history: tuple[RaceTurn, ...] = ()
        self.draws: Cards = ()  # since the deal
        self.table: Engine | None = None  # once it is dealt
        self._opening: Opening | None = None

    def __deepcopy__(self, memo: object) -> "ChanceNodeRace":
        twin = object.__new__(ChanceNodeRace)
        vars(twin).update(vars(self), table=self.table and self.table.copy())
        return twin

    @property
    def drawing(self) -> bool:
        return self.table is None or len(self.draws) < len(self.history)

    @property
    def first_board(self) -> Board | None:
        """None until the deal is over."""
        return self._opening.board if self._opening else None

    def heap(self) -> Sequence[Draw]:
        """What the next draw is taken from."""
        if self.table:
            return self.table.pile
        first, full = draws_of_deal(self.rules, self.players)[len(self.deal)]
        heap = list(full)
        for drawn in self.deal[first:]:
            heap.remove(drawn)
        return heap

    def draw(self, drawn: Any) -> None:
        if self.table and drawn in self.table.pile:
            self.table.take_card(drawn)
            self.draws += (drawn,)
        elif not self.table and self._can_be_dealt(drawn):
            self.deal += (drawn,)
            if len(self.deal) == len(draws_of_deal(self.rules, self.players)):
                self._lay_table()
        else:
            raise IllegalMove(env_errors.CANNOT_BE_DRAWN(value=drawn), "R6")

    def _can_be_dealt(self, drawn: Draw) -> bool:
        first, full = draws_of_deal(self.rules, self.players)[len(self.deal)]
        return self.deal[first:].count(drawn) < full.count(drawn)

    def _lay_table(self) -> None:
        draws = iter(self.deal)
        dealt = deal(self.rules, self.players, lambda heap: next(draws))
        self.table = Engine(self.rules, *dealt, discards=(), current=0, seed=0)
        self._opening = Opening(trusted_board(self.table.track, self.rules), ())

    def play(self, move: Move) -> None:
        assert self.table and not self.drawing
        before = trusted_board(self.table.track, self.rules)
        self.table.play_card(move)
        self.history += (turn_played(self.table.current, move, before),)

    def view(self, seat: int) -> RaceView | None:
        """None until the deal is over."""
        table = self.table
        if not (table and self._opening):
            return None
        view = RaceView(
            seat=seat,
            players=self.players,
            current=table.current,
            turtle=table.turtles[seat],
            hand=table.hands[seat],
            board=trusted_board(table.track, self.rules),
            history=self.history,
            _discard_counts=table.discard_counts,
            _legal_moves=table.legal_moves if seat == table.current and not self.drawing else (),
            _opening=self._opening,
        )
        vars(view).update(_drawing=self.drawing)
        return view

    def _cards_drawn(self) -> tuple[Any, ...]:
        return (*self.deal[-self.players * self.rules.hand :], *self.draws)

    def cards_drawn_by(self, seat: int) -> dict[int, Any]:
        """A seat's own draws, numbered from the first card dealt."""
        cards, dealt = self._cards_drawn(), self.players * self.rules.hand
        own = [*range(seat * self.rules.hand, (seat + 1) * self.rules.hand)]
        own += range(dealt + seat, len(cards), self.players)
        return {number: cards[number] for number in own}

    def resampled(self, seat: int, rng: random.Random) -> list[Draw | Move]:
        """All the draws and moves of a dealt race that this seat could not tell from this one."""
        assert self.table
        own = self.table.turtles[seat]
        turtles = rng.sample([turtle for turtle in COLORS if turtle is not own], self.players - 1)
        turtles.insert(seat, own)
        cards, dealt = self._guess_cards(seat, rng), self.players * self.rules.hand
        start_stack = self.deal[: -dealt - self.players]
        events: list[Draw | Move] = [*start_stack, *turtles, *cards[:dealt]]
        for turn, drawn in zip(self.history, cards[dealt:], strict=True):
            events += [turn.move, drawn]
        return events[:-1] if self.drawing else events

    def _guess_cards(self, seat: int, rng: random.Random) -> list[Card]:
        plays = [(turn.seat, turn.move, turn.board.squares) for turn in self.history]
        known, truth = self.cards_drawn_by(seat), self._cards_drawn()
        attempt = 0
        while True:
            attempt += 1
            guess = guess_cards(rng, self.rules, self.players, (), plays, seat, known_draws=known)
            if guess:
                return guess.draws
            # A race that has stalled through dozens of piles defeats the search. Keep more and
            # more of its oldest draws, which say the least about the present hands.
            if attempt >= _ATTEMPTS:
                kept = len(truth) - (len(truth) >> (attempt - _ATTEMPTS + 1))
                known |= dict(enumerate(truth[:kept]))
