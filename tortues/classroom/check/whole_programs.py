"""``tortues check --play``: finds and builds a whole program, and plays many games with it."""

import re
import sys
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tortues.classroom.check.command import split_command
from tortues.classroom.check.process_console import Launch, ProcessConsole
from tortues.classroom.compiling.build import Build
from tortues.classroom.compiling.compiler import find_compiler
from tortues.classroom.compiling.compiler_check import finds_memory_errors, sanitizers
from tortues.classroom.compiling.rewriting import OWN_MAIN
from tortues.classroom.messages import marking
from tortues.classroom.processes.confinement import Confinement
from tortues.classroom.processes.scratch import FreshCopies
from tortues.classroom.submissions.python_source import (
    modules_used,
    package_of,
    packages_imported_by,
    readable_by_python,
)
from tortues.classroom.submissions.sources import is_starter, strings_in
from tortues.classroom.submissions.submission import NothingToCheck, UntouchedStarter, no_source
from tortues.classroom.submissions.submission_files import SubmissionFiles, sources_in
from tortues.classroom.submissions.versions import TwoVersions
from tortues.common import files, prelude
from tortues.common.machine import Progress
from tortues.common.messages import listed
from tortues.common.workers import TaskQueue
from tortues.race.values.rules import table_sizes
from tortues.verify import messages as verify_messages
from tortues.verify.assignment import Assignment
from tortues.verify.referee.chance import DEALS_PER_TABLE
from tortues.verify.referee.console_game import Console
from tortues.verify.referee.following import GameRecord
from tortues.verify.referee.marked_lines import MARK
from tortues.verify.referee.plans import GamePlan, Style
from tortues.verify.referee.whole_program import Accidents, judge_program
from tortues.verify.report import Report, Wording

# Finds and builds the program that ``--play`` runs: a C ``main``, a Python script or a command.


_TEST_NAME = re.compile(r"^test|_tests?$|^conftest$", re.IGNORECASE)
_C_HOST = Path(__file__).with_name("play_host.c")


class Launcher(ABC):
    source_names: Sequence[str] = ()  # the files that are judged
    started: str | None = None  # the one that has its main
    has_real_clock = False
    is_memory_checked = False
    wording = Wording(verify_messages.SEED_ANY_PROGRAM)

    @abstractmethod
    def launch(self, plan: GamePlan) -> Launch: ...


class CommandLauncher(Launcher):
    has_real_clock = True

    def __init__(self, command: str) -> None:
        self._command = split_command(command)

    def launch(self, plan: GamePlan) -> Launch:
        command: Sequence[str] | str
        if isinstance(self._command, str):  # on Windows, a command is one text
            command = f"{self._command} {plan.players}"
        else:
            command = [*self._command, str(plan.players)]
        return Launch(command, _seed_variables(plan))


class _CLauncher(Launcher):
    wording = Wording(verify_messages.SEED_IN_C, verify_messages.SEED_WITH_SRAND)

    def __init__(self, submission: SubmissionFiles, build: Build) -> None:
        cc = build.directory.cc
        flags = sanitizers(cc)
        self.is_memory_checked = finds_memory_errors(flags)
        self._executable = build.link(_C_HOST, {}, flags)
        self._copies = FreshCopies(submission.folder, cc.sandbox_for(self._executable))
        self._project = submission.project_folder()
        self.source_names = build.sources
        self.started = build.locations["main"].rpartition(":")[0]

    def launch(self, plan: GamePlan) -> Launch:
        copy = self._copies.for_next_run()
        return Launch(
            [str(self._executable), str(plan.players)],
            _seed_variables(plan),
            copy.path_of(self._project),
            copy,
            self.source_names,
        )


class _PythonLauncher(Launcher):
    wording = Wording(verify_messages.SEED_ANY_PROGRAM, verify_messages.SEED_WITH_RANDOM)

    def __init__(
        self,
        submission: SubmissionFiles,
        script: Path,
        confinement: Confinement,
    ) -> None:
        sandbox = confinement.python_sandbox()
        self._copies = FreshCopies(submission.folder, sandbox)
        self._script = script
        self._project = submission.project_folder()
        modules = modules_used(script, submission.folder)
        self._packages = sorted(
            {name for module in modules for name in packages_imported_by(module)}
        )
        self.started = submission.name_of(script)
        self._source = files.read_bytes(script)
        self.source_names = sorted(map(submission.name_of, modules))

    def launch(self, plan: GamePlan) -> Launch:
        copy = self._copies.for_next_run()
        script = copy.path_of(self._script)
        project = copy.path_of(self._project)
        folders = [script.parent, project]
        working_folder = script.parent
        environment = {"PYTHONIOENCODING": "utf-8", **_seed_variables(plan)}
        package_fields = None
        if package := package_of(script, self._source):
            folders = package.import_folders(folders)
            working_folder = package.working_folder(copy.folder)
            package_fields = (str(package.folder), package.name, package.module)

        folder_names = list(map(str, folders))
        program = (str(script), str(project), folder_names, package_fields, self._packages)
        command = [sys.executable, "-u", prelude.__file__, str(plan.players), ascii(program)]
        return Launch(command, environment, working_folder, copy)


