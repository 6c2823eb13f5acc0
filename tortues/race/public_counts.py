"""Running counts of the cards played in a race, for the observations of `tortues.envs`.

An environment asks for the counts after every move. So they are kept from one view to the next,
and for a single new move neither the view's history nor its discards are built. That saves a third
of a step of `race_env`.
"""

from tortues.race.values.pieces import CARDS, COLORS, STEPS, Color
from tortues.race.view import BaseView, moved_turtle

TURTLE_NUMBERS = {turtle: number for number, turtle in enumerate(COLORS)}
"""Faster than ``COLORS.index``: 0.1 microsecond, against up to 0.5."""

_CARD_INDEXES = {card._number: index for index, card in enumerate(CARDS)}


class PublicCounts:
    """What every seat can count, at the moment of the view last given to `update`.

    :ivar discards: how many of each of CARDS are in the discards.
    :ivar played: for each seat, how often it has moved each turtle by each of STEPS, up to `limit`.
    """

    def __init__(self, limit: int) -> None:
        self.discards = bytearray()
        self.played: list[bytearray] = []
        self._limit = limit
        self._view: BaseView | None = None
        self._turns_per_pile = 0

    def update(self, view: BaseView) -> None:
        """Make the counts those of this view, which may be of any race and any turn."""
        last = self._view
        if last is None or not _continues(view, last):
            self.played = [bytearray(len(COLORS) * len(STEPS)) for _ in range(view.players)]
            self._turns_per_pile = view._turns_per_pile()
            self._add_history(view, first_turn=0)
        elif len(view._moves) == len(last._moves) + 1:
            self._add_last_move(view, before=last)
        elif len(view._moves) > len(last._moves):
            self._add_history(view, first_turn=len(last._moves))
        self._view = view

    def _add_history(self, view: BaseView, first_turn: int) -> None:
        for turn in view.history[first_turn:]:
            self._add_played(turn.seat, turn.turtle, turn.move.card.steps)
        self.discards = bytearray(view._discard_counts)

    def _add_last_move(self, view: BaseView, before: BaseView) -> None:
        move = view._moves[-1]
        self._add_played(before._next_seat(), moved_turtle(move, before.board), move.card.steps)
        cards_played = len(view._opening.discards) + len(view._moves)
        if cards_played % self._turns_per_pile == 0:
            self.discards = bytearray(len(CARDS))
        else:
            self.discards[_CARD_INDEXES[move.card._number]] += 1

    def _add_played(self, seat: int, turtle: Color | None, steps: int) -> None:
        if turtle is None:  # no turtle moved
            return
        counts = self.played[seat]
        index = TURTLE_NUMBERS[turtle] * len(STEPS) + STEPS.index(steps)
        if counts[index] < self._limit:
            counts[index] += 1


def _continues(view: BaseView, earlier: BaseView) -> bool:
    """Whether a view comes from the same start as an earlier one, by the same first moves."""
    if view._opening is not earlier._opening:  # only a race and its copies share this object
        return False
    return view._moves[: len(earlier._moves)] == earlier._moves
