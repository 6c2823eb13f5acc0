"""A supervised Python process, in which functions can be called under a limit."""

import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

from tortues.classroom.processes.sandbox import Sandbox
from tortues.classroom.processes.supervised import Limit, SupervisedProcess
from tortues.common.machine import machine_fault, machine_faults
from tortues.common.messages import problems
from tortues.common.remote_calls import Connection, NoReply, child_command


class Ended(Exception):
    """The child gave no reply, and has been closed. Its `limit_exceeded` or `ending()` says why."""


class PythonProcess(SupervisedProcess):
    """A child that answers calls. If it is in a sandbox, its replies may hold only plain data."""

    def __init__(self, sandbox: Sandbox | None, cwd: Path | None = None) -> None:
        pipe = subprocess.PIPE
        with machine_faults():
            super().__init__(child_command(), sandbox=sandbox, stdin=pipe, stdout=pipe, cwd=cwd)
        assert self.process.stdin and self.process.stdout
        trusted = sandbox is None
        self._connection = Connection(self.process.stdin, self.process.stdout, trusted=trusted)

    def call(
        self,
        function: Callable[..., Any],
        *arguments: object,
        limit: Limit | None = None,
        seconds: float = 1,
    ) -> Any:
        """Call a function in the child. `limit` and `seconds` are as for `watch`.

        :raises Ended: if the child exits, crashes or exceeds the limit.
        """
        self.watch(limit, seconds)
        try:
            reply = self._connection.call(function, arguments, self.pause)
        except NoReply:
            self.watch(None)
            self.close_after_exit()
            raise Ended from None
        self.watch(None)
        if self.limit_exceeded:
            self.close()
            raise Ended
        return reply.result()

    def call_own_code(self, function: Callable[..., Any], *arguments: object) -> Any:
        """Call a function that runs no student's code here. A lost child is then a MachineFault."""
        try:
            return self.call(function, *arguments)
        except Ended:
            raise machine_fault(problems.PROCESS_LOST(how=self.ending())) from None
