"""The files of a bot, as plain data that can be sent to another process or machine."""

from pathlib import Path
from typing import NamedTuple

from tortues.common import files


class BotSource(NamedTuple):
    path: str  # of its main file, as the user would name it, which may lead into an archive
    seat: str  # the path that gives this bot with all its files: that one, or its folder's
    main: str  # the name of the file that defines `choose`, among `files`
    files: tuple[tuple[str, bytes], ...]  # each one's relative path and its contents

    @property
    def in_c(self) -> bool:
        return self.main.lower().endswith(".c")


def read_bot(path: Path, seat: Path, main: Path, root: Path, paths: list[Path]) -> BotSource:
    """Read these `paths`, which include `main`, and are all under the folder `root`."""
    contents = []
    for file in paths:
        try:
            contents.append((file.relative_to(root).as_posix(), file.read_bytes()))
        except OSError as error:
            raise files.cannot_read(file, files.cause_of(error)) from None
    return BotSource(str(path), str(seat), main.relative_to(root).as_posix(), tuple(contents))
