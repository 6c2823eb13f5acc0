"""What one seat may know of a game of islands, and what it can deduce about the hidden cards."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from tortues.common.errors import as_flag
from tortues.common.json_fields import as_texts, texts_of
from tortues.islands.pieces import ANIMALS, Animal, Ask, IslandsMove, Point
from tortues.islands.rules import CARDS_TO_WIN

Holders = tuple[int, ...]
"""The seat that holds each card, in the order of ANIMALS. With n players, seat n is the box."""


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
    _disc: Animal | None = field(default=None, repr=False, compare=False)  # during a roll


@dataclass(frozen=True)
class ViewFields:
    """The fields of `IslandsView`, which is in game.py because its `sample` creates a game."""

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
    # Where the disc was before the first move. After a deal, it is off the board.
    _first_disc: Animal | None = field(default=None, repr=False)
    _turns: int = field(default=0, repr=False)  # the whole turns played

    @property
    def over(self) -> bool:
        """Whether the game has ended."""
        return bool(self.winners)

    @property
    def winners(self) -> tuple[int, ...]:
        """The winning seat; empty until the end."""
        goal = CARDS_TO_WIN[self.players]  # I10
        return tuple(seat for seat, size in enumerate(self.hand_sizes) if size >= goal)

    def to_dict(self, private: bool = True) -> dict[str, Any]:
        """All that this view knows, and its legal moves, ready for ``json.dumps``.

        :param private: with False, only what a spectator sees.
        """
        known = texts_of(self, "players current over winners hand_sizes disc touched")
        known["history"] = [
            texts_of(turn, "seat move landing touched given") for turn in self.history
        ]
        if as_flag(private):
            known |= texts_of(self, "seat hand")
            known["legal_moves"] = as_texts(self.legal_moves())
        return {"game": "islands", **known}

    def legal_moves(self) -> tuple[IslandsMove, ...]:
        """This seat's moves; none when it is not its turn."""
        return self._legal_moves


def places_of_cards(view: ViewFields) -> dict[Animal, set[int]]:
    """The seats at which each card may be, if the sizes of the hands are ignored.

    With n players, seat n is the box.
    """
    box = view.players
    places = {animal: set(range(box + 1)) - {view.seat} for animal in ANIMALS}
    for turn in view.history:
        if not isinstance(turn.move, Ask):
            continue
        if turn.given:
            places[turn.move.animal] = {turn.seat}
        else:
            places[turn.move.animal].discard(turn.move.seat)
    if view._first_disc is not None:
        places[view._first_disc].discard(box)  # somebody has won that card
    for animal in view.hand:
        places[animal] = {view.seat}
    return places


def possible_holders(view: ViewFields) -> tuple[Holders, ...]:
    """Every way to place the cards that agrees with the view."""
    places = tuple(tuple(sorted(seats)) for seats in places_of_cards(view).values())
    cards_in_box = len(ANIMALS) - sum(view.hand_sizes)
    return _placements(places, (*view.hand_sizes, cards_in_box))


@lru_cache(2**10)
def _placements(places: tuple[tuple[int, ...], ...], room: tuple[int, ...]) -> tuple[Holders, ...]:
    """Every way to put card i at one of ``places[i]``, with at most ``room[s]`` cards at seat s."""
    if not places:
        return ((),)  # one way to place no cards
    placements: list[Holders] = []
    for seat in places[0]:
        if room[seat] == 0:
            continue
        room_left = list(room)
        room_left[seat] -= 1
        placements += [(seat, *rest) for rest in _placements(places[1:], tuple(room_left))]
    return tuple(placements)
