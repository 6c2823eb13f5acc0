"""A bot from a file, as the arena sees it.

The user's own Python file runs in the caller's process, so that it can be debugged. Any other bot
runs in a `BotProcess`. In `play` and `simulate`, neither has a time limit.
"""

import math
import os
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from tortues.arena.bot_random import (
    loading_secret,
    random_module_seeded,
    with_hashed_seeds,
    without_words,
)
from tortues.arena.external_bots import ExternalBot
from tortues.classroom.bots.bot_process import BotError, BotProcess, BotRunner, start_process
from tortues.classroom.bots.bot_source import BotSource
from tortues.classroom.bots.c_view import takes_c_bots
from tortues.classroom.bots.python_bot import PythonBot
from tortues.classroom.messages import bot_files
from tortues.classroom.processes.confinement import Confinement
from tortues.common import files
from tortues.common.errors import error_context
from tortues.common.game_type import Bot, GameSettings
from tortues.common.machine import machine_faults
from tortues.common.messages import printable
from tortues.common.tracebacks import UserCodeError


@dataclass(frozen=True)
class FileBot(ExternalBot):
    """A bot that runs in a process of its own."""

    source: BotSource
    confinement: Confinement | None  # None for the user's own file in C

    def require_settings(self, settings: GameSettings[Any]) -> None:
        if self.source.in_c and not takes_c_bots(settings):
            raise files.cannot_read(self.source.path, bot_files.C_IS_FOR_RACES)

    def with_short_errors(self) -> "FileBot":
        return self

    def start_game(self, game_seed: int, seat: int) -> Bot:
        return self._runner.start_game(game_seed, seat)

    @cached_property
    def _runner(self) -> BotRunner:
        """All its games share one, because starting a process is slow."""
        return _UntimedProcess(self.source, self.confinement)

    def __reduce__(self) -> tuple[Any, ...]:
        return FileBot, (self.source, self.confinement)  # without its process


@dataclass(frozen=True)
class OwnPythonBot(ExternalBot):
    """The user's own file. Its exceptions are raised as they are, unless `short_errors` is set."""

    file: PythonBot
    short_errors: bool = False

    @classmethod
    def read(cls, path: Path) -> "OwnPythonBot":
        location = Path(os.path.abspath(path))
        return cls(PythonBot(str(path), files.read_bytes(path), location, location.parent))

    def require_settings(self, settings: GameSettings[Any]) -> None:
        """It can play any game."""

    def with_short_errors(self) -> "OwnPythonBot":
        return replace(self, short_errors=True)

    def start_game(self, game_seed: int, seat: int) -> Bot:
        try:
            if self.file.is_self_contained:
                choose = without_words(self.file.load())
            else:
                with random_module_seeded(loading_secret(game_seed, seat)):
                    choose = with_hashed_seeds(self.file.load())
        except (Exception, SystemExit) as error:
            with error_context(printable(self.file.path)):
                if not self.short_errors:
                    raise
                raise self.file.shortened(error) from None

        def choose_with_short_errors(view: Any, rng: Any) -> Any:
            try:
                return choose(view, rng)
            except (Exception, SystemExit) as error:
                with error_context(printable(self.file.path)):
                    raise self.file.shortened(error) from None

        return choose_with_short_errors if self.short_errors else choose


class _UntimedProcess(BotRunner):
    """Its process lasts at most as long as this object. A bot's failure is a `UserCodeError`."""

    def __init__(self, source: BotSource, confinement: Confinement | None) -> None:
        self._source = source
        self._confinement = confinement
        with self._errors_named():
            self._start()

    def _start(self) -> None:
        self._process: BotProcess = start_process(self._source, self._confinement, math.inf)
        self._close = weakref.finalize(self, self._process.close)

    def load(self, secret: int) -> None:
        with self._errors_named():
            if not self._process.is_reusable():
                self._close()
                self._start()
            self._process.load(secret)

    def move(self, secret: int, view: Any) -> Any:
        with self._errors_named():
            return self._process.move(secret, view)

    @contextmanager
    def _errors_named(self) -> Iterator[None]:
        with error_context(printable(self._source.path)), machine_faults():
            try:
                yield
            except BotError as error:
                raise UserCodeError(error.cause, error.traceback) from None
