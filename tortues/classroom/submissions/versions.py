"""Which of several definitions of one name counts. It is never a guess."""

import os
import re
from collections.abc import Hashable, Sequence
from pathlib import Path
from typing import NamedTuple

from tortues.classroom.messages import hand_ins
from tortues.classroom.submissions.submission_files import SubmissionFiles, walk
from tortues.common import files
from tortues.common.errors import TortuesError
from tortues.common.messages import listed, printable

_PROJECT = re.compile(r"(gnu)?makefile(\.win)?|cmakelists\.txt|.*\.(cbp|dev|vcxproj|pro)", re.I)


class TwoVersions(TortuesError):
    """Nothing tells which definition the student meant."""


class Definition(NamedTuple):
    path: Path
    place: str  # its file and line
    meaning: Hashable  # equal for definitions that do the same
    in_a_starter: bool


def chosen(name: str, found: Sequence[Definition], own: SubmissionFiles) -> Definition:
    """The definition that counts. What is set aside becomes a remark."""
    written = [one for one in found if not one.in_a_starter] or found[:1]
    left, project, in_c = written, "", found[0].path.suffix.lower() == ".c"
    if len({one.path for one in written}) > 1 and in_c:
        named, project = _named_by_a_project(written, own)
        left = named or written
    if len({one.meaning for one in left}) != 1:
        message = hand_ins.TWO_VERSIONS if in_c else hand_ins.TWO_PYTHON_VERSIONS
        raise TwoVersions(message(name=name, places=listed(one.place for one in written)))
    best = min(left, key=lambda one: len(str(one.path)))
    for other in found:
        if other.path != best.path:
            why = hand_ins.A_COPY if other in left else hand_ins.NOT_IN_PROJECT
            why = why if other in written else hand_ins.A_STARTER
            names = {"name": own.name_of(other.path), "other": own.name_of(best.path)}
            own.remarks.append(why(**names, project=project))
    return best


def _named_by_a_project(
    found: Sequence[Definition], own: SubmissionFiles
) -> tuple[list[Definition], str]:
    named, projects = [], []
    for project in (path for path in walk(own.folder) if _PROJECT.fullmatch(path.name)):
        text = files.decoded(project.read_bytes()).replace("\\", "/")
        text = re.sub(r"#.*|^clean\s*:.*(\n\t.*)*", "", text, flags=re.MULTILINE)
        below = [one for one in found if project.parent in one.path.parents]
        if re.search(r"[*]\.c\b", text):  # a wildcard takes every version
            own_choice = below
        else:  # by its path if that is there, and otherwise by its bare name
            own_choice = [
                one for one in below if _mentions(text, os.path.relpath(one.path, project.parent))
            ] or [one for one in below if _mentions(text, one.path.name, after="/")]
        named += own_choice
        projects += [printable(project.name)] * bool(own_choice)
    return named, ", ".join(projects)


def _mentions(text: str, source: str, after: str = "") -> bool:
    stem = re.escape(source.replace(os.sep, "/")[: -len(".c")])
    return bool(re.search(rf"""(^|[\s"'=:({after}])(\./)?{stem}\.[co]\b""", text, re.I | re.M))
