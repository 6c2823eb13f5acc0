"""Two other forms of a track: its `Shape`, which has no colours, and its `Places`, as numbers."""

from collections.abc import Sequence
from itertools import combinations_with_replacement

from tortues.race.reference import moves
from tortues.race.values.pieces import COLORS, Track
from tortues.race.values.rules import START, Rules

Shape = tuple[int, ...]
"""The turtles' squares in rank order. Colours are interchangeable, so the odds depend only on this.

The shape of ``1:GY 3:B 6:RP`` is ``(6, 6, 3, 1, 1)``.
"""

Places = tuple[int, ...]
"""A track as the C core and students' programs see it: five squares, then five heights."""


def all_shapes(rules: Rules) -> list[Shape]:
    """Every shape, the nearest to the finish first."""
    return list(combinations_with_replacement(range(rules.squares, 0, -1), len(COLORS)))


def shape_of(track: Track) -> Shape:
    return tuple(square for square in range(len(track), 0, -1) for _ in track[square - 1])


def ranked_track(shape: Shape, rules: Rules) -> Track:
    """The track of this shape on which the turtles rank in colour order."""
    # Where the top of a stack ranks first (H3), the second call turns each stack upside down.
    ranking = moves.ranking(moves.track_of(shape, COLORS, rules), rules)
    return moves.track_of(shape, ranking, rules)


def places_of(track: Track, rules: Rules) -> Places:
    squares = [moves.square_of(track, turtle) for turtle in COLORS]
    heights = [moves.height_of(track, turtle, rules) for turtle in COLORS]
    return (*squares, *heights)


def track_in(places: Sequence[int], rules: Rules) -> Track:
    """The track with these `Places`. A turtle whose square does not exist is left out."""
    squares = places[: len(COLORS)]
    heights = places[len(COLORS) :]
    lowest_first = sorted(range(len(COLORS)), key=heights.__getitem__)
    present = [number for number in lowest_first if START <= squares[number] <= rules.squares]
    return moves.track_of(
        [squares[number] for number in present], [COLORS[number] for number in present], rules
    )
