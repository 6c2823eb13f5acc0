"""Reads the names that Moodle and Canvas give to the entries of a class's download.

Moodle, with folders      Ana Lopez_1234_assignsubmission_file/game.c
Moodle, without folders   Ana Lopez_1234_assignsubmission_file_game.c
Moodle's default group    Default group_assignsubmission_file/game.c
Canvas                    lopezana_LATE_1234_56789_game.c
Canvas, anonymous         anon_Xk3f9_56789_game.c
"""

import re
from enum import Enum
from typing import NamedTuple

from tortues.classroom.submissions.file_names import composed

_MOODLE = re.compile(
    r"""
    (?P<name>.+?) (_(?P<number>[0-9]{1,18}))?
    _assignsubmission_(?P<plugin>[a-z]*)
    (_(?P<file>.+) | .*)
    """,
    re.VERBOSE | re.DOTALL,
)
_CANVAS = re.compile(
    r"""
    ( (LATE_)? (?P<alias>anon_[A-Za-z0-9]{5})
    | (?P<name>[^\WA-Z]+?) (_LATE)? _(?P<number>[1-9][0-9]{0,17})
    )
    _( [1-9][0-9]{2,}_(?P<file>.+)  # after the number of the attachment
     | (text|link)\.html
     )
    """,
    re.VERBOSE | re.DOTALL,
)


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
    author = Author(match["name"], _number_in(match), Site.MOODLE)
    return EntryName(author, match["file"], is_upload=match["plugin"] == "file")


def canvas_name(name: str) -> EntryName | None:
    """A student's own file can have such a name too, so one match does not make a class."""
    match = _CANVAS.fullmatch(composed(name))
    if not match:
        return None
    author = Author(match["alias"] or match["name"], _number_in(match), Site.CANVAS)
    return EntryName(author, match["file"], is_upload=match["file"] is not None)


def _number_in(match: re.Match[str]) -> int | None:
    return int(match["number"]) if match["number"] else None
