"""The files of a bot, as plain data that can be sent to another process or machine."""

from pathlib import Path
from typing import NamedTuple

from tortues.classroom.submissions.python_source import imports_in

_POOL_PACKAGES = {"multiprocessing", "concurrent", "joblib", "loky", "sklearn"}
_SEMAPHORES = Path("/dev/shm")  # on Linux, a pool's locks are files in this folder


class BotSource(NamedTuple):
    path: str  # of its main file, as the user would name it, which may lead into an archive
    seat: str  # the path that gives this bot with all its files: that one, or its folder's
    main: str  # the name of the file that defines `choose`, among `files`
    files: tuple[tuple[str, bytes], ...]  # each one's relative path and its contents

    @property
    def in_c(self) -> bool:
        return self.main.lower().endswith(".c")

    @property
    def shared_folders(self) -> list[Path]:
        """Those outside its own in which it must be able to write."""
        for name, contents in self.files:
            if name.lower().endswith(".py"):
                imported = {names[0] for level, names in imports_in(contents) if not level}
                if imported & _POOL_PACKAGES:
                    return [_SEMAPHORES]
        return []
