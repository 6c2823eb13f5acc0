"""The numbers in the rules of the islands, and the check of a roll."""

from functools import lru_cache

from tortues.common.errors import IllegalMove
from tortues.common.messages import Text
from tortues.islands import messages, sea
from tortues.islands.pieces import Point, Roll, write_point

MIN_PLAYERS = 2  # I1
MAX_PLAYERS = 4
CARDS_DEALT = {2: 3, 3: 3, 4: 2}  # I2: to each player, by the number of players
CARDS_TO_WIN = {2: 5, 3: 5, 4: 4}  # I10: by the number of players


@lru_cache(64)  # most rolls are aimed at the centre of an island
def check_roll(roll: Roll) -> None:
    """I4: raise IllegalMove unless the roll starts in the start zone and is aimed at the map."""
    _check_inside(roll.start, sea.START_ZONE, messages.OUTSIDE_START)
    _check_inside(roll.target, sea.MAP, messages.OUTSIDE_MAP)


def _check_inside(point: Point, area: sea.Area, message: Text) -> None:
    if not area.contains(point):
        low, high = write_point(area.low), write_point(area.high)
        raise IllegalMove(message(point=write_point(point), low=low, high=high), "I4")
