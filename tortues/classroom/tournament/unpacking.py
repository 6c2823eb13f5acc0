"""Writing a bot's project to a temporary folder, and compiling it if it is in C."""

import weakref
from contextlib import ExitStack
from functools import lru_cache
from pathlib import Path

from tortues.classroom.compiling import compiler_check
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
_CHOOSE = Signature(
    "choose", "int choose(const tortues_view *view)", returns=True, parameters=("tortues_view",)
)


class UnpackedProject:
    """A project on disk. Its folder is deleted when this object is garbage-collected."""

    program: Path  # the executable, for a project in C that could be built

    def __init__(self, project: Project) -> None:
        cleanup = ExitStack()
        weakref.finalize(self, cleanup.close)
        scratch = cleanup.enter_context(scratch_folder())
        self.folder = scratch / "project"
        self.build_error: Text | None = None
        self.c_sources: list[str] = []
        with machine_faults():
            self._write(project)
            if project.main.lower().endswith(".c"):
                self._build(scratch / "files")

    def _write(self, project: Project) -> None:
        for name, contents in project.files:
            path = self.folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(contents)

    def _build(self, build_folder: Path) -> None:
        try:
            submission = SubmissionFiles([self.folder], build_folder)
            build = Build(submission, [_CHOOSE], single_file=None)
            self.program = build.link(_HOST, {}, compiler_check.sanitizers(build.directory.cc))
        except MachineFault:
            raise
        except TortuesError as error:
            self.build_error = error.text
            return
        self.c_sources = build.sources
        if not build.functions:
            self.build_error = build.wrong_signatures.get("choose", bot_files.NO_CHOOSE_IN_C)


@lru_cache(256)
def unpacked(project: Project) -> UnpackedProject:
    """The project on disk. Each process writes and builds it only once."""
    return UnpackedProject(project)
