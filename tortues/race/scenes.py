"""A race as one seat or a spectator sees it, and each turn in words."""

from typing import NamedTuple

from tortues.common.drawing import Line, Span, flowed, plain_text
from tortues.common.messages import Text, joined, listed, narration, problems, translate
from tortues.common.narrator import SeatNames
from tortues.race import messages, pictures
from tortues.race.board import Board
from tortues.race.reference.moves import side_by_side
from tortues.race.values.pieces import Card, Color, Move, name_of
from tortues.race.values.rules import as_rules
from tortues.race.view import BaseView, RaceTurn

# A race as one seat or a spectator sees it: the track, with a few lines under it.


def painted(piece: Color | Card | Move, language: str) -> Span:
    """A piece's name, in its turtle's colour."""
    card = piece.card if isinstance(piece, Move) else piece
    turtle = card.color if isinstance(card, Card) else card
    return Span(translate(name_of(piece), language), str(turtle) if turtle else "strong")


def secret_lines(view: BaseView, language: str, cards: list[Line] | None = None) -> list[Line]:
    """The seat's turtle, and its hand or the given `cards`."""
    cards = cards or [[painted(card, language)] for card in view.hand]
    return [
        *flowed(translate(messages.TURTLE, language), [[painted(view.turtle, language)]]),
        *flowed(translate(narration.HAND, language), cards),
    ]


def _captions(view: BaseView, language: str, names: SeatNames, private: bool) -> list[str]:
    public: list[Text] = [names.caption(len(view._moves), view.current, view.winners)]
    if view.turtles:
        owners = (
            problems.WITH_CONTEXT(place=names.in_a_list(seat), cause=name_of(turtle))
            for seat, turtle in enumerate(view.turtles)
        )
        public.append(joined(owners))
    secrets = plain_text(secret_lines(view, language)).splitlines() if private else []
    return [*(translate(text, language) for text in public), *secrets]


def drawing(view: BaseView, language: str, names: SeatNames, *, private: bool) -> str:
    track = pictures.track_lines(view.board.squares, as_rules(view.rules), language)
    return "\n".join([plain_text(track), *_captions(view, language, names, private)])


def picture(view: BaseView, language: str, names: SeatNames, *, private: bool) -> str:
    captions = _captions(view, language, names, private)
    return pictures.picture(view.board.squares, as_rules(view.rules), captions, language)


# One turn of a race in words: in full when it is played, and on one line for the history.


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
