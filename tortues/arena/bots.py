"""The built-in bots, and what a user may give as a bot."""

import os
import random
from dataclasses import dataclass
from typing import Any

from tortues.arena.catalog import IslandsBot, RaceBot, game_named, game_seen_in
from tortues.classroom.messages import bot_files
from tortues.classroom.tournament.bot_source import BotFile
from tortues.classroom.tournament.c_view import takes_c_bots
from tortues.classroom.tournament.finder import SUFFIXES, bot_at
from tortues.common import files
from tortues.common.errors import TortuesError, as_list, one_of, whole_number, wrong_kind
from tortues.common.game_type import Bot, GameSettings
from tortues.common.messages import arena_errors, normalized, problems

Named = str | os.PathLike[str]
BotLike = RaceBot | IslandsBot | Named
NAMES = ("random", "greedy", "expert")


@dataclass(frozen=True)
class BuiltInBot:
    """A built-in bot, which plays either game."""

    name: str
    playouts: int | None = None

    def __call__(self, view: Any, rng: random.Random) -> Any:
        choose = game_seen_in(view).built_in_bot(self.name, self.playouts)
        if not view.legal_moves():
            raise TortuesError(problems.NOT_ITS_TURN)
        return choose(view, rng)

    def __repr__(self) -> str:
        return f"bot({self.name!r}{f', playouts={self.playouts}' if self.playouts else ''})"


def bot(name: str, *, playouts: int | None = None) -> Bot:
    """A built-in bot, as a function ``(view, rng) -> move``.

    :param name: ``"random"``, ``"greedy"`` or ``"expert"``.
    :param playouts: for the race's expert, those of each move, as in `analyse`.
    :raises TortuesError: for an unknown name, or playouts for another bot.

    >>> bot("expert", playouts=100)
    bot('expert', playouts=100)
    """
    name = one_of(name, problems.BOT, NAMES)
    if playouts is None:
        return BuiltInBot(name)
    if name != "expert":
        raise TortuesError(arena_errors.FOR_THE_EXPERT)
    return BuiltInBot(name, whole_number(playouts, "playouts", 1, 10**12))


def resolve(given: object) -> Bot | BotFile:
    """What a name, a path or a function stands for. No code is run."""
    if callable(given) or isinstance(given, BotFile):
        return given
    if not isinstance(given, str | os.PathLike):
        raise wrong_kind(arena_errors.A_BOT, given)
    if isinstance(given, str) and (normalized(given) in NAMES or not is_path(given)):
        return bot(given)
    return bot_at(files.as_path(given))


def is_path(text: str) -> bool:
    """Whether a text is meant as a file's path, and not as a misspelt name."""
    return text.lower().endswith(SUFFIXES) or os.path.exists(text)


def resolve_all(bots: object, settings: GameSettings[Any]) -> list[Bot | BotFile]:
    resolved = [resolve(given) for given in as_list(bots)]
    for one in resolved:
        if isinstance(one, BuiltInBot):
            settings.require_bot(one.name)
            game_named(settings.game_name).built_in_bot(one.name, one.playouts)  # which may refuse
        elif isinstance(one, BotFile) and one.in_c and not takes_c_bots(settings):
            raise files.cannot_read(one.path, bot_files.C_IS_FOR_RACES)
    return resolved
