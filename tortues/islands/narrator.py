"""A game of islands, turn by turn."""

import re
from collections.abc import Iterable
from itertools import combinations

from tortues.common.drawing import Span, flowed
from tortues.common.errors import unknown_name, wrong_kind
from tortues.common.messages import (
    Text,
    islands_narration,
    joined,
    listed,
    names,
    narration,
    normalized,
    problems,
)
from tortues.common.narrator import Narrator
from tortues.islands import sea
from tortues.islands.game import GOAL, Islands, last_roll
from tortues.islands.moves import (
    ANIMALS,
    Animal,
    Ask,
    IslandsMove,
    Landed,
    Roll,
    as_move,
    name_of,
    number_of,
    write_point,
)
from tortues.islands.pictures import map_lines
from tortues.islands.view import IslandsTurn

_FILLERS = ("and", "the", "et", "le", "la")


class IslandsNarrator(Narrator[Islands]):
    def opening(self) -> None:
        self.screen.say(names.ISLANDS, "strong")
        self.screen.say(joined(seat.title for seat in self.seats))
        self.screen.say(islands_narration.GOAL(cards=GOAL[self.game.players]))
        self._map()

    def _map(self) -> None:
        game = self.game
        self.screen.show(map_lines(last_roll(game), game.disc, self.screen.language))
        hands = zip(self.seats, game.hands, strict=True)
        counts = [
            islands_narration.HOLDS(player=seat.name, cards=len(hand)) for seat, hand in hands
        ]
        self.screen.say(islands_narration.CARD_COUNTS(counts=joined(counts)))

    def secrets(self, *, to_a_human: bool = False) -> None:
        if to_a_human:
            self._recap()
        cards = _numbered(self.game.view().hand) or [islands_narration.NO_CARDS]
        items = ([Span(self.screen.translate(card), "strong")] for card in cards)
        self.screen.show(flowed(self.screen.translate(narration.HAND), items))

    def _recap(self) -> None:
        """The questions of the last round, which the maps have scrolled away."""
        history, seat = self.game.history, self.game.current
        own = [n for n, turn in enumerate(history) if turn.seat == seat]
        for turn in history[own[-1] if own else 0 :]:
            if isinstance(turn.move, Ask):
                asker, rival = self.seats[turn.seat].name, self.seats[turn.move.seat].name
                answer = narration.YES if turn.given else narration.NO
                animal = _the(turn.move.animal)
                self.screen.say(
                    islands_narration.RECAP(asker=asker, rival=rival, animal=animal, answer=answer)
                )

    def ask(self) -> IslandsMove:
        if self.game.touched:
            return self._question()
        if self.game._manual_rolls:
            return self.screen.ask(islands_narration.SAY_TOUCHED, lambda text: Landed(_words(text)))
        return self.screen.ask(
            islands_narration.AIM,
            lambda text: self.legal(_read_roll(text)),
            islands_narration.AIM_HELP(islands=joined(_numbered(ANIMALS))),
        )

    def _question(self) -> IslandsMove:
        """Only what leaves a choice is asked. A whole move's text answers either prompt."""
        touched = self.game.touched
        rivals = [seat for seat in range(self.game.players) if seat != self.game.current]

        def read_animal(text: str) -> IslandsMove | Animal:
            if ":" in text:
                return self.legal(as_move(text))
            return self.legal(Ask(Animal.parse(" ".join(_words(text))), rivals[0])).animal

        animal: IslandsMove | Animal = touched[0]
        if len(touched) > 1:
            prompt = islands_narration.WHICH_ANIMAL(choices=joined(_numbered(touched)))
            animal = self.screen.ask(prompt, read_animal, islands_narration.CHOICE_HELP)
        if not isinstance(animal, Animal):
            return animal
        if len(rivals) == 1:
            return Ask(animal, rivals[0])
        return self._whom(animal, rivals)

    def _whom(self, animal: Animal, rivals: list[int]) -> IslandsMove:
        def read(text: str) -> IslandsMove:
            named = [s for s in self.seats if text and normalized(s.own_name) == normalized(text)]
            number = re.fullmatch(r"(?:player|joueur)? ?([0-9])", normalized(text))
            if number and 1 <= int(number[1]) <= self.game.players:
                return self.legal(Ask(animal, int(number[1]) - 1))
            if len(named) == 1:
                return self.legal(Ask(animal, named[0].number - 1))
            if ":" in text:
                return self.legal(as_move(text))
            raise unknown_name(islands_narration.RIVAL, text, [str(seat + 1) for seat in rivals])

        seats = [self.seats[seat] for seat in rivals]
        choices = (joined([s.number, s.name], " ") if s.own_name else s.number for s in seats)
        prompt = islands_narration.WHICH_PLAYER(animal=_the(animal), choices=joined(choices))
        return self.screen.ask(prompt, read, islands_narration.CHOICE_HELP)

    def moved(self) -> None:
        turn = self.game.history[-1]
        if isinstance(turn.move, Ask):
            rival = self.seats[turn.move.seat].name
            answer = (
                islands_narration.GIVEN if turn.given else islands_narration.NOT_GIVEN(player=rival)
            )
            question = islands_narration.ASKS(player=rival, animal=_the(turn.move.animal))
            self.screen.say(joined([question, answer], " "))
        else:
            self.screen.say(joined(_story_of_roll(turn, self.game.disc), " "))
        if not self.game.touched:  # the turn is over
            self._map()

    def ending(self) -> None:
        hands = self.game.hands
        box = [animal for animal in ANIMALS if not any(animal in hand for hand in hands)]
        places = [*(seat.title for seat in self.seats), islands_narration.IN_THE_BOX]
        for place, cards in zip(places, [*hands, box], strict=True):
            held = joined(map(name_of, cards)) if cards else islands_narration.NO_CARDS
            self.screen.say(problems.IN_PLACE(place=place, cause=held))
        (seat,) = self.game.winners
        self.screen.say()
        winner = islands_narration.WINS_ISLANDS(
            player=self.seats[seat].title, cards=len(hands[seat])
        )
        self.screen.say(winner, "strong")


