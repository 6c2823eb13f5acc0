"""One student's work before any of it is read, and the names that a class's site gives it."""

import math
import os
import re
import statistics
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from pathlib import Path
from typing import NamedTuple

from tortues.classroom.messages import submitted
from tortues.classroom.submissions.file_names import composed
from tortues.classroom.submissions.submission_files import (
    WHOLE_FOLDER,
    SubmissionFiles,
    is_work,
    walk,
)
from tortues.common.errors import TortuesError
from tortues.common.messages import joined

# Reads the names that Moodle and Canvas give to the entries of a class's download.
#
# Moodle, with folders      Ana Lopez_1234_assignsubmission_file/game.c
# Moodle, without folders   Ana Lopez_1234_assignsubmission_file_game.c
# Moodle's default group    Default group_assignsubmission_file/game.c
# Canvas                    lopezana_LATE_1234_56789_game.c
# Canvas, anonymous         anon_Xk3f9_56789_game.c


_MOODLE = re.compile(
    r"""
    (?P<name>.*?) (_(?P<number>[0-9]{1,18}))?
    _assignsubmission_(?P<plugin>[a-z]*)
    (_(?P<file>.+) | .*)
    """,
    re.VERBOSE | re.DOTALL,
)
_CANVAS = re.compile(
    r"""
    ( (LATE_)? (?P<alias>anon_[A-Za-z0-9]{5})
    | (?P<name>[a-z0-9_\x80-\U0010ffff]*?) (_LATE)? _(?P<number>[1-9][0-9]{0,17})
    )
    _( (?P<upload>[1-9][0-9]{2,17})_(?P<file>.+) | (text|link)\.html )
    """,
    re.VERBOSE | re.DOTALL,
)
_UPLOAD_AND_FILE = re.compile(r"(?P<upload>[1-9][0-9]{2,17})_(?P<file>.+)", re.DOTALL)
# Moodle escapes a group's name for HTML, and then removes the "&" from the name of its folder.
_ESCAPES = {"amp;": "&", "lt;": "<", "gt;": ">"}


class Site(Enum):
    MOODLE = "Moodle"
    CANVAS = "Canvas"


class Author(NamedTuple):
    """The student or the group who handed something in."""

    name: str
    number: int | None = None
    site: Site | None = None  # where the name and the number come from

    @property
    def title(self) -> str:
        return self.name if self.number is None else f"{self.name} ({self.number})"


class EntryName(NamedTuple):
    author: Author
    file: str | None  # the name that the student gave to it; None for a folder of Moodle's
    is_upload: bool  # false for text that was typed in the browser


def moodle_name(name: str) -> EntryName | None:
    match = _MOODLE.fullmatch(composed(name))
    if not match:
        return None
    author = Author(unescaped(match["name"]), _number_in(match), Site.MOODLE)
    return EntryName(author, match["file"], is_upload=match["plugin"] == "file")


def unescaped(name: str) -> str:
    return re.sub("|".join(_ESCAPES), lambda escape: _ESCAPES[escape[0]], name)


def read_names(names: Sequence[str], *, is_a_class: bool = False) -> dict[str, EntryName]:
    """Those of a folder's entries that a site has named. There are none if it is no download.

    `is_a_class` is for a folder that the user has called a class.
    """
    from_moodle = {name: entry for name in names if (entry := moodle_name(name))}
    if from_moodle:
        return from_moodle

    # A student's own file can have a name like Canvas's, such as tp_2026_2027_tortues.c. So one
    # author does not make a class.
    from_canvas = _canvas_names(names)
    programs = [name for name in names if is_work(name)] or names
    named = [from_canvas[name] for name in programs if name in from_canvas]
    has_several_authors = len({entry.author for entry in named}) > 1
    if has_several_authors and 2 * len(named) > len(programs):
        return from_canvas
    if is_a_class and len(named) == len(programs):
        return from_canvas
    return {}


def _canvas_names(names: Sequence[str]) -> dict[str, EntryName]:
    """``tp_1_5102_880013_a.c`` is upload 880013 of the group TP_1, or upload 5102 of a user 1.

    One assignment's uploads have close numbers, so the other entries tell which. If they are all
    ambiguous, the larger number is taken: a site has more uploads than users.
    """
    matches = {name: match for name in names if (match := _CANVAS.fullmatch(composed(name)))}
    others = {
        name: other
        for name, match in matches.items()
        if match["number"] and "_LATE_" not in name
        if (other := _UPLOAD_AND_FILE.fullmatch(match["file"] or ""))
    }
    sure = [
        int(match["upload"])
        for name, match in matches.items()
        if match["upload"] and name not in others
    ]
    usual = statistics.median(sure) if sure else 10**18

    def distance(reading: re.Match[str]) -> float:
        return abs(math.log(int(reading["upload"]) / usual))

    entries = {}
    for name, match in matches.items():
        author = Author(match["alias"] or match["name"], _number_in(match), Site.CANVAS)
        file = match["file"]
        if name in others and distance(others[name]) < distance(match):
            author = Author(f"{author.name}_{author.number}", int(match["upload"]), Site.CANVAS)
            file = others[name]["file"]
        entries[name] = EntryName(author, file, is_upload=file is not None)
    return entries


def _number_in(match: re.Match[str]) -> int | None:
    return int(match["number"]) if match["number"] else None


# One student's work, before any of it is copied or read. `listing` makes these.


_OTHER_FILES_NAMED = 3


class NothingToCheck(TortuesError):
    """The submission has no C or Python file."""


class UntouchedStarter(Exception):
    """Nothing has been written in the starter files, whose names are its `args`."""


def no_source(files: SubmissionFiles) -> NothingToCheck:
    names = [files.name_of(path) for path in walk(files.folder)]
    if not names:
        return NothingToCheck(submitted.NO_SOURCE)
    if len(names) > _OTHER_FILES_NAMED:
        names = [*names[:_OTHER_FILES_NAMED], "..."]
    return NothingToCheck(submitted.ONLY(cause=submitted.NO_SOURCE, names=joined(names)))


@dataclass(frozen=True, eq=False)
class Submission:
    author: Author
    """A student or a group. Outside a class, the name of the file or folder stands in."""
    path: Path
    """Its file or folder, or the first of them, as the user would name it: class.zip/ana."""
    entries: Mapping[str, Path]
    """Where its files and folders are on the disk, by the names that the student gave them."""
    main: str | None = None
    """For a lone source file, its name. The other entries are then the files that it uses."""
    is_in_a_class: bool = False
    problem: TortuesError | None = None
    """Why it cannot be read."""

    def copy(self, folder: Path) -> SubmissionFiles:
        if self.problem:
            raise self.problem
        return SubmissionFiles(self.entries, folder, self.main)

    def shown_path(self, file: Path) -> Path:
        """How the user would name a file, from its relative path in the copy."""
        if file.as_posix() == self.main:
            return self.path
        if WHOLE_FOLDER in self.entries:
            return _as_stored(self.path / file)
        top, *rest = file.parts
        name = self.entries[top].name if top in self.entries else top
        return _as_stored(self.path.with_name(name).joinpath(*rest))


def _as_stored(path: Path) -> Path:
    """The copy's names have composed accents. The original's may not, if it comes from macOS."""
    stored = Path()
    for name in path.parts:
        decomposed = stored / unicodedata.normalize("NFD", name)
        stored /= name
        if os.path.exists(decomposed) and not os.path.exists(stored):
            stored = decomposed
    return stored
