"""A race whose caller supplies every random draw, for frameworks that have chance nodes."""

import random
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from tortues.common.errors import IllegalMove
from tortues.envs import _messages as messages
from tortues.race.board import Board, unchecked_board
from tortues.race.card_guessing import guess_cards
from tortues.race.game import RaceView
from tortues.race.history import LazyHistory, Opening
from tortues.race.reference.engine import Cards, PythonEngine, deal
from tortues.race.values.pieces import CARDS, COLORS, Card, Color, Move, Moves
from tortues.race.values.rules import Rules

Draw = Color | Card

_ATTEMPTS_WITHOUT_HELP = 8  # at guessing the cards, before some of the true draws are kept


DRAWS: tuple[Draw, ...] = (*CARDS, *COLORS)
"""What each outcome of a draw stands for."""
OUTCOMES = {drawn: outcome for outcome, drawn in enumerate(DRAWS)}


def _counted(items: Iterable[Draw]) -> dict[int, int]:
    return dict(Counter(map(OUTCOMES.__getitem__, items)))


@lru_cache(16)
def draws_of_deal(rules: Rules, players: int) -> list[dict[int, int] | None]:
    """For each draw of the deal, what it is taken from; None if that is what the last one left.

    They are found by watching the reference deal.
    """
    sources: list[dict[int, int] | None] = []
    previous_items = None

    def take(items: list[Any]) -> Any:
        nonlocal previous_items
        sources.append(None if items is previous_items else _counted(items))
        previous_items = items
        return items.pop()

    deal(rules, players, take)
    return sources


class ChanceNodeRace:
    """The draws of the deal come first. Then each turn is a call of `play` and one of `draw`."""

    def __init__(self, rules: Rules, players: int) -> None:
        self.rules = rules
        self.players = players
        self.deal: tuple[Draw, ...] = ()  # the draws of the deal so far
        self.draws: Cards = ()  # the draws since the deal
        self.moves: tuple[Move, ...] = ()
        self.table: PythonEngine | None = None  # None until the deal is over
        self._history: LazyHistory | None = None  # the same
        self._sources = draws_of_deal(rules, players)
        self.drawable = self._sources[0] or {}
        """How many there are of each outcome that the next draw may have."""

    def __deepcopy__(self, memo: object) -> "ChanceNodeRace":
        race = ChanceNodeRace(self.rules, self.players)
        vars(race).update(vars(self))  # all the rest is immutable
        if self.table and self._history:
            race.table = self.table.copy()
            race._history = self._history.copy()
        return race

    @property
    def drawing(self) -> bool:
        """Whether the next step is a draw, and not a move."""
        return self.table is None or len(self.draws) < len(self.moves)

    @property
    def first_board(self) -> Board | None:
        """None until the deal is over."""
        return self._history.opening.board if self._history else None

    def draw(self, outcome: int) -> None:
        """Give the outcome of the next draw."""
        drawn: Any = DRAWS[outcome]
        if outcome not in self.drawable:
            raise IllegalMove(messages.CANNOT_BE_DRAWN(value=drawn), "R6")
        self.drawable = self.drawable.copy()  # copies of this race share it
        self.drawable[outcome] -= 1
        if not self.drawable[outcome]:
            del self.drawable[outcome]
        if self.table:
            self.table.take_card(drawn)
            self.draws += (drawn,)
            return
        self.deal += (drawn,)
        if len(self.deal) == len(self._sources):
            self._finish_deal()
        else:
            self.drawable = self._sources[len(self.deal)] or self.drawable

    def _finish_deal(self) -> None:
        draws = iter(self.deal)
        state = deal(self.rules, self.players, take=lambda items: next(draws))
        self.table = PythonEngine.resume(self.rules, state, seed=0)  # its generator is never used
        self._history = LazyHistory(Opening(unchecked_board(state.track, self.rules), discards=()))

    def play(self, move: Move) -> None:
        """Play a card, but do not draw yet."""
        assert self.table
        assert not self.drawing
        self.table.play_card(move)
        self.drawable = self.drawable or _counted(self.table.pile)  # R7
        self.moves += (move,)

    def view(self, seat: int) -> RaceView | None:
        """None until the deal is over."""
        engine = self.table
        if engine is None or self._history is None:
            return None
        is_to_move = seat == engine.current and not self.drawing
        return RaceView(
            seat=seat,
            players=self.players,
            current=engine.current,
            turtle=engine.turtles[seat],
            hand=engine.hands[seat],
            board=unchecked_board(engine.track, self.rules),
            _legal_moves=engine.legal_moves if is_to_move else Moves(),
            _opening=self._history.opening,
            _moves=self.moves,
            _lazy_history=self._history,
            _drawing=self.drawing,
            turtles=engine.turtles if engine.winners else None,
        )

    @property
    def _cards_in_deal(self) -> int:
        return self.players * self.rules.hand

    def _cards_drawn(self) -> tuple[Any, ...]:
        """Every card drawn so far, from the first card dealt."""
        return self.deal[-self._cards_in_deal :] + self.draws

    def cards_drawn_by(self, seat: int) -> dict[int, Any]:
        """The cards that a seat has drawn, by their number among all the cards drawn."""
        cards = self._cards_drawn()
        in_deal = range(seat * self.rules.hand, (seat + 1) * self.rules.hand)
        after_moves = range(self._cards_in_deal + seat, len(cards), self.players)
        return {number: cards[number] for number in [*in_deal, *after_moves]}

    def resampled(self, seat: int, rng: random.Random) -> list[Draw | Move]:
        """The draws and moves of a random race that looks the same as this one to the seat.

        The deal must be over.
        """
        assert self.table
        own_turtle = self.table.turtles[seat]
        other_turtles = [turtle for turtle in COLORS if turtle is not own_turtle]
        turtles = rng.sample(other_turtles, self.players - 1)
        turtles.insert(seat, own_turtle)
        cards = self._guess_cards(seat, rng)

        dealt = self._cards_in_deal
        start_stack = self.deal[: -(self.players + dealt)]  # drawn before the turtles and hands
        events: list[Draw | Move] = [*start_stack, *turtles, *cards[:dealt]]
        for move, drawn in zip(self.moves, cards[dealt:], strict=True):
            events += [move, drawn]
        if self.drawing:
            events.pop()  # the last draw has not happened yet
        return events

    def _guess_cards(self, seat: int, rng: random.Random) -> list[Card]:
        """A card for every draw, in which the seat's own draws are unchanged."""
        known = self.cards_drawn_by(seat)
        true_cards = self._cards_drawn()
        unknown_count = len(true_cards)
        view = self.view(seat)
        assert view
        attempts = 0
        while True:
            guess = guess_cards(
                rng, self.rules, self.players, (), view.history, seat, known_draws=known
            )
            if guess:
                return guess.draws
            # The search fails on a race that has gone through dozens of piles. So keep more and
            # more of the oldest true draws, which say the least about the present hands.
            attempts += 1
            if attempts >= _ATTEMPTS_WITHOUT_HELP:
                unknown_count //= 2
                oldest = true_cards[: len(true_cards) - unknown_count]
                known.update(enumerate(oldest))
