"""Decides which definition counts when several of a student's files define the same name.

Suppose that starter.c, v1.c, v2.c and "v2 - Copy.c" all define ``move_turtle``.

1. Untouched starter files are set aside: starter.c.
2. A Makefile or a project file may name some of the files. The others are set aside: v1.c, if the
   Makefile builds only the other two. Its folder must hold all the versions, since one student's
   Makefile says nothing of another student's files.
3. The remaining definitions must be identical. The one with the shortest path counts: v2.c.

If they differ, tortues does not guess. It raises `TwoVersions`.
"""

import os
import re
from collections.abc import Hashable, Sequence
from pathlib import Path
from typing import NamedTuple

from tortues.classroom.messages import submitted
from tortues.classroom.submissions.submission_files import SubmissionFiles, walk
from tortues.common import files
from tortues.common.errors import TortuesError
from tortues.common.messages import Text, listed, printable
from tortues.common.remark import Remark

# For Make, CMake, Code::Blocks, Dev-C++, Visual Studio and Qt Creator.
_PROJECT_FILE = re.compile(
    r"(gnu)?makefile(\.win)?|cmakelists\.txt|.*\.(cbp|dev|vcxproj|pro)", re.IGNORECASE
)
_COMMENT_OR_CLEAN_RULE = re.compile(r"#.*|^clean\s*:.*(\n\t.*)*", re.MULTILINE)
_WILDCARD = re.compile(r"[*]\.c\b")
# The characters that may come before a path in a project file, for a regular expression.
_SEPARATORS = r"""\s"'=:("""


class TwoVersions(TortuesError):
    """A name has different definitions, and nothing says which one the student meant."""


class Definition(NamedTuple):
    """A definition of a function or a variable, in C or in Python."""

    path: Path
    location: str
    """Its file and line, for messages."""
    fingerprint: Hashable
    """Equal for two definitions that are copies of each other."""
    is_in_starter: bool
    """Whether its file is a starter that the student has not filled in."""


class _ProjectChoice(NamedTuple):
    """The definitions that a student's project files build, and the names of those files."""

    definitions: list[Definition]
    project_names: list[str]


def choose_definition(
    name: str, definitions: Sequence[Definition], submission: SubmissionFiles
) -> Definition:
    """The definition that counts. A remark is added for each file that is set aside."""
    written = [definition for definition in definitions if not definition.is_in_starter]
    if not written:
        written = [definitions[0]]

    in_several_files = len({definition.path for definition in written}) > 1
    choice = _ProjectChoice(definitions=[], project_names=[])
    if in_several_files:
        choice = _choice_of_projects(written, submission.folder)
    remaining = choice.definitions or written

    if len({definition.fingerprint for definition in remaining}) > 1:
        is_c = all(definition.path.suffix.lower() != ".py" for definition in written)
        message = submitted.TWO_C_VERSIONS if is_c else submitted.TWO_PYTHON_VERSIONS
        cause = message(name=name, places=listed(definition.location for definition in written))
        paths = [definition.path for definition in written]
        raise TwoVersions(_suggest_a_class(cause, paths, submission) or cause)
    chosen = min(remaining, key=lambda definition: len(str(definition.path)))

    chosen_file = submission.name_of(chosen.path)
    for definition in definitions:
        if definition.path == chosen.path:
            continue
        file = submission.name_of(definition.path)
        if definition not in written:
            remark = submitted.IS_A_STARTER(name=file)
        elif definition in remaining:
            is_a_copy = definition.path.read_bytes() == chosen.path.read_bytes()
            message = submitted.IS_A_COPY if is_a_copy else submitted.HAS_THE_SAME_CODE
            remark = message(name=file, other=chosen_file)
        else:
            projects = ", ".join(choice.project_names)
            remark = submitted.NOT_IN_PROJECT(name=file, other=chosen_file, project=projects)
        if suggestion := _suggest_a_class(remark, [definition.path, chosen.path], submission):
            submission.remarks.append(Remark(suggestion, files=(file,)))
        else:
            is_other_work = definition in written and definition not in remaining
            submission.remarks.append(Remark(remark, is_routine=not is_other_work, files=(file,)))
    return chosen


def _suggest_a_class(
    cause: Text, paths: Sequence[Path], submission: SubmissionFiles
) -> Text | None:
    """A longer message, if each of these files is in its own folder at the top."""
    top = submission.project_folder()
    all_parts = [path.relative_to(top).parts for path in paths if top in path.parents]
    folders = sorted({parts[0] for parts in all_parts})
    if len(folders) < 2 or any(len(parts) == 1 for parts in all_parts):
        return None
    return submitted.SEVERAL_STUDENTS(cause=cause, folders=listed(map(printable, folders)))


def _choice_of_projects(definitions: Sequence[Definition], folder: Path) -> _ProjectChoice:
    choice = _ProjectChoice(definitions=[], project_names=[])
    for path in walk(folder):
        covers_all = all(path.parent in definition.path.parents for definition in definitions)
        if not covers_all or not _PROJECT_FILE.fullmatch(path.name):
            continue
        if built := _built_by(path, definitions):
            choice.definitions.extend(built)
            choice.project_names.append(printable(path.name))
    return choice


def _built_by(project: Path, definitions: Sequence[Definition]) -> list[Definition]:
    """The definitions whose files a project file names, by their path or else by their name."""
    text = files.decoded(project.read_bytes()).replace("\\", "/")
    text = _COMMENT_OR_CLEAN_RULE.sub("", text)
    if _WILDCARD.search(text):
        return [each for each in definitions if each.path.suffix.lower() != ".py"]
    named_by_path = [
        each
        for each in definitions
        if _mentions(text, os.path.relpath(each.path, project.parent), _SEPARATORS)
    ]
    if named_by_path:
        return named_by_path
    return [each for each in definitions if _mentions(text, each.path.name, _SEPARATORS + "/")]


def _mentions(text: str, file: str, separators: str) -> bool:
    """Whether the text names a source file or its object file, just after one of the separators."""
    stem, suffix = os.path.splitext(file.replace(os.sep, "/"))
    ending = "py" if suffix.lower() == ".py" else "[co]"
    pattern = rf"(^|[{separators}])(\./)?{re.escape(stem)}\.{ending}\b"
    return bool(re.search(pattern, text, re.IGNORECASE | re.MULTILINE))
