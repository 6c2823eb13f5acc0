"""Notices that a lone source file is only a part of a project, whose other files are beside it."""

import re
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from tortues.classroom.messages import choosing
from tortues.common import files
from tortues.common.errors import TortuesError
from tortues.common.messages import Text, printable

# These only lead to a hint, so they need not be exact.
_DEFINITION = {
    ".c": re.compile(r"^(?!static)\w[\w \t*]*?\b(\w+)\s*\([^;{}()]*\)\s*{", re.MULTILINE),
    ".py": re.compile(r"^def +(\w+)", re.MULTILINE),
}
_CALL = re.compile(r"\b(\w+)\s*\(")
_MAX_NEIGHBOURS = 50
_MAX_BYTES_READ = 2**16


def rest_of_the_project(file: Path, wanted: Collection[str]) -> Text | None:
    """A hint, if a file beside this one defines a function that it calls or that is `wanted`.

    A neighbour that shares a wanted function with it is another version, or another student's.
    """
    suffix = file.suffix.lower()
    text = _text_of(file)
    own = set(_DEFINITION[suffix].findall(text))
    lacking = set(wanted)
    if suffix == ".c":  # a Python file's imports already name the files that it needs
        lacking.update(_CALL.findall(text))
    lacking -= own

    neighbours = []
    with suppress(OSError):
        neighbours = sorted(path for path in file.parent.iterdir() if path.suffix.lower() == suffix)
    for neighbour in neighbours[:_MAX_NEIGHBOURS]:
        defined = set(_DEFINITION[suffix].findall(_text_of(neighbour)))
        is_another_version = bool(defined & own & set(wanted))
        if defined & lacking and not is_another_version:
            return choosing.REST_IS_BESIDE(
                name=printable(min(defined & lacking)), file=printable(neighbour.name)
            )
    return None


def _text_of(path: Path) -> str:
    try:
        return files.decoded(files.read_bytes(path)[:_MAX_BYTES_READ])
    except TortuesError:
        return ""
