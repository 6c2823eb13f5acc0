"""Loading a bot's Python file in the current process, and describing its exceptions."""

import os
import random
from pathlib import Path
from typing import Any, NamedTuple

from tortues.classroom.messages import bot_files
from tortues.classroom.submissions.python.definitions import names_in
from tortues.classroom.submissions.python.student_module import StudentModule
from tortues.common.errors import TortuesError
from tortues.common.game_type import Bot
from tortues.common.tracebacks import UserCodeError, describe_exception, user_traceback


class PythonBot(NamedTuple):
    path: str  # as the user would name it
    code: bytes
    location: Path  # the absolute path of the file, or of its copy
    top_folder: Path  # it imports from its own folder, and then from this one

    def load(self) -> Bot:
        """Execute the file as a new module, and return its `choose`."""
        folders = [str(self.location.parent), str(self.top_folder)]
        student = StudentModule(str(self.location), self.code, folders, may_hide=_is_helper)
        with student:
            choose = vars(student.load()).get("choose")
        if not callable(choose):
            raise TortuesError(bot_files.NO_CHOOSE)

        def choose_with_own_modules(view: Any, rng: random.Random) -> Any:
            with student:
                return choose(view, rng)

        return choose_with_own_modules

    def shortened(self, error: BaseException) -> UserCodeError:
        """One of its exceptions, with no frame of tortues."""
        file = str(self.location)
        cause = describe_exception(error, file)
        return UserCodeError(cause, user_traceback(error, file, self._shown_path))

    def _shown_path(self, file: str) -> str:
        """How the user would name one of the bot's files."""
        if Path(file) == self.location:
            return self.path
        if not Path(file).is_relative_to(self.top_folder):
            return file
        from_main_file = os.path.relpath(file, self.location.parent)
        return os.path.normpath(os.path.join(os.path.dirname(self.path), from_main_file))


def _is_helper(path: str) -> bool:
    """False for a bot: one named random.py must not hide `random` from the bots beside it."""
    source = Path(path).read_bytes()
    return b"choose" not in source or "choose" not in names_in(source)
