"""Things of either game, as the command line prints them and as pictures."""

from collections.abc import Iterable
from contextlib import suppress

from tortues.arena import messages
from tortues.arena.catalog import GAMES
from tortues.common.errors import TortuesError, TortuesWarning, one_of, wrong_kind
from tortues.common.messages import LANGUAGES, translate
from tortues.common.narrator import SeatNames


def describe(thing: object, lang: str = "en", *, names: Iterable[str] | None = None) -> str:
    """Plain text, as the command line prints it. A game shows no secret until it is over.

    :param thing: a board, a game or a view, for its drawing; an entry of a history, for its
        sentence; a piece or a move, for its name; or an error, for its message. A board, a
        piece or a move may be given as its text.
    :param lang: ``"en"`` or ``"fr"``.
    :param names: each seat's name, in place of "player 1".
    :raises TortuesError: for anything else, or for too few names.

    >>> describe("red+2", "fr")
    'rouge+2'
    """
    language = one_of(lang, messages.LANGUAGE, LANGUAGES)
    if isinstance(thing, TortuesError | TortuesWarning):
        return translate(thing.text, language)
    for game_type in GAMES.values():
        if text := game_type.describe(_read(thing), language, SeatNames(names)):
            return text
    raise wrong_kind(messages.SOMETHING_TO_DESCRIBE, thing)


def svg(thing: object, lang: str = "en", *, names: Iterable[str] | None = None) -> str:
    """A picture in SVG, as a notebook shows it. A game shows no secret until it is over.

    :param thing: a board or its text, a game or a view.
    :param lang: ``"en"`` or ``"fr"``.
    :param names: as for `describe`.
    :raises TortuesError: for anything else.

    >>> from tortues import Race
    >>> svg(Race(2, seed=7)).startswith("<svg")
    True
    """
    language = one_of(lang, messages.LANGUAGE, LANGUAGES)
    for game_type in GAMES.values():
        if picture := game_type.picture(_read(thing), language, SeatNames(names)):
            return picture
    raise wrong_kind(messages.SOMETHING_TO_DRAW, thing)


def _read(thing: object) -> object:
    """The board, piece or move that a text stands for. Anything else is returned as it is."""
    if type(thing) is str:
        for game_type in GAMES.values():
            for read in game_type.readers:
                with suppress(TortuesError):
                    return read(thing)
    return thing
