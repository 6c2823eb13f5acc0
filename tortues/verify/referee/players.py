"""The checks of whose turn it is, and of the players' turtles (R3)."""

from collections.abc import Callable, Mapping

from tortues.common.messages import Text
from tortues.race.values.pieces import Color, name_of
from tortues.verify import messages
from tortues.verify.referee.faults import Symptom, Turn, Violation
from tortues.verify.referee.turn_kinds import rules_that_allow


def check_turn_order(
    current: int, expected: int, last_turn: Turn | None, name_of_seat: Callable[[int], Text]
) -> None:
    if current == expected:
        return
    explanation = messages.WRONG_PLAYER(
        shown=name_of_seat(current), expected=name_of_seat(expected)
    )
    if last_turn and current == last_turn.seat:  # it may have refused a part of the move
        raise Violation([*rules_that_allow(last_turn.kind), "R3"], explanation)
    raise Violation(["R3"], explanation, symptom=Symptom.WRONG_PLAYER)


def check_turtles(
    shown: Mapping[int, Color], known: dict[int, Color], name_of_seat: Callable[[int], Text]
) -> None:
    """It adds the turtles that are `shown` to those that are `known`, by seat."""
    for seat, turtle in shown.items():
        earlier = known.get(seat)
        if earlier is turtle:
            continue
        is_taken = turtle in known.values()
        known[seat] = turtle
        names = {"player": name_of_seat(seat), "turtle": name_of(turtle)}
        if earlier:
            raise Violation(["R3"], messages.TURTLE_CHANGED(before=name_of(earlier), **names))
        if is_taken:
            raise Violation(["R3"], messages.TURTLE_SHARED(**names))
