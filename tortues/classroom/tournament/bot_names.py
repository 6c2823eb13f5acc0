"""What a tournament's result calls a bot: in the standings, and in the seats of a forfeit."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

from tortues.arena.bot_random import with_hashed_seeds
from tortues.arena.bots import BuiltInBot, ResolvedBot
from tortues.arena.external_bots import CONFINED
from tortues.classroom.bots.bot_source import BotSource
from tortues.classroom.bots.file_bot import FileBot
from tortues.classroom.submissions.download_names import moodle_name
from tortues.common import files
from tortues.common.game_type import Bot


def default_names(bots: Sequence[ResolvedBot]) -> list[str]:
    """A different name for each bot, such as ``ada/bot.py``, ``random`` and ``random (2)``."""
    paths = [Path(bot.source.path) for bot in bots if isinstance(bot, FileBot)]
    short_paths = iter(files.short_names(paths))
    uses: Counter[str] = Counter()
    names = []
    for bot in bots:
        if isinstance(bot, FileBot):
            name = _with_student_folder(bot.source, next(short_paths))
        else:
            name = _function_name(bot)
        uses[name] += 1
        names.append(name if uses[name] == 1 else f"{name} ({uses[name]})")
    return names


def argument_for_play(bot: ResolvedBot) -> str | Bot:
    """What makes `play` seat this bot as the tournament did: confined, and seeded."""
    if isinstance(bot, FileBot):
        return CONFINED + bot.source.seat
    if isinstance(bot, BuiltInBot):
        return bot.name if bot.playouts is None else bot
    assert callable(bot)
    return _SeededFunction(_function_name(bot), bot)


@dataclass(frozen=True)
class _SeededFunction:
    name: str
    function: Bot

    def __call__(self, view: Any, rng: Random) -> Any:
        return with_hashed_seeds(self.function)(view, rng)

    def __str__(self) -> str:
        return self.name


def _function_name(bot: object) -> str:
    if isinstance(bot, BuiltInBot):
        return bot.name
    return getattr(bot, "__name__", type(bot).__name__)


def _with_student_folder(source: BotSource, short_path: str) -> str:
    """Lengthen a path to include any folder that Moodle names after the student."""
    parts = Path(source.path).parts
    for index in reversed(range(len(parts))):
        if moodle_name(parts[index]):
            return max(short_path, "/".join(parts[index:]), key=len)
    return short_path
