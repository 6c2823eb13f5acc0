"""Finding bots in files, folders and archives. Their code is read, but not run."""

import os
from collections.abc import Callable
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tortues.arena.external_bots import BOT_SUFFIXES, ExternalBot
from tortues.classroom.bots.bot_source import BotSource, read_bot
from tortues.classroom.bots.file_bot import FileBot, OwnPythonBot
from tortues.classroom.bots.reading import (
    defines_choose,
    imported_helpers,
    is_c,
    originals_of,
    read_lone_bot,
)
from tortues.classroom.bots.work import Work
from tortues.classroom.messages import bot_files, choosing, submitted
from tortues.classroom.processes.confinement import Confinement
from tortues.classroom.processes.scratch import scratch_folder
from tortues.classroom.submissions.archives import is_archive
from tortues.classroom.submissions.classes import Student, class_in
from tortues.classroom.submissions.download_names import Author, canvas_name, moodle_name
from tortues.classroom.submissions.submission_files import (
    SubmissionFiles,
    sources_in,
    walk,
)
from tortues.classroom.submissions.tool_files import is_tool_folder
from tortues.common import files
from tortues.common.errors import TortuesError
from tortues.common.machine import MachineFault, machine_faults
from tortues.common.messages import Text, printable, problems, storage

_NOT_BOTS = ("tortues_bot.h", "__init__.py")


class HandIn(NamedTuple):
    """What one student gave."""

    author: Author
    entry_name: str  # of its folder, archive or first file
    is_in_a_class: bool  # false in a plain folder, whose subfolders need not be students'
    bots: list[BotSource]
    problem: Text | None  # why there is no bot


def bot_at(path: Path, *, is_confined: bool) -> ExternalBot:
    """The one bot that a path names. Only a plain file can be the user's own, and not confined."""
    if source := _students_bot_at(path):
        return FileBot(source, Confinement.WHERE_POSSIBLE)
    if path.suffix.lower() not in BOT_SUFFIXES:
        raise files.cannot_read(path, bot_files.NOT_A_BOTS_FILE)
    if is_confined:
        return FileBot(read_lone_bot(path), Confinement.WHERE_POSSIBLE)
    if is_c(path):
        return FileBot(read_lone_bot(path), confinement=None)
    return OwnPythonBot.read(path)


def _students_bot_at(path: Path) -> BotSource | None:
    """The bot in a folder or an archive, or in a file of one. None for a plain file."""
    for parent in reversed(path.parents):
        if _is_archive_file(parent):  # as in class.zip/ada/bot.py
            bot = BotFinder(parent).bot_at(path) or BotFinder(parent, each_entry=True).bot_at(path)
            if bot is None:
                raise files.cannot_read(path, storage.NO_SUCH_FILE)
            return bot

    entry_name = moodle_name(path.name) or canvas_name(path.name)
    if entry_name and entry_name.file:  # its helper files, beside it, have been renamed too
        finder = BotFinder(path.parent)
        bot = finder.bot_at(path)
        if bot and any(hand_in.is_in_a_class for hand_in in finder.hand_ins):
            return bot

    if path.is_dir() or _is_archive_file(path):
        found = BotFinder(path, one_student=True).bots
        if len(found) != 1:
            raise files.cannot_read(path, bot_files.NOT_A_BOTS_FILE)
        return found[0]
    return None


