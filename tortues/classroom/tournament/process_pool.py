"""Keeping bots' processes from one game to the next, because starting one is slow."""

from collections.abc import Iterator
from contextlib import contextmanager

from tortues.classroom.bots.bot_process import BotProcess, start_process
from tortues.classroom.bots.file_bot import FileBot
from tortues.common import machine


class BotProcessPool:
    """Idle processes of bots. Some are closed when the machine runs short of resources."""

    def __init__(self) -> None:
        self._idle: list[BotProcess] = []

    @contextmanager
    def borrow(self, bot: FileBot, timeout: float) -> Iterator[BotProcess]:
        """A process for this bot, for one game."""
        process = self._take_idle(bot, timeout) or self._start(bot, timeout)
        try:
            yield process
        except BaseException:
            process.close()
            raise
        if process.is_reusable():
            self._idle.append(process)
        else:
            process.close()

    def _take_idle(self, bot: FileBot, timeout: float) -> BotProcess | None:
        for process in self._idle:
            if process.source == bot.source and process.timeout == timeout:
                self._idle.remove(process)
                return process
        return None

    def _start(self, bot: FileBot, timeout: float) -> BotProcess:
        while True:
            try:
                with machine.machine_faults():
                    if self._idle and machine.short_of_memory():
                        self._idle.pop().close()
                    return start_process(bot.source, bot.confinement, timeout)
            except machine.MachineFault:
                if not self._idle:
                    raise
            # The system may have run out of descriptors or processes. Free some, and try again.
            self.close(keep=len(self._idle) * 3 // 4)

    def close(self, keep: int = 0) -> None:
        while len(self._idle) > keep:
            self._idle.pop().close()
