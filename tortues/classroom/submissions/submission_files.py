"""A scratch copy of a student's own files, with its archives opened."""

import os
import re
import shutil
from collections.abc import Iterator
from pathlib import Path

from tortues.classroom.messages import hand_ins
from tortues.classroom.submissions.archives import (
    MAX_DEPTH,
    Allowance,
    NotOpened,
    is_archive,
    not_opened,
    unpack,
)
from tortues.common import files
from tortues.common.messages import Text, printable

SOURCES = (".c", ".h", ".py")
_TOOLS_FOLDER = re.compile(r"\.[^.].*|__.*|site-packages|node_modules|CMakeFiles", re.S)


def is_own(member: str) -> bool:
    *folders, name = re.split(r"[/\\]", member)
    return not name.startswith("._") and not any(map(_TOOLS_FOLDER.fullmatch, folders))


def walk(folder: Path) -> Iterator[Path]:
    """Its ordinary files, in order, less virtual environments and what other tools leave there."""
    for parent, folders, names in os.walk(folder):
        if "pyvenv.cfg" in names and Path(parent) != folder:
            folders.clear()
            continue
        folders[:] = sorted(name for name in folders if not _TOOLS_FOLDER.fullmatch(name))
        yield from filter(os.path.isfile, (Path(parent, n) for n in sorted(names) if is_own(n)))


def sources_in(folder: Path, suffix: str) -> list[Path]:
    found = (path for path in walk(folder) if not path.name.startswith((".", "__")))
    return sorted(path for path in found if path.suffix.lower() == suffix)


def named_beside(file: Path) -> list[Path]:
    """A file, and the files and folders beside it that it names, or that those sources name."""
    found = [file]
    try:
        beside = sorted(file.parent.iterdir())
    except OSError:
        beside = []
    for path in found:
        if path.suffix.lower() in SOURCES:
            text = files.decoded(files.read_bytes(path)).casefold()
            words = set(re.findall(r"""["'<](?:\./)?([^"'<>/\\\n]+)(?=["'>/\\])""", text))
            if path.suffix.lower() == ".py":
                for line in re.findall(r"^\s*(?:from|import)\s+(.*)", text, re.MULTILINE):
                    words |= {f"{word}.py" for word in re.findall(r"\w+", line)}
            found += [p for p in beside if p.name.casefold() in words and p not in found]
    return found


class SubmissionFiles:
    def __init__(self, given: list[Path], folder: Path, *, lone: bool = False) -> None:
        """Copy what one folder holds; or else some files and folders, under their names.

        If the first is a `lone` source, the others are only what it reads or includes.
        """
        self.folder = folder
        self.remarks: list[Text] = []
        self.unopened: list[Text] = []
        self._allowance = Allowance()
        folder.mkdir()
        for path in given:
            base = path if len(given) == 1 and path.is_dir() else path.parent
            found = list(walk(path)) if path.is_dir() else [path] * path.is_file()
            # Sources first, so that only data is ever left out.
            for file in sorted(found, key=lambda file: file.suffix.lower() not in SOURCES):
                if not (lone and file != path and file.suffix.lower() == ".c"):
                    self._take(file, folder / file.relative_to(base))

    def _take(self, file: Path, target: Path) -> None:
        name = printable(target.relative_to(self.folder).as_posix())
        if is_archive(file.name):
            self._open(file, target, 1)
        elif self._allowance.spend(size := file.stat().st_size):
            self._allowance.bytes_used -= size
            self.remarks = [*self.remarks[:4], hand_ins.NOT_COPIED(name=name)]
        else:
            target.parent.mkdir(parents=True, exist_ok=True)
            try:
                shutil.copyfile(file, target)
            except PermissionError as error:
                raise files.cannot_read(name, files.cause_of(error)) from None

    def _open(self, archive: Path, target: Path, depth: int) -> None:
        """An archive becomes a folder of the same name."""
        try:
            if depth > MAX_DEPTH:
                raise not_opened(archive.name, hand_ins.TOO_DEEP(limit=MAX_DEPTH))
            unpack(archive, target, self._allowance, is_own)
        except NotOpened as error:
            self.unopened = [*self.unopened[:4], error.text]
            return
        for inner in [path for path in walk(target) if is_archive(path.name)]:
            aside = self.folder.with_name(f"archive-{depth}") / inner.name
            aside.parent.mkdir(exist_ok=True)
            self._open(inner.replace(aside), inner, depth + 1)
            aside.unlink()

    def name_of(self, path: Path) -> str:
        return printable(path.relative_to(self.folder).as_posix())
