"""Reading the files of a bot: which one defines `choose`, and which others go with it."""

import os
import re
from collections.abc import Callable, Sequence
from pathlib import Path

from tortues.classroom.bots.bot_source import BotSource, read_bot
from tortues.classroom.submissions.archives import Quota
from tortues.classroom.submissions.c.outline import outline
from tortues.classroom.submissions.lone_files import lone_file
from tortues.classroom.submissions.python.definitions import definitions_in
from tortues.classroom.submissions.python.imports import imported_files
from tortues.common import files

_C_COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
_C_CHOOSE = re.compile(r"^int\s+choose\s*\([^;{}]*\)\s*{", re.MULTILINE)


def read_lone_bot(path: Path, is_foreign: Callable[[Path], bool] = lambda path: False) -> BotSource:
    """A bot that is in no student's folder, with the files beside it that it uses."""
    lone = lone_file(path, is_foreign)
    used = list(lone.companions)
    if is_c(path):
        for neighbour in sorted(lone.root.glob("*.[cC]")):
            if neighbour.is_file() and not is_foreign(neighbour) and not defines_choose(neighbour):
                used += [neighbour, *lone_file(neighbour, is_foreign).companions]
    quota = Quota()
    kept = list(dict.fromkeys([lone.path, *used]))
    for file in kept:
        if too_large := quota.add_file(file.stat().st_size):
            raise files.cannot_read(path, too_large)
    return read_bot(path, path, lone.path, lone.root, kept)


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


def imported_helpers(paths: Sequence[Path]) -> list[Path]:
    """Those of these files that define no `choose`, and that one of the others imports."""
    imported = {file for path in paths if not is_c(path) for file in imported_files(path, [])}
    return [path for path in paths if path in imported and not defines_choose(path)]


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
        used = set(nearby)
        for source in (main, *nearby):
            used.update(lone_file(source).companions)
        surroundings = frozenset(
            (os.path.relpath(path, main.parent), _lines(path)) for path in used - {main}
        )
        originals[main] = first_with.setdefault((is_c(main), _lines(main), surroundings), main)
    return originals


def _lines(path: Path) -> tuple[bytes, ...]:
    return tuple(path.read_bytes().rstrip().splitlines())