class BotFinder:
    """Finds the bots in a folder or an archive.

    It may be a class, one student's work, or a plain folder. In a plain folder each file is a bot,
    and each subfolder or archive is a student's work.

    :ivar bots: the bots found. A student's identical drafts count once.
    :ivar hand_ins: each student's work, even if it has no bot.
    :ivar notes: messages for the user, such as what was skipped and why.
    """

    def __init__(
        self,
        given: Path,
        *,
        one_student: bool = False,
        each_entry: bool = False,
        is_ignored: Callable[[Path], bool] = lambda path: False,
    ) -> None:
        self.bots: list[BotSource] = []
        self.hand_ins: list[HandIn] = []
        self.notes: list[Text] = []
        self._copies: list[BotSource] = []
        self._is_ignored = is_ignored
        self._students_read = 0
        with machine_faults(), ExitStack() as cleanup:
            # The temporary folder is made only if it is needed.
            self._scratch = cache(lambda: cleanup.enter_context(scratch_folder()))
            self._search(given, one_student, each_entry)

    def bot_at(self, path: Path) -> BotSource | None:
        for bot in [*self.bots, *self._copies]:
            if Path(bot.path) == path:
                return bot
        return None

    def _search(self, given: Path, one_student: bool, each_entry: bool) -> None:
        download = class_in(given, self._scratch, each_entry=each_entry)
        entry_name = moodle_name(Path(os.path.abspath(given)).name)
        if download:
            self.notes += download.notes
            for student in download.students:
                if not self._is_ignored(student.path):
                    self._add_student(student, given)
        elif entry_name:
            self._add_hand_in(entry_name.author, Work(given, given), is_in_a_class=True)
        elif one_student or given.is_file():
            self._add_hand_in(Author(given.name), Work(given, given), is_in_a_class=False)
        else:
            self._add_folder(given)

    def _add_folder(self, folder: Path) -> None:
        loose_files = []
        for entry in sorted(folder.iterdir()):
            if is_tool_folder(entry.name) or entry.name in _NOT_BOTS or self._is_ignored(entry):
                continue
            if entry.is_dir() or is_archive(entry.name):
                self._add_hand_in(Author(entry.name), Work(entry, entry), is_in_a_class=False)
            elif entry.suffix.lower() in BOT_SUFFIXES:
                loose_files.append(entry)
                self.bots.append(read_lone_bot(entry, self._is_another_entry))
            else:
                self._note_skipped(entry, bot_files.NOT_A_BOTS_FILE)
        for helper in imported_helpers(loose_files):
            self.notes.append(bot_files.HELPER_ENTERS_ALONE(name=printable(helper.name)))

    def _is_another_entry(self, path: Path) -> bool:
        """Whether something beside a loose file is not a header or data that it may use."""
        is_a_bot = path.suffix.lower() in BOT_SUFFIXES or is_archive(path.name) or path.is_dir()
        return is_a_bot or self._is_ignored(path)

    def _add_student(self, student: Student, download: Path) -> None:
        first = student.entries[0]
        extracted = download not in first.parents
        shown_parent = download if extracted else first.parent
        if student.renamed:
            renamed = {name: shown_parent / entry.name for name, entry in student.renamed.items()}
            work = Work(student.path, shown_parent / first.name, renamed=renamed)
        else:
            work = Work(student.path, shown_parent / student.path.name)
        self._add_hand_in(student.author, work, is_in_a_class=True, problem=student.problem)

    def _add_hand_in(
        self, author: Author, work: Work, *, is_in_a_class: bool, problem: Text | None = None
    ) -> None:
        bots = []
        if problem is None:
            try:
                bots = self._bots_in(work)
            except MachineFault:
                raise
            except TortuesError as error:
                problem = error.text
        if problem:
            self._note_skipped(work.shown, problem)
        self.bots += bots
        self.hand_ins.append(HandIn(author, work.shown.name, is_in_a_class, bots, problem))

    def _bots_in(self, work: Work) -> list[BotSource]:
        """A bot for each of one student's files that defines `choose`. It raises if none does."""
        self._students_read += 1
        submission = SubmissionFiles([work.path], self._scratch() / str(self._students_read))
        root = submission.folder
        sources = sorted(path for suffix in BOT_SUFFIXES for path in sources_in(root, suffix))
        mains = [path for path in sources if defines_choose(path)]
        if not mains:
            unopened = submission.unopened  # the bot is probably in such an archive
            raise TortuesError(unopened[0] if unopened else bot_files.NO_BOT_HERE)

        remarks = submission.unopened + [remark.text for remark in submission.remarks]
        originals = originals_of(mains, sources)
        all_files = list(walk(root))
        bots = []
        for main in mains:
            path = work.shown_path(main.relative_to(root))
            # Other bots in C are left out, or the build would see two versions of `choose`.
            other_c_bots = [other for other in mains if other != main and is_c(other)]
            own_files = [file for file in all_files if file not in other_c_bots]
            is_the_folders_bot = len(mains) == 1 and work.is_a_folder and work.shown.is_dir()
            bot = read_bot(path, work.shown if is_the_folders_bot else path, main, root, own_files)
            if originals[main] == main:
                bots.append(bot)
            else:
                self._copies.append(bot)
                other = submission.name_of(originals[main])
                remarks.append(choosing.IS_A_COPY(name=submission.name_of(main), other=other))

        for cause in remarks:
            self.notes.append(problems.WITH_CONTEXT(place=printable(work.shown.name), cause=cause))
        return bots

    def _note_skipped(self, path: Path, cause: Text) -> None:
        self.notes.append(submitted.PASSED_OVER(name=printable(path.name), cause=cause))


def _is_archive_file(path: Path) -> bool:
    return is_archive(path.name) and path.is_file()
