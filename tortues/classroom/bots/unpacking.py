"""Writing a bot's files to a temporary folder, and compiling it if it is in C."""

import weakref
from contextlib import ExitStack
from functools import lru_cache
from pathlib import Path

from tortues.classroom.bots.bot_source import BotSource
from tortues.classroom.compiling import compiler_check
from tortues.classroom.compiling.build import Build
from tortues.classroom.compiling.compiler import find_compiler
from tortues.classroom.compiling.rewriting import Signature
from tortues.classroom.messages import bot_files
from tortues.classroom.processes.confinement import Confinement
from tortues.classroom.processes.sandbox import Sandbox
from tortues.classroom.processes.scratch import scratch_folder
from tortues.classroom.submissions.submission_files import WHOLE_FOLDER, SubmissionFiles
from tortues.common.errors import TortuesError
from tortues.common.machine import MachineFault, machine_faults
from tortues.common.messages import Text

_HOST = Path(__file__).with_name("bot_host.c")
_CHOOSE = Signature(
    "choose", "int choose(const tortues_view *view)", returns=True, parameters=("tortues_view",)
)


class UnpackedBot:
    """A bot on disk. Its folder is deleted when this object is garbage-collected."""

    program: Path  # the executable, for a bot in C that could be built
    sandbox: Sandbox  # what it needs to run, unless there is a `build_error`

    def __init__(self, source: BotSource, confinement: Confinement) -> None:
        cleanup = ExitStack()
        weakref.finalize(self, cleanup.close)
        scratch = cleanup.enter_context(scratch_folder())
        self.folder = scratch / "project"
        self.build_error: Text | None = None
        self.c_sources: list[str] = []
        with machine_faults():
            self._write(source)
            if source.in_c:
                self._build(scratch / "files", confinement)
            else:
                self.sandbox = confinement.python_sandbox().allowing(write=source.shared_folders)

    def _write(self, source: BotSource) -> None:
        for name, contents in source.files:
            path = self.folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(contents)

    def _build(self, build_folder: Path, confinement: Confinement) -> None:
        cc = find_compiler(confinement)
        try:
            submission = SubmissionFiles({WHOLE_FOLDER: self.folder}, build_folder)
            build = Build(submission, [_CHOOSE], cc)
            self.program = build.link(_HOST, {}, compiler_check.sanitizers(cc))
        except MachineFault:
            raise
        except TortuesError as error:
            self.build_error = error.text
            return
        self.c_sources = build.sources
        self.sandbox = cc.sandbox_for(self.program)
        if not build.functions:
            self.build_error = build.wrong_signatures.get("choose", bot_files.NO_CHOOSE_IN_C)


@lru_cache(256)
def unpacked(source: BotSource, confinement: Confinement) -> UnpackedBot:
    """The bot on disk. Each process writes and builds it only once."""
    return UnpackedBot(source, confinement)
