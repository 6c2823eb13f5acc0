"""Who enters a tournament: the bots that the arguments stand for, and who handed them in."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from typing import Any

from tortues.arena.bot_random import with_hashed_seeds
from tortues.arena.bots import NAMES, BuiltInBot, ResolvedBot, resolve_all
from tortues.arena.external_bots import CONFINED
from tortues.classroom.bots.bot_source import BotSource
from tortues.classroom.bots.file_bot import FileBot, OwnPythonBot
from tortues.classroom.bots.finder import bots_in, defines_choose, named_bot
from tortues.classroom.messages import bot_files, submitted
from tortues.classroom.privacy import require_private
from tortues.classroom.processes.confinement import Confinement
from tortues.classroom.submissions.archives import is_archive
from tortues.classroom.submissions.listing import Layout, list_submissions
from tortues.classroom.submissions.python_source import imported_files
from tortues.classroom.submissions.submission import Submission, moodle_name
from tortues.common import files
from tortues.common.errors import TortuesError, as_list, as_text
from tortues.common.game_type import Bot, GameSettings
from tortues.common.machine import MachineFault
from tortues.common.messages import Text, printable, problems


class Entrants:
    """The bots of a tournament.

    :ivar bots: in the order given.
    :ivar names: the name of each in the standings.
    :ivar confinement: that of the bots from files.
    :ivar submissions: for each, the indexes of its bots. One with none has a `problem`.
    """

    def __init__(
        self,
        given: object,
        settings: GameSettings[Any],
        on_note: Callable[[Text], None],
        *,
        layout: Layout = Layout.PROGRAMS,
        unconfined: bool = False,
        is_report: Callable[[Path], bool] = lambda path: False,
    ) -> None:
        """`on_note` is given each message about the files, such as one that is skipped."""
        self.bots: list[ResolvedBot] = []
        self.submissions: dict[Submission, range] = {}
        self._on_note = on_note
        named = given if isinstance(given, Mapping) else {}
        items = list(named.values()) or as_list(given)
        folders = [None if named else _as_folder_or_archive(item) for item in items]
        if layout is Layout.CLASS and len(folders) - folders.count(None) != 1:
            raise TortuesError(submitted.ONE_CLASS)
        self.confinement = Confinement.chosen(unconfined=unconfined, is_a_class=any(folders))

        for item, folder in zip(items, folders, strict=True):
            if folder:
                self._add_folder(folder, layout, is_report)
            else:
                self.bots += map(self._confined, resolve_all([item], settings))
        self.bots = resolve_all(self.bots, settings)  # which checks that each can play this game
        self.names = [as_text(name) for name in named] or default_names(self.bots)
        if len(self.bots) < settings.players:
            raise TortuesError(
                bot_files.TOO_FEW_ENTRANTS(players=settings.players, entrants=len(self.bots))
            )

    def require_private(self, reports: Iterable[Path] = ()) -> None:
        """Raise MachineFault if a bot could read its rivals, or these reports."""
        sources = [bot.source for bot in self.bots if isinstance(bot, FileBot)]
        if sources:
            paths = [*reports, *(Path(source.path) for source in sources)]
            shared = {folder for source in sources for folder in source.shared_folders}
            require_private(self.submissions, paths, self.confinement, shared)

    def _confined(self, bot: ResolvedBot) -> ResolvedBot:
        """In a tournament no file is the user's own: each runs in a copy."""
        if isinstance(bot, OwnPythonBot):
            return FileBot(named_bot(Path(bot.file.path)), self.confinement)
        if isinstance(bot, FileBot):
            return FileBot(bot.source, self.confinement)
        return bot

    def _add_folder(self, folder: Path, layout: Layout, is_report: Callable[[Path], bool]) -> None:
        bots_before = len(self.bots)
        with list_submissions([folder], layout, is_report) as listing:
            for note in listing.notes:
                self._on_note(note)
            for submission in listing.submissions:
                self._add_submission(submission)
        loose = [each.path for each in listing.submissions if each.main and not each.is_in_a_class]
        imported = {file for path in loose for file in imported_files(path, [])}
        for path in loose:
            if path in imported and not defines_choose(path):
                self._on_note(bot_files.HELPER_ENTERS_ALONE(name=printable(path.name)))
        if len(self.bots) == bots_before:
            raise files.cannot_read(folder, bot_files.NO_BOTS_IN_FOLDER)

    def _add_submission(self, submission: Submission) -> None:
        name = printable(submission.path.name)
        first = len(self.bots)
        try:
            found = bots_in(submission)
        except MachineFault:
            raise
        except TortuesError as error:
            submission = replace(submission, problem=error)
            self._on_note(submitted.PASSED_OVER(name=name, cause=error.text))
        else:
            self.bots += [FileBot(source, self.confinement) for source in found.bots]
            for note in found.notes:
                self._on_note(problems.WITH_CONTEXT(place=name, cause=note))
        self.submissions[submission] = range(first, len(self.bots))


def _as_folder_or_archive(given: object) -> Path | None:
    """Its path if it names a folder or an archive, and otherwise None."""
    if not isinstance(given, str | os.PathLike) or given in NAMES or callable(given):
        return None
    path = files.as_path(given)
    if os.path.isdir(path) or (is_archive(path.name) and path.exists()):
        return path
    return None


# What a tournament's result calls a bot: in the standings, and in the seats of a forfeit.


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
