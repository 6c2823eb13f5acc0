"""The files of a bot, as plain data that can be sent to another process or machine."""

from typing import NamedTuple


class BotSource(NamedTuple):
    path: str  # of its main file, as the user would name it, which may lead into an archive
    seat: str  # the path that gives this bot with all its files: that one, or its folder's
    main: str  # the name of the file that defines `choose`, among `files`
    files: tuple[tuple[str, bytes], ...]  # each one's relative path and its contents

    @property
    def in_c(self) -> bool:
        return self.main.lower().endswith(".c")