def _seed_variables(plan: GamePlan) -> dict[str, str]:
    own_seed = {"TORTUES_OWN_SEED": "1"} if plan.style is Style.OWN_SEED else {}
    return {"TORTUES_GAME_SEED": str(plan.seed), **own_seed}


def find_launcher(submission: SubmissionFiles, confinement: Confinement) -> Launcher:
    """If there are several programs, the one that prints the marked lines counts."""
    c_files = submission.programs(".c")
    python_files = submission.programs(".py")
    marked_c = with_marks(c_files)
    marked_python = with_marks(python_files)
    if marked_c and marked_python:
        raise _two_programs([marked_c[0], marked_python[0]], submission)
    if not marked_c and not marked_python:
        programs = [*c_files, *python_files]
        if programs and all(is_starter(path, "main") for path in programs):
            raise UntouchedStarter(*map(submission.name_of, programs))

    if c_files and not marked_python:
        build = Build(submission, [OWN_MAIN], find_compiler(confinement), sought_text=MARK)
        if not build.functions:
            build.raise_if_needed_file_is_broken()  # an error may hide it
            raise NothingToCheck(marking.NO_MAIN)
        build.raise_if_needed_file_has_any_error()
        return _CLauncher(submission, build)
    if not python_files:
        raise no_source(submission)

    for path in sources_in(submission.folder, ".py"):
        path.write_bytes(readable_by_python(files.read_bytes(path)))
    return _PythonLauncher(submission, _main_script(python_files, submission), confinement)


def with_marks(paths: Iterable[Path]) -> list[Path]:
    return [path for path in paths if any(map(MARK.search, strings_in(path)))]


def _two_programs(paths: Iterable[Path], submission: SubmissionFiles) -> TwoVersions:
    return TwoVersions(marking.TWO_PROGRAMS(names=listed(map(submission.name_of, paths))))


def _main_script(paths: Sequence[Path], submission: SubmissionFiles) -> Path:
    """The file that prints the marked lines, directly or not, and that only tests import."""
    scripts = [path for path in paths if path.stem != "__init__" and not _is_a_test(path)]
    scripts = scripts or list(paths)
    used = {path: modules_used(path, submission.folder) for path in scripts}
    imported = {module for _, *modules in used.values() for module in modules}
    scripts = [path for path in scripts if path not in imported] or scripts
    scripts = [path for path in scripts if with_marks(used[path])] or scripts
    scripts = [path for path in scripts if path.stem.lower() in ("main", "__main__")] or scripts
    if len({path.read_bytes() for path in scripts}) > 1:
        raise _two_programs(scripts, submission)
    return scripts[0]


def _is_a_test(path: Path) -> bool:
    return bool(_TEST_NAME.search(path.stem) or {"pytest", "unittest"} & packages_imported_by(path))


# ``tortues check --play``: the referee plays many games with a whole program.


def play_games(program: Launcher, assignment: Assignment, jobs: int, progress: Progress) -> Report:
    stop = threading.Event()
    played = 0
    total = DEALS_PER_TABLE * len(table_sizes(assignment.rules))

    def start(plan: GamePlan, accidents: Accidents) -> Console:
        return ProcessConsole(program.launch(plan), stop, accidents)

    def map_games(
        play: Callable[[GamePlan], GameRecord], plans: Sequence[GamePlan]
    ) -> Iterator[GameRecord]:
        nonlocal played
        with TaskQueue(plans, lambda plan: pool.submit(play, plan), ahead=len(plans)) as tasks:
            for task in tasks:
                yield task.result()
                played += 1
                progress(played, max(played, total))

    with ThreadPoolExecutor(jobs) as pool:
        try:
            report = judge_program(
                start, assignment, program.wording, map_games, program.has_real_clock
            )
        finally:
            stop.set()  # which ends the games that are still running
    report.files = list(program.source_names)
    report.started = program.started
    report.is_memory_checked = program.is_memory_checked and not report.obstacle
    return report
