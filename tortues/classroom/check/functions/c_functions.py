"""A student's C functions, as a program that a check can question."""

import os
import threading
from pathlib import Path

from tortues.classroom.check.functions import c_harness
from tortues.classroom.check.functions.student_functions import StudentFunctions
from tortues.classroom.check.limits import Limits
from tortues.classroom.compiling.build import Build
from tortues.classroom.compiling.compiler_check import finds_memory_errors, sanitizers
from tortues.classroom.processes.scratch import WorkingCopy
from tortues.classroom.submissions.submission_files import SubmissionFiles
from tortues.verify.assignment import Assignment
from tortues.verify.functions.questions import FUNCTIONS, Accident


class CFunctions(StudentFunctions):
    def __init__(
        self,
        files: SubmissionFiles,
        stop: threading.Event,
        build: Build,
        assignment: Assignment,
    ) -> None:
        flags = sanitizers(build.directory.cc)
        self.is_memory_checked = finds_memory_errors(flags)
        self._executable = c_harness.link_with_harness(build, assignment.rules, flags)
        super().__init__(files, stop, build.directory.cc.sandbox_for(self._executable))
        self._build = build
        self.functions = build.functions
        self.source_names = build.sources
        self.wrong_signatures = build.wrong_signatures
        self.game = build.main_status()

    def _run(
        self,
        function: str,
        case_file: Path,
        copy: WorkingCopy,
        limits: Limits,
        output: Path | None = None,
    ) -> Accident:
        project = copy.path_of(self._files.project_folder())
        function_number = str(FUNCTIONS.index(function))
        command = [str(self._executable), function_number, os.path.relpath(case_file, project)]
        if output:
            command.append("--show-output")
        sandbox = copy.sandbox.allowing(write=[case_file])
        accident = limits.run_c_harness(command, sandbox, project, output)
        if limits.is_looping:
            self._build.remark_on_unset_arrays()
        return accident
