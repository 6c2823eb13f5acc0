"""A track as one line of text: ``1:GY 3:B 6:RP``."""

import re
from collections.abc import Mapping

from tortues.common.errors import TortuesError, as_text, wrong_kind
from tortues.common.messages import normalized, problems
from tortues.race import messages
from tortues.race.values.pieces import COLORS, ENGLISH, LETTERS, Color, Stack, Track, name_of
from tortues.race.values.rules import START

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
