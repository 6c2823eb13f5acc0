"""The C extension (`ffi` and `lib`), and the conversion of rules, boards and cards to C."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from tortues.common.errors import TortuesError
from tortues.race import messages
from tortues.race.native.loading import CLONE, load_core
from tortues.race.values.notation import pack
from tortues.race.values.pieces import Card, Track
from tortues.race.values.rules import ALLOWED, FIELDS, as_rules, deck_of

_core = load_core()
BUILT = _core is not None
ffi: Any = _core.ffi if _core else None
lib: Any = _core.lib if _core else None


def require(what: str) -> None:
    """Raise TortuesError if the C core, which `what` needs, was not built."""
    if BUILT:
        return
    if CLONE:
        raise TortuesError(messages.NEEDS_C_IN_CLONE(what=what, folder=str(CLONE)))
    raise TortuesError(messages.NEEDS_C(what=what))


@lru_cache(256)
def c_rules(text: str) -> Any:
    """A ``tt_rules *``. It takes their text, which is faster to hash than a `Rules`."""
    rules = as_rules(text)
    fields: dict[str, object] = {"deck": c_counts(deck_of(rules))}
    for name in FIELDS:
        value = getattr(rules, name)
        if isinstance(value, str):
            value = ALLOWED[name].index(value)  # C's enums list the words in the same order
        fields[name] = value
    return ffi.new("tt_rules *", fields)


def c_board(track: Track, rules: str) -> Any:
    """A ``tt_board``."""
    return lib.tt_unpack(pack(track, as_rules(rules).start == "apart"))


def c_cards(cards: Iterable[Card]) -> bytes:
    """The number of each card."""
    return bytes(card._number for card in cards)


def c_counts(cards: Iterable[Card]) -> bytes:
    """For each card number, how many of these cards have it."""
    counts = bytearray(lib.TT_CARDS)
    for card in cards:
        counts[card._number] += 1
    return bytes(counts)
