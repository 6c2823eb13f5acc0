"""The source code of a bot, as plain data that can be sent to another process or machine."""

import os
import random
import re
from pathlib import Path
from typing import Any, NamedTuple

from tortues.classroom.messages import bot_files
from tortues.classroom.processes.student_module import StudentModule
from tortues.classroom.tournament.data_files import DataFolder
from tortues.common.errors import TortuesError
from tortues.common.game_type import Bot

_DEFINES_CHOOSE = re.compile(rb"^(def +choose\b|choose *=)", re.MULTILINE)


class Project(NamedTuple):
    """All the files that come with a bot. Paths are relative, with forward slashes."""

    files: tuple[tuple[str, bytes], ...]  # each file's path and contents
    main: str  # the path of the file that defines `choose`
    runs_in_copy: bool  # true for C, and for Python in an archive: they run in a temporary folder


class BotSource(NamedTuple):
    path: str  # as the user would name it, which may lead into an archive
    code: bytes
    project: Project | None = None  # None for a Python file that is in no student's folder
    helper_folder: str | None = None  # without a project, where it may import modules from
    given_as: str | None = None  # what names it on a command line, if `path` alone would not work

    @property
    def in_c(self) -> bool:
        return self.path.lower().endswith(".c")

    def traceback_path(self, project_folder: str | None) -> str:
        """The file's name in Python's tracebacks. `project_folder` holds a copy of `project`."""
        if self.project and self.project.runs_in_copy and project_folder:
            return os.path.join(project_folder, self.project.main)
        return self.path

    def shown_path(self, file: str, project_folder: str | None) -> str:
        """How the user would name one of the bot's files, from its name in Python's tracebacks."""
        location = Path(self._location(project_folder))
        if file == self.path or Path(file) == location:
            return self.path
        if not Path(file).is_relative_to(project_folder or location.parent):
            return file
        from_main_file = os.path.relpath(file, location.parent)
        return os.path.normpath(os.path.join(os.path.dirname(self.path), from_main_file))

    def load_python(self, project_folder: str | None) -> Bot:
        """Execute the file as a new module in this process, and return its `choose`."""
        path = self.traceback_path(project_folder)
        location = self._location(project_folder)
        folders = self._import_folders(project_folder)
        student = StudentModule(path, self.code, folders, location=location, may_hide=_is_helper)
        data = DataFolder(os.path.dirname(location))
        with student, data:
            choose = vars(student.load()).get("choose")
        if not callable(choose):
            raise TortuesError(bot_files.NO_CHOOSE)

        def choose_with_own_modules(view: Any, rng: random.Random) -> Any:
            with student, data:
                return choose(view, rng)

        return choose_with_own_modules

    def _location(self, project_folder: str | None) -> str:
        """The absolute path of the file, or of its copy."""
        if self.project and project_folder:
            return os.path.join(project_folder, self.project.main)
        return os.path.join(
            self.helper_folder or os.path.abspath(os.path.dirname(self.path)),
            os.path.basename(self.path),
        )

    def _import_folders(self, project_folder: str | None) -> list[str]:
        if self.project and project_folder:
            return [os.path.dirname(self._location(project_folder)), project_folder]
        if self.helper_folder:
            return [self.helper_folder]
        return []


def _is_helper(path: str) -> bool:
    """False for a bot: one named random.py must not hide `random` from the bots beside it."""
    with open(path, "rb") as file:
        return not _DEFINES_CHOOSE.search(file.read())
