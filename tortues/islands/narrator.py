"""Describes a game of islands on the command line, and prompts humans for their moves."""

import re
from collections.abc import Sequence
from dataclasses import replace

from tortues.common.errors import unknown_name, wrong_kind
from tortues.common.messages import Text, joined, listed, normalized, problems
from tortues.common.narrator import Expert, Narrator
from tortues.islands import messages, scenes, sea
from tortues.islands.game import Islands
from tortues.islands.pictures import map_lines
from tortues.islands.pieces import ANIMALS, Animal, Ask, IslandsMove, Landed, Roll, as_move, name_of
from tortues.islands.rules import CARDS_TO_WIN
from tortues.islands.scenes import (
    aimed_at,
    numbered,
    short_aim,
    summary_of_miss,
    the,
    what_happened,
)
from tortues.islands.view import IslandsTurn

_RULES_IN_HELP = ("I5", "I6", "I7", "I8", "I9")


class IslandsNarrator(Narrator[Islands]):
    def opening(self) -> None:
        self.screen.say(messages.ISLANDS, "strong")
        self.screen.say(joined(seat.title for seat in self.seats))
        self.screen.say(self._goal())
        self.position()

    def _goal(self) -> Text:
        return messages.GOAL(cards=CARDS_TO_WIN[self.game.players])

    def position(self) -> None:
        view = self.game.view()
        self.screen.show(map_lines(scenes.last_roll(view), view.disc, self.screen.language))
        self.screen.say(scenes.card_counts(view, self._name_of_seat))

    def _name_of_seat(self, seat: int) -> Text:
        return self.seats[seat].name

    def secrets(self, *, to_a_human: bool = False) -> None:
        if to_a_human:
            self.screen.say(self._goal())
        self.screen.show(scenes.hand_lines(self.game.view(), self.screen.language))

    def rules_help(self) -> list[Text]:
        turn = [messages.YOU_ROLL, *(messages.RULES[rule] for rule in _RULES_IN_HELP)]
        return [self._goal(), joined(turn, " ")]

    def turn_summaries(self) -> list[Text]:
        history = self.game.history
        summaries = []
        for index, turn in enumerate(history):
            player = self.seats[turn.seat].name
            before = history[index - 1] if index > 0 else None
            if isinstance(turn.move, Ask):
                summaries.append(self._summary_of_question(turn, turn.move, roll=before))
            elif not self._leads_to_question(index):
                summaries.append(summary_of_miss(player, turn))
        return summaries

    def _leads_to_question(self, index: int) -> bool:
        """Whether a question followed this roll of the history, or is about to."""
        history = self.game.history
        if index == len(history) - 1:
            return bool(self.game.touched)
        return isinstance(history[index + 1].move, Ask)

    def _summary_of_question(self, turn: IslandsTurn, ask: Ask, roll: IslandsTurn | None) -> Text:
        """What was touched, the question and its answer, and the aim if it was another place."""
        touched = roll.touched if roll else (ask.animal,)
        recap = messages.RECAP_OF_SEVERAL if len(touched) > 1 else messages.RECAP
        question = recap(
            asker=self.seats[turn.seat].name,
            touched=joined(map(name_of, touched), "/"),
            rival=self.seats[ask.seat].name,
            animal=the(ask.animal),
            answer=messages.YES if turn.given else messages.NO,
        )
        aim = roll and roll.move
        if isinstance(aim, Roll) and aimed_at(aim) not in (touched, (ask.animal,)):
            return joined([question, messages.AIM_WAS(aim=short_aim(aim))], " ")
        return question

    def ask(self, expert: Expert) -> IslandsMove:
        if self.game.touched:
            return self._prompt_for_question(expert)

        def hint() -> Text:
            return self._hint(expert(self.game.view()))

        if self.game._manual_rolls:
            advice = messages.TOUCHED_HELP
            return self.prompt(messages.SAY_TOUCHED, read_landing, advice, hint)

        def read(text: str) -> IslandsMove:
            return self.legal(read_roll(text))

        advice = messages.AIM_HELP(islands=joined(numbered(ANIMALS)))
        return self.prompt(messages.AIM, read, advice, hint)

    def _hint(self, move: IslandsMove) -> Text:
        if isinstance(move, Ask):
            rival = self.seats[move.seat].name
            return messages.HINT_ASK(rival=rival, animal=the(move.animal))
        animals = aimed_at(move) if isinstance(move, Roll) else move.animals
        if len(animals) == 1:
            return messages.HINT_AIM(animal=numbered(animals)[0])
        return messages.HINT_AIM_BETWEEN(animals=listed(numbered(animals)))

    def _prompt_for_question(self, expert: Expert) -> IslandsMove:
        """Prompt for the animal and then for the rival, each only if there is a choice.

        The text of a whole move, such as ``ask:crab@1``, is accepted at either prompt.
        """
        rivals = [seat for seat in range(self.game.players) if seat != self.game.current]
        answer = self._prompt_for_animal(rivals, expert)
        if not isinstance(answer, Animal):
            return answer
        if len(rivals) == 1:
            return Ask(answer, rivals[0])
        return self._prompt_for_rival(answer, rivals, expert)

    def _prompt_for_animal(self, rivals: list[int], expert: Expert) -> Animal | IslandsMove:
        def read(text: str) -> Animal | IslandsMove:
            if ":" in text:
                return self.legal(as_move(text))
            animal = Animal.parse(" ".join(typed_words(text)))
            self.legal(Ask(animal, rivals[0]))  # any rival will do to check the animal
            return animal

        def hint() -> Text:
            return self._hint(expert(self.game.view()))

        touched = self.game.touched
        if len(touched) == 1:
            return touched[0]
        prompt = messages.WHICH_ANIMAL(choices=joined(numbered(touched)))
        return self.prompt(prompt, read, messages.CHOICE_HELP, hint)

    def _prompt_for_rival(self, animal: Animal, rivals: list[int], expert: Expert) -> IslandsMove:
        def read(text: str) -> IslandsMove:
            seat = self._seat_named(text)
            if seat is not None:
                return self.legal(Ask(animal, seat))
            if ":" in text:
                return self.legal(as_move(text))
            raise unknown_name(messages.RIVAL, text, [str(rival + 1) for rival in rivals])

        def hint() -> Text:
            # The animal is chosen, so the expert may not pick another one that was touched.
            return self._hint(expert(replace(self.game.view(), touched=(animal,))))

        prompt = messages.WHICH_PLAYER(
            rivals=joined(map(self._rival_with_cards, rivals), "  "),
            animal=the(animal),
            choices=joined(rival + 1 for rival in rivals),
        )
        return self.prompt(prompt, read, messages.CHOICE_HELP, hint)

    def _rival_with_cards(self, rival: int) -> Text:
        """Such as "[2] Alice: 3 cards"."""
        count = len(self.game.hands[rival])
        cards = messages.FEW_CARDS.get(count, messages.CARDS(count=count))
        seat = self.seats[rival]
        return messages.RIVAL_HOLDS(number=seat.number, player=seat.name, cards=cards)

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
        self.screen.say(what_happened(self.game.history[-1], self._name_of_seat))
        last = self.game.history[-1]
        # The map comes once a turn: at its end, unless a human needs it to choose a question.
        if not self.seats[last.seat].human:
            if not self.game.touched:
                self.position()
        elif isinstance(last.move, Ask):
            self.screen.say(scenes.card_counts(self.game.view(), self._name_of_seat))
        else:
            self.position()

    def ending(self) -> None:
        hands = self.game.hands
        for seat, hand in zip(self.seats, hands, strict=True):
            self._show_cards(seat.title, hand)
        box = [animal for animal in ANIMALS if not any(animal in hand for hand in hands)]
        self._show_cards(messages.IN_THE_BOX, box)

        (winner,) = self.game.winners
        title = self.seats[winner].title
        self.screen.say()
        self.screen.say(messages.WINS_ISLANDS(player=title, cards=len(hands[winner])), "strong")

    def _show_cards(self, holder: Text, cards: Sequence[Animal]) -> None:
        held = joined(map(name_of, cards)) if cards else messages.NO_CARDS
        self.screen.say(problems.WITH_CONTEXT(place=holder, cause=held))


# Reads the rolls and the landings that a human types at the prompt.


_IGNORED_WORDS = ("and", "the", "et", "le", "la")


def typed_words(text: str) -> list[str]:
    """The words and numbers that were typed, without punctuation, articles or "and"."""
    words = re.findall(r"[^\s,;>()&]+", normalized(text))
    return [word for word in words if word not in _IGNORED_WORDS]


def read_landing(text: str) -> IslandsMove:
    return Landed(typed_words(text))


def read_roll(text: str) -> IslandsMove:
    """Read what a human typed to aim the turtle.

    "crab" or "1" aims at an island, and "crab seal" between two. "40,20" aims at a point, and
    "5,25 40,20" gives the start too. "1,2" means islands 1 and 2: nobody aims at that point.
    """
    if ":" in text:
        return as_move(text)
    words = typed_words(text)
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
    raise wrong_kind(messages.AN_AIM, text)
