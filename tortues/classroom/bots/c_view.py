"""A view of the race as a list of ints, for a bot in C. ``tortues_bot.h`` declares the fields."""

from typing import Any

from tortues.common.game_type import GameSettings
from tortues.race.game import RaceView
from tortues.race.game_type import RaceSettings
from tortues.race.reference.shapes import places_of
from tortues.race.values.pieces import COLORS, Color, Move, card_order
from tortues.race.values.rules import as_rules

# The lengths of the arrays `hand` and `moves` in tortues_bot.h
_MAX_HAND = 8
_MAX_MOVES = 40

_INTS_PER_MOVE = 2
_NO_TURTLE = -1


def takes_c_bots(settings: GameSettings[Any]) -> bool:
    return isinstance(settings, RaceSettings)


def view_for_c(view: RaceView) -> list[int]:
    """The fields of ``tortues_view`` in order, followed by the turns of the history."""
    rules = as_rules(view.rules)
    board = view.board
    numbers = [view.seat, view.players, COLORS.index(view.turtle), rules.squares]
    numbers += places_of(board.squares, rules)  # square[5], then height[5]

    numbers += _padded([card_order(card) for card in view.hand], _MAX_HAND)
    numbers.append(len(view.hand))

    legal_moves = view.legal_moves()
    move_numbers = []
    for move in legal_moves:
        move_numbers += _card_and_turtle(move, board.turtle_moved(move))
    numbers += _padded(move_numbers, _INTS_PER_MOVE * _MAX_MOVES)
    numbers.append(len(legal_moves))

    numbers.append(len(view.history))
    for turn in view.history:
        numbers.append(turn.seat)
        numbers += _card_and_turtle(turn.move, turn.turtle)
    return numbers


def _card_and_turtle(move: Move, turtle: Color | None) -> list[int]:
    turtle_number = _NO_TURTLE if turtle is None else COLORS.index(turtle)
    return [card_order(move.card), turtle_number]


def _padded(numbers: list[int], length: int) -> list[int]:
    return numbers + [0] * (length - len(numbers))
