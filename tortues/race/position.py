"""A position that somebody sets up, in place of a deal."""

import re
from collections import Counter
from typing import Any, NamedTuple

from tortues.common.errors import TortuesError, as_list, as_text, whole_number
from tortues.common.messages import problems, race_errors
from tortues.race.board import Board
from tortues.race.reference.engine import Cards, in_order
from tortues.race.values.pieces import Color, as_card, name_of
from tortues.race.values.rules import (
    COURSE,
    MAX_PLAYERS,
    MIN_PLAYERS,
    as_rules,
    check_deal,
    deck_of,
)


class Position(NamedTuple):
    board: Board
    turtles: tuple[Color, ...]
    hands: tuple[Cards, ...]
    discards: Cards
    current: int


def checked_position(
    board: object, turtles: object, hands: object, discards: object, current: object, wanted: Any
) -> Position:
    if not isinstance(board, Board):
        board = Board.parse(as_text(board, problems.A_BOARD), COURSE if wanted is None else wanted)
    elif wanted is not None:
        board = Board.parse(str(board), wanted)
    rules = as_rules(board.rules)

    owned = tuple(map(Color, as_items(turtles)))
    players = whole_number(len(owned), problems.PLAYERS, MIN_PLAYERS, MAX_PLAYERS)
    check_deal(rules, players)
    for turtle in owned:
        if owned.count(turtle) > 1:
            raise TortuesError(race_errors.TURTLE_SHARED(turtle=name_of(turtle)))

    held = tuple(map(_cards, as_list(hands)))
    if len(held) != players:
        raise TortuesError(race_errors.HAND_COUNT(players=players, hands=len(held)))
    for seat, hand in enumerate(held):
        if len(hand) != rules.hand:
            raise TortuesError(race_errors.HAND_SIZE(seat=seat, hand=rules.hand, cards=len(hand)))

    played = _cards(discards)
    deck = Counter(deck_of(rules))
    for card, count in Counter(sum(held, played)).items():
        if count > deck[card]:
            raise TortuesError(
                race_errors.TOO_MANY_CARDS(
                    rules=board.rules, card=name_of(card), deck=deck[card], count=count
                )
            )
    seat = whole_number(current, problems.SEAT, 0, players - 1)
    return Position(board, owned, held, played, seat)


def as_items(value: object) -> list[Any]:
    """A list, or one text that lists several: "red+1 blue -1"."""
    if isinstance(value, str):
        return [item for item in re.split(r"[\s,]+(?=[^\W\d])", value.strip()) if item]
    return as_list(value)


def _cards(value: object) -> Cards:
    return in_order(map(as_card, as_items(value)))
