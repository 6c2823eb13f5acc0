"""A position that a user sets up in place of a deal, and the checks that it is possible."""

import re
from collections import Counter
from typing import Any, NamedTuple

from tortues.common.errors import TortuesError, as_list, as_text, whole_number
from tortues.common.json_fields import as_texts
from tortues.common.messages import problems
from tortues.race import messages
from tortues.race.board import Board
from tortues.race.reference.engine import Cards, State, in_order
from tortues.race.values.pieces import Color, as_card, name_of
from tortues.race.values.rules import (
    COURSE,
    MAX_PLAYERS,
    MIN_PLAYERS,
    Rules,
    as_rules,
    check_deal,
    copies_of,
)

# Spaces or commas before a letter. The space in "blue -1" separates nothing.
_ITEM_SEPARATOR = r"[\s,]+(?=[^\W\d])"


class RacePosition(NamedTuple):
    """The arguments of `Race.from_position`, once checked. Saved games use the same names."""

    board: Board
    turtles: tuple[Color, ...]
    hands: tuple[Cards, ...]
    discards: Cards
    current: int

    def as_texts(self) -> dict[str, object]:
        """The same arguments as lists, strings and numbers."""
        return {name: as_texts(value) for name, value in self._asdict().items()}

    def as_state(self) -> State:
        """The same position as an engine takes it."""
        return State(self.board.squares, self.turtles, self.hands, self.discards, self.current)


def checked_position(
    board: object, turtles: object, hands: object, discards: object, current: object, rules: Any
) -> RacePosition:
    """Read a user's values. Raises TortuesError if no race could be in this position."""
    board = _checked_board(board, rules)
    rules = as_rules(board.rules)
    turtles = _checked_turtles(turtles, rules)
    hands = _checked_hands(hands, len(turtles), rules)
    discards = _as_cards(discards)
    _check_deck_has(sum(hands, discards), rules)
    current = whole_number(current, problems.SEAT, 0, len(turtles) - 1)
    return RacePosition(board, turtles, hands, discards, current)


def as_items(value: object) -> list[Any]:
    """The items of a list, or of one text that lists several, such as ``"red+1 blue -1"``."""
    if isinstance(value, str):
        return [item for item in re.split(_ITEM_SEPARATOR, value.strip()) if item]
    return as_list(value)


def _checked_board(board: object, rules: Rules | str | None) -> Board:
    """If `rules` are given, they replace those of the board."""
    if not isinstance(board, Board):
        return Board.parse(as_text(board, problems.A_BOARD), COURSE if rules is None else rules)
    if rules is not None:
        return Board.parse(str(board), rules)
    return board


def _checked_turtles(given: object, rules: Rules) -> tuple[Color, ...]:
    turtles = tuple([each if type(each) is Color else Color(each) for each in as_items(given)])
    players = whole_number(len(turtles), problems.PLAYERS, MIN_PLAYERS, MAX_PLAYERS)
    check_deal(rules, players)
    for turtle in turtles:
        if turtles.count(turtle) > 1:
            raise TortuesError(messages.TURTLE_SHARED(turtle=name_of(turtle)))
    return turtles


def _checked_hands(given: object, players: int, rules: Rules) -> tuple[Cards, ...]:
    hands = tuple(map(_as_cards, as_list(given)))
    if len(hands) != players:
        raise TortuesError(messages.HAND_COUNT(players=players, hands=len(hands)))
    for seat, hand in enumerate(hands):
        if len(hand) != rules.hand:
            raise TortuesError(messages.HAND_SIZE(seat=seat, hand=rules.hand, cards=len(hand)))
    return hands


def _check_deck_has(cards: Cards, rules: Rules) -> None:
    for card, count in Counter(cards).items():
        if count > (copies := copies_of(card, rules)):
            raise TortuesError(
                messages.TOO_MANY_CARDS(rules=rules, card=name_of(card), deck=copies, count=count)
            )


def _as_cards(value: object) -> Cards:
    return in_order(map(as_card, as_items(value)))
