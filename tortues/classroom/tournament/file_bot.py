"""A bot from a file, as the arena sees it.

In `play` and `simulate` a bot has no time limit. A Python file runs in the caller's process, so
that its exceptions can be debugged. A tournament runs every file in a `BotProcess` instead.
"""

import math
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from tortues.arena.bot_random import MoveRandom, random_module_seeded
from tortues.arena.bot_runner import BotRunner
from tortues.arena.external_bots import ExternalBot
from tortues.classroom.messages import bot_files
from tortues.classroom.processes.workers import SupervisedWorker
from tortues.classroom.tournament.bot_process import BotError, start_process
from tortues.classroom.tournament.bot_source import BotSource
from tortues.classroom.tournament.c_view import takes_c_bots
from tortues.classroom.tournament.unpacking import unpacked
from tortues.common import files
from tortues.common.errors import TortuesError, error_context
from tortues.common.game_type import GameSettings
from tortues.common.machine import machine_faults
from tortues.common.messages import printable
from tortues.common.tracebacks import UserCodeError, describe_exception, user_traceback


@dataclass(frozen=True)
class FileBot(ExternalBot):
    source: BotSource
    short_errors: bool = False

    worker_class = SupervisedWorker

    def require_settings(self, settings: GameSettings[Any]) -> None:
        if self.source.in_c and not takes_c_bots(settings):
            raise files.cannot_read(self.source.path, bot_files.C_IS_FOR_RACES)

    def with_short_errors(self) -> "FileBot":
        return replace(self, short_errors=True)

    def new_runner(self) -> BotRunner:
        if self.source.in_c:
            return _UntimedProcess(self.source)
        return _InThisProcess(self.source, self.short_errors)


class _InThisProcess(BotRunner):
    """Runs a Python file. Its exceptions are raised as they are, unless `short_errors` is set."""

    def __init__(self, source: BotSource, short_errors: bool) -> None:
        self._source = source
        self._short_errors = short_errors
        self._project_folder = str(unpacked(source.project).folder) if source.project else None

    def load(self, secret: int) -> None:
        with error_context(printable(self._source.path)), random_module_seeded(secret):
            try:
                self._choose = self._source.load_python(self._project_folder)
            except (Exception, SystemExit) as error:
                if not self._short_errors:
                    raise
                raise self._shortened(error) from None

    def move(self, secret: int, view: Any) -> Any:
        with random_module_seeded(secret):
            try:
                return self._choose(view, MoveRandom(secret))
            except (Exception, SystemExit) as error:
                if not self._short_errors:
                    raise
                with error_context(printable(self._source.path)):
                    raise self._shortened(error) from None

    def _shortened(self, error: BaseException) -> UserCodeError:
        path = self._source.traceback_path(self._project_folder)
        shown_path = partial(self._source.shown_path, project_folder=self._project_folder)
        traceback = user_traceback(error, path, shown_path)
        return UserCodeError(describe_exception(error, path), traceback)


class _UntimedProcess(BotRunner):
    """Runs a C file, in a process that lasts as long as this object. It raises TortuesError."""

    def __init__(self, source: BotSource) -> None:
        self._path = source.path
        with self._errors_named():
            self._process = start_process(source, timeout=math.inf)
        weakref.finalize(self, self._process.close)

    def load(self, secret: int) -> None:
        with self._errors_named():
            self._process.load(secret)

    def move(self, secret: int, view: Any) -> Any:
        with self._errors_named():
            return self._process.move(secret, view)

    @contextmanager
    def _errors_named(self) -> Iterator[None]:
        with error_context(printable(self._path)), machine_faults():
            try:
                yield
            except BotError as error:
                raise TortuesError(error.cause) from None
