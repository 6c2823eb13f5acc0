"""Things of either game, as the command line prints them and as pictures."""

from tortues.arena import messages
from tortues.arena.catalog import GAMES
from tortues.common.errors import TortuesError, TortuesWarning, one_of, wrong_kind
from tortues.common.messages import LANGUAGES, translate


def describe(thing: object, lang: str = "en") -> str:
    """Plain text, as the command line prints it. A game shows no secret until it is over.

    :param thing: a board, a game or a view, for its drawing; an entry of a history, for its
        sentence; a piece or a move, for its name; or an error, for its message.
    :param lang: ``"en"`` or ``"fr"``.
    :raises TortuesError: for anything else.

    >>> from tortues import Card
    >>> describe(Card.parse("red+2"), "fr")
    'rouge+2'
    """
    language = one_of(lang, messages.LANGUAGE, LANGUAGES)
    if isinstance(thing, TortuesError):
        return translate(thing.text, language)
    if isinstance(thing, TortuesWarning):
        return translate(thing.args[0], language)
    for game_type in GAMES.values():
        if text := game_type.describe(thing, language):
            return text
    raise wrong_kind(messages.SOMETHING_TO_DESCRIBE, thing)


def svg(thing: object, lang: str = "en") -> str:
    """A picture in SVG, as a notebook shows it. A game shows no secret until it is over.

    :param thing: a board, a game or a view.
    :param lang: ``"en"`` or ``"fr"``.
    :raises TortuesError: for anything else.

    >>> from tortues import Race
    >>> svg(Race(2, seed=7)).startswith("<svg")
    True
    """
    language = one_of(lang, messages.LANGUAGE, LANGUAGES)
    for game_type in GAMES.values():
        if picture := game_type.picture(thing, language):
            return picture
    raise wrong_kind(messages.SOMETHING_TO_DRAW, thing)
