"""Who enters a tournament: the bots that the arguments stand for, and who handed them in."""

import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from tortues.arena.bots import NAMES, ResolvedBot, resolve_all
from tortues.classroom.bots.file_bot import FileBot, OwnPythonBot
from tortues.classroom.bots.finder import BotFinder, HandIn
from tortues.classroom.bots.reading import read_lone_bot
from tortues.classroom.messages import bot_files, submitted
from tortues.classroom.processes.confinement import Confinement
from tortues.classroom.submissions.archives import is_archive
from tortues.classroom.tournament.bot_names import default_names
from tortues.common import files
from tortues.common.errors import TortuesError, as_list, as_text
from tortues.common.game_type import GameSettings
from tortues.common.messages import Text


class Entrants:
    """The bots of a tournament.

    :ivar bots: in the order given.
    :ivar names: the name of each in the standings.
    :ivar confinement: that of the bots from files.
    :ivar hand_ins: the students' work that was read, with or without a bot in it.
    """

    def __init__(
        self,
        given: object,
        settings: GameSettings[Any],
        on_note: Callable[[Text], None],
        *,
        each_entry: bool = False,
        unconfined: bool = False,
        is_ignored: Callable[[Path], bool] = lambda path: False,
    ) -> None:
        """
        :param on_note: is given each message about the files, such as one that is skipped.
        :param each_entry: there is one folder or archive, and each entry in it is a student's.
        :param is_ignored: says which entries of a folder are nobody's work.
        """
        self.hand_ins: list[HandIn] = []
        self.confinement = Confinement.chosen(unconfined=unconfined, is_a_class=False)
        if isinstance(given, Mapping) and given:
            self.bots = self._resolved(list(given.values()), settings)
            self.names = [as_text(name) for name in given]
        else:
            items = as_list(given)
            folders = [_as_folder_or_archive(item) for item in items]
            if each_entry and len(folders) - folders.count(None) != 1:
                raise TortuesError(submitted.ONE_CLASS)
            bots: list[object] = []
            for item, folder in zip(items, folders, strict=True):
                if folder is None:
                    bots.append(item)
                    continue
                finder = BotFinder(folder, each_entry=each_entry, is_ignored=is_ignored)
                for note in finder.notes:
                    on_note(note)
                if not finder.bots:
                    raise files.cannot_read(folder, bot_files.NO_BOTS_IN_FOLDER)
                self.confinement = Confinement.chosen(unconfined=unconfined, is_a_class=True)
                bots += [FileBot(source, self.confinement) for source in finder.bots]
                self.hand_ins += finder.hand_ins
            self.bots = self._resolved(bots, settings)
            self.names = default_names(self.bots)
        if len(self.bots) < settings.players:
            raise TortuesError(
                bot_files.TOO_FEW_ENTRANTS(players=settings.players, entrants=len(self.bots))
            )

    def _resolved(self, given: list[object], settings: GameSettings[Any]) -> list[ResolvedBot]:
        """In a tournament no file is the user's own: each runs in a copy, confined."""
        bots = resolve_all(given, settings)
        for index, bot in enumerate(bots):
            if isinstance(bot, OwnPythonBot):
                bots[index] = FileBot(read_lone_bot(Path(bot.file.path)), self.confinement)
            elif isinstance(bot, FileBot):
                bots[index] = FileBot(bot.source, self.confinement)
        return bots

    def names_in(self, hand_in: HandIn) -> list[str]:
        """The names of one student's bots."""
        named = zip(self.names, self.bots, strict=True)
        return [
            name
            for name, bot in named
            if isinstance(bot, FileBot) and any(bot.source is own for own in hand_in.bots)
        ]


def _as_folder_or_archive(given: object) -> Path | None:
    """Its path if it names a folder or an archive, and otherwise None."""
    if not isinstance(given, str | os.PathLike) or given in NAMES or callable(given):
        return None
    path = files.as_path(given)
    if os.path.isdir(path) or (is_archive(path.name) and path.exists()):
        return path
    return None
