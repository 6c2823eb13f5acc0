"""The two short forms of a track: one line of text, and one integer."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from operator import itemgetter

from tortues.common.errors import TortuesError, as_text, wrong_kind
from tortues.common.messages import normalized, problems
from tortues.race import messages
from tortues.race.values.pieces import COLORS, ENGLISH, LETTERS, Color, Stack, Track, name_of
from tortues.race.values.rules import START

# A track as one line of text: ``1:GY 3:B 6:RP``.


Stacks = Mapping[int, Stack]
"""The turtles on each square, by its number. Unlike a `Track`, it may have a square 0 or 11."""

_BY_LETTER = {letter.lower(): turtle for turtle, letter in LETTERS.items()}
_BY_LETTER["j"] = Color.YELLOW  # jaune


def write_track(track: Track) -> str:
    return write_stacks(stacks_of(track))


def write_stacks(stacks: Stacks) -> str:
    return " ".join(
        f"{square}:{''.join(LETTERS[turtle] for turtle in stack)}"
        for square, stack in sorted(stacks.items())
    )


def read_track(text: str, squares: int) -> Track:
    """Read a track of that many squares. `check_turtles` checks that it has the five turtles."""
    stacks = read_stacks(text)
    track = track_with(stacks, squares)
    for square, stack in stacks.items():
        if not stack:
            raise TortuesError(messages.EMPTY_SQUARE(square=square))
    return track


def read_stacks(text: str) -> Stacks:
    """Read the squares that a text lists, whether or not they could be on a track."""
    tidy = normalized(as_text(text, problems.A_BOARD))
    # "1:gy 3:b" splits into "", "1", "gy ", "3", "b".
    before_first_square, *parts = re.split(r"(-?[0-9]{1,6}) ?:", tidy)
    if before_first_square or not parts:
        raise wrong_kind(problems.A_BOARD, text)
    stacks: dict[int, Stack] = {}
    for digits, turtles in zip(parts[::2], parts[1::2], strict=True):
        square = int(digits)
        if square in stacks:
            raise TortuesError(messages.SQUARE_TWICE(square=square))
        words = re.findall(r"[^ ,;]+", turtles)
        stacks[square] = tuple(turtle for word in words for turtle in _read_turtles(word))
    return stacks


def track_with(stacks: Stacks, squares: int) -> Track:
    """The track of that many squares that has these stacks."""
    for square in stacks:
        if not START <= square <= squares:
            raise TortuesError(messages.NO_SUCH_SQUARE(square=square, squares=squares))
    return tuple(stacks.get(square, ()) for square in range(START, squares + 1))


def stacks_of(track: Track) -> Stacks:
    """The occupied squares of a track."""
    return {square: stack for square, stack in enumerate(track, START) if stack}


def _read_turtles(word: str) -> list[Color]:
    """A run of letters, or one turtle's name."""
    only_initials = all(letter in _BY_LETTER or letter == "v" for letter in word)
    if word in ENGLISH or not only_initials:
        return [Color.parse(word)]
    if "v" in word:
        raise TortuesError(messages.AMBIGUOUS_V)
    return [_BY_LETTER[letter] for letter in word]


def check_turtles(track: Track) -> None:
    """R2: raise TortuesError unless each turtle is there once."""
    present = sum(track, ())
    for turtle in COLORS:
        if present.count(turtle) > 1:
            raise TortuesError(messages.TURTLE_TWICE(turtle=name_of(turtle)))
    for turtle in COLORS:
        if turtle not in present:
            raise TortuesError(messages.TURTLE_MISSING(turtle=name_of(turtle)))


# A track as one integer, which is how a `Board` keeps it and how C takes it.
#
# The number has two parts, each with few enough values to cache: the stacks in their order, and the
# squares that they stand on. For ``1:GY 3:B 6:RP`` these are (GY, B, RP) and (1, 3, 6). See
# ``tt_packed`` in csrc/binding/binding.h.
#
# Measured: unpacking takes 1.0 microsecond, against 3.7 for sorting the turtles onto their squares.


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
