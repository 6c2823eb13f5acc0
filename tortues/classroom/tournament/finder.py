"""Finding bots in files, folders and archives."""

import os
import re
from contextlib import ExitStack
from functools import cache
from pathlib import Path

from tortues.classroom.compiling.outline import outline
from tortues.classroom.messages import bot_files, hand_ins
from tortues.classroom.processes.scratch import scratch_folder
from tortues.classroom.submissions.archives import is_archive
from tortues.classroom.submissions.classes import class_in, student_of
from tortues.classroom.submissions.python_files import definitions_in
from tortues.classroom.submissions.submission_files import (
    SubmissionFiles,
    named_beside,
    sources_in,
    walk,
)
from tortues.classroom.tournament.bot_source import BotFile, Project
from tortues.common import files
from tortues.common.machine import machine_faults
from tortues.common.messages import Text, printable, problems, storage

SUFFIXES = (".py", ".c")
_LARGEST_DATA = files.MAX_MEGABYTES * 2**20


def _defines_choose(path: Path) -> bool:
    if path.suffix.lower() == ".py":
        return bool(definitions_in(path, "", ["choose"]))
    text = files.decoded(files.read_bytes(path))
    parsed = any(item.body and "choose" in item.defines for item in outline(text, ""))
    return parsed or bool(re.search(r"(?m)^int\s+choose\s*\([^;{}]*\)\s*{", _uncommented(text)))


def _uncommented(text: str) -> str:
    return re.sub(r"(?s)/\*.*?\*/", "", text)


def _project(
    main: Path, root: Path, every: list[Path], rivals: list[Path], *, in_scratch: bool
) -> Project:
    """Other bots in C are left out, or the build would see two versions of choose."""
    own = [p for p in every if p == main or p not in rivals or p.suffix.lower() != ".c"]
    contents = (
        (path.relative_to(root).as_posix(), files.read_bytes(path))
        for path in own
        if path.stat().st_size <= _LARGEST_DATA
    )
    return Project(tuple(contents), main.relative_to(root).as_posix(), in_scratch)


def lone_bot(path: Path, *, with_helpers: bool) -> BotFile:
    """A file that is in no student's folder. Its helpers, if it may have any, are beside it."""
    source, whole = files.read_bytes(path), Path(os.path.abspath(path))
    if path.suffix.lower() == ".py":
        return BotFile(str(path), source, folder=str(whole.parent) if with_helpers else None)
    beside = [p for p in whole.parent.glob("*.[cC]") if with_helpers and p.is_file()]
    helpers = [one for one in sorted(beside) if not _defines_choose(one)]
    named = [one for first in (whole, *helpers) for one in named_beside(first)]
    every = [
        file for one in dict.fromkeys(named) for file in (walk(one) if one.is_dir() else [one])
    ]
    return BotFile(str(path), source, _project(whole, whole.parent, every, [], in_scratch=True))


class BotFinder:
    """The bots in a folder or an archive, and a note on each thing that is passed over."""

    def __init__(self, given: Path, *, one_student: bool = False) -> None:
        self.bots: list[BotFile] = []
        self.notes: list[Text] = []
        with machine_faults(), ExitStack() as cleanup:
            self._scratch = cache(lambda: cleanup.enter_context(scratch_folder()))
            self._copies = 0
            if found := class_in(given, self._scratch):
                self.notes += found.notes
                for student in found.students:
                    home = student.paths[0]
                    shown = home if given in home.parents else given / home.name
                    self._student(student.paths, shown, packed=shown != home)
            elif one_student or student_of(given) or given.is_file():
                self._student([given], given, packed=False)
            else:
                self._folder(given)

    def _folder(self, folder: Path) -> None:
        for entry in sorted(folder.iterdir()):
            if entry.name.startswith((".", "__")) or entry.name == "tortues_bot.h":
                continue
            if entry.is_dir() or is_archive(entry.name):
                self._student([entry], entry, packed=False)
            elif entry.suffix.lower() in SUFFIXES:
                self.bots.append(lone_bot(entry, with_helpers=False))
            else:
                self._pass_over(entry, bot_files.NOT_A_BOTS_FILE)

    def _pass_over(self, path: Path, cause: Text) -> None:
        self.notes.append(hand_ins.PASSED_OVER(name=printable(path.name), cause=cause))

    def _student(self, paths: list[Path], shown: Path, *, packed: bool) -> None:
        """`shown` is the first path as the user would name it, if need be through an archive."""
        self._copies += 1
        own = SubmissionFiles(paths, self._scratch() / str(self._copies))
        base = shown if len(paths) == 1 and paths[0].is_dir() else shown.parent
        sources = sorted(path for suffix in SUFFIXES for path in sources_in(own.folder, suffix))
        every, entering = list(walk(own.folder)), list(filter(_defines_choose, sources))
        for main in entering:
            path = base / main.relative_to(own.folder)
            in_c = main.suffix.lower() == ".c"
            in_scratch = in_c or packed or not path.is_file()
            project = _project(main, own.folder, every, entering, in_scratch=in_scratch)
            by_folder = in_c and path.is_file() and len(entering) == 1 and len(sources) > 1
            given_as = str(base) if by_folder and base == shown else None
            self.bots.append(BotFile(str(path), main.read_bytes(), project, given_as=given_as))
        for cause in own.unopened + own.remarks:
            self.notes.append(problems.IN_PLACE(place=printable(shown.name), cause=cause))
        if not entering and not own.unopened:
            self._pass_over(shown, bot_files.NO_BOT_HERE)


def bot_at(path: Path) -> BotFile:
    """The bot that a path names: a file, even within an archive, or one student's folder."""
    archives = [one for one in reversed(path.parents) if is_archive(one.name) and one.is_file()]
    if archives:
        found = [bot for bot in BotFinder(archives[0]).bots if Path(bot.path) == path]
    elif path.is_dir() or (is_archive(path.name) and path.is_file()):
        found = BotFinder(path, one_student=True).bots
    elif path.suffix.lower() in SUFFIXES:
        return lone_bot(path, with_helpers=True)
    else:
        found = []
    if len(found) != 1:
        raise files.cannot_read(
            path, storage.NO_SUCH_FILE if archives else bot_files.NOT_A_BOTS_FILE
        )
    return found[0]
