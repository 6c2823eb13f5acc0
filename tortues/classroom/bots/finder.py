"""Finding the bots in a submission, or at a path. Their code is read, but not run."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from tortues.arena.external_bots import ExternalBot
from tortues.classroom.bots.bot_source import BotSource
from tortues.classroom.bots.file_bot import FileBot, OwnPythonBot
from tortues.classroom.messages import bot_files, submitted
from tortues.classroom.processes.confinement import Confinement
from tortues.classroom.processes.scratch import scratch_folder
from tortues.classroom.submissions.archives import is_archive
from tortues.classroom.submissions.listing import Layout, files_used_by, list_submissions
from tortues.classroom.submissions.sources import is_c, names_defined_in
from tortues.classroom.submissions.submission import Author, Submission, read_names
from tortues.classroom.submissions.submission_files import PROGRAM_SUFFIXES, WHOLE_FOLDER, walk
from tortues.common import files
from tortues.common.errors import TortuesError, error_context
from tortues.common.machine import MachineFault, machine_faults
from tortues.common.messages import Text, printable, problems


class FoundBots(NamedTuple):
    bots: list[BotSource]
    copies: list[BotSource]  # drafts that are identical to one of the bots
    notes: list[Text]


def bots_in(submission: Submission) -> FoundBots:
    """A bot for each of its files that defines `choose`. Raises TortuesError if none does."""
    with machine_faults(), scratch_folder() as scratch:
        copy = submission.copy(scratch / "files")
        root = copy.folder
        sources = sorted(path for suffix in PROGRAM_SUFFIXES for path in copy.programs(suffix))
        # A loose file enters in any case, to be told what it lacks.
        is_loose = submission.main and not submission.is_in_a_class
        mains = [path for path in sources if is_loose or defines_choose(path)]
        if not mains:  # the bot is probably in an archive that was not opened, if there is one
            raise TortuesError(copy.unopened[0] if copy.unopened else bot_files.NO_BOT_HERE)

        found = FoundBots([], [], copy.unopened + [remark.text for remark in copy.remarks])
        contents = {path: path.read_bytes() for path in walk(root)}
        for main, original in _originals_of(mains, sources).items():
            # Other bots in C are left out, or the build would see two versions of `choose`.
            own_files = tuple(
                (path.relative_to(root).as_posix(), data)
                for path, data in contents.items()
                if path == main or path not in mains or not is_c(path)
            )
            shown = submission.shown_path(main.relative_to(root))
            is_the_folders_bot = len(mains) == 1 and WHOLE_FOLDER in submission.entries
            seat = submission.path if is_the_folders_bot and submission.path.is_dir() else shown
            bot = BotSource(str(shown), str(seat), main.relative_to(root).as_posix(), own_files)
            if original == main:
                found.bots.append(bot)
            else:
                found.copies.append(bot)
                found.notes.append(
                    submitted.IS_A_COPY(name=copy.name_of(main), other=copy.name_of(original))
                )
    return found


def defines_choose(path: Path) -> bool:
    return "choose" in names_defined_in(path)


def bot_at(path: Path, *, is_confined: bool) -> ExternalBot:
    """The one bot that a path names. Only a plain file can be the user's own, and not confined."""
    if source := _students_bot_at(path):
        return FileBot(source, Confinement.WHERE_POSSIBLE)
    if path.suffix.lower() not in PROGRAM_SUFFIXES:
        raise files.cannot_read(path, bot_files.NOT_A_BOTS_FILE)
    if is_confined:
        return FileBot(named_bot(path), Confinement.WHERE_POSSIBLE)
    if is_c(path):
        return FileBot(named_bot(path), confinement=None)
    return OwnPythonBot.read(path)


def named_bot(path: Path) -> BotSource:
    """A plain file, with the files that it uses. In C, that is all beside it that are no bots."""
    entries = files_used_by(path)
    main = next(iter(entries))
    if is_c(path):
        for neighbour in sorted(path.parent.glob("*.[cC]")):
            if neighbour.is_file() and not defines_choose(neighbour):
                entries |= files_used_by(neighbour)
    (bot,) = bots_in(Submission(Author(path.name), path, entries, main)).bots
    return bot


def _students_bot_at(path: Path) -> BotSource | None:
    """The bot in a folder or an archive, or in a file of one. None for a plain file."""
    for parent in reversed(path.parents):
        if is_archive(parent.name) and parent.is_file():  # as in class.zip/ada/bot.py
            bot = _bot_within(parent, Layout.ONE_SUBMISSION, path) or _bot_within(
                parent, Layout.CLASS, path
            )
            if bot is None:
                raise files.cannot_read(path, problems.NO_SUCH_FILE)
            return bot
    # In a download without folders, a bot's helpers are beside it, and were renamed too.
    is_renamed = path.is_file() and path.name in read_names(os.listdir(path.parent))
    if is_renamed and (bot := _bot_within(path.parent, Layout.PROGRAMS, path)):
        return bot
    if not path.is_dir() and not (is_archive(path.name) and path.is_file()):
        return None
    with list_submissions([path]) as listing, error_context(printable(path)):
        bots = [bot for each in listing.submissions for bot in bots_in(each).bots]
    if len(bots) != 1:
        raise files.cannot_read(path, bot_files.NOT_ONE_BOT)
    return bots[0]


def _bot_within(container: Path, layout: Layout, path: Path) -> BotSource | None:
    with list_submissions([container], layout) as listing:
        for submission in listing.submissions:
            try:
                found = bots_in(submission)
            except MachineFault:
                raise
            except TortuesError:
                continue
            for bot in [*found.bots, *found.copies]:
                if Path(bot.path) == path:
                    return bot
    return None


def _originals_of(mains: Sequence[Path], sources: Sequence[Path]) -> dict[Path, Path]:
    """For each bot, the one that stands for it: the shortest path among its identical drafts.

    Drafts are identical if they have the same lines, and so have the helpers and data beside them.
    """
    originals = {main: main for main in mains}
    if len(mains) == 1:
        return originals
    first_with: dict[object, Path] = {}
    for main in sorted(mains, key=lambda path: len(str(path))):
        nearby = [path for path in sources if path not in mains and main.parent in path.parents]
        used = {file for source in (main, *nearby) for file in files_used_by(source).values()}
        surroundings = frozenset(
            (os.path.relpath(path, main.parent), _lines(path)) for path in used - {main}
        )
        originals[main] = first_with.setdefault((is_c(main), _lines(main), surroundings), main)
    return originals


def _lines(path: Path) -> tuple[bytes, ...]:
    return tuple(path.read_bytes().rstrip().splitlines())
