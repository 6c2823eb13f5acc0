"""The `GameType` of the islands, through which the arena, the adapters and the CLI use them."""

from collections.abc import Sequence

from tortues.common.drawing import plain_text, wrapped
from tortues.common.errors import TortuesError, one_of
from tortues.common.game import ENGINES
from tortues.common.game_type import Bot, GameSettings, GameType
from tortues.common.messages import joined, problems, translate
from tortues.common.narrator import NamedSeat, NarratorScreen, player_named
from tortues.islands import messages, scenes
from tortues.islands.bots import BOTS
from tortues.islands.game import Islands, IslandsView
from tortues.islands.messages import RULES
from tortues.islands.moves import Animal, Ask, Landed, Roll, name_of
from tortues.islands.narrator import IslandsNarrator
from tortues.islands.saving import IslandsFormat, refuse_rules
from tortues.islands.sentences import move_in_words, what_happened
from tortues.islands.view import IslandsTurn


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
    move_classes = (Roll, Landed, Ask)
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

    def describe(self, thing: object, language: str) -> str | None:
        if isinstance(thing, Islands):
            return scenes.drawing(thing.view(), language, private=False)
        if isinstance(thing, IslandsView):
            return scenes.drawing(thing, language, private=True)
        if isinstance(thing, IslandsTurn):
            return translate(what_happened(thing, player_named), language)
        if isinstance(thing, Roll | Landed | Ask):
            return translate(move_in_words(thing, player_named), language)
        if isinstance(thing, Animal):
            return translate(name_of(thing), language)
        return None

    def picture(self, thing: object, language: str) -> str | None:
        if isinstance(thing, Islands):
            return scenes.picture(thing.view(), language, private=False)
        if isinstance(thing, IslandsView):
            return scenes.picture(thing, language, private=True)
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
