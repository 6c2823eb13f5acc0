"""What runs in the process of a bot from a file."""

import random
import threading
from collections.abc import Callable
from typing import Any

from tortues.arena.bot_random import MoveRandom, move_text
from tortues.classroom.processes.student_module import NoKeyboard
from tortues.classroom.tournament.bot_source import BotFile
from tortues.common.files import SHORTAGES
from tortues.common.game_type import Bot
from tortues.common.messages import failures
from tortues.common.tracebacks import describe_exception

MOVED, FAILED, MACHINE_FAILED = range(3)
Reply = tuple[int, Any, bool]
"""One of those three, the move or the cause, and whether the bot has threads running."""

_file: BotFile
_copy: str | None
_choose: Bot
_keyboard: NoKeyboard


def take(file: BotFile, copy: str | None) -> None:
    global _file, _copy
    _file, _copy = file, copy


def load(secret: int) -> Reply:
    def start() -> None:
        global _choose
        _choose = _file.load(_copy)

    global _keyboard
    _keyboard = NoKeyboard()
    return _reply(secret, start)


def move(secret: int, view: Any) -> Reply:
    return _reply(secret, lambda: move_text(_choose(view, MoveRandom(secret))))


def _reply(secret: int, run: Callable[[], object]) -> Reply:
    random.seed(secret + 1)
    try:
        kind, value = MOVED, run()
        if _keyboard.reads:
            kind, value = FAILED, tuple(failures.READ_INPUT)
    except BaseException as error:
        kind, value = FAILED, tuple(describe_exception(error, _file.place_in(_copy)))
        if isinstance(error, OSError) and error.errno in SHORTAGES:
            kind = MACHINE_FAILED
    return kind, value, threading.active_count() > 1
