"""The islands as one seat or a spectator sees them: the map, with a few lines under it."""

from collections.abc import Callable

from tortues.common.drawing import Line, Span, flowed, plain_text
from tortues.common.messages import Text, joined, narration, translate
from tortues.common.narrator import caption, player_named
from tortues.islands import messages, pictures
from tortues.islands.moves import Roll
from tortues.islands.sentences import numbered
from tortues.islands.view import ViewFields


def last_roll(view: ViewFields) -> pictures.Trip | None:
    """Where the turtle last left from, and where it stopped; None if it was never rolled."""
    for turn in reversed(view.history):
        if isinstance(turn.move, Roll) and turn.landing:
            return pictures.Trip(turn.move.start, turn.landing)
    return None


def card_counts(view: ViewFields, name_of_seat: Callable[[int], Text]) -> Text:
    counts = (
        messages.HOLDS(player=name_of_seat(seat), cards=size)
        for seat, size in enumerate(view.hand_sizes)
    )
    return messages.CARD_COUNTS(counts=joined(counts))


def hand_lines(view: ViewFields, language: str) -> list[Line]:
    cards = numbered(view.hand) or [messages.NO_CARDS]
    items = ([Span(translate(card, language), "strong")] for card in cards)
    return flowed(translate(narration.HAND, language), items)


def _captions(view: ViewFields, language: str, private: bool) -> list[str]:
    public = [caption(view._turns, view.current, view.winners), card_counts(view, player_named)]
    secrets = plain_text(hand_lines(view, language)).splitlines() if private else []
    return [*(translate(text, language) for text in public), *secrets]


def drawing(view: ViewFields, language: str, *, private: bool) -> str:
    lines = pictures.map_lines(last_roll(view), view.disc, language)
    return "\n".join([plain_text(lines), *_captions(view, language, private)])


def picture(view: ViewFields, language: str, *, private: bool) -> str:
    captions = _captions(view, language, private)
    return pictures.picture(last_roll(view), view.disc, captions, language)
