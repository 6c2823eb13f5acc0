"""A bot's source, which can travel to another process or machine."""

import os
import random
from typing import Any, NamedTuple

from tortues.classroom.messages import bot_files
from tortues.classroom.processes.student_module import StudentModule
from tortues.common.errors import TortuesError
from tortues.common.game_type import Bot


class Project(NamedTuple):
    """All of a student's files."""

    files: tuple[tuple[str, bytes], ...]  # by their paths
    main: str  # the one that defines choose
    in_scratch: bool  # whether it runs in a copy of them


class BotFile(NamedTuple):
    path: str
    source: bytes
    project: Project | None = None
    folder: str | None = None  # where else its helpers are
    given_as: str | None = None  # what names it on a command line, if its path does not
    reporting: bool = False  # whether its own errors become one message, with the file and the line

    @property
    def in_c(self) -> bool:
        return self.path.lower().endswith(".c")

    def place_in(self, copy: str | None) -> str:
        """Its file, as Python's tracebacks name it. `copy` is a folder that holds its project."""
        if self.project and self.project.in_scratch and copy:
            return os.path.join(copy, self.project.main)
        return self.path

    def load(self, copy: str | None) -> Bot:
        """Execute a Python module afresh."""
        folders = [self.folder] if self.folder else []
        if self.project and copy:
            folders = [os.path.dirname(os.path.join(copy, self.project.main)), copy]
        guest = StudentModule(folders)
        with guest:
            guest.execute(guest.module, self.place_in(copy), self.source)
        choose = vars(guest.module).get("choose")
        if not callable(choose):
            raise TortuesError(bot_files.NO_CHOOSE)

        def in_its_module(view: Any, rng: random.Random) -> Any:
            with guest:
                return choose(view, rng)

        return in_its_module
