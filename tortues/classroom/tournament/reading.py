"""Reading the files of a bot: which one defines `choose`, and which others go with it."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from tortues.classroom.compiling.outline import outline
from tortues.classroom.submissions.python_files import definitions_in
from tortues.classroom.submissions.submission_files import (
    walk,
    with_used_files,
)
from tortues.classroom.tournament.bot_source import BotSource, Project
from tortues.common import files
from tortues.common.machine import MEGABYTE

_MAX_FILE_BYTES = files.MAX_READ_MEGABYTES * MEGABYTE
_IMPORT = re.compile(r"^[ \t]*(?:from|import) +(\w+)", re.MULTILINE)
_C_COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
_C_CHOOSE = re.compile(r"^int\s+choose\s*\([^;{}]*\)\s*{", re.MULTILINE)


def read_single_file(path: Path, *, with_helpers: bool) -> BotSource:
    """A bot that is in no student's folder. With `with_helpers`, it may use the files beside it."""
    code = files.read_bytes(path)
    main = Path(os.path.abspath(path))
    if not is_c(path):
        return BotSource(str(path), code, helper_folder=str(main.parent) if with_helpers else None)

    c_files = [main]
    if with_helpers:
        for neighbour in sorted(main.parent.glob("*.[cC]")):
            if neighbour.is_file() and not defines_choose(neighbour):
                c_files.append(neighbour)
    project = read_project(main, main.parent, _files_used_by(c_files), runs_in_copy=True)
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


def read_project(main: Path, root: Path, paths: list[Path], *, runs_in_copy: bool) -> Project:
    contents = []
    for path in paths:
        if path.stat().st_size <= _MAX_FILE_BYTES:
            contents.append((path.relative_to(root).as_posix(), files.read_bytes(path)))
    return Project(tuple(contents), main.relative_to(root).as_posix(), runs_in_copy)


def defines_choose(path: Path) -> bool:
    if not is_c(path):
        return bool(definitions_in(path, "", ["choose"]))
    text = files.decoded(files.read_bytes(path))
    if any(item.body and "choose" in item.defines for item in outline(text, "")):
        return True
    # A syntax error may hide it from the parser. The bot still enters, to be told of the error.
    return _C_CHOOSE.search(_C_COMMENT.sub("", text)) is not None


def is_c(path: Path) -> bool:
    return path.suffix.lower() == ".c"


def imported_helpers(sources: Sequence[BotSource]) -> list[Path]:
    """The Python files that define no `choose`, and that one of these files imports."""
    scripts = [source for source in sources if not source.in_c]
    imported = {name for script in scripts for name in _IMPORT.findall(files.decoded(script.code))}
    paths = [Path(script.path) for script in scripts]
    return [path for path in paths if path.stem in imported and not defines_choose(path)]


def originals_of(mains: Sequence[Path], sources: Sequence[Path]) -> dict[Path, Path]:
    """For each bot, the one that stands for it: the shortest path among its identical drafts.

    Drafts are identical if they have the same lines, and so have the helpers and data beside them.
    """
    if len(mains) == 1:
        return {mains[0]: mains[0]}
    helpers = [path for path in sources if path not in mains]
    first_with: dict[object, Path] = {}
    originals = {}
    for main in sorted(mains, key=lambda path: len(str(path))):
        nearby = [path for path in helpers if main.parent in path.parents]
        used = set(_files_used_by([main, *nearby])) - {main}
        surroundings = frozenset((path.relative_to(main.parent), _lines(path)) for path in used)
        originals[main] = first_with.setdefault((is_c(main), _lines(main), surroundings), main)
    return originals


def _lines(path: Path) -> tuple[bytes, ...]:
    return tuple(path.read_bytes().rstrip().splitlines())
