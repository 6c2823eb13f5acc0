"""Read the board of a ``tt_game`` as a track.

There are too many boards to cache (240,240 on ten squares). So ``tt_outline`` describes a board in
two parts, each with few enough values to cache: the stacks in their order, and the squares that
they stand on. For ``1:GY 3:B 6:RP`` these are (GY, B, RP) and (1, 3, 6).

Measured: 1.0 microsecond, against 3.7 for sorting the turtles onto their squares in Python.
"""

from collections.abc import Callable
from functools import cache
from operator import itemgetter
from typing import Any

from tortues.race.native.binding import lib
from tortues.race.values.pieces import COLORS, Color, Stack, Track

# The parts of an outline. See tt_outline in csrc/binding/binding.h.
_SQUARE_BITS = 16
_SQUARE_MASK = (1 << _SQUARE_BITS) - 1
_VALUES_PER_COUNT = 8  # a turtle's height, and the number of turtles behind it, have 3 bits each

_Stacks = tuple[Stack, ...]
"""An empty stack, then the stacks on the board from the rearmost to the foremost."""


def read_track(game: Any) -> Track:
    """The track of a ``tt_game *``."""
    outline = lib.tt_outline(game)
    stacks = _stacks_in(outline >> _SQUARE_BITS)
    place_stacks = _stack_placer(outline & _SQUARE_MASK)
    return place_stacks(stacks)


@cache
def _stacks_in(bits: int) -> _Stacks:
    """Decode each turtle's height and the number of turtles on squares behind it."""
    heights: dict[Color, int] = {}
    stacks: dict[int, list[Color]] = {}  # the turtles of one stack have as many behind them
    for turtle in COLORS:
        bits, heights[turtle] = divmod(bits, _VALUES_PER_COUNT)
        bits, behind = divmod(bits, _VALUES_PER_COUNT)
        stacks.setdefault(behind, []).append(turtle)

    in_order: list[Stack] = [()]
    for behind in sorted(stacks):
        in_order.append(tuple(sorted(stacks[behind], key=heights.__getitem__)))
    return tuple(in_order)


@cache
def _stack_placer(occupied: int) -> Callable[[_Stacks], Track]:
    """A function that puts the stacks on this set of squares, and leaves the others empty."""
    squares = occupied.bit_length() - 1  # the highest bit marks the end of the track
    stack_numbers = []
    stacks_placed = 0
    for square in range(squares):
        if occupied & (1 << square):
            stacks_placed += 1
            stack_numbers.append(stacks_placed)
        else:
            stack_numbers.append(0)  # the empty stack
    return itemgetter(*stack_numbers)
