"""Finding bots in files, folders and archives. Their code is read, but not run."""

import os
import re
import unicodedata
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from functools import cache
from pathlib import Path

from tortues.arena.external_bots import BOT_SUFFIXES
from tortues.classroom.compiling.outline import outline
from tortues.classroom.messages import bot_files, hand_ins
from tortues.classroom.processes.scratch import scratch_folder
from tortues.classroom.submissions.archives import is_archive
from tortues.classroom.submissions.classes import Student, class_in
from tortues.classroom.submissions.download_names import canvas_name, moodle_name
from tortues.classroom.submissions.python_files import definitions_in
from tortues.classroom.submissions.submission_files import (
    SubmissionFiles,
    sources_in,
    walk,
    with_used_files,
)
from tortues.classroom.submissions.tool_files import is_tool_folder
from tortues.classroom.tournament.bot_source import BotSource, Project
from tortues.classroom.tournament.file_bot import FileBot
from tortues.common import files
from tortues.common.machine import MEGABYTE, machine_faults
from tortues.common.messages import Text, printable, problems, storage

_MAX_FILE_BYTES = files.MAX_READ_MEGABYTES * MEGABYTE
_NOT_BOTS = ("tortues_bot.h", "__init__.py")
_C_COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
_C_CHOOSE = re.compile(r"^int\s+choose\s*\([^;{}]*\)\s*{", re.MULTILINE)


def bot_at(path: Path) -> FileBot:
    """The one bot that a path names: a file, a student's folder or archive, or a file in one."""
    for parent in reversed(path.parents):
        if _is_archive_file(parent):  # as in class.zip/ada/bot.py
            found = [bot for bot in BotFinder(parent).bots if Path(bot.source.path) == path]
            if len(found) != 1:
                raise files.cannot_read(path, storage.NO_SUCH_FILE)
            return found[0]

    entry_name = moodle_name(path.name) or canvas_name(path.name)
    if entry_name and entry_name.file:  # its helper files, beside it, have been renamed too
        for bot in BotFinder(path.parent).bots:
            if Path(bot.source.path) == path:
                return bot

    if path.is_dir() or _is_archive_file(path):
        found = BotFinder(path, one_student=True).bots
        if len(found) == 1:
            return found[0]
    elif path.suffix.lower() in BOT_SUFFIXES:
        return FileBot(_single_file(path, with_helpers=True))
    raise files.cannot_read(path, bot_files.NOT_A_BOTS_FILE)


class BotFinder:
    """Finds the bots in a folder or an archive.

    It may be a class downloaded from Moodle, one student's work, or a plain folder. In a plain
    folder each file is a bot, and each subfolder or archive is a student's work.

    :ivar bots: the bots found.
    :ivar notes: messages for the user, such as what was skipped and why.
    """

    def __init__(self, given: Path, *, one_student: bool = False) -> None:
        self.bots: list[FileBot] = []
        self.notes: list[Text] = []
        self._students_read = 0
        with machine_faults(), ExitStack() as cleanup:
            # The temporary folder is made only if it is needed.
            self._scratch = cache(lambda: cleanup.enter_context(scratch_folder()))
            self._search(given, one_student)

    def _search(self, given: Path, one_student: bool) -> None:
        download = class_in(given, self._scratch)
        if download:
            self.notes += download.notes
            for student in download.students:
                self._add_student(student, given)
        elif one_student or moodle_name(Path(os.path.abspath(given)).name) or given.is_file():
            self._add_work(given, given)
        else:
            self._add_folder(given)

    def _add_folder(self, folder: Path) -> None:
        for entry in sorted(folder.iterdir()):
            if is_tool_folder(entry.name) or entry.name in _NOT_BOTS:
                continue
            if entry.is_dir() or is_archive(entry.name):
                self._add_work(entry, entry)
            elif entry.suffix.lower() in BOT_SUFFIXES:
                self.bots.append(FileBot(_single_file(entry, with_helpers=False)))
            else:
                self._note_skipped(entry, bot_files.NOT_A_BOTS_FILE)

    def _add_student(self, student: Student, download: Path) -> None:
        first = student.entries[0]
        extracted = download not in first.parents
        shown_parent = download if extracted else first.parent
        if student.problem:
            self._note_skipped(first, student.problem)
        elif student.renamed:
            renamed = {name: shown_parent / entry.name for name, entry in student.renamed.items()}
            self._add_work(student.path, shown_parent / first.name, renamed, extracted=True)
        else:
            self._add_work(student.path, shown_parent / student.path.name, extracted=extracted)

    def _add_work(
        self,
        work: Path,
        shown: Path,
        renamed: Mapping[str, Path] | None = None,
        *,
        extracted: bool = False,
    ) -> None:
        """Add a bot for each of one student's files that defines `choose`.

        `shown` is `work` as the user would name it, which may lead into an archive. If the entries
        of `work` have been renamed, `renamed` has such a path for each.
        """
        self._students_read += 1
        submission = SubmissionFiles([work], self._scratch() / str(self._students_read))
        root = submission.folder
        shown_root = shown if work.is_dir() and not renamed else shown.parent

        sources = sorted(path for suffix in BOT_SUFFIXES for path in sources_in(root, suffix))
        mains = [path for path in sources if _defines_choose(path)]
        all_files = list(walk(root))
        for main in mains:
            top, *rest = main.relative_to(root).parts
            path = _as_stored((renamed or {}).get(top, shown_root / top).joinpath(*rest))
            is_on_disk = path.is_file()
            # Other bots in C are left out, or the build would see two versions of `choose`.
            other_c_bots = [other for other in mains if other != main and _is_c(other)]
            own_files = [file for file in all_files if file not in other_c_bots]
            runs_in_copy = _is_c(main) or extracted or not is_on_disk
            project = _read_project(main, root, own_files, runs_in_copy=runs_in_copy)

            # The path of a C file would not bring helpers from other folders, so name the folder.
            given_as = None
            has_helpers = len(mains) == 1 and len(sources) > 1
            if _is_c(main) and has_helpers and is_on_disk and shown_root == shown:
                given_as = str(shown_root)
            source = BotSource(str(path), main.read_bytes(), project, given_as=given_as)
            self.bots.append(FileBot(source))

        for cause in submission.unopened + [remark.text for remark in submission.remarks]:
            self.notes.append(problems.WITH_CONTEXT(place=printable(shown.name), cause=cause))
        if not mains and not submission.unopened:
            self._note_skipped(shown, bot_files.NO_BOT_HERE)

    def _note_skipped(self, path: Path, cause: Text) -> None:
        self.notes.append(hand_ins.PASSED_OVER(name=printable(path.name), cause=cause))


