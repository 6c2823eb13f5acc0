"""The `GameType` of the islands, through which the arena, the adapters and the CLI use them."""

import warnings
from collections import deque
from collections.abc import Sequence
from typing import Any, NamedTuple

from tortues.common.drawing import plain_text, wrapped
from tortues.common.errors import TortuesError, TortuesWarning, as_flag, as_list, one_of, wrong_kind
from tortues.common.game import ENGINES
from tortues.common.game_type import Bot, GameSettings, GameType, SaveFormat
from tortues.common.json_fields import Fields, as_texts, check_count, lenient_number
from tortues.common.messages import joined, problems, quoted, translate
from tortues.common.narrator import NamedSeat, NarratorScreen, SeatNames
from tortues.islands import messages, scenes, sea
from tortues.islands.bots import BOTS
from tortues.islands.game import Islands, IslandsView
from tortues.islands.messages import RULES
from tortues.islands.narrator import IslandsNarrator
from tortues.islands.pieces import (
    Animal,
    Ask,
    Landed,
    Point,
    Roll,
    as_move,
    as_point,
    in_order,
    name_of,
    write_point,
)
from tortues.islands.position import IslandsPosition
from tortues.islands.scenes import move_in_words, what_happened
from tortues.islands.view import IslandsTurn

# Writes and reads the JSON fields that only a saved game of islands has.
#
# Where each roll stopped is saved beside the moves, and a replay trusts it rather than the seed.


_MAX_COORDINATE = 1000  # far outside the map


class _Landing(NamedTuple):
    """The saved result of one roll."""

    stop: Point
    touched: tuple[Animal, ...]


class IslandsFormat(SaveFormat[Islands]):
    extra_fields = ("manual_rolls", "landings")

    def fields_of(self, game: Islands) -> dict[str, Any]:
        fields: dict[str, Any] = {}
        if game._manual_rolls:
            fields["manual_rolls"] = True
        if game._position is not None:
            fields["position"] = game._position.as_texts()
        fields["moves"] = [str(move) for move in game._moves]
        fields["landings"] = [
            {"at": turn.landing, "touched": as_texts(turn.touched)}
            for turn in game.history
            if turn.landing
        ]
        return fields

    def game_at_start(self, fields: Fields, players: int, seed: int) -> Islands:
        refuse_rules(fields.values.get("rules"))
        manual_rolls = fields.optional("manual_rolls", as_flag) or False

        def set_up(value: object) -> Islands:
            position = Fields(value).only(*IslandsPosition._fields)
            hands = position.get("hands", _read_hands)
            check_count(len(hands), players)
            return Islands.from_position(
                hands,
                disc=position.optional("disc", Animal),
                touched=position.optional("touched", in_order) or (),
                current=lenient_number(position.values.get("current", 0)),
                seed=seed,
                manual_rolls=manual_rolls,
            )

        game = fields.optional("position", set_up)
        if game is None:
            return Islands(players, seed, manual_rolls)
        return game

    def replay(self, fields: Fields, game: Islands) -> None:
        landings = deque(fields.optional("landings", _read_landings) or [])

        def play(text: Any) -> None:
            move = as_move(text)
            if isinstance(move, Roll) and landings:
                _replay_roll(game, move, landings.popleft())
            else:
                game.play(move)

        fields.for_each_move(play)


def refuse_rules(given: object) -> None:
    """Raise TortuesError if a rule set was given: only the race has them."""
    if given is not None:
        raise TortuesError(messages.NO_RULE_SETS(value=quoted(given)))


def _replay_roll(game: Islands, roll: Roll, landing: _Landing) -> None:
    """Make a roll with its saved result, and warn if the roll could not have stopped there."""
    game._replay_roll(roll, landing.stop, landing.touched)
    if not sea.could_land(roll, landing.stop):
        message = messages.ODD_LANDING(number=len(game._moves), at=write_point(landing.stop))
        warnings.warn(TortuesWarning(message), stacklevel=1)


def _read_hands(value: object) -> list[tuple[Animal, ...]]:
    return [in_order(hand) for hand in as_list(value)]


def _read_landings(value: object) -> list[_Landing]:
    landings = []
    for item in as_list(value):
        fields = Fields(item).only("at", "touched")
        landings.append(_Landing(fields.get("at", _read_stop), fields.get("touched", in_order)))
    return landings


def _read_stop(value: object) -> Point:
    x, y = as_point(value)
    if not (abs(x) < _MAX_COORDINATE and abs(y) < _MAX_COORDINATE):  # refuses NaN too
        raise wrong_kind(messages.A_POINT, value)
    return x, y


# The `GameType` of the islands, through which the arena, the adapters and the CLI use them.


class IslandsSettings(GameSettings[Islands]):
    game_name = "islands"

    def new_game(self, seed: int) -> Islands:
        return Islands(self.players, seed)

    @property
    def title(self) -> str:
        return messages.ISLANDS


class IslandsType(GameType[Islands]):
    name = IslandsSettings.game_name
    game_class = Islands
    view_class = IslandsView
    readers = (Animal.parse, as_move)
    save_format = IslandsFormat()

    def settings(self, players: int, rules: object = None, engine: str = "auto") -> IslandsSettings:
        refuse_rules(rules)
        if one_of(engine, problems.ENGINE, ENGINES) == "c":
            raise TortuesError(messages.NO_C_ISLANDS)
        return self.settings_of(Islands(players, seed=0))  # the constructor checks `players`

    def settings_of(self, game: Islands) -> IslandsSettings:
        return IslandsSettings(game.players, rules=None, engine="python")

    def built_in_bot(self, name: str, playouts: int | None = None) -> Bot:
        if playouts is not None:
            raise TortuesError(problems.FOR_THE_RACE(what="playouts"))
        return BOTS[name]

    def narrator(
        self, game: Islands, seats: Sequence[NamedSeat], screen: NarratorScreen, with_odds: bool
    ) -> IslandsNarrator:
        if with_odds:
            raise TortuesError(messages.ODDS_ARE_FOR_RACES)
        return IslandsNarrator(game, seats, screen)

    def describe(self, thing: object, language: str, names: SeatNames) -> str | None:
        if isinstance(thing, Islands):
            return scenes.drawing(thing.view(), language, names, private=False)
        if isinstance(thing, IslandsView):
            return scenes.drawing(thing, language, names, private=True)
        if isinstance(thing, IslandsTurn):
            return translate(what_happened(thing, names.in_a_sentence), language)
        if isinstance(thing, Roll | Landed | Ask):
            return translate(move_in_words(thing, names.in_a_sentence), language)
        if isinstance(thing, Animal):
            return translate(name_of(thing), language)
        return None

    def picture(self, thing: object, language: str, names: SeatNames) -> str | None:
        if isinstance(thing, Islands):
            return scenes.picture(thing.view(), language, names, private=False)
        if isinstance(thing, IslandsView):
            return scenes.picture(thing, language, names, private=True)
        return None

    def handout(self, rules: object, language: str) -> str:
        refuse_rules(rules)
        paragraphs = [
            *(
                joined([f"**{rule}.**", text], " ")
                for rule, text in RULES.items()
                if rule[0] == "I"
            ),
            messages.CREDIT,
        ]
        blocks = (plain_text(wrapped(translate(text, language))) for text in paragraphs)
        return "\n\n".join([f"# {messages.ISLANDS}", *blocks]) + "\n"


ISLANDS = IslandsType()
