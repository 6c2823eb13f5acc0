"""The numbers in the rules of the islands, and the checks that need no game in progress."""

from typing import NamedTuple

from tortues.common.errors import IllegalMove, TortuesError
from tortues.common.messages import Text, islands_errors
from tortues.islands import sea
from tortues.islands.moves import Animal, Point, Roll, name_of, write_point

MIN_PLAYERS = 2  # I1
MAX_PLAYERS = 4
CARDS_DEALT = {2: 3, 3: 3, 4: 2}  # I2: to each player, by the number of players
CARDS_TO_WIN = {2: 5, 3: 5, 4: 4}  # I10: by the number of players


class Position(NamedTuple):
    """The state from which a game starts, when it does not start from a deal."""

    hands: tuple[tuple[Animal, ...], ...]
    disc: Animal | None
    touched: tuple[Animal, ...]
    current: int


def check_position(position: Position, players: int) -> None:
    """Raise TortuesError if no game of that many players can reach this position."""
    held = [animal for hand in position.hands for animal in hand]
    cards = CARDS_DEALT[players] * players
    has_duplicates = len(set(held)) < len(held)
    if len(position.hands) != players or len(held) != cards or has_duplicates:
        raise TortuesError(islands_errors.BAD_ISLAND_HANDS(players=players, cards=cards))

    if position.disc is not None:
        if position.disc not in held:
            raise TortuesError(islands_errors.DISC_IN_BOX(animal=name_of(position.disc)))
        if position.disc in position.touched:
            raise TortuesError(islands_errors.UNDER_THE_DISC(animal=name_of(position.disc)))

    goal = CARDS_TO_WIN[players]  # I10
    largest, second_largest, *_ = sorted(map(len, position.hands), reverse=True)
    goes_on_after_a_win = largest == goal and bool(position.touched)
    if largest > goal or second_largest >= goal or goes_on_after_a_win:
        raise TortuesError(islands_errors.PAST_THE_END(goal=goal))


def check_roll(roll: Roll) -> None:
    """I4: raise IllegalMove unless the roll starts in the start zone and is aimed at the map."""
    _check_inside(roll.start, sea.START_ZONE, islands_errors.OUTSIDE_START)
    _check_inside(roll.target, sea.MAP, islands_errors.OUTSIDE_MAP)


def _check_inside(point: Point, area: sea.Area, message: Text) -> None:
    if not area.contains(point):
        low, high = write_point(area.low), write_point(area.high)
        raise IllegalMove(message(point=write_point(point), low=low, high=high), "I4")
