"""The seats of a game as given on the command line: ``human``, ``human:Ada``, a bot or a file."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from tortues.arena.bots import NAMES, ResolvedBot, looks_like_path, resolve_all
from tortues.arena.external_bots import ExternalBot
from tortues.cli import messages
from tortues.common.errors import TortuesError, unknown_name
from tortues.common.game_type import GameSettings
from tortues.common.messages import Text, joined, narration, normalized, quoted, shortened

DEFAULT_SEATS = ("random",) * 4
_HUMAN = ("human", "humain")
_LONGEST_NAME = 20


class Seat(NamedTuple):
    number: int  # from 1, as people see it
    given: str  # as on the command line
    bot: ResolvedBot | None = None  # None for a human, and for a seat that is only replayed

    @property
    def kind(self) -> str:
        """The part before any colon: ``human`` in ``human:Ada``."""
        kind, _, _ = self.given.partition(":")
        return kind

    @property
    def human(self) -> bool:
        return normalized(self.kind) in _HUMAN

    @property
    def built_in(self) -> bool:
        """Whether the seat can be filled without running anybody's code."""
        return self.human or normalized(self.given) in NAMES

    @property
    def human_name(self) -> str:
        """The name that a human gave: ``Ada`` in ``human:Ada``. It may be empty."""
        if not self.human:
            return ""
        _, _, name = self.given.partition(":")
        return name.strip()

    @property
    def name(self) -> Text:
        """What to call this player in a sentence: "Ada", or "player 2"."""
        if self.human_name:
            return joined([shortened(self.human_name, _LONGEST_NAME)])
        return narration.PLAYER(number=self.number)

    @property
    def title(self) -> Text:
        """The player's number, and who or what plays: "player 2 (greedy)"."""
        player = narration.PLAYER(number=self.number)
        if self.human:
            who = self.human_name
        else:
            _, _, who = self.given.replace("\\", "/").rpartition("/")  # a file without its folder
        if not who:
            return player
        return joined([player, f"({shortened(who, _LONGEST_NAME)})"], " ")


def named_seats(given: Sequence[str]) -> list[Seat]:
    """Seats without their bots, which is enough to replay a game."""
    return [Seat(number, text) for number, text in enumerate(given, 1)]


def playing_seats(given: Sequence[str], settings: GameSettings[Any]) -> list[Seat]:
    """Seats from the command line, with their bots."""
    seats = named_seats(given)
    for seat in seats:
        if not seat.built_in and not looks_like_path(seat.given):
            raise unknown_name(messages.SEAT, seat.kind, ["human", *NAMES])
    bot_seats = [seat for seat in seats if not seat.human]
    bots = command_line_bots([seat.given for seat in bot_seats], settings)
    for seat, bot in zip(bot_seats, bots, strict=True):
        seats[seat.number - 1] = seat._replace(bot=bot)
    return seats


def saved_seats(saved: Sequence[str], settings: GameSettings[Any]) -> list[Seat]:
    """Seats from a saved game. Files are refused: opening a game must never run somebody's code."""
    for seat in named_seats(saved):
        if not seat.built_in:
            raise TortuesError(messages.NAME_THE_BOT(seat=quoted(seat.given)))
    return playing_seats(saved, settings)


def command_line_bots(given: Sequence[str], settings: GameSettings[Any]) -> list[ResolvedBot]:
    """The bots for these names and paths. A file's exception will be one line, not a traceback."""
    bots = resolve_all(given, settings)
    return [bot.with_short_errors() if isinstance(bot, ExternalBot) else bot for bot in bots]
