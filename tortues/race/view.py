"""What one seat may know of a race."""

import random
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from tortues.race.board import Board, trusted, trusted_board
from tortues.race.card_guessing import guess_cards
from tortues.race.reference import moves as reference
from tortues.race.values.pieces import COLORS, Card, Color, Move, counted_cards
from tortues.race.values.rules import DECKS, HAND_SIZE

if TYPE_CHECKING:
    from tortues.race.game import Race


@dataclass(frozen=True)
class RaceTurn:
    """One entry of a race's history."""

    seat: int
    """Who played."""
    move: Move
    """What they played."""
    turtle: Color | None
    """The turtle moved, or None for a discard."""
    board: Board
    """The board after the move."""


def turn_played(seat: int, move: Move, before: Board) -> RaceTurn:
    """The entry for a move that an engine has already allowed."""
    track, rules, turtle = before.squares, before.rules, None
    if not move.discard:
        turtle = move.chosen or reference.turtles_named(track, move.card, rules)[0]
        track = reference.move_turtle(track, turtle, move.card.steps, rules)
    return trusted(RaceTurn, seat=seat, move=move, turtle=turtle, board=trusted_board(track, rules))


class Opening(NamedTuple):
    """What everybody saw before the first move."""

    board: Board
    discards: tuple[Card, ...]


@dataclass(frozen=True)
class RaceView:
    """What one seat may know of a race. It is immutable, and has no way back to the game."""

    seat: int
    """Whose view this is."""
    players: int
    """How many play."""
    current: int
    """The seat to move."""
    turtle: Color
    """This seat's turtle."""
    hand: tuple[Card, ...]
    """This seat's cards, sorted."""
    board: Board
    """Where the turtles stand."""
    history: tuple[RaceTurn, ...] = field(repr=False)
    """The moves so far."""
    _discard_counts: bytes = field(repr=False)
    _legal_moves: tuple[Move, ...] = field(repr=False)
    _opening: Opening = field(repr=False)

    @property
    def discards(self) -> tuple[Card, ...]:
        """The cards played since the pile was last made, sorted."""
        return counted_cards(self._discard_counts)

    @property
    def rules(self) -> str:
        """``"course"`` or ``"boxed"``."""
        return self.board.rules

    def legal_moves(self) -> tuple[Move, ...]:
        """This seat's moves; none when it is not its turn."""
        return self._legal_moves

    def sample(self, rng: random.Random) -> "Race":
        """A whole game that agrees with this view, from the present position on."""
        from tortues.race.game import Race  # which imports this module

        others = [turtle for turtle in COLORS if turtle is not self.turtle]
        turtles = rng.sample(others, self.players - 1)
        turtles.insert(self.seat, self.turtle)
        discards, turns = self._since_reshuffle()
        plays = [(turn.seat, turn.move, turn.board.squares) for turn in turns]
        guess = None
        while guess is None:
            guess = guess_cards(
                rng, self.rules, self.players, discards, plays, self.seat, hand=self.hand
            )
        return Race.from_position(
            self.board,
            turtles,
            guess.hands,
            discards=self.discards,
            current=self.current,
            seed=rng.getrandbits(64),
        )

    def _since_reshuffle(self) -> tuple[tuple[Card, ...], tuple[RaceTurn, ...]]:
        """The discards before the turn that last made a new pile, and the turns from then on."""
        first = len(self.history) - sum(self._discard_counts) - 1
        if first < 0:
            return self._opening.discards, self.history
        played = (*self._opening.discards, *(turn.move.card for turn in self.history[:first]))
        not_in_hands = len(DECKS[self.rules]) - self.players * HAND_SIZE
        return played[-not_in_hands:], self.history[first:]
