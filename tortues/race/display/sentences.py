"""One turn of a race in words: in full when it is played, and on one line for the history."""

from typing import NamedTuple

from tortues.common.messages import Text, joined, listed
from tortues.race import messages
from tortues.race.board import Board
from tortues.race.history import RaceTurn
from tortues.race.reference.moves import side_by_side
from tortues.race.values.pieces import Color, name_of
from tortues.race.values.rules import as_rules


class _Trip(NamedTuple):
    """What a move did to its turtle."""

    origin: int
    destination: int
    carried: list[Color]
    landed_on: Color | None


def _trip(turtle: Color, before: Board, after: Board) -> _Trip:
    origin = before.square_of(turtle)
    destination = after.square_of(turtle)
    arrived = after.squares[destination - 1]
    carried = [
        other for other in before.squares[origin - 1] if other in arrived and other is not turtle
    ]
    beneath = before.squares[destination - 1]
    if beneath and not side_by_side(destination, as_rules(before.rules)):
        return _Trip(origin, destination, carried, landed_on=beneath[-1])
    return _Trip(origin, destination, carried, landed_on=None)


def what_happened(turn: RaceTurn) -> Text:
    """Such as "Plays red+2: red goes from 1 to 3, carrying blue, and lands on green"."""
    card = name_of(turn.move.card)
    if turn.turtle is None:
        return messages.DISCARDS(card=card)
    turtle = name_of(turn.turtle)
    trip = _trip(turn.turtle, turn._before, turn.board)
    if trip.origin == trip.destination:
        return messages.PLAYS(card=card, effect=messages.STAYS(turtle=turtle))

    goes = messages.ADVANCES if trip.destination > trip.origin else messages.BACKS
    effects = [goes(turtle=turtle, origin=trip.origin, destination=trip.destination)]
    if trip.carried:
        effects.append(messages.CARRYING(turtles=listed(map(name_of, trip.carried))))
    if trip.landed_on:
        effects.append(messages.LANDS_ON(turtle=name_of(trip.landed_on)))
    return messages.PLAYS(card=card, effect=joined(effects))


def summary(player: Text, turn: RaceTurn) -> Text:
    """Such as "Ana: red+2, red from 1 to 3 with blue, onto green"."""
    card = name_of(turn.move.card)
    if turn.turtle is None:
        return messages.SUMMARY(player=player, card=card, effect=messages.DISCARDED)
    turtle = name_of(turn.turtle)
    trip = _trip(turn.turtle, turn._before, turn.board)
    if trip.origin == trip.destination:
        effect = messages.STAYED(turtle=turtle)
        return messages.SUMMARY(player=player, card=card, effect=effect)

    effect = messages.FROM_TO(turtle=turtle, origin=trip.origin, destination=trip.destination)
    if trip.carried:
        effect = messages.WITH(trip=effect, turtles=listed(map(name_of, trip.carried)))
    if trip.landed_on:
        effect = messages.ONTO(trip=effect, turtle=name_of(trip.landed_on))
    return messages.SUMMARY(player=player, card=card, effect=effect)
