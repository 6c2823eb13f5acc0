"""Views and results as numbers. The manual gives each field, and none may move."""

import math
from collections.abc import Sequence

from tortues.islands.moves import ANIMALS, Ask
from tortues.islands.view import IslandsView, places_of_cards
from tortues.race.pieces import CARDS, COLORS, STEPS
from tortues.race.rules import FINISH
from tortues.race.view import RaceView

MAX_COUNT = 127
Shape = tuple[int, ...]

_TURTLES = len(COLORS)
_CARD_PLACES = {card: place for place, card in enumerate(CARDS)}


class Layout:
    """Named fields, end to end in one vector of bytes."""

    def __init__(self, **shapes: Shape) -> None:
        self.shapes = shapes
        self.starts: dict[str, int] = {}
        self.size = 0
        for name, shape in shapes.items():
            self.starts[name] = self.size
            self.size += math.prod(shape)


def race_layout(players: int) -> Layout:
    return Layout(
        turtle=(_TURTLES,),
        squares=(_TURTLES, FINISH),
        ranks=(_TURTLES, _TURTLES),
        hand=(len(CARDS),),
        discards=(len(CARDS),),
        seat=(players,),
        current=(players,),
        played=(players, _TURTLES, len(STEPS)),
    )


def encode_race(view: RaceView, layout: Layout) -> bytearray:
    vector, at = bytearray(layout.size), layout.starts
    vector[at["turtle"] + COLORS.index(view.turtle)] = 1
    for square, stack in enumerate(view.board.squares):
        for turtle in stack:
            vector[at["squares"] + COLORS.index(turtle) * FINISH + square] = 1
    for rank, turtle in enumerate(view.board.ranking):
        vector[at["ranks"] + COLORS.index(turtle) * _TURTLES + rank] = 1
    for card in view.hand:
        vector[at["hand"] + _CARD_PLACES[card]] += 1
    for card in view.discards:
        vector[at["discards"] + _CARD_PLACES[card]] += 1
    vector[at["seat"] + view.seat] = 1
    vector[at["current"] + _after(view, view.current)] = 1
    for turn in view.history:
        if turn.turtle:
            row = _after(view, turn.seat) * _TURTLES + COLORS.index(turn.turtle)
            place = at["played"] + row * len(STEPS) + STEPS.index(turn.move.card.steps)
            vector[place] += vector[place] < MAX_COUNT
    return vector


def islands_layout(players: int) -> Layout:
    animals = len(ANIMALS)
    return Layout(
        hand=(animals,),
        disc=(animals,),
        touched=(animals,),
        hand_sizes=(players,),
        seat=(players,),
        current=(players,),
        may_hold=(players + 1, animals),
        asked=(players, animals),
    )


def encode_islands(view: IslandsView, layout: Layout) -> bytearray:
    vector, at, places = bytearray(layout.size), layout.starts, places_of_cards(view)
    for number, animal in enumerate(ANIMALS):
        vector[at["hand"] + number] = animal in view.hand
        vector[at["disc"] + number] = animal is view.disc
        vector[at["touched"] + number] = animal in view.touched
        for holder in places[animal]:
            row = holder if holder == view.players else _after(view, holder)
            vector[at["may_hold"] + row * len(ANIMALS) + number] = 1
    for seat, size in enumerate(view.hand_sizes):
        vector[at["hand_sizes"] + _after(view, seat)] = size
    vector[at["seat"] + view.seat] = 1
    vector[at["current"] + _after(view, view.current)] = 1
    for turn in view.history:
        if isinstance(turn.move, Ask):
            row = _after(view, turn.seat) * len(ANIMALS)
            vector[at["asked"] + row + ANIMALS.index(turn.move.animal)] = 1
    return vector


def _after(view: RaceView | IslandsView, seat: int) -> int:
    """Seats are counted from the observer's, so that one policy serves them all."""
    return (seat - view.seat) % view.players


def payoffs(winners: Sequence[int], players: int) -> list[float]:
    """1 for a lone winner, paid by the others in equal parts. With no winner, nothing."""
    if not winners:
        return [0.0] * players
    shares = [1 / len(winners) if seat in winners else 0 for seat in range(players)]
    return [(players * share - 1) / (players - 1) for share in shares]
