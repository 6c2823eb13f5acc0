"""A race as one seat or a spectator sees it: the track, with a few lines under it."""

from tortues.common.drawing import Line, Span, flowed, plain_text
from tortues.common.messages import Text, joined, narration, problems, translate
from tortues.common.narrator import caption
from tortues.race import messages
from tortues.race.display import pictures
from tortues.race.values.pieces import Card, Color, Move, name_of
from tortues.race.values.rules import as_rules
from tortues.race.view import BaseView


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


def _captions(view: BaseView, language: str, private: bool) -> list[str]:
    public: list[Text] = [caption(len(view._moves), view.current, view.winners)]
    if view.turtles:
        owners = (
            problems.WITH_CONTEXT(place=narration.A_PLAYER(number=number), cause=name_of(turtle))
            for number, turtle in enumerate(view.turtles, 1)
        )
        public.append(joined(owners))
    secrets = plain_text(secret_lines(view, language)).splitlines() if private else []
    return [*(translate(text, language) for text in public), *secrets]


def drawing(view: BaseView, language: str, *, private: bool) -> str:
    track = pictures.track_lines(view.board.squares, as_rules(view.rules), language)
    return "\n".join([plain_text(track), *_captions(view, language, private)])


def picture(view: BaseView, language: str, *, private: bool) -> str:
    captions = _captions(view, language, private)
    return pictures.picture(view.board.squares, as_rules(view.rules), captions, language)
