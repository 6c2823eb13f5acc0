"""The islands as one seat or a spectator sees them, and each turn in words."""

from collections.abc import Callable, Iterable
from itertools import combinations

from tortues.common.drawing import Line, Span, flowed, plain_text
from tortues.common.messages import Text, joined, listed, narration, translate
from tortues.common.narrator import SeatNames
from tortues.islands import messages, pictures, sea
from tortues.islands.pieces import (
    ANIMALS,
    Animal,
    Ask,
    IslandsMove,
    Roll,
    name_of,
    number_of,
    write_point,
)
from tortues.islands.view import IslandsTurn, ViewFields

# The turns and moves of the islands, in words.


def what_happened(turn: IslandsTurn, name_of_seat: Callable[[int], Text]) -> Text:
    """What everybody saw of one move."""
    if not isinstance(turn.move, Ask):
        return joined(_describe_roll(turn, turn._disc), " ")
    rival = name_of_seat(turn.move.seat)
    answer = messages.GIVEN if turn.given else messages.NOT_GIVEN(player=rival)
    return joined([move_in_words(turn.move, name_of_seat), answer], " ")


def move_in_words(move: IslandsMove, name_of_seat: Callable[[int], Text]) -> Text:
    if isinstance(move, Ask):
        return messages.ASKS(player=name_of_seat(move.seat), animal=the(move.animal))
    if isinstance(move, Roll):
        return describe_aim(move)
    if move.animals:
        return messages.TOUCHES(animals=listed(map(the, move.animals)))
    return messages.IN_THE_SEA


def the(animal: Animal) -> Text:
    """The animal's name with its article. In French, only the otter is feminine."""
    article = messages.THE_FEMININE if animal is Animal.OTTER else messages.THE
    return joined([article, name_of(animal)], " ")


def numbered(animals: Iterable[Animal]) -> list[Text]:
    """Each animal as the map shows it, such as "1 crab"."""
    return [joined([number_of(animal), name_of(animal)], " ") for animal in animals]


def _describe_roll(turn: IslandsTurn, disc: Animal | None) -> list[Text]:
    sentences = []
    if isinstance(turn.move, Roll):
        sentences.append(describe_aim(turn.move))
    if turn.touched:
        sentences.append(messages.TOUCHES(animals=listed(map(the, turn.touched))))
    elif turn.landing and not sea.MAP.contains(turn.landing):
        sentences.append(messages.OFF_THE_BOARD)
    else:
        sentences.append(messages.IN_THE_SEA)
    if disc and disc in turn.touched:
        sentences.append(messages.BLOCKED(animal=the(disc)))
    return sentences


def aimed_at(roll: Roll) -> tuple[Animal, ...]:
    """The island that a roll aims at, or the two that it aims between. Empty for another point."""
    for animals in [*combinations(ANIMALS, 1), *combinations(ANIMALS, 2)]:
        if sea.aim(*animals).target == roll.target:
            return animals
    return ()


def describe_aim(roll: Roll) -> Text:
    animals = aimed_at(roll)
    if len(animals) == 2:
        return messages.AIMS_BETWEEN(first=the(animals[0]), second=the(animals[1]))
    place = the(animals[0]) if animals else write_point(roll.target)
    return messages.AIMS_AT(place=place)


def short_aim(roll: Roll) -> Text | str:
    """Such as "crab", "otter/pelican" or "40,20"."""
    animals = aimed_at(roll)
    return joined(map(name_of, animals), "/") if animals else write_point(roll.target)


def summary_of_miss(player: Text, turn: IslandsTurn) -> Text:
    """A turn that had no question. If the turtle touched an island, the disc was on it."""
    miss = messages.MISSED(player=player)
    if turn.touched:
        miss = messages.HIT_THE_DISC(player=player, animal=the(turn.touched[0]))
    if isinstance(turn.move, Roll):
        return joined([miss, messages.AIM_WAS(aim=short_aim(turn.move))], " ")
    return miss


# The islands as one seat or a spectator sees them: the map, with a few lines under it.


def last_roll(view: ViewFields) -> pictures.Trip | None:
    """Where the turtle last left from, and where it stopped; None if it was never rolled."""
    for turn in reversed(view.history):
        if isinstance(turn.move, Roll) and turn.landing:
            return pictures.Trip(turn.move.start, turn.landing, turn.touched)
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


def _captions(view: ViewFields, language: str, names: SeatNames, private: bool) -> list[str]:
    public = [
        names.caption(view._turns, view.current, view.winners),
        card_counts(view, names.in_a_sentence),
    ]
    secrets = plain_text(hand_lines(view, language)).splitlines() if private else []
    return [*(translate(text, language) for text in public), *secrets]


def drawing(view: ViewFields, language: str, names: SeatNames, *, private: bool) -> str:
    lines = pictures.map_lines(last_roll(view), view.disc, language)
    return "\n".join([plain_text(lines), *_captions(view, language, names, private)])


def picture(view: ViewFields, language: str, names: SeatNames, *, private: bool) -> str:
    captions = _captions(view, language, names, private)
    return pictures.picture(last_roll(view), view.disc, captions, language)
