"""Loading a bot's Python file in the current process, and describing its exceptions."""

import os
import random
import re
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple, cast

from tortues.classroom.messages import bot_files
from tortues.classroom.submissions.python.definitions import names_in
from tortues.classroom.submissions.python.imports import imports_in
from tortues.classroom.submissions.python.student_module import StudentModule
from tortues.common.errors import TortuesError
from tortues.common.game_type import Bot
from tortues.common.tracebacks import UserCodeError, describe_exception, user_traceback

_PLAIN_PACKAGES = {"tortues", "collections", "functools", "itertools", "math", "operator", "typing"}


class PythonBot(NamedTuple):
    path: str  # as the user would name it
    code: bytes
    location: Path  # the absolute path of the file, or of its copy
    top_folder: Path  # it imports from its own folder, and then from this one

    @property
    def is_self_contained(self) -> bool:
        """Whether it can reach neither a helper nor a global generator. Its moves then need no
        change to the modules and no seeding, which take several times as long as a greedy move.
        """
        packages = _plain_packages_of(self.code)
        return packages is not None and not any(
            os.access(f"{folder}/{name}{suffix}", os.F_OK)  # a helper would hide the package
            for folder in {os.path.dirname(self.location), str(self.top_folder)}
            for name in packages
            for suffix in (".py", "/__init__.py")
        )

    def load(self) -> Bot:
        """Execute the file as a new module, and return its `choose`."""
        is_self_contained = self.is_self_contained
        folders = [] if is_self_contained else [str(self.location.parent), str(self.top_folder)]
        student = StudentModule(str(self.location), self.code, folders, may_hide=_is_helper)
        with student:
            choose = vars(student.load()).get("choose")
        if not callable(choose):
            raise TortuesError(bot_files.NO_CHOOSE)

        if is_self_contained:
            return cast(Bot, choose)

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


@lru_cache(64)
def _plain_packages_of(code: bytes) -> set[str] | None:
    """The packages that it imports; or None if it may import others than `_PLAIN_PACKAGES`."""
    packages = {"." if level else names[0] for level, names in imports_in(code)}
    is_plain = packages <= _PLAIN_PACKAGES and not re.search(rb"__import__|\b(exec|eval)\b", code)
    return packages if is_plain else None


def _is_helper(path: str) -> bool:
    """False for a bot: one named random.py must not hide `random` from the bots beside it."""
    source = Path(path).read_bytes()
    return b"choose" not in source or "choose" not in names_in(source)
