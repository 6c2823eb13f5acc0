"""A track as one integer, which is how a `Board` keeps it and how C takes it.

The number has two parts, each with few enough values to cache: the stacks in their order, and the
squares that they stand on. For ``1:GY 3:B 6:RP`` these are (GY, B, RP) and (1, 3, 6). See
``tt_packed`` in csrc/binding/binding.h.

Measured: unpacking takes 1.0 microsecond, against 3.7 for sorting the turtles onto their squares.
"""

from collections.abc import Callable, Sequence
from functools import cache
from operator import itemgetter

from tortues.race.values.pieces import COLORS, Color, Stack, Track

_SQUARE_BITS = 16
_SQUARE_MASK = (1 << _SQUARE_BITS) - 1
_VALUES_PER_COUNT = 8  # a turtle's height, and the number of turtles behind it, have 3 bits each
_SHIFTS = {turtle: _SQUARE_BITS + 6 * number for number, turtle in enumerate(COLORS)}

_Stacks = tuple[Stack, ...]
"""An empty stack, then the stacks on the board from the rearmost to the foremost."""


def pack(track: Track, is_start_apart: bool) -> int:
    packed = 1 << len(track)
    behind = 0
    for index, stack in enumerate(track):
        if stack:
            packed |= 1 << index
            for place, turtle in enumerate(stack):
                height = 0 if is_start_apart and index == 0 else place  # B2
                packed |= (_VALUES_PER_COUNT * behind + height) << _SHIFTS[turtle]
            behind += len(stack)
    return packed


def repacker(packed: int) -> Callable[[Sequence[Color]], int]:
    """A function that packs the same track with other turtles in place of green, yellow..."""
    squares = packed & _SQUARE_MASK
    first, second, third, fourth, fifth = (packed >> shift & 63 for shift in _SHIFTS.values())

    def repack(turtles: Sequence[Color]) -> int:
        return (
            squares
            | first << _SHIFTS[turtles[0]]
            | second << _SHIFTS[turtles[1]]
            | third << _SHIFTS[turtles[2]]
            | fourth << _SHIFTS[turtles[3]]
            | fifth << _SHIFTS[turtles[4]]
        )

    return repack


def unpack(packed: int) -> Track:
    return _stack_placer(packed & _SQUARE_MASK)(_stacks_in(packed >> _SQUARE_BITS))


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
