"""A view of the race, as ``tortues_bot.h`` declares it."""

from typing import Any

from tortues.common.game_type import GameSettings
from tortues.race.game import RaceView
from tortues.race.reference.shapes import places_of
from tortues.race.settings import RaceSettings
from tortues.race.values.pieces import COLORS, Color, Move, card_order
from tortues.race.values.rules import as_rules

_C_HAND_ROOM, _C_MOVES_ROOM = 8, 40  # as in tortues_bot.h


def takes_c_bots(settings: GameSettings[Any]) -> bool:
    return isinstance(settings, RaceSettings)


def view_for_c(view: RaceView) -> list[int]:
    def played(move: Move, turtle: Color | None) -> tuple[int, int]:
        return card_order(move.card), COLORS.index(turtle) if turtle else -1

    def padded(numbers: list[int], room: int) -> list[int]:
        return numbers + [0] * (room - len(numbers))

    rules, board, legal = as_rules(view.rules), view.board, view.legal_moves()
    moves = [n for move in legal for n in played(move, board.turtle_moved(move))]
    return [
        *(view.seat, view.players, COLORS.index(view.turtle), rules.squares),
        *places_of(board.squares, rules),
        *(*padded(list(map(card_order, view.hand)), _C_HAND_ROOM), len(view.hand)),
        *(*padded(moves, 2 * _C_MOVES_ROOM), len(legal), len(view.history)),
        *(n for turn in view.history for n in (turn.seat, *played(turn.move, turn.turtle))),
    ]
