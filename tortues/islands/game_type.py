"""The `GameType` of the islands, through which the arena, the adapters and the CLI use them."""

from collections.abc import Sequence

from tortues.common.errors import TortuesError, one_of
from tortues.common.game import ENGINES
from tortues.common.game_type import Bot, GameSettings, GameType
from tortues.common.messages import islands_errors, names, problems, usage
from tortues.common.narrator import NamedSeat, NarratorScreen
from tortues.islands.bots import BOTS
from tortues.islands.game import Islands, IslandsView
from tortues.islands.moves import Ask, Landed, Roll
from tortues.islands.narrator import IslandsNarrator
from tortues.islands.saving import IslandsFormat, refuse_rules


class IslandsSettings(GameSettings[Islands]):
    game_name = "islands"

    def new_game(self, seed: int) -> Islands:
        return Islands(self.players, seed)

    @property
    def title(self) -> str:
        return names.ISLANDS


class IslandsType(GameType[Islands]):
    name = IslandsSettings.game_name
    game_class = Islands
    view_class = IslandsView
    move_classes = (Roll, Landed, Ask)
    save_format = IslandsFormat()

    def settings(self, players: int, rules: object = None, engine: str = "auto") -> IslandsSettings:
        refuse_rules(rules)
        if one_of(engine, problems.ENGINE, ENGINES) == "c":
            raise TortuesError(islands_errors.NO_C_ISLANDS)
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
            raise TortuesError(usage.ODDS_ARE_FOR_RACES)
        return IslandsNarrator(game, seats, screen)


ISLANDS = IslandsType()
