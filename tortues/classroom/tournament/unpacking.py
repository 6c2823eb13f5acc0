"""A student's project, written out and if need be built, once for each process."""

import weakref
from contextlib import ExitStack
from functools import lru_cache
from pathlib import Path

from tortues.classroom.compiling import proving
from tortues.classroom.compiling.program import Build
from tortues.classroom.compiling.rewriting import Signature
from tortues.classroom.messages import bot_files
from tortues.classroom.processes.scratch import scratch_folder
from tortues.classroom.submissions.submission_files import SubmissionFiles
from tortues.classroom.tournament.bot_source import Project
from tortues.common.errors import TortuesError
from tortues.common.machine import MachineFault, machine_faults
from tortues.common.messages import Text

_HOST = Path(__file__).with_name("bot_host.c")
_CHOOSE = Signature("choose", "int choose(const tortues_view *view)", True, ("tortues_view",))


class Unpacked:
    """Its folder lasts as long as it does."""

    def __init__(self, project: Project) -> None:
        cleanup = ExitStack()
        weakref.finalize(self, cleanup.close)
        scratch = cleanup.enter_context(scratch_folder())
        self.folder = scratch / "project"
        self.error: Text | None = None  # why it cannot be built
        self.sources: list[str] = []
        with machine_faults():
            for name, data in project.files:
                (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
                (self.folder / name).write_bytes(data)
            try:
                if project.main.lower().endswith(".c"):
                    self._build(SubmissionFiles([self.folder], scratch / "files"))
            except MachineFault:
                raise
            except TortuesError as error:
                self.error = error.text

    def _build(self, own: SubmissionFiles) -> None:
        build = Build(own, [_CHOOSE], None)
        self.program = build.link(_HOST, {}, proving.sanitizers(build.directory.cc))
        self.sources = build.sources
        if not build.functions:
            self.error = build.miswritten.get("choose", bot_files.NO_CHOOSE_IN_C)


unpacked = lru_cache(256)(Unpacked)
