"""Describes a game of islands on the command line, and reads the moves that humans type."""

import re
from collections.abc import Iterable, Sequence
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
from tortues.common.narrator import Narrator, Seat
from tortues.islands import sea
from tortues.islands.game import Islands, last_roll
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
from tortues.islands.rules import CARDS_TO_WIN
from tortues.islands.view import IslandsTurn

_IGNORED_WORDS = ("and", "the", "et", "le", "la")


class IslandsNarrator(Narrator[Islands]):
    def opening(self) -> None:
        self.screen.say(names.ISLANDS, "strong")
        self.screen.say(joined(seat.title for seat in self.seats))
        self.screen.say(islands_narration.GOAL(cards=CARDS_TO_WIN[self.game.players]))
        self._show_map()

    def _show_map(self) -> None:
        game = self.game
        self.screen.show(map_lines(last_roll(game), game.disc, self.screen.language))
        counts = [
            islands_narration.HOLDS(player=seat.name, cards=len(hand))
            for seat, hand in zip(self.seats, game.hands, strict=True)
        ]
        self.screen.say(islands_narration.CARD_COUNTS(counts=joined(counts)))

    def secrets(self, *, to_a_human: bool = False) -> None:
        if to_a_human:
            self._show_recent_questions()
        cards = _numbered(self.game.view().hand) or [islands_narration.NO_CARDS]
        items = ([Span(self.screen.translate(card), "strong")] for card in cards)
        self.screen.show(flowed(self.screen.translate(narration.HAND), items))

    def _show_recent_questions(self) -> None:
        """Repeat the questions of the last round, which the maps have pushed off the screen."""
        history = self.game.history
        own_moves = [index for index, turn in enumerate(history) if turn.seat == self.game.current]
        last_own_move = max(own_moves, default=0)
        for turn in history[last_own_move:]:
            if isinstance(turn.move, Ask):
                recap = islands_narration.RECAP(
                    asker=self.seats[turn.seat].name,
                    rival=self.seats[turn.move.seat].name,
                    animal=_the(turn.move.animal),
                    answer=narration.YES if turn.given else narration.NO,
                )
                self.screen.say(recap)

    def ask(self) -> IslandsMove:
        if self.game.touched:
            return self._prompt_for_question()
        if self.game._manual_rolls:
            return self.screen.ask(islands_narration.SAY_TOUCHED, lambda text: Landed(_words(text)))
        return self.screen.ask(
            islands_narration.AIM,
            lambda text: self.legal(_read_roll(text)),
            islands_narration.AIM_HELP(islands=joined(_numbered(ANIMALS))),
        )

    def _prompt_for_question(self) -> IslandsMove:
        """Prompt for the animal and then for the rival, each only if there is a choice.

        The text of a whole move, such as ``ask:crab@1``, is accepted at either prompt.
        """
        rivals = [seat for seat in range(self.game.players) if seat != self.game.current]
        answer = self._prompt_for_animal(rivals)
        if not isinstance(answer, Animal):
            return answer
        if len(rivals) == 1:
            return Ask(answer, rivals[0])
        return self._prompt_for_rival(answer, rivals)

    def _prompt_for_animal(self, rivals: list[int]) -> Animal | IslandsMove:
        def read(text: str) -> Animal | IslandsMove:
            if ":" in text:
                return self.legal(as_move(text))
            animal = Animal.parse(" ".join(_words(text)))
            self.legal(Ask(animal, rivals[0]))  # any rival will do to check the animal
            return animal

        touched = self.game.touched
        if len(touched) == 1:
            return touched[0]
        prompt = islands_narration.WHICH_ANIMAL(choices=joined(_numbered(touched)))
        return self.screen.ask(prompt, read, islands_narration.CHOICE_HELP)

    def _prompt_for_rival(self, animal: Animal, rivals: list[int]) -> IslandsMove:
        def read(text: str) -> IslandsMove:
            seat = self._seat_named(text)
            if seat is not None:
                return self.legal(Ask(animal, seat))
            if ":" in text:
                return self.legal(as_move(text))
            raise unknown_name(islands_narration.RIVAL, text, [str(rival + 1) for rival in rivals])

        choices = joined(_number_and_name(self.seats[rival]) for rival in rivals)
        prompt = islands_narration.WHICH_PLAYER(animal=_the(animal), choices=choices)
        return self.screen.ask(prompt, read, islands_narration.CHOICE_HELP)

    def _seat_named(self, text: str) -> int | None:
        """The seat meant by a text such as "2", "player 2" or "Alice", if there is exactly one."""
        if not text:
            return None
        typed = normalized(text)
        match = re.fullmatch(r"(?:player|joueur)? ?(?P<number>[0-9])", typed)
        if match and 1 <= int(match["number"]) <= self.game.players:
            return int(match["number"]) - 1
        named = [seat for seat in self.seats if normalized(seat.human_name) == typed]
        if len(named) == 1:
            return named[0].number - 1
        return None

    def moved(self) -> None:
        turn = self.game.history[-1]
        if isinstance(turn.move, Ask):
            rival = self.seats[turn.move.seat].name
            sentences = [islands_narration.ASKS(player=rival, animal=_the(turn.move.animal))]
            if turn.given:
                sentences.append(islands_narration.GIVEN)
            else:
                sentences.append(islands_narration.NOT_GIVEN(player=rival))
        else:
            sentences = _describe_roll(turn, self.game.disc)
        self.screen.say(joined(sentences, " "))
        if not self.game.touched:  # the turn is over
            self._show_map()

    def ending(self) -> None:
        hands = self.game.hands
        for seat, hand in zip(self.seats, hands, strict=True):
            self._show_cards(seat.title, hand)
        box = [animal for animal in ANIMALS if not any(animal in hand for hand in hands)]
        self._show_cards(islands_narration.IN_THE_BOX, box)

        (winner,) = self.game.winners
        title = self.seats[winner].title
        self.screen.say()
        self.screen.say(
            islands_narration.WINS_ISLANDS(player=title, cards=len(hands[winner])), "strong"
        )

    def _show_cards(self, holder: Text, cards: Sequence[Animal]) -> None:
        held = joined(map(name_of, cards)) if cards else islands_narration.NO_CARDS
        self.screen.say(problems.WITH_CONTEXT(place=holder, cause=held))


