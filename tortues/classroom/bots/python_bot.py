"""Loading a bot's Python file in the current process, and describing its exceptions."""

import os
import random
import re
import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple, cast

from tortues.arena.bot_random import MoveRandom, NumpySeeded, seed_random_module
from tortues.arena.catalog import move_text
from tortues.classroom.messages import bot_files
from tortues.classroom.submissions.python_source import imports_in, names_in, package_of
from tortues.classroom.submissions.student_module import NoKeyboard, StudentModule, load_alone
from tortues.common.errors import TortuesError
from tortues.common.files import SHORTAGES
from tortues.common.game_type import Bot
from tortues.common.messages import problems
from tortues.common.tracebacks import UserCodeError, describe_exception, user_traceback

_PLAIN_PACKAGES = {"tortues", "collections", "functools", "itertools", "math", "operator", "typing"}


@dataclass(frozen=True)
class PythonBot:
    path: str  # as the user would name it
    code: bytes
    location: Path  # the absolute path of the file, or of its copy
    top_folder: Path  # it imports from its own folder, and then from this one

    @cached_property
    def is_self_contained(self) -> bool:
        """Whether it can reach neither a helper nor a global generator. Its moves then need no
        change to the modules and no seeding, which take several times as long as a greedy move.
        """
        packages = {"." if level else names[0] for level, names in imports_in(self.code)}
        if not packages <= _PLAIN_PACKAGES or re.search(rb"__import__|\b(exec|eval)\b", self.code):
            return False
        if package_of(self.location, self.code):  # its own package may be named tortues
            return False
        return not any(
            os.access(f"{folder}/{name}{suffix}", os.F_OK)  # a helper would hide the package
            for folder in {os.path.dirname(self.location), str(self.top_folder)}
            for name in packages
            for suffix in (".py", "/__init__.py")
        )

    def load(self) -> Bot:
        """Execute the file as a new module, and return its `choose`."""
        if self.is_self_contained:
            return _choose_in(load_alone(str(self.location), self.code))

        folders = [str(self.location.parent), str(self.top_folder)]
        student = StudentModule(str(self.location), self.code, folders, may_hide=_is_helper)
        with student:
            choose = _choose_in(student.load())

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


def _choose_in(module: ModuleType) -> Bot:
    choose = vars(module).get("choose")
    if not callable(choose):
        raise TortuesError(bot_files.NO_CHOOSE)
    return cast(Bot, choose)


def _is_helper(path: str) -> bool:
    """False for a bot: one named random.py must not hide `random` from the bots beside it."""
    source = Path(path).read_bytes()
    return b"choose" not in source or "choose" not in names_in(source)


# The functions that run inside the process of a Python bot. `bot_process` calls them.


SUCCEEDED = 0
BOT_FAILED = 1
MACHINE_FAILED = 2


class HostReply(NamedTuple):
    """What `load` and `move` return. It is sent as a plain tuple: the parent unpickles no class."""

    status: int  # one of the three above
    value: Any  # the move's text, or after a failure (English, French, traceback)
    has_threads: bool  # whether the bot has left threads running


# A process hosts only one bot, and keeps it here between calls.
_bot: PythonBot
_choose: Bot
_keyboard: NoKeyboard


def set_up(bot: PythonBot) -> None:
    """Receive the bot's code, without running it."""
    global _bot
    _bot = bot


def load(secret: int) -> tuple[Any, ...]:
    """Execute the bot's file afresh, for a new game."""
    global _keyboard
    _keyboard = NoKeyboard()

    def execute_file() -> None:
        global _choose
        _choose = _bot.load()

    return _run_bot_code(execute_file, secret)


def move(secret: int, view: Any) -> tuple[Any, ...]:
    return _run_bot_code(lambda: move_text(_choose(view, MoveRandom(secret))), secret)


def _run_bot_code(function: Callable[[], object], secret: int) -> tuple[Any, ...]:
    seed_random_module(secret)
    try:
        with NumpySeeded(secret):
            value = function()
    except BaseException as error:
        is_a_shortage = isinstance(error, OSError) and error.errno in SHORTAGES
        short = _bot.shortened(error)
        return _reply(
            MACHINE_FAILED if is_a_shortage else BOT_FAILED, (*short.text, short.traceback)
        )
    if _keyboard.reads:  # the bot tried to read, and caught the exception
        return _reply(BOT_FAILED, (*problems.READ_INPUT, ""))
    return _reply(SUCCEEDED, value)


def _reply(status: int, value: object) -> tuple[Any, ...]:
    return tuple(HostReply(status, value, has_threads=threading.active_count() > 1))