def _the(animal: Animal) -> Text:
    return joined(
        [names.THE_FEMININE if animal is Animal.OTTER else names.THE, name_of(animal)], " "
    )


def _numbered(animals: Iterable[Animal]) -> list[Text]:
    return [joined([number_of(animal), name_of(animal)], " ") for animal in animals]


def _story_of_roll(turn: IslandsTurn, disc: Animal | None) -> list[Text]:
    story = [_aim_of(turn.move)] if isinstance(turn.move, Roll) else []
    if turn.touched:
        story.append(islands_narration.TOUCHES(animals=listed(map(_the, turn.touched))))
    elif turn.landing and not sea.MAP.holds(turn.landing):
        story.append(islands_narration.OFF_THE_BOARD)
    else:
        story.append(islands_narration.IN_THE_SEA)
    if disc and disc in turn.touched:
        story.append(islands_narration.BLOCKED(animal=_the(disc)))
    return story


def _aim_of(roll: Roll) -> Text:
    for animal in ANIMALS:
        if sea.aim(animal).target == roll.target:
            return islands_narration.AIMS_AT(place=_the(animal))
    for first, second in combinations(ANIMALS, 2):
        if sea.aim(first, second).target == roll.target:
            return islands_narration.AIMS_BETWEEN(first=_the(first), second=_the(second))
    return islands_narration.AIMS_AT(place=write_point(roll.target))


def _words(text: str) -> list[str]:
    return [word for word in re.findall(r"[^\s,;>()&]+", normalized(text)) if word not in _FILLERS]


def _read_roll(text: str) -> IslandsMove:
    """Islands by name or number, or points. Nobody aims at 1,2: that is islands 1 and 2."""
    if ":" in text:
        return as_move(text)
    words = _words(text)
    if len(words) in (2, 4) and all(re.fullmatch(r"-?[0-9]+(\.[0-9]*)?", word) for word in words):
        *start, x, y = map(float, words)
        if start:
            return Roll((start[0], start[1]), (x, y))
        if not all(re.fullmatch("[1-9]", word) for word in words):
            return Roll(sea.START_ZONE.nearest((x, y)), (x, y))
    if len(words) not in (1, 2):
        raise wrong_kind(islands_narration.AN_AIM, text)
    return sea.aim(*map(Animal.parse, words))
