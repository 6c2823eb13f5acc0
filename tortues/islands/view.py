"""What one seat may know of a game of islands."""

from dataclasses import dataclass, field
from functools import lru_cache

from tortues.islands.moves import ANIMALS, Animal, Ask, IslandsMove, Point

Holders = tuple[int, ...]
"""Who holds each animal's card, in animal order. The box is the seat after the last player's."""


@dataclass(frozen=True)
class IslandsTurn:
    """One entry of an islands game's history: a roll, or a question.

    :ivar seat: who played.
    :ivar move: what they played.
    :ivar landing: where a `Roll` stopped.
    :ivar touched: all the islands that the turtle touched, the disc's included; empty for a
        question.
    :ivar given: the answer to a question; None for a roll.
    """

    seat: int
    move: IslandsMove
    landing: Point | None
    touched: tuple[Animal, ...]
    given: bool | None


@dataclass(frozen=True)
class Knowledge:
    """What one seat knows. `IslandsView` adds the games that agree with it."""

    seat: int
    players: int
    current: int
    hand: tuple[Animal, ...]
    hand_sizes: tuple[int, ...]
    disc: Animal | None
    touched: tuple[Animal, ...]
    history: tuple[IslandsTurn, ...] = field(repr=False)
    _legal_moves: tuple[IslandsMove, ...] = field(repr=False)
    _manual_rolls: bool = field(repr=False)

    def legal_moves(self) -> tuple[IslandsMove, ...]:
        """This seat's moves; none when it is not its turn."""
        return self._legal_moves


def places_of_cards(view: Knowledge) -> dict[Animal, set[int]]:
    """Where each card may be, taken alone: at which seats, or in the box."""
    box = view.players
    places = {animal: set(range(box + 1)) - {view.seat} for animal in ANIMALS}
    for turn in view.history:
        if isinstance(turn.move, Ask) and turn.given:
            places[turn.move.animal] = {turn.seat}
        elif isinstance(turn.move, Ask):
            places[turn.move.animal].discard(turn.move.seat)
    if view.disc:
        places[view.disc].discard(box)
    return places | {animal: {view.seat} for animal in view.hand}


def possible_holders(view: Knowledge) -> tuple[Holders, ...]:
    """Every way to place the cards that agrees with the view."""
    room = (*view.hand_sizes, len(ANIMALS) - sum(view.hand_sizes))
    return _placings(tuple(tuple(sorted(seats)) for seats in places_of_cards(view).values()), room)


@lru_cache(2**10)
def _placings(places: tuple[tuple[int, ...], ...], room: tuple[int, ...]) -> tuple[Holders, ...]:
    if not places:
        return ((),)
    return tuple(
        (seat, *others)
        for seat in places[0]
        if room[seat]
        for others in _placings(places[1:], (*room[:seat], room[seat] - 1, *room[seat + 1 :]))
    )
