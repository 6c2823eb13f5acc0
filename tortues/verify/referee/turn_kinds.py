"""What makes two turns alike, and which rules a turn puts to the test.

A fault of movement seldom depends on the colours or on the exact square. It depends on the card,
the stack that moves, what that stack leaves, and where it lands: the *kind* of the turn.
"""

from enum import IntEnum
from functools import cache
from typing import NamedTuple

from tortues.race.reference import moves as reference
from tortues.race.reference.legality import rule_for
from tortues.race.values.pieces import Color, Kind, Move, Track
from tortues.race.values.rules import START, Rules


class Target(IntEnum):
    """Where a card would take its turtle, if the track had no ends."""

    BEFORE_START = 0
    START = 1
    MIDDLE = 2
    FINISH = 3
    PAST_FINISH = 4


class TurnKind(NamedTuple):
    card: Kind
    steps: int
    is_discard: bool
    is_on_start: bool
    target: Target
    above: int  # the turtles on its back
    staying: int  # the others on its square
    landed_on: int


def turtle_of_move(track: Track, move: Move, rules: Rules) -> Color:
    """The turtle that a move is about, whether or not it may be moved."""
    return move.chosen or reference.turtles_named(track, move.card, rules)[0]


def kind_of(track: Track, move: Move, rules: Rules) -> TurnKind:
    turtle = turtle_of_move(track, move, rules)
    origin = reference.square_of(track, turtle)
    stack = track[origin - 1]
    above = 0 if reference.side_by_side(origin, rules) else len(stack) - 1 - stack.index(turtle)
    square = origin + move.card.steps
    if square <= START:
        target = Target.START if square == START else Target.BEFORE_START
    elif square >= rules.squares:
        target = Target.FINISH if square == rules.squares else Target.PAST_FINISH
    else:
        target = Target.MIDDLE
    return TurnKind(
        card=move.card.kind,
        steps=move.card.steps,
        is_discard=move.discard,
        is_on_start=origin == START,
        target=target,
        above=above,
        staying=len(stack) - 1 - above,
        landed_on=len(track[square - 1]) if START <= square <= rules.squares else 0,
    )


def rules_of_the_card(kind: TurnKind, rules: Rules) -> tuple[str, ...]:
    """The rule that says which turtle moves, unless the card has a colour."""
    if kind.card == "color":
        return ()
    return ("B4" if kind.card == "any" else rule_for("last", rules),)


def rules_that_allow(kind: TurnKind) -> tuple[str, ...]:
    """For a move at either end of the track, which a game may wrongly refuse; else none."""
    if kind.is_discard:
        return ("B6",)
    by_target = {Target.BEFORE_START: ("R12",), Target.START: ("R8",), Target.PAST_FINISH: ("R13",)}
    return by_target.get(kind.target, ())


@cache
def rules_tested(kind: TurnKind, rules: Rules) -> tuple[str, ...]:
    """The rules whose breach would show on the board after this legal move.

    A ``last`` card whose turtle is alone on its square does not test R16: top or bottom, the same
    turtle moves.
    """
    is_apart = rules.start == "apart"
    if kind.is_discard:
        return ("B6",)
    if kind.target is Target.BEFORE_START:
        return ("R12",) if kind.above or is_apart else ()

    tested: list[str] = []
    if kind.card == "any" or kind.above or kind.staying:
        tested += rules_of_the_card(kind, rules)
    if kind.target is Target.PAST_FINISH:
        tested += ["R13", "R1"]
    if is_apart and kind.target is Target.START:
        if kind.above:
            tested.append("B2")
    elif kind.landed_on:
        tested.append("R11")
    if is_apart and kind.is_on_start and kind.staying:
        tested.append("B2")
    if kind.above:
        tested.append("R9" if kind.steps > 0 else rule_for("carry", rules))
    return (*tested, "R8")


@cache
def rules_involved(kind: TurnKind, rules: Rules) -> tuple[str, ...]:
    """The rules whose code a game runs for this move, the most specific first."""
    allowing = [rule for rule in rules_that_allow(kind) if rule != "R8"]
    tested = [rule for rule in rules_tested(kind, rules) if rule != "R1"]
    return tuple(dict.fromkeys([*allowing, *rules_of_the_card(kind, rules), *tested, "R8"]))
