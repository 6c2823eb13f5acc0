"""Boards without their colours, and boards as numbers."""

from collections.abc import Sequence
from itertools import combinations_with_replacement

from tortues.race.reference import moves
from tortues.race.values.pieces import COLORS, Track
from tortues.race.values.rules import START, Rules

Shape = tuple[int, ...]
"""The turtles' squares in rank order. Colours are interchangeable, so this is all that counts."""

Places = tuple[int, ...]
"""A track as the C core and students' programs see it: five squares, then five heights."""


def all_shapes(rules: Rules) -> list[Shape]:
    """Every shape, the nearest to the finish first."""
    return list(combinations_with_replacement(range(rules.squares, 0, -1), len(COLORS)))


def shape_of(track: Track) -> Shape:
    return tuple(square for square in range(len(track), 0, -1) for _ in track[square - 1])


def ranked_track(shape: Shape, rules: Rules) -> Track:
    """The track of this shape on which the turtles rank in colour order."""
    ranking = moves.ranking(moves.track_of(shape, COLORS, rules), rules)
    return moves.track_of(shape, ranking, rules)  # which turns over the stacks that rank backwards


def places_of(track: Track, rules: Rules) -> Places:
    squares = [moves.square_of(track, turtle) for turtle in COLORS]
    return (*squares, *(moves.height_of(track, turtle, rules) for turtle in COLORS))


def track_in(places: Sequence[int], rules: Rules) -> Track:
    """The turtles that are on the track, stacked by height."""
    upwards = sorted(range(len(COLORS)), key=places[len(COLORS) :].__getitem__)
    present = [turtle for turtle in upwards if START <= places[turtle] <= rules.squares]
    return moves.track_of([places[t] for t in present], [COLORS[t] for t in present], rules)
