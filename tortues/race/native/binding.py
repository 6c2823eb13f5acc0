"""The extension module, and Python's values as C's."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from tortues.common.errors import TortuesError
from tortues.common.messages import race_errors
from tortues.race.native.loading import CLONE, load_core
from tortues.race.reference.shapes import places_of, track_in
from tortues.race.values.options import ALLOWED, FIELDS
from tortues.race.values.pieces import CARDS, COLORS, Card, Track
from tortues.race.values.rules import as_rules, deck_of

_core: Any = load_core()
BUILT = _core is not None
ffi, lib = _core and _core.ffi, _core and _core.lib

card_numbered = {card._number: card for card in CARDS}.__getitem__


def require(what: str) -> None:
    if not BUILT and CLONE:
        raise TortuesError(race_errors.NEEDS_C_IN_CLONE(what=what, folder=str(CLONE)))
    if not BUILT:
        raise TortuesError(race_errors.NEEDS_C(what=what))


@lru_cache(256)
def c_rules(text: str) -> Any:
    """A ``tt_rules *``. The caches here go by the rules' text, which is the quicker to hash."""
    rules = as_rules(text)
    fields = {name: getattr(rules, name) for name in FIELDS}
    # C numbers an option's words in the order in which they are allowed.
    words = {name: ALLOWED[name].index(word) for name, word in fields.items() if type(word) is str}
    return ffi.new("tt_rules *", fields | words | {"deck": c_counts(deck_of(rules))})


@lru_cache(2**12)
def c_board(track: Track, rules: str) -> tuple[bytes, bytes]:
    """What cffi makes a ``tt_board`` from."""
    places = bytes(places_of(track, as_rules(rules)))
    return places[: len(COLORS)], places[len(COLORS) :]


@lru_cache(2**12)
def track_from(board: bytes, rules: str) -> Track:
    """The track in the bytes of a ``tt_board``."""
    return track_in(board, as_rules(rules))


def c_cards(cards: Iterable[Card]) -> bytes:
    return bytes(card._number for card in cards)


def c_counts(cards: Iterable[Card]) -> bytes:
    return bytes(map(c_cards(cards).count, range(lib.TT_CARDS)))
