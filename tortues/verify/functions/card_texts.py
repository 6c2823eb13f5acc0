"""A program's numbers for cards, in words: ``[9, 17]`` is "red+2 last-1"."""

from collections import Counter
from collections.abc import Iterable

from tortues.common.messages import Text, joined
from tortues.verify.functions.game_state import MORE_CARDS, UNSET
from tortues.verify.functions.questions import as_numbers
from tortues.verify.messages import dealing
from tortues.verify.observations import CARD_NAMES

_MAX_CARDS_LISTED = 8


def real_cards(array: bytes) -> bytes:
    """Without the marks for an item that was not set, and for a list that is too long."""
    return bytes(card for card in array if card not in (UNSET, MORE_CARDS))


def card_text(card: int) -> Text:
    [number] = as_numbers(bytes([card]))
    return CARD_NAMES.get(card, dealing.NO_SUCH_CARD(number=number))


def cards_text(array: bytes) -> Text:
    """The first few cards, followed by "..." if there are more."""
    cards = real_cards(array)
    if not cards:
        return dealing.NO_CARDS
    words: list[Text | str] = [card_text(card) for card in cards[:_MAX_CARDS_LISTED]]
    if len(cards) > _MAX_CARDS_LISTED or MORE_CARDS in array:
        words.append("...")
    return joined(words, " ")


def hand_size_fault(hand: bytes, seat: int) -> Text | None:
    """A sentence, if a hand has too few cards or too many."""
    if MORE_CARDS in hand:
        return dealing.LONG_HAND(seat=seat, size=len(hand))
    if UNSET in hand:
        found = len(real_cards(hand))
        return dealing.SHORT_HAND(seat=seat, found=found, size=len(hand), hand=cards_text(hand))
    return None


def first_difference(expected_cards: Iterable[int], found_cards: Iterable[int]) -> Text:
    """A sentence about the first card that has the wrong number of copies."""
    expected = Counter(expected_cards)
    found = Counter(found_cards)
    card = min(card for card in found | expected if found[card] != expected[card])
    return dealing.COPIES(card=card_text(card), found=found[card], expected=expected[card])
