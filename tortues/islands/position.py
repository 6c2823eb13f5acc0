"""A position that a user sets up in place of a deal, and the checks that it is possible."""

from typing import NamedTuple

from tortues.common.errors import TortuesError, as_list, whole_number
from tortues.common.json_fields import as_texts
from tortues.common.messages import problems
from tortues.islands import messages
from tortues.islands.pieces import Animal, as_animals, in_order, name_of
from tortues.islands.rules import CARDS_DEALT, CARDS_TO_WIN, MAX_PLAYERS, MIN_PLAYERS

Hands = tuple[tuple[Animal, ...], ...]


class IslandsPosition(NamedTuple):
    """The arguments of `Islands.from_position`, once checked. Saved games use the same names."""

    hands: Hands
    disc: Animal | None
    touched: tuple[Animal, ...]
    current: int

    def as_texts(self) -> dict[str, object]:
        """The same arguments as lists, strings and numbers."""
        return {name: as_texts(value) for name, value in self._asdict().items()}


def checked_position(
    hands: object, disc: object, touched: object, current: object
) -> IslandsPosition:
    """Read a user's values. Raises TortuesError if the rules forbid this position."""
    hands = _checked_hands(hands)
    position = IslandsPosition(
        hands=hands,
        disc=None if disc is None else Animal(disc),
        touched=in_order(as_animals(touched)),
        current=whole_number(current, problems.SEAT, 0, len(hands) - 1),
    )
    _check_disc(position)
    _check_not_past_the_end(position)
    return position


def _checked_hands(given: object) -> Hands:
    """I1, I2: there is one card of each animal, and the cards in the box never leave it."""
    hands = [as_animals(hand) for hand in as_list(given)]
    players = whole_number(len(hands), problems.PLAYERS, MIN_PLAYERS, MAX_PLAYERS)
    held = [animal for hand in hands for animal in hand]
    for animal in held:
        if held.count(animal) > 1:
            raise TortuesError(messages.CARD_HELD_TWICE(animal=name_of(animal)))
    dealt = CARDS_DEALT[players] * players
    if len(held) != dealt:
        raise TortuesError(messages.CARD_COUNT(players=players, dealt=dealt, held=len(held)))
    return tuple(map(in_order, hands))


def _check_disc(position: IslandsPosition) -> None:
    disc = position.disc
    if disc is None:
        return
    if not any(disc in hand for hand in position.hands):  # I8
        raise TortuesError(messages.DISC_IN_BOX(animal=name_of(disc)))
    if disc in position.touched:  # I9
        raise TortuesError(messages.UNDER_THE_DISC(animal=name_of(disc)))


def _check_not_past_the_end(position: IslandsPosition) -> None:
    """I10: the game stops as soon as one hand is large enough."""
    goal = CARDS_TO_WIN[len(position.hands)]
    largest, second_largest, *_ = sorted(map(len, position.hands), reverse=True)
    goes_on_after_a_win = largest == goal and bool(position.touched)
    if largest > goal or second_largest >= goal or goes_on_after_a_win:
        raise TortuesError(messages.PAST_THE_END(goal=goal))
