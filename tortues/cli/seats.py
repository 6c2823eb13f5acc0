"""Who sits where."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from tortues.arena.bots import NAMES, is_path, resolve_all
from tortues.classroom.tournament.bot_source import BotFile
from tortues.common.errors import TortuesError, unknown_name
from tortues.common.game_type import Bot, GameSettings
from tortues.common.messages import Text, joined, narration, normalized, quoted, shortened, usage

DEFAULT_SEATS = ("random",) * 4
_HUMAN = ("human", "humain")
_LONGEST_NAME = 20


class Seat(NamedTuple):
    number: int  # from 1, as people see it
    given: str  # as on the command line
    bot: Bot | BotFile | None = None  # None for a human, and for a seat that is only replayed

    @property
    def human(self) -> bool:
        return normalized(self.given.partition(":")[0]) in _HUMAN

    @property
    def built_in(self) -> bool:
        """Whether the seat can be filled without running anybody's code."""
        return self.human or normalized(self.given) in NAMES

    @property
    def own_name(self) -> str:
        return self.given.partition(":")[2].strip() if self.human else ""

    @property
    def name(self) -> Text:
        """What to call this player in a sentence."""
        own_name = shortened(self.own_name, _LONGEST_NAME)
        return joined([own_name]) if own_name else narration.PLAYER(number=self.number)

    @property
    def title(self) -> Text:
        """The player's number, and who or what plays."""
        file_name = self.given.replace("\\", "/").rpartition("/")[2]
        who = shortened(self.own_name if self.human else file_name, _LONGEST_NAME)
        player = narration.PLAYER(number=self.number)
        return joined([player, f"({who})"], " ") if who else player


def named_seats(given: Sequence[str]) -> list[Seat]:
    """Seats that are only talked about."""
    return [Seat(number, text) for number, text in enumerate(given, 1)]


def playing_seats(given: Sequence[str], settings: GameSettings[Any]) -> list[Seat]:
    """Seats from the command line, with their bots."""
    seats = named_seats(given)
    for seat in seats:
        if not (seat.built_in or is_path(seat.given)):
            raise unknown_name(usage.SEAT, seat.given.partition(":")[0], ["human", *NAMES])
    bots = iter(reporting_bots([seat.given for seat in seats if not seat.human], settings))
    return [seat if seat.human else seat._replace(bot=next(bots)) for seat in seats]


def saved_seats(saved: Sequence[str], settings: GameSettings[Any]) -> list[Seat]:
    """Seats from a saved game, which may not name any code to run."""
    for seat in named_seats(saved):
        if not seat.built_in:
            raise TortuesError(usage.NAME_THE_BOT(seat=quoted(seat.given)))
    return playing_seats(saved, settings)


def reporting_bots(given: Sequence[str], settings: GameSettings[Any]) -> list[Bot | BotFile]:
    """Bots whose own errors become one message, with the file and the line."""
    bots = resolve_all(given, settings)
    return [bot._replace(reporting=True) if isinstance(bot, BotFile) else bot for bot in bots]