def _as_stored(path: Path) -> Path:
    """The copy's names have composed accents. The original's may not, if it comes from macOS."""
    stored = Path()
    for name in path.parts:
        decomposed = stored / unicodedata.normalize("NFD", name)
        stored /= name
        if os.path.exists(decomposed) and not os.path.exists(stored):
            stored = decomposed
    return stored


def _single_file(path: Path, *, with_helpers: bool) -> BotSource:
    """A bot that is in no student's folder. With `with_helpers`, it may use the files beside it."""
    code = files.read_bytes(path)
    main = Path(os.path.abspath(path))
    if not _is_c(path):
        return BotSource(str(path), code, helper_folder=str(main.parent) if with_helpers else None)

    c_files = [main]
    if with_helpers:
        for neighbour in sorted(main.parent.glob("*.[cC]")):
            if neighbour.is_file() and not _defines_choose(neighbour):
                c_files.append(neighbour)
    project = _read_project(main, main.parent, _files_used_by(c_files), runs_in_copy=True)
    return BotSource(str(path), code, project)


def _files_used_by(c_files: Sequence[Path]) -> list[Path]:
    """These files, and the headers and data beside them that their code names."""
    named: list[Path] = []
    for c_file in c_files:
        named += with_used_files(c_file)
    used: list[Path] = []
    for path in dict.fromkeys(named):  # without duplicates, in order
        if path.is_dir():
            used += walk(path)
        else:
            used.append(path)
    return used


def _read_project(main: Path, root: Path, paths: list[Path], *, runs_in_copy: bool) -> Project:
    contents = []
    for path in paths:
        if path.stat().st_size <= _MAX_FILE_BYTES:
            contents.append((path.relative_to(root).as_posix(), files.read_bytes(path)))
    return Project(tuple(contents), main.relative_to(root).as_posix(), runs_in_copy)


def _defines_choose(path: Path) -> bool:
    if not _is_c(path):
        return bool(definitions_in(path, "", ["choose"]))
    text = files.decoded(files.read_bytes(path))
    if any(item.body and "choose" in item.defines for item in outline(text, "")):
        return True
    # A syntax error may hide it from the parser. The bot still enters, to be told of the error.
    return _C_CHOOSE.search(_C_COMMENT.sub("", text)) is not None


def _is_c(path: Path) -> bool:
    return path.suffix.lower() == ".c"


def _is_archive_file(path: Path) -> bool:
    return is_archive(path.name) and path.is_file()
