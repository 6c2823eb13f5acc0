"""The processes of a tournament's bots."""

from collections.abc import Iterator
from contextlib import contextmanager

from tortues.classroom.tournament.bot_process import BotProcess, start_bot
from tortues.classroom.tournament.bot_source import BotFile
from tortues.common import machine


class ProcessPool:
    """Each bot keeps its process from game to game, for as long as the machine has room."""

    def __init__(self) -> None:
        self._idle: list[BotProcess] = []

    @contextmanager
    def borrow(self, file: BotFile) -> Iterator[BotProcess]:
        place = next((n for n, idle in enumerate(self._idle) if idle.file == file), None)
        process = self._start(file) if place is None else self._idle.pop(place)
        try:
            yield process
        except BaseException:
            process.close()
            raise
        if process.fit_for_another_game():
            self._idle.append(process)
        else:
            process.close()

    def _start(self, file: BotFile) -> BotProcess:
        try:
            with machine.machine_faults():
                if self._idle and machine.short_of_memory():
                    self._idle.pop().close()
                return start_bot(file)
        except machine.MachineFault:
            if not self._idle:
                raise
        self.close(keep=len(self._idle) * 3 // 4)  # which frees descriptors and processes
        return self._start(file)

    def close(self, keep: int = 0) -> None:
        while len(self._idle) > keep:
            self._idle.pop().close()
