"""The functions that run inside the process of a Python bot. `bot_process` calls them."""

import threading
from collections.abc import Callable
from typing import Any, NamedTuple

from tortues.arena.bot_random import MoveRandom, NumpySeeded, seed_random_module
from tortues.arena.catalog import move_text
from tortues.classroom.bots.python_bot import PythonBot
from tortues.classroom.processes.no_keyboard import NoKeyboard
from tortues.common.files import SHORTAGES
from tortues.common.game_type import Bot
from tortues.common.messages import problems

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
