"""The built-in bots, and how a user's name, path or function becomes a bot."""

import os
import random
from dataclasses import dataclass
from typing import Any

from tortues.arena import messages
from tortues.arena.catalog import IslandsBot, RaceBot, game_named, game_type_of_view
from tortues.arena.external_bots import BOT_SUFFIXES, CONFINED, ExternalBot
from tortues.common import files
from tortues.common.errors import TortuesError, as_list, one_of, whole_number, wrong_kind
from tortues.common.game_type import Bot, GameSettings
from tortues.common.messages import normalized, problems

NAMES = ("random", "greedy", "expert")
_MAX_PLAYOUTS = 10**12

NameOrPath = str | os.PathLike[str]
BotLike = RaceBot | IslandsBot | NameOrPath
"""What a user may give as a bot."""

ResolvedBot = Bot | ExternalBot
"""A bot once its name has been looked up, or its file read."""


@dataclass(frozen=True)
class BuiltInBot:
    """A built-in bot, which plays either game."""

    name: str
    playouts: int | None = None

    def __call__(self, view: Any, rng: random.Random) -> Any:
        choose = game_type_of_view(view).built_in_bot(self.name, self.playouts)
        if not view.legal_moves():
            raise TortuesError(problems.NOT_ITS_TURN)
        return choose(view, rng)

    def __repr__(self) -> str:
        if self.playouts is None:
            return f"bot({self.name!r})"
        return f"bot({self.name!r}, playouts={self.playouts})"


def bot(name: str, *, playouts: int | None = None) -> Bot:
    """A built-in bot, as a function ``(view, rng) -> move``.

    :param name: ``"random"``, ``"greedy"`` or ``"expert"``.
    :param playouts: how many games the race's expert simulates to choose a move, as in `analyse`.
    :raises TortuesError: for an unknown name, or playouts for another bot.

    >>> bot("expert", playouts=100)
    bot('expert', playouts=100)
    """
    name = one_of(name, problems.BOT, NAMES)
    if playouts is None:
        return BuiltInBot(name)
    if name != "expert":
        raise TortuesError(messages.FOR_THE_EXPERT)
    return BuiltInBot(name, whole_number(playouts, "playouts", 1, _MAX_PLAYOUTS))


def resolve_all(bots: object, settings: GameSettings[Any]) -> list[ResolvedBot]:
    """Resolve a user's list of bots, and check that each can play. No bot's code is run."""
    resolved = [_resolve(given) for given in as_list(bots)]
    for player in resolved:
        if isinstance(player, BuiltInBot):
            settings.require_bot(player.name)
            # This raises an error if the game's expert takes no playouts.
            game_named(settings.game_name).built_in_bot(player.name, player.playouts)
        elif isinstance(player, ExternalBot):
            player.require_settings(settings)
    return resolved


def _resolve(given: object) -> ResolvedBot:
    if callable(given) or isinstance(given, ExternalBot):
        return given
    if not isinstance(given, str | os.PathLike):
        raise wrong_kind(messages.A_BOT, given)
    if isinstance(given, str) and (normalized(given) in NAMES or not looks_like_path(given)):
        return bot(given)

    # The library's only import of the classroom. It is loaded only when a file is used.
    from tortues.classroom.bots.finder import bot_at

    if isinstance(given, str) and given.startswith(CONFINED):
        return bot_at(files.as_path(given.removeprefix(CONFINED)), is_confined=True)
    return bot_at(files.as_path(given), is_confined=False)


def looks_like_path(text: str) -> bool:
    """Whether a text is meant as a file's path, and not as a misspelt name."""
    return text.startswith(CONFINED) or text.lower().endswith(BOT_SUFFIXES) or os.path.exists(text)


def can_run_in_worker(player: ResolvedBot) -> bool:
    """Whether it can be sent to another process. A user's function may not pickle, so it cannot."""
    return isinstance(player, BuiltInBot | ExternalBot)