def _number_and_name(seat: Seat) -> Text:
    """Such as "2 Alice", or "2" for a player with no name."""
    if seat.human_name:
        return joined([seat.number, seat.name], " ")
    return joined([seat.number])


def _the(animal: Animal) -> Text:
    """The animal's name with its article. In French, only the otter is feminine."""
    article = names.THE_FEMININE if animal is Animal.OTTER else names.THE
    return joined([article, name_of(animal)], " ")


def _numbered(animals: Iterable[Animal]) -> list[Text]:
    """Each animal as the map shows it, such as "1 crab"."""
    return [joined([number_of(animal), name_of(animal)], " ") for animal in animals]


def _describe_roll(turn: IslandsTurn, disc: Animal | None) -> list[Text]:
    sentences = []
    if isinstance(turn.move, Roll):
        sentences.append(_describe_aim(turn.move))
    if turn.touched:
        sentences.append(islands_narration.TOUCHES(animals=listed(map(_the, turn.touched))))
    elif turn.landing and not sea.MAP.contains(turn.landing):
        sentences.append(islands_narration.OFF_THE_BOARD)
    else:
        sentences.append(islands_narration.IN_THE_SEA)
    if disc and disc in turn.touched:
        sentences.append(islands_narration.BLOCKED(animal=_the(disc)))
    return sentences


def _describe_aim(roll: Roll) -> Text:
    for animal in ANIMALS:
        if sea.aim(animal).target == roll.target:
            return islands_narration.AIMS_AT(place=_the(animal))
    for first, second in combinations(ANIMALS, 2):
        if sea.aim(first, second).target == roll.target:
            return islands_narration.AIMS_BETWEEN(first=_the(first), second=_the(second))
    return islands_narration.AIMS_AT(place=write_point(roll.target))


def _words(text: str) -> list[str]:
    """The words and numbers that were typed, without punctuation, articles or "and"."""
    words = re.findall(r"[^\s,;>()&]+", normalized(text))
    return [word for word in words if word not in _IGNORED_WORDS]


def _read_roll(text: str) -> IslandsMove:
    """Read what a human typed to aim the turtle.

    "crab" or "1" aims at an island, and "crab seal" between two. "40,20" aims at a point, and
    "5,25 40,20" gives the start too. "1,2" means islands 1 and 2: nobody aims at that point.
    """
    if ":" in text:
        return as_move(text)
    words = _words(text)
    are_numbers = all(re.fullmatch(r"-?[0-9]+(\.[0-9]*)?", word) for word in words)
    are_island_numbers = all(re.fullmatch("[1-9]", word) for word in words)
    if len(words) == 4 and are_numbers:
        start_x, start_y, x, y = map(float, words)
        return Roll((start_x, start_y), (x, y))
    if len(words) == 2 and are_numbers and not are_island_numbers:
        x, y = map(float, words)
        return Roll(sea.START_ZONE.nearest((x, y)), (x, y))
    if len(words) in (1, 2):
        return sea.aim(*map(Animal.parse, words))
    raise wrong_kind(islands_narration.AN_AIM, text)
